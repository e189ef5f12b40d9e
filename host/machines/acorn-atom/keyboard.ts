import { ESCAPE, type Keys, plainKey, RESET_KEY } from "../../../roms/acorn-atom/index.ts";
import type { M6502 } from "../../../roms/contracts/cpu.ts";
import { BREAK, type Key, type Ports } from "../../../roms/contracts/ports.ts";
import { Typist, type TypistState } from "../../chassis/keys/typist.ts";
import { KEY_ROWS, MATRIX, MODIFIER_ROW, MODIFIERS, REPT_BIT } from "./key-layout.ts";

/** A program that reads the port itself sees a typed key for as long as a finger would press it. */
const PRESS_CYCLES = 100_000;
const GAP_CYCLES = 40_000;
/** A little more than the kernel takes to scan all the keys and look at SHIFT and CTRL. */
const SCAN_CYCLES = 1700;
const KEY_BITS = 6;
const CTRL_AND_SHIFT = 0xc0;
const ESCAPE_BIT = 0x20;

interface State {
  /** How the program has polled the keyboard since the last `answerPoll`. */
  poll: "none" | "scan" | "port";
  /** The key that is down for one scan of the kernel's. */
  scanKey: Key;
  scanEndsAt: number;
  /** That scan is to read a character, which SHIFT or CTRL held on the user's own keyboard would spoil. */
  scanIsTyping: boolean;
  escapeEndsAt: number;
  /** ESC is still held from stopping a program, and must not stop the next. */
  escapeIsSpent: boolean;
  isAtPrompt: boolean;
  /** The key that was pressed for a read of the port, while no read has shown it to the program. */
  unseenKey?: Key;
}

export interface KeyboardState extends State {
  typist: TypistState;
}

/** Gives typed and held keys to programs in whichever way they ask, and knows when they wait. */
export class AtomKeyboard implements Keys {
  stopKey: Key | undefined;
  private state: State = {
    poll: "none",
    scanKey: "",
    scanEndsAt: 0,
    scanIsTyping: false,
    escapeEndsAt: 0,
    escapeIsSpent: false,
    isAtPrompt: false,
  };
  private readonly typist: Typist;
  /** The poll that is about to be answered found a key down. */
  private pollFoundKey = false;
  /** How a press stood before that poll, since only the program's own polls may time it. */
  private pressBeforePoll: TypistState | undefined;

  constructor(
    private readonly ports: Ports,
    private readonly cpu: M6502,
  ) {
    this.typist = new Typist(MATRIX, ports.keyboard, GAP_CYCLES);
  }

  get isAtPrompt(): boolean {
    return this.state.isAtPrompt;
  }

  get isScanning(): boolean {
    return this.ports.clock.cycles < this.state.scanEndsAt;
  }

  get scanKey(): Key {
    return this.state.scanKey;
  }

  get wasPolled(): boolean {
    return this.state.poll !== "none";
  }

  get escapeIsDown(): boolean {
    const { state } = this;
    return (
      this.ports.clock.cycles < state.escapeEndsAt ||
      (this.ports.keyboard.held.has(ESCAPE) && !state.escapeIsSpent)
    );
  }

  noticeReleases(): void {
    this.state.escapeIsSpent &&= this.ports.keyboard.held.has(ESCAPE);
  }

  noticePrompt(): void {
    const { state } = this;
    const { keyboard, clock } = this.ports;
    const escapeIsHeld = keyboard.held.has(ESCAPE);
    // A held key is also in the queue of typed keys. This one has stopped the program, and must do no more.
    if (this.escapeIsDown && escapeIsHeld && keyboard.peek() === ESCAPE) keyboard.take(clock.cycles);
    state.escapeEndsAt = 0;
    state.escapeIsSpent = escapeIsHeld;
    state.isAtPrompt = true;
  }

  beginWait(): void {
    this.typist.letGo();
    this.ports.waiting.begin();
  }

  take(): Key | undefined {
    const { keyboard, clock, waiting } = this.ports;
    const key = this.takeFromListing() ?? this.takeUnseenKey() ?? keyboard.take(clock.cycles);
    if (key === undefined) return undefined;
    // The stock kernel acts on some keys itself, such as LOCK, and then waits on with no call of `beginWait`.
    waiting.begin();
    if (key === BREAK || key === RESET_KEY) {
      this.stopKey = key;
      return undefined;
    }
    this.state.isAtPrompt = false;
    this.typist.keep(key);
    return plainKey(key);
  }

  showForScan(key: Key | undefined, isTyping: boolean): void {
    const { state } = this;
    state.scanKey = key ?? "";
    state.scanEndsAt = this.ports.clock.cycles + SCAN_CYCLES;
    state.scanIsTyping = isTyping;
  }

  beginScan(): void {
    this.showForScan(this.takeForPoll(), false);
    this.state.poll = "scan";
  }

  endScan(): void {
    this.state.scanEndsAt = 0;
  }

  scan(): number | undefined {
    this.beginScan();
    const rows = this.rows(this.ports.clock.cycles);
    this.endScan();
    let highest = -1;
    for (let row = 0; row < KEY_ROWS; row++) {
      const bits = rows[row] & ((1 << KEY_BITS) - 1);
      if (bits !== 0) highest = Math.max(highest, KEY_ROWS * (32 - Math.clz32(bits)) - 1 - row);
    }
    return highest < 0 ? undefined : highest;
  }

  /** A byte for each row, and one for the modifiers, with a 1 for each key that is down. */
  private rows(cycle: number): Uint8Array {
    const { state } = this;
    const { keyboard } = this.ports;
    const pressed = this.typist.rows(cycle);
    const isScanning = cycle < state.scanEndsAt;
    if (isScanning && state.scanIsTyping && state.scanKey !== "") return MATRIX.rowsFor([state.scanKey]);
    if (keyboard.held.size === 0 && !(isScanning && state.scanKey) && cycle >= state.escapeEndsAt)
      return pressed;
    const modifiers =
      isScanning && state.scanIsTyping ? [] : MODIFIERS.filter((key) => keyboard.held.has(key));
    const rows = MATRIX.rowsFor([isScanning ? state.scanKey : "", ...modifiers]);
    if (!isScanning && this.escapeIsDown) rows[0] |= ESCAPE_BIT;
    return rows.map((bits, row) => bits | pressed[row]);
  }

  /** Port B. A read that is no part of a scan is a poll. */
  readRow(row: number, cycle: number): number {
    const isPoll = cycle >= this.state.scanEndsAt;
    if (isPoll && this.typist.isMidStroke) this.pressBeforePoll ??= this.typist.save();
    const rows = this.rows(cycle);
    const down = (row < KEY_ROWS ? rows[row] : 0) | (rows[MODIFIER_ROW] & CTRL_AND_SHIFT);
    if (isPoll) this.state.poll = "port";
    this.pollFoundKey ||= down !== 0;
    return ~down & 0xff;
  }

  /** Until this cycle every row reads as having no key down, with no effect, so the bus may skip those reads. */
  rowsAreSteadyUntil(cycle: number): number {
    const { scanKey, scanEndsAt } = this.state;
    return scanKey === "" && this.typist.isIdle && this.ports.keyboard.held.size === 0 ? scanEndsAt : cycle;
  }

  reptIsDown(cycle: number): boolean {
    if (this.ports.keyboard.held.size === 0 && !this.typist.busy) return false;
    return (this.rows(cycle)[MODIFIER_ROW] & (1 << REPT_BIT)) !== 0;
  }

  /** Until this cycle, reading REPT again would give the same and have no effect, so the bus may skip it. */
  reptIsSteadyUntil(cycle: number): number {
    const { scanEndsAt } = this.state;
    return this.typist.isIdle ? (cycle < scanEndsAt ? scanEndsAt : Infinity) : cycle;
  }

  ignorePoll(): void {
    if (this.pressBeforePoll) this.typist.restore(this.pressBeforePoll);
    this.endPoll();
  }

  takeUnseenKey(): Key | undefined {
    const { unseenKey } = this.state;
    if (unseenKey !== undefined) delete this.state.unseenKey;
    return unseenKey;
  }

  answerPoll(place: number): boolean {
    const { state, typist } = this;
    const { waiting } = this.ports;
    if (state.poll === "port") this.pressNext();
    this.endPoll();
    if (this.stopKey !== undefined) return true;
    if (typist.busy) waiting.forget();
    return !typist.busy && waiting.isWaiting(this.situation(place));
  }

  save(): KeyboardState {
    return { ...this.state, typist: this.typist.save() };
  }

  restore({ typist, ...state }: KeyboardState): void {
    this.state = state;
    this.typist.restore(typist);
  }

  private endPoll(): void {
    this.state.poll = "none";
    this.pollFoundKey = false;
    this.pressBeforePoll = undefined;
  }

  /** A hash of the place and the registers. Snapshots hold one, so the formula must stay as it is. */
  private situation(place: number): number {
    const { a, x, y, s, pc } = this.cpu.registers;
    return Math.imul(place, 0x9e3779b1) ^ Math.imul(pc, 0x85ebca6b) ^ (a | (x << 8) | (y << 16) | (s << 24));
  }

  /** A listing's next command starts only at the prompt, so that a program's INPUT does not get it. */
  private takeFromListing(): Key | undefined {
    const { feed } = this.ports;
    if (this.state.isAtPrompt) feed.takeLine();
    const code = feed.takeCode();
    return code === undefined ? undefined : String.fromCharCode(code);
  }

  private takeForPoll(): Key | undefined {
    const key = this.take();
    if (key === ESCAPE) this.state.escapeEndsAt = this.ports.clock.cycles + PRESS_CYCLES;
    return key;
  }

  private pressNext(): void {
    const { typist } = this;
    // A program that polls through a whole press, and never reads the key's row, has no use for that key.
    if (this.pollFoundKey || !typist.isMidStroke) this.takeUnseenKey();
    const next = plainKey(this.ports.keyboard.peek() ?? "");
    if (next !== BREAK && next !== RESET_KEY && next !== ESCAPE) {
      const key = typist.offer(this.ports.clock.cycles, PRESS_CYCLES);
      if (key !== undefined) this.state.unseenKey = key;
    } else if (!typist.isMidStroke) this.takeForPoll();
  }
}
