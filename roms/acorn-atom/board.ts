/** What the firmware asks of the Atom's board. `host/machines/acorn-atom/` implements it. */
import type { Clock } from "../contracts/clock.ts";
import type { CpuStop, M6502 } from "../contracts/cpu.ts";
import type { Key, Ports } from "../contracts/ports.ts";

export const CLOCK_HZ = 1_000_000;
const FRAME_CYCLES = 16688;
/** A frame starts with its flyback. */
const FLYBACK_CYCLES = 2038;

export interface Board {
  readonly ports: Ports;
  readonly clock: Clock;
  readonly cpu: M6502;
  readonly memory: Uint8Array;
  /** Not 0 for each page of RAM. */
  readonly ramPages: Uint8Array;
  readonly keys: Keys;
  /** The cycle at which a timer next asks for an interrupt: 0 while one is asking, Infinity if none will. */
  readonly interruptAt: number;
  /** As the processor would, devices included. */
  read(address: number): number;
  write(address: number, value: number): void;
  /** Runs machine code until `until`, an interrupt, a trap, or a read of the keyboard. See `Cpu.resume`. */
  runCpu(until: number, resumes: boolean): CpuStop;
  /** One instruction, even if it is trapped, or the taking of an interrupt. */
  stepCpu(): CpuStop;
  /** Turns off the timers' interrupts. */
  stopInterrupts(): void;
  /** The reset line, to the processor and the timers. */
  reset(): void;
}

/** A "poll" is a look at the keyboard that does not wait for a key. A "scan" is the kernel's look at every key. */
export interface Keys {
  /** The program has polled since `answerPoll` was last called. */
  readonly wasPolled: boolean;
  readonly escapeIsDown: boolean;
  /** Nothing has been typed since the prompt. */
  readonly isAtPrompt: boolean;
  readonly isScanning: boolean;
  /** The key that was down for the latest scan. */
  readonly scanKey: Key;
  /** BREAK or RESET, once it has been taken as a typed key. The ROM acts on it at the end of the run. */
  stopKey: Key | undefined;
  /** Call before each run, since held keys come up only between runs. */
  noticeReleases(): void;
  noticePrompt(): void;
  /** A routine starts to wait for a key. */
  beginWait(): void;
  /** Takes the next key of a listing's command, or else the next typed key. */
  take(): Key | undefined;
  /** The key that was pressed for a read of the port and never showed in one. `take` gives it first. */
  takeUnseenKey(): Key | undefined;
  /** Holds this key down for as long as a scan takes. `isTyping`: the scan is part of reading a character. */
  showForScan(key: Key | undefined, isTyping: boolean): void;
  /** A program polls by calling the scan, during which the next typed key is down. */
  beginScan(): void;
  endScan(): void;
  /** Does such a scan at once. Gives the kernel's number for the key that it finds. */
  scan(): number | undefined;
  /** After a poll: presses the next typed key. True if the program, which stands at `place`, only waits for one. */
  answerPoll(place: number): boolean;
  /** For polls that are not the program's own, such as BASIC's look at ESC. */
  ignorePoll(): void;
}

/** `%` is slow on numbers as large as the clock's. */
export const phaseOf = (cycle: number, period: number): number => cycle - Math.floor(cycle / period) * period;

/** The cycle at which the flyback starts, `frames` frames after the one that holds `cycle`. */
export const afterFrames = (cycle: number, frames: number): number =>
  (Math.floor(cycle / FRAME_CYCLES) + frames) * FRAME_CYCLES;
export const isFlyback = (cycle: number): boolean => phaseOf(cycle, FRAME_CYCLES) < FLYBACK_CYCLES;
export const nextFlybackEdge = (cycle: number): number =>
  isFlyback(cycle) ? afterFrames(cycle, 0) + FLYBACK_CYCLES : afterFrames(cycle, 1);
/** The first cycle from this one on that lies in a flyback. */
export const inFlyback = (cycle: number): number => (isFlyback(cycle) ? cycle : afterFrames(cycle, 1));
