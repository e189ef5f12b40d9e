/** A processor as data. The interpreter, the translator and the disassembler are all made from it. */
import { REGISTERS } from "../../../assembly/bus/layout.ts";
import { signedByte } from "../../../roms/contracts/binary.ts";

/** What context imports stand for in one instruction: a stencil by name, or a constant. */
export type Bindings = Readonly<Record<string, string | number>>;

export interface Opcode {
  /** Assembler text. `{n}` and `{m}` are the operand bytes, `{nn}` both, `{d}` an offset, `{to}` the destination. */
  readonly text: string;
  /** Its bytes, with gaps for the operands. */
  readonly pattern: readonly (number | undefined)[];
  readonly cycles: number;
  /** The most that its stencil may `tick`. */
  readonly mostTicks?: number;
  /** Opcode fetches, which the Z80 counts in R. */
  readonly fetches: number;
  /** A stencil to go first. */
  readonly prelude?: string;
  readonly stencil: string;
  readonly bindings: Bindings;
  /** Cheaper bindings for translated code, which hold unless the prelude takes the slow path. */
  readonly fastBindings?: Bindings;

  /** Where its `branch` goes. */
  readonly goesTo?: "relative" | "absolute" | "itself" | number;
  /** It never runs on into the next instruction. */
  readonly ends?: boolean;
  readonly calls?: boolean;
  readonly returns?: boolean;
  /** Its meaning depends on bytes after its own, so only the interpreter runs it. */
  readonly looksAhead?: boolean;
  /** It touches no memory but this many bytes from its operand, and others on their pages. */
  readonly reach?: number;
  /** It stores within its reach or to a cell. Every 6502 instruction that can store to page zero says so. */
  readonly stores?: boolean;
  /** How many cells it uses: bytes of page zero, from its operand up. */
  readonly cells?: number;
  readonly storesToAnyCell?: boolean;
}

/** A register that a loop steps until it is zero. */
export interface Counter {
  /** For `target` and `setTarget`. */
  readonly bindings: Bindings;
  readonly step: 1 | -1;
  readonly bits: number;
}

export interface Architecture {
  /** Every register of the stencils, in the order in which they lie in memory. */
  readonly registers: readonly string[];
  /** Those that translated code leaves in memory, being seldom used. */
  readonly coldRegisters: readonly string[];
  /** Those that only a large region leaves there: it has no room for them in the host's registers. */
  readonly coolRegisters: readonly string[];
  /** Stencils store below this address unchecked, so it is always plain RAM. */
  readonly plainBelow: number;
  /** The cycles of a typical instruction. This only guides when to translate. */
  readonly typicalCycles: number;
  /** First bytes that are not whole opcodes. */
  readonly prefixes: readonly number[];
  readonly opcodeCount: number;
  /** By its place in the table, which the `decode` stencil gives. */
  opcode(index: number): Opcode;
  /** If a loop of these instructions, with "; " between them, only counts. */
  counterOf(loop: string): Counter | undefined;
  /** What a conditional branch adds to its cycles when it is taken. */
  cyclesToBranch(opcode: Opcode, next: number, destination: number): number;
}

export function registerAddress({ registers }: Architecture, name: string): number {
  const index = registers.indexOf(name);
  if (index < 0) throw new Error(`The register ${name} has no place in memory`);
  return REGISTERS + 4 * index;
}

/** Where an opcode's operands begin; 0 if it has none. */
export function operandOffset({ pattern }: Opcode): number {
  return Math.max(0, pattern.indexOf(undefined));
}

/** `operand` is the two bytes from `operandOffset`. */
export function destinationOf(
  { goesTo, pattern }: Opcode,
  address: number,
  operand: number,
): number | undefined {
  if (goesTo === "relative") return (address + pattern.length + signedByte(operand)) & 0xffff;
  if (goesTo === "absolute") return operand;
  return goesTo === "itself" ? address : goesTo;
}
