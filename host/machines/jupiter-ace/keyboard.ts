import { FRAME_CYCLES, keyCode, type Keys, plainKey } from "../../../roms/jupiter-ace/index.ts";
import type { Clock } from "../../../roms/contracts/clock.ts";
import { BREAK, type Key, type Keyboard } from "../../../roms/contracts/ports.ts";
import { readRows } from "../../chassis/keys/key-matrix.ts";
import { Typist, type TypistState } from "../../chassis/keys/typist.ts";
import { ALL_KEYS, MATRIX } from "./key-layout.ts";

// How long a typed key stays down, in cycles.
/** One run of the ROM's scan sees the key, and the next INKEY does not. */
const ONE_SCAN = 700;
/** The stock editor takes a key at the third interrupt that finds it down. */
const THREE_INTERRUPTS = 2 * FRAME_CYCLES + 1200;
/** Between two keys. */
const GAP = FRAME_CYCLES / 2;
/** Long enough for a BREAK to be noticed, and too short for the editor to type it as a space. */
const BREAK_HOLD = 1.5 * FRAME_CYCLES;
/** For a program that reads the matrix itself: until it first reads the key's row. */
const PATIENT_HOLD = 25 * FRAME_CYCLES;
/** And from then on. */
const SIGHTED_HOLD = 2 * FRAME_CYCLES;

const CODE_OF_ROWS = new Map(ALL_KEYS.map((key) => [MATRIX.rowsFor([key]).join(), keyCode(key)!]));

const rowOf = (key: Key): number => (MATRIX.switchesOf(key)?.at(-1) ?? 0) >> 3;

export interface KeyboardState {
  typist: TypistState;
  /** Who the typed key was pressed for. The ROM's scan gets it alone, since two keys at once count as none. */
  reader: "scan" | "program" | "programThatSawIt";
  /** The last typed key was BREAK, and `sawBreak` has not told of it yet. */
  isBreakPending: boolean;
}

/** Brings typed and held keys to whoever is reading: the firmware, the stock ROM, or a program with IN. */
export class AceKeyboard implements Keys {
  private readonly typist: Typist;
  private reader: KeyboardState["reader"] = "scan";
  private isBreakPending = false;

  constructor(
    private readonly queue: Keyboard,
    private readonly clock: Clock,
  ) {
    this.typist = new Typist(MATRIX, queue, GAP);
  }

  get busy(): boolean {
    return this.typist.pressed !== "" || this.queue.peek() !== undefined;
  }

  /** A key that went down for a program, which has not read its row since. */
  private get unseenKey(): Key | undefined {
    return (this.reader === "program" && this.typist.pressed) || undefined;
  }

  /** The five key bits of a port, with 1 for a key that is down. */
  read(port: number, cycle: number): number {
    const { typist } = this;
    const rows = typist.rows(cycle);
    const isAlone = this.reader === "scan" && typist.pressed !== "";
    return readRows(isAlone ? MATRIX.rowsFor([typist.pressed]) : rows, ~port >> 8);
  }

  take(): number | undefined {
    const key = this.unseenKey ?? this.queue.take(this.clock.cycles);
    if (key === undefined) return undefined;
    this.typist.letGo();
    this.typist.keep(key);
    this.note(key, "scan");
    return this.isBreakPending ? 0 : keyCode(key);
  }

  poll(takesKey: boolean): number {
    const { typist, clock } = this;
    typist.rows(clock.cycles);
    const key = takesKey && typist.pressed === "" ? this.queue.take(clock.cycles) : undefined;
    if (key !== undefined) this.press(key, ONE_SCAN);
    return this.codeOfKeysDown();
  }

  glance(): number {
    if (this.queue.held.size > 0) this.offer(SIGHTED_HOLD, "programThatSawIt");
    return this.codeOfKeysDown();
  }

  sawBreak(): boolean {
    const { isBreakPending } = this;
    this.isBreakPending = false;
    return isBreakPending;
  }

  offerToEditor(): Key | undefined {
    const isBreak = plainKey(this.queue.peek() ?? "") === BREAK;
    return this.offer(isBreak ? BREAK_HOLD : THREE_INTERRUPTS, "scan", THREE_INTERRUPTS);
  }

  reofferToEditor(): Key | undefined {
    const key = this.unseenKey;
    if (key !== undefined) this.press(key, THREE_INTERRUPTS);
    return key;
  }

  offerToPause(): void {
    this.offer(ONE_SCAN, "scan");
  }

  /** A program is reading this port for the sake of its keys. */
  offerToProgram(port: number): void {
    const { typist } = this;
    typist.rows(this.clock.cycles);
    if (this.reader === "program" && typist.pressed !== "" && !(port & (0x100 << rowOf(typist.pressed)))) {
      typist.press(typist.pressed, SIGHTED_HOLD);
      this.reader = "programThatSawIt";
    } else this.offer(PATIENT_HOLD, "program");
  }

  pressBreak(): void {
    this.press(BREAK, BREAK_HOLD);
  }

  save(): KeyboardState {
    return { typist: this.typist.save(), reader: this.reader, isBreakPending: this.isBreakPending };
  }

  restore({ typist, reader, isBreakPending }: KeyboardState): void {
    this.typist.restore(typist);
    this.reader = reader;
    this.isBreakPending = isBreakPending;
  }

  private press(key: Key, holdCycles: number): void {
    this.note(key, "scan");
    this.typist.press(key, this.isBreakPending ? BREAK_HOLD : holdCycles);
  }

  /** `delay` is how many cycles the machine will take to accept the key; `lastSeconds` counts from then. */
  private offer(holdCycles: number, reader: KeyboardState["reader"], delay = 0): Key | undefined {
    const key = this.typist.offer(this.clock.cycles + delay, holdCycles);
    if (key !== undefined) this.note(key, reader);
    return key;
  }

  private note(key: Key, reader: KeyboardState["reader"]): void {
    this.reader = reader;
    this.isBreakPending = plainKey(key) === BREAK;
  }

  private codeOfKeysDown(): number {
    const rows = this.typist.rows(this.clock.cycles);
    if (this.typist.pressed !== "") return keyCode(this.typist.pressed) ?? 0;
    return this.queue.held.size === 0 ? 0 : (CODE_OF_ROWS.get(rows.join()) ?? 0);
  }
}
