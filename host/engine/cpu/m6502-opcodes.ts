/** What each of the NMOS 6502's opcodes is made of. */
import { M6502_GRID } from "../../../roms/contracts/m6502-grid.ts";
import type { Architecture, Bindings, Counter, Opcode } from "./architecture.ts";

type Form = Omit<Opcode, "pattern" | "fetches" | "text"> & { readonly operand?: string };
type Named<Value> = Readonly<Partial<Record<string, Value>>>;

interface Mode {
  readonly operand: string;
  /** To read; a store or a change may take more. */
  readonly cycles: number;
  readonly access: keyof typeof ACCESSES;
  readonly bindings?: Bindings;
  readonly reach?: number;
  readonly cells?: number;
}

/** The stencils that read, write, read in order to change, and write the changed value. */
const ACCESSES = {
  immediate: ["immediate"],
  accumulator: ["getA", "setA", "getA", "setA"],
  cell: ["readCell", "writeCell", "readCell", "writeCell"],
  zeroPage: ["readZeroPage", "writeZeroPage", "readZeroPage", "writeZeroPage"],
  plain: ["readMemory", "writeMemory", "readToModify", "writeMemory"],
  indexed: ["readIndexed", "writeIndexed", "readIndexedToModify", "writeIndexedModified"],
};

const at = (address: string, index = "getX"): Bindings => ({ address, index });

const MODES: Record<string, Mode> = {
  "#": { operand: "#{n}", cycles: 2, access: "immediate" },
  A: { operand: "a", cycles: 0, access: "accumulator" },
  z: { operand: "{n}", cycles: 3, access: "cell", cells: 1 },
  zx: { operand: "{n},x", cycles: 4, access: "zeroPage", bindings: at("zeroPageIndexed") },
  zy: { operand: "{n},y", cycles: 4, access: "zeroPage", bindings: at("zeroPageIndexed", "getY") },
  a: { operand: "{nn}", cycles: 4, access: "plain", bindings: at("immediateWord"), reach: 1 },
  ax: { operand: "{nn},x", cycles: 4, access: "indexed", bindings: at("immediateWord"), reach: 256 },
  ay: { operand: "{nn},y", cycles: 4, access: "indexed", bindings: at("immediateWord", "getY"), reach: 256 },
  "(x": { operand: "({n},x)", cycles: 6, access: "plain", bindings: at("pointerByX") },
  ")y": { operand: "({n}),y", cycles: 5, access: "indexed", bindings: at("pointer", "getY"), cells: 2 },
};

/** The register that each reads or writes. */
const LOADS: Named<string> = { lda: "setA", ldx: "setX", ldy: "setY" };
const STORES: Named<string> = { sta: "getA", stx: "getX", sty: "getY", sax: "getAAndX" };
const SPOILT_STORES: Named<string> = { sha: "getAAndX", shx: "getX", shy: "getY", tas: "getAAndX" };
const COMPARES: Named<string> = { cpx: "getX", cpy: "getY" };
/** What each does to memory, and then with the new value. */
const CHANGES: Named<[string, string]> = {
  ...Object.fromEntries(
    ["asl", "rol", "lsr", "ror", "inc", "dec"].map((name) => [name, [name, "setResult"]]),
  ),
  slo: ["asl", "ora"],
  rla: ["rol", "and"],
  sre: ["lsr", "eor"],
  rra: ["ror", "adc"],
  dcp: ["dec", "cmp"],
  isc: ["inc", "sbc"],
};
const BRANCHES: Named<string> = {
  bpl: "isPlus",
  bmi: "isMinus",
  bvc: "hasNoOverflow",
  bvs: "hasOverflow",
  bcc: "hasNoCarry",
  bcs: "hasCarry",
  bne: "isNotZero",
  beq: "isZero",
};

function form(stencil: string, cycles: number, bindings: Bindings = {}, details: Partial<Form> = {}): Form {
  return { stencil, cycles, bindings, ...details };
}

const ends = true;
const GOES_TO_OPERAND = { operand: "{to}", goesTo: "absolute", ends } as const;
const SPECIALS: Named<Form> = {
  brk: form("brk", 7, {}, { ends }),
  rti: form("rti", 6, {}, { ends }),
  rts: form("rts", 6, {}, { ends, returns: true }),
  jsr: form("jsr", 6, { destination: "subroutineAddress" }, { ...GOES_TO_OPERAND, calls: true }),
  jmp: form("jmp", 3, { destination: "immediateWord" }, GOES_TO_OPERAND),
  "jmp(": form("jumpIndirect", 5, {}, { operand: "({nn})", ends, reach: 2 }),
  jam: form("jam", 1, {}, { ends }),
  php: form("php", 3),
  plp: form("plp", 4),
  pha: form("move", 3, { source: "getA", setTarget: "push" }),
  pla: form("move", 4, { source: "pull", setTarget: "setA" }),
  clc: form("setCarryFlag", 2, { parameter: 0 }),
  sec: form("setCarryFlag", 2, { parameter: 1 }),
  nop: form("nothing", 2),
};

function implied(name: string): Form {
  const [, second, third] = name.toUpperCase();
  const condition = BRANCHES[name];
  if (condition) {
    const details = { operand: "{to}", goesTo: "relative", mostTicks: 2 } as const;
    return form("branchIf", 2, { condition, destination: "relativeAddress" }, details);
  }
  if (name[0] === "t") return form("move", 2, { source: `get${second}`, setTarget: `set${third}` });
  if (!/^(in|de)/.test(name)) return form(name, 2);
  const bindings = { target: `get${third}`, setTarget: `set${third}`, combine: "setResult" };
  return form(name[0] === "i" ? "inc" : "dec", 2, bindings);
}

/** Decimal mode is rare, so translated code tests for it and leaves it out. */
function combining(combine: string): Partial<Form> {
  if (combine !== "adc" && combine !== "sbc") return {};
  return { prelude: "expectBinary", fastBindings: { combine: `${combine}Binary` } };
}

function addressed(name: string, { operand, cycles, access, bindings: place, reach, cells }: Mode): Form {
  const [source, setTarget, target, setChanged] = ACCESSES[access];
  const carrying = access === "indexed" ? 1 : 0;
  const [change, stored, spoilt] = [CHANGES[name], STORES[name], SPOILT_STORES[name]];
  const storing = { operand, reach, cells, stores: true, storesToAnyCell: access === "zeroPage" };
  if (change) {
    const [stencil, combine] = change;
    const bindings = { ...place, target, setTarget: setChanged, combine };
    return form(stencil, cycles + carrying + 2, bindings, { ...storing, ...combining(combine) });
  }
  if (stored) return form("move", cycles + carrying, { ...place, source: stored, setTarget }, storing);
  if (spoilt) {
    return form(
      name === "tas" ? name : "storeMaskedByAddress",
      cycles + 1,
      { ...place, source: spoilt },
      { operand, stores: true },
    );
  }
  const [loaded, compared] = [LOADS[name], COMPARES[name]];
  const reading = (stencil: string, bindings: Bindings): Form =>
    form(
      stencil,
      cycles,
      { ...place, source, ...bindings },
      { operand, reach, cells, mostTicks: carrying, ...combining(name) },
    );
  if (loaded) return reading("move", { setTarget: loaded });
  if (compared) return reading("compareIndex", { target: compared });
  return name === "nop" ? reading("skip", {}) : reading("apply", { combine: name });
}

function opcode(code: number): Opcode {
  const { name, mode } = M6502_GRID[code];
  const { operand = "", ...rest } =
    SPECIALS[name + mode] ?? (mode ? addressed(name, MODES[mode]) : implied(name));
  const operandBytes =
    rest.goesTo === "absolute" || operand.includes("{nn}") ? 2 : Number(operand.includes("{"));
  const pattern = [code, ...Array.from({ length: operandBytes }, () => undefined)];
  return { ...rest, text: `${name} ${operand}`.trimEnd(), pattern, fetches: 0 };
}

function counterOf(loop: string): Counter | undefined {
  const [, way, name] = /^(de|in)([xy]); bne \{to\}$/.exec(loop) ?? [];
  if (!name) return undefined;
  const bindings = { target: `get${name.toUpperCase()}`, setTarget: `set${name.toUpperCase()}` };
  return { bindings, step: way === "in" ? 1 : -1, bits: 8 };
}

export const M6502_ARCHITECTURE: Architecture = {
  registers: ["pc", "a", "x", "y", "s", "p", "carry", "result", "overflow", "modes"],
  coldRegisters: ["p"],
  coolRegisters: [],
  plainBelow: 0x200,
  typicalCycles: 3,
  prefixes: [],
  opcodeCount: 0x100,
  opcode,
  counterOf,
  cyclesToBranch: (_, next, destination) => (next >> 8 === destination >> 8 ? 1 : 2),
};
