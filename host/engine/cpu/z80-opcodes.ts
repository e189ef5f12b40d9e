/** The Z80's instructions, by the bit fields of their opcodes: `xx yyy zzz`, where `yyy` is also `pp q`. */
import { CB, DD, DD_CB, ED, FD, FD_CB } from "../../../assembly/z80/encoding.ts";
import type { Architecture, Bindings, Counter, Opcode } from "./architecture.ts";
import { Z80_OUTLINE } from "./z80-outline.ts";

/** An instruction without its prefix, whose bytes and fetch time `opcode` adds. */
type Form = Omit<Opcode, "pattern" | "fetches">;
type Details = Partial<Form>;
/** What HL stands for, by the prefix. */
type Pointer = "hl" | "ix" | "iy";

interface Operand {
  readonly text: string;
  readonly get: string;
  readonly set: string;
  /** Present for an operand in memory. */
  readonly place?: Bindings;
}

const ARITHMETIC = ["add a,", "adc a,", "sub ", "sbc a,", "and ", "xor ", "or ", "cp "];
const SHIFTS = ["rlc", "rrc", "rl", "rr", "sla", "sra", "sll", "srl"];
const ON_ACCUMULATOR = ["rlca", "rrca", "rla", "rra", "daa", "cpl", "scf", "ccf"];
const CONDITIONS = ["nz", "z", "nc", "c", "po", "pe", "p", "m"];
const TESTS = ["isNotZero", "isZero", "hasNoCarry", "hasCarry", "isOdd", "isEven", "isPlus", "isMinus"];
const INTERRUPT_MODES = [0, 0, 1, 2];
const BLOCK_STENCILS = ["blockLoad", "blockCompare", "blockInput", "blockOutput"];
const BLOCK_NAMES = ["ldi cpi ini outi", "ldd cpd ind outd", "ldir cpir inir otir", "lddr cpdr indr otdr"];
const IN_MEMORY = 6;
/** Cycles to fetch an offset and add it to an index register. */
const INDEXING = 8;

const fields = (code: number): number[] => [code >> 6, (code >> 3) & 7, code & 7];

function form(
  text: string,
  cycles: number,
  stencil: string,
  bindings: Bindings = {},
  details: Details = {},
): Form {
  return { text, cycles, stencil, bindings, ...details };
}

function register(name: string): Operand {
  const capitalised = name[0].toUpperCase() + name.slice(1);
  return { text: name, get: `get${capitalised}`, set: `set${capitalised}` };
}

function pair(p: number, pointer: Pointer, last = "sp"): Operand {
  return register(["bc", "de", pointer, last][p]);
}

function byte(field: number, pointer: Pointer = "hl"): Operand {
  const { get } = register(pointer);
  if (field !== IN_MEMORY) {
    const halves = pointer === "hl" ? ["h", "l"] : [`${pointer}h`, `${pointer}l`];
    return register(["b", "c", "d", "e", ...halves, "", "a"][field]);
  }
  const access = { get: "readMemory", set: "writeMemory" };
  if (pointer === "hl") return { text: "(hl)", ...access, place: { address: get } };
  return { text: `(${pointer}{d})`, ...access, place: { address: "indexedAddress", index: get } };
}

function accessCycles({ place }: Operand): number {
  if (!place) return 0;
  return place.index ? 3 + INDEXING : 3;
}

const reading = ({ get, place }: Operand): Bindings => ({ source: get, ...place });
const writing = ({ set, place }: Operand): Bindings => ({ setTarget: set, ...place });
const changing = (operand: Operand): Bindings => ({
  target: operand.place ? "readToModify" : operand.get,
  ...writing(operand),
});

function move(to: Operand, from: Operand, cycles: number): Form {
  return form(`ld ${to.text},${from.text}`, cycles, "move", { ...writing(to), ...reading(from) });
}

const constant = (text: string, get: string): Operand => ({ text, get, set: "" });

function wordAtAddress(operand: Operand, loads: boolean): Form {
  const address = "immediateWord";
  return loads
    ? form(`ld ${operand.text},({nn})`, 16, "loadWord", { address, ...writing(operand) }, { reach: 2 })
    : form(
        `ld ({nn}),${operand.text}`,
        16,
        "storeWord",
        { address, ...reading(operand) },
        { reach: 2, stores: true },
      );
}

function arithmetic(y: number, operand: Operand, cycles: number): Form {
  return form(ARITHMETIC[y] + operand.text, cycles, ARITHMETIC[y].split(" ")[0], reading(operand));
}

/** `y` is the condition, if there is one. */
function transfer(name: "jr" | "jp" | "call", y?: number): Form {
  const text = y === undefined ? `${name} {to}` : `${name} ${CONDITIONS[y]},{to}`;
  const [condition, ends] = y === undefined ? [1, true] : [TESTS[y], false];
  if (name === "jr") {
    const bindings = { condition, destination: "relativeAddress" };
    return form(text, 7, name, bindings, { goesTo: "relative", mostTicks: 5, ends });
  }
  const calling = name === "call" ? { calls: true, mostTicks: 7 } : {};
  return form(
    text,
    10,
    name,
    { condition, destination: "immediateWord" },
    { goesTo: "absolute", ends, ...calling },
  );
}

const RETURNS: Details = { mostTicks: 6, returns: true, ends: true };

function firstQuarter(y: number, z: number, pointer: Pointer): Form {
  const [word, q] = [pair(y >> 1, pointer), y & 1];
  const operand = byte(y, pointer);
  switch (z) {
    case 0:
      if (y === 0) return form("nop", 4, "nothing");
      if (y === 1) return form("ex af,af'", 4, "exchangeAf");
      if (y > 2) return transfer("jr", y === 3 ? undefined : y - 4);
      return {
        ...transfer("jr", 0),
        text: "djnz {to}",
        cycles: 8,
        bindings: { condition: "countsDown", destination: "relativeAddress" },
      };
    case 1:
      if (!q) return move(word, constant("{nn}", "immediateWord"), 10);
      return form(`add ${pointer},${word.text}`, 11, "addWord", {
        ...changing(register(pointer)),
        ...reading(word),
      });
    case 2: {
      if (y >> 1 === 2) return wordAtAddress(word, q === 1);
      const [place, cycles, address, details] =
        y < 4 ? [word.text, 7, word.get, {}] : ["{nn}", 13, "immediateWord", { reach: 1, stores: !q }];
      if (q) return form(`ld a,(${place})`, cycles, "loadAccumulator", { address }, details);
      return form(`ld (${place}),a`, cycles, "storeAccumulator", { address }, details);
    }
    case 3:
      return form(`${q ? "dec" : "inc"} ${word.text}`, 6, "countWord", {
        ...changing(word),
        parameter: q ? -1 : 1,
      });
    case 4:
    case 5: {
      const name = z === 4 ? "inc" : "dec";
      return form(
        `${name} ${operand.text}`,
        operand.place ? 8 + accessCycles(operand) : 4,
        name,
        changing(operand),
      );
    }
    case 6:
      if (operand.place?.index) return move(operand, constant("{m}", "immediateAfterOffset"), 15);
      return move(operand, constant("{n}", "immediate"), 7 + accessCycles(operand));
    default:
      // SCF and CCF look at Q before they set it.
      return form(ON_ACCUMULATOR[y], 4, ON_ACCUMULATOR[y], {}, y >= 6 ? { prelude: "nothing" } : {});
  }
}

function lastQuarter(y: number, z: number, pointer: Pointer): Form {
  const [p, stacked, hl] = [y >> 1, pair(y >> 1, pointer, "af"), register(pointer)];
  switch (z) {
    case 0:
      return form(`ret ${CONDITIONS[y]}`, 5, "ret", { condition: TESTS[y] }, { ...RETURNS, ends: false });
    case 1:
      if (!(y & 1)) return form(`pop ${stacked.text}`, 10, "pop", writing(stacked));
      if (p === 0) return form("ret", 4, "returnToCaller", {}, RETURNS);
      if (p === 1) return form("exx", 4, "exchangeSets");
      if (p === 2) return form(`jp (${pointer})`, 4, "jumpToRegister", reading(hl), { ends: true });
      return move(register("sp"), hl, 6);
    case 2:
      return transfer("jp", y);
    case 3:
      if (y === 2) return form("out ({n}),a", 11, "outputAccumulator");
      if (y === 3) return form("in a,({n})", 11, "inputAccumulator");
      if (y === 4) return form(`ex (sp),${pointer}`, 19, "exchangeTop", changing(hl));
      if (y === 5) return form("ex de,hl", 4, "exchangeDeHl");
      if (y >= 6) return y === 6 ? form("di", 4, "di") : form("ei", 4, "ei");
      return transfer("jp");
    case 4:
      return transfer("call", y);
    case 5:
      return y & 1 ? transfer("call") : form(`push ${stacked.text}`, 11, "push", reading(stacked));
    case 6:
      return arithmetic(y, constant("{n}", "immediate"), 7);
    default:
      return {
        ...transfer("call"),
        text: `rst $${(y * 8).toString(16).padStart(2, "0")}`,
        cycles: 4,
        goesTo: y * 8,
        bindings: { condition: 1, destination: y * 8 },
      };
  }
}

function unprefixed(code: number, pointer: Pointer): Form {
  const [x, y, z] = fields(code);
  if (x === 0) return firstQuarter(y, z, pointer);
  if (x === 3) return lastQuarter(y, z, pointer);
  if (x === 2) return arithmetic(y, byte(z, pointer), 4 + accessCycles(byte(z, pointer)));
  if (y === IN_MEMORY && z === IN_MEMORY) return form("halt", 4, "halt");
  // Beside (IX+d), H and L keep their own meaning.
  const [to, from] = [byte(y, z === IN_MEMORY ? "hl" : pointer), byte(z, y === IN_MEMORY ? "hl" : pointer)];
  return move(to, from, 4 + accessCycles(to) + accessCycles(from));
}

function afterCb(code: number, pointer: Pointer): Form {
  const [x, y, z] = fields(code);
  const operand = byte(pointer === "hl" ? z : IN_MEMORY, pointer);
  const cycles = 4 + (operand.place ? 4 : 0) + (pointer === "hl" ? 0 : INDEXING);
  const name = x === 0 ? SHIFTS[y] : ["bit", "res", "set"][x - 1];
  const text = x === 0 ? `${name} ${operand.text}` : `${name} ${y},${operand.text}`;
  const bit: Bindings = x === 0 ? {} : { parameter: 1 << y };
  if (name === "bit") {
    if (!operand.place) return form(text, cycles, name, { ...bit, ...reading(operand) });
    return form(text, cycles, "bitInMemory", { ...bit, ...operand.place, source: "readToTest" });
  }
  const changed = form(text, operand.place ? cycles + 3 : cycles, name, { ...bit, ...changing(operand) });
  if (pointer === "hl" || z === IN_MEMORY) return changed;
  const bindings = { ...changed.bindings, setTarget: "writeMemoryAndRegister", setSource: byte(z).set };
  return { ...changed, text: `${text},${byte(z).text}`, bindings };
}

function afterEd(code: number): Form {
  const [x, y, z] = fields(code);
  if (x === 2 && y >= 4 && z < 4) {
    const repeats = y >= 6;
    const bindings = {
      parameter: y & 1 ? -1 : 1,
      condition: Number(repeats),
      destination: "ownAddress",
      hurry: repeats ? "skipRounds" : "nothing",
    };
    const details: Details = repeats ? { goesTo: "itself", mostTicks: 5 } : {};
    return form(BLOCK_NAMES[y - 4].split(" ")[z], 12, BLOCK_STENCILS[z], bindings, details);
  }
  const [word, operand] = [pair(y >> 1, "hl"), byte(y)];
  switch (x === 1 ? z : undefined) {
    case 0:
      if (y === IN_MEMORY) return form("in f,(c)", 8, "inputFlags");
      return form(`in ${operand.text},(c)`, 8, "inputRegister", writing(operand));
    case 1:
      if (y === IN_MEMORY) return form("out (c),0", 8, "outputRegister", { source: 0 });
      return form(`out (c),${operand.text}`, 8, "outputRegister", reading(operand));
    case 2: {
      const name = y & 1 ? "adc" : "sbc";
      return form(`${name} hl,${word.text}`, 11, `${name}Word`, reading(word));
    }
    case 3:
      return wordAtAddress(word, (y & 1) === 1);
    case 4:
      return form("neg", 4, "neg");
    case 5:
      return form(y === 1 ? "reti" : "retn", 4, "returnFromInterrupt", {}, RETURNS);
    case 6:
      return form(`im ${INTERRUPT_MODES[y & 3]}`, 4, "setMode", { parameter: INTERRUPT_MODES[y & 3] });
    case 7:
      if (y === 0) return move(register("i"), register("a"), 5);
      if (y === 1) return form("ld r,a", 5, "storeRefresh");
      if (y < 4) return form(`ld a,${"ir"[y - 2]}`, 5, "loadSpecial", reading(register("ir"[y - 2])));
      if (y < 6) return y === 4 ? form("rrd", 14, "rrd") : form("rld", 14, "rld");
  }
  return form("nop", 4, "nothing");
}

function operandGaps({ text, goesTo }: Form): undefined[] {
  if (goesTo === "absolute" || /\{(nn|m)\}/.test(text)) return [undefined, undefined];
  return text.includes("{") ? [undefined] : [];
}

export function opcode(index: number): Opcode {
  const [page, code] = [index & ~0xff, index & 0xff];
  const [prefix, pointer] = page === DD || page === DD_CB ? ([0xdd, "ix"] as const) : ([0xfd, "iy"] as const);
  const prefixed = (plain: Form, pattern: Opcode["pattern"]): Opcode => {
    return { prelude: "clearQ", ...plain, pattern, cycles: plain.cycles + 4, fetches: 2 };
  };
  if (page === DD_CB || page === FD_CB)
    return prefixed(afterCb(code, pointer), [prefix, 0xcb, undefined, code]);
  if (page === CB) return prefixed(afterCb(code, "hl"), [0xcb, code]);
  if (page === ED) return prefixed(afterEd(code), [0xed, code, ...operandGaps(afterEd(code))]);
  if (page !== DD && page !== FD) {
    const plain = unprefixed(code, "hl");
    return { prelude: "clearQ", ...plain, pattern: [code, ...operandGaps(plain)], fetches: 1 };
  }
  if ([0xdd, 0xed, 0xfd].includes(code)) {
    return { ...form("nop", 4, "lonePrefix"), pattern: [prefix], fetches: 1, looksAhead: true };
  }
  const indexed = unprefixed(code, pointer);
  return prefixed(indexed, [prefix, code, ...operandGaps(indexed)]);
}

const COUNTS_BYTE = /^(dec|inc) ([a-ehl]); j[rp] nz,[^;]*$/;
const COUNTS_PAIR = /^(dec|inc) (([bdh])([cel])); ld a,(?:\3; or \4|\4; or \3); j[rp] nz,[^;]*$/;

export function counterOf(loop: string): Counter | undefined {
  const [, way, name] =
    (loop === "djnz {to}" ? ["", "dec", "b"] : (COUNTS_BYTE.exec(loop) ?? COUNTS_PAIR.exec(loop))) ?? [];
  if (!name) return undefined;
  return { bindings: changing(register(name)), step: way === "inc" ? 1 : -1, bits: 8 * name.length };
}

export const Z80_ARCHITECTURE: Architecture = { ...Z80_OUTLINE, opcode, counterOf };
