/** A processor and its bus, as boards and firmware see them. `host/engine/cpu/` implements it. */
import type { Clock } from "./clock.ts";
import type { Instruction } from "./inspector.ts";

/** From `start` up to but not including `end`. */
export interface AddressRange {
  readonly start: number;
  readonly end: number;
}

/**
 * Called in the middle of an instruction, with the cycle on which the access begins and, for a mirror, the
 * original address. A device may set the interrupt lines and call `Cpu.stop`. To see the registers or
 * the clock, or to change RAM, it stops and waits for `run` to end.
 */
export interface Device {
  /** If absent, reads come straight from `Bus.bytes`. */
  read?(address: number, cycle: number): number;
  /** If absent, writes are ignored. */
  write?(address: number, value: number, cycle: number): void;
}

/**
 * A display that holds the processor off its memory. Frames start at cycle 0. An access during the first
 * `busyCycles` of one of a frame's first `busyLines` lines waits until those are over.
 */
export interface DisplayWaits {
  readonly frameCycles: number;
  readonly lineCycles: number;
  readonly busyLines: number;
  readonly busyCycles: number;
}

/**
 * 64 KiB, all RAM at first. It is mapped in whole pages of 256 bytes, before any trap or run.
 * On a 6502, pages 0 and 1 cannot be mapped.
 */
export interface Bus {
  /** `bytes` lies at its start. Another engine may use it from `BUS_MEMORY_BYTES` up. */
  readonly memory: WebAssembly.Memory;
  /**
   * RAM and ROM by address; a mirror's bytes are at its original. Between runs, write RAM freely: the
   * processor finds out by itself what that did to its translations. ROM must not change after the first run.
   */
  readonly bytes: Uint8Array;

  /** Writes are ignored. For empty space too: fill `bytes` with what it reads as. */
  mapRom(start: number, end: number): void;
  /** Behaves as the range at `original` has been mapped so far, but without its waits. */
  mapMirror(start: number, end: number, original: number): void;
  mapDevice(start: number, end: number, device: Device): void;
  /** A register of a device that only holds what is stored in it. It is kept in `bytes`, and used without a call. */
  mapLatch(address: number): void;
  /** RAM that lacks some bits: a store leaves what `stored` has for the value. One table serves the whole bus. */
  mapNarrowRam(start: number, end: number, stored: Uint8Array): void;
  /** One timing serves the whole bus. */
  addWaits(start: number, end: number, waits: DisplayWaits): void;

  /**
   * For a device that is being read: this range gives `value`, with no other effect, before the cycle `until`.
   * The bus then spares it those calls, until the run ends or any device is next called. The range has no waits.
   */
  keepSteady(start: number, end: number, value: number, until: number): void;

  /** Where in `bytes` an address lies, through any mirror. */
  resolve(address: number): number;

  /** Makes `run` end before an instruction in this range. Any bytes, at any time; a new one may cost a retranslation. */
  setTrap(start: number, end: number, on?: boolean): void;
}

export const BUS_MEMORY_BYTES = 0x20_0000;

/**
 * Why a run ended.
 * - `until`: the clock got there.
 * - `trap`: `pc` is a trapped address. Do the routine's work and move `pc`, or `step` to run what is there.
 * - `stop`: a device asked for it; the instruction has finished.
 * - `halt`: a Z80 is in HALT with interrupts disabled, or a 6502 has met a jam opcode, on which `pc` stands.
 *   The clock stays where that happened.
 */
export type CpuStop = "until" | "trap" | "stop" | "halt";

/** Plain data. Neither memory nor the clock is part of it. */
export type CpuState = Record<string, number>;

/** Making one is cheap: its WebAssembly is compiled when it first runs. */
export interface Cpu<Registers = unknown> {
  readonly bus: Bus;
  /** Read and write them between runs. */
  readonly registers: Registers;
  /** Each run starts from its time, and is charged to it. */
  readonly clock: Clock;
  /** The level of the maskable interrupt line, looked at between instructions. */
  irq: boolean;
  /** An edge on the non-maskable line. */
  nmi(): void;
  /** The reset line. The clock and memory are left alone. */
  reset(): void;

  /** Runs each instruction that starts before the cycle `until`. To raise a line on time, run until then. */
  run(until: number): CpuStop;
  /** As `run`, for a host that has written no RAM since the last run ended. It spares the look for changed code. */
  resume(until: number): CpuStop;
  /** Interprets one instruction, even if it is trapped, or else takes one interrupt. */
  step(): CpuStop;
  /**
   * For breakpoints, in place of any earlier ones: before an instruction at one of these addresses, asks `isHit`,
   * and if so cuts the clock's run short and ends with `until`. A run's first step is never held up.
   */
  setProbes(addresses: readonly number[], isHit: () => boolean): void;
  /** For devices: ends the run after this instruction. */
  stop(): void;

  /** A 16-bit value on the processor's stack. These four take no time. */
  push(word: number): void;
  pop(): number;
  /** As CALL or JSR does. Trap `returnTo` to get control back. */
  call(address: number, returnTo: number): void;
  /** As RET or RTS does. */
  returnFromCall(): void;

  /** Every register by name, as a debugger shows them. */
  describe(): Record<string, number>;
  /** The registers as one number, for `Waiting.isWaiting`: a loop that counts in a register is not waiting. */
  digest(): number;
  /** From `address`, by default the program counter. */
  disassemble(count: number, address?: number): Instruction[];
  save(): CpuState;
  restore(state: CpuState): void;
}

type Z80Register =
  | ("a" | "f" | "b" | "c" | "d" | "e" | "h" | "l" | "af" | "bc" | "de" | "hl" | "ix" | "iy" | "sp" | "pc")
  | ("af_" | "bc_" | "de_" | "hl_" | "i" | "r" | "im" | "iff1" | "iff2" | "wz" | "q" | "halted");

/** `af_` and its kin are the alternate set, `wz` is MEMPTR. Values are cut to the register's width. */
export type Z80Registers = Record<Z80Register, number>;

export interface Z80 extends Cpu<Z80Registers> {
  /** IN and OUT, with the 16-bit port as the address. By default they read FF and do nothing. */
  ports: Device;
  /** What the data bus holds as an interrupt is acknowledged: FF by default. In mode 0 it must be an RST. */
  interruptByte: number;
}

/** In `p`, bit 5 reads as 1 and bit 4 as 0. */
export type M6502Registers = Record<"a" | "x" | "y" | "s" | "p" | "pc", number>;

export type M6502 = Cpu<M6502Registers>;
