import { INTERRUPT_BYTE, LINE_HALTED, LINES } from "../../../assembly/bus/layout.ts";
import stencils from "../../../build/z80.stencils.wasm?bytes"; // part: cpu-translator
import interpreter from "../../../build/z80.interpreter.wasm?bytes"; // part: machine-code
import type { Z80, Z80Registers } from "../../../roms/contracts/cpu.ts";
import { registerAddress } from "./architecture.ts";
import { type Chip, Core, type CoreOptions, type Field, wholeFields } from "./core.ts";
import { counterOf, opcode } from "./z80-opcodes.ts"; // part: machine-code
import { Z80_OUTLINE } from "./z80-outline.ts";

const architecture = { ...Z80_OUTLINE, opcode, counterOf };
const CHIP: Chip = { architecture, interpreter, stencils };
const WORDS = ["pc", "sp", "af", "bc", "de", "hl", "ix", "iy", "af_", "bc_", "de_", "hl_", "wz"] as const;
const SAVED = [...WORDS, "i", "r", "im", "iff1", "iff2", "q"] as const;

const high = (pair: string): Field => [registerAddress(architecture, pair), 8, 8];
const low = (pair: string): Field => [registerAddress(architecture, pair), 8];

const FIELDS: Record<keyof Z80Registers, Field> = {
  ...wholeFields(architecture, 16, WORDS),
  ...wholeFields(architecture, 8, ["i", "r"]),
  ...wholeFields(architecture, 2, ["im"]),
  ...wholeFields(architecture, 1, ["iff1", "iff2", "q"]),
  a: high("af"),
  f: low("af"),
  b: high("bc"),
  c: low("bc"),
  d: high("de"),
  e: low("de"),
  h: high("hl"),
  l: low("hl"),
  halted: [LINES, 1, Math.log2(LINE_HALTED)],
};

export class Z80Core extends Core<Z80Registers> implements Z80 {
  constructor(options: CoreOptions) {
    super(CHIP, options, FIELDS, SAVED);
    this.interruptByte = 0xff;
    this.reset();
  }

  get interruptByte(): number {
    return this.bus.words[INTERRUPT_BYTE / 4];
  }

  set interruptByte(value: number) {
    this.bus.words[INTERRUPT_BYTE / 4] = value & 0xff;
  }

  reset(): void {
    Object.assign(this.registers, {
      pc: 0,
      sp: 0xffff,
      af: 0xffff,
      i: 0,
      r: 0,
      im: 0,
      iff1: 0,
      iff2: 0,
      q: 0,
    });
    this.forgetInterrupts();
  }

  push(word: number): void {
    const { bus, registers } = this;
    registers.sp -= 2;
    bus.poke(registers.sp, word);
    bus.poke(registers.sp + 1, word >> 8);
  }

  pop(): number {
    const { sp } = this.registers;
    this.registers.sp += 2;
    return this.bus.peek(sp) | (this.bus.peek(sp + 1) << 8);
  }

  call(address: number, returnTo: number): void {
    this.push(returnTo);
    this.registers.pc = address;
  }

  returnFromCall(): void {
    this.registers.pc = this.pop();
  }
}

export function createZ80(options: CoreOptions): Z80 {
  return new Z80Core(options);
}
