import {
  COMPILING,
  DEFINITION_OPEN,
  DICT,
  ERR_NO,
  EXWRCH,
  FLAGS,
  FORTH_HEADER,
  HLD,
  INVISIBLE,
  PAD,
  PAD_END,
  PRINTS_TO_INPUT,
  RAMTOP,
  SPARE,
  STACK_GAP,
} from "../../assembly/machines/jupiter-ace/map.ts";
import { STACK_MARGIN } from "../../assembly/machines/jupiter-ace/layout.ts";
import type { Engine } from "../languages/forth/engine.ts";
import { Thread } from "./addresses.ts";
import { codesOf, RETURN, SPACE } from "./characters.ts";
import { countFramesBetween, cycleAt, Lull, workAt } from "./clock.ts";
import { COST, type Cost } from "./costs.ts";
import { Dictionary } from "./dictionary.ts";
import { Abort, ErrorCode } from "./errors.ts";
import type { Hardware } from "./hardware.ts";
import { bufferBytes, nextSpan, removeSpan, type Span, spanText } from "./input-buffer.ts";
import type { Memory } from "./memory.ts";
import { reportError, reportQuery } from "./outcomes.ts";
import { NO_ERROR, noticeRead } from "./rom-image.ts";
import { type Covered, NOTHING_COVERED } from "./stack-copy.ts";

/** `paging` is LIST's wait for a key. */
export const ACTIVITIES = ["forth", "machineCode", "editing", "paging", "beeping"] as const;
type Activity = (typeof ACTIVITIES)[number];

/** All that the firmware keeps outside the machine's memory and registers. */
export interface KernelState {
  activity: Activity;
  isFast: boolean;
  /** Characters on their way to a program's own print routine, the next one last. */
  unprinted: number[];
  tone: { period: number; wavesLeft: number };
  /** Empty unless a thread is paused by the end of a slice. */
  covered: Covered;
}

/** A word that runs in TypeScript. `word` is its compilation address. */
export type HostWord = (kernel: Kernel, word: number) => void;

/** The dictionary may not grow to within this many bytes of the return stack. */
export const DICTIONARY_MARGIN = 46;
/** The ROM's return stack is this much deeper while it stores a value at HERE than during ALLOT. */
const ENCLOSING_DEPTH = 8;
const LONGEST_WORD = PAD_END - PAD - 2;

export const startingState = (): KernelState => ({
  activity: "forth",
  isFast: false,
  unprinted: [],
  tone: { period: 0, wavesLeft: 0 },
  covered: NOTHING_COVERED,
});

/** The stacks, printing, parsing and time-keeping that the words written in TypeScript share. While they run, the data stack's pointer is in SPARE. */
export class Kernel {
  state = startingState();
  /** Set by a word that has found the program waiting for a key. */
  isPolling = false;
  readonly memory: Memory;
  readonly dictionary: Dictionary;
  private unspentWork = 0;
  private readonly lull = new Lull();
  private deadline = { cycle: Infinity, work: Infinity };
  /** Printed in this step for the routine in EXWRCH; `settle` moves them to `unprinted`. */
  private redirected: number[] = [];

  constructor(
    readonly hardware: Hardware,
    readonly engine: Engine,
  ) {
    this.memory = hardware.memory;
    this.dictionary = new Dictionary(this.memory);
  }

  get isCompiling(): boolean {
    return this.memory.hasBits(FLAGS, COMPILING);
  }

  get stackFloor(): number {
    return this.dictionary.here + STACK_GAP;
  }

  get returnTop(): number {
    return this.memory.cell(RAMTOP) || 0x10000;
  }

  charge(cost: Cost, times = 1): void {
    this.unspentWork += cost[this.state.isFast ? 1 : 0] * times;
  }

  chargeWork(cycles: number): void {
    this.unspentWork += cycles;
  }

  /** Puts what has been charged on the period clock, with the interrupts that fall in that time. */
  settle(): void {
    const { clock } = this.hardware;
    if (this.redirected.length > 0)
      this.state.unprinted = this.redirected.splice(0).reverse().concat(this.state.unprinted);
    if (this.unspentWork === 0) return;
    const before = clock.cycles;
    if (!this.lull.holds(before, this.unspentWork) && this.countsInterrupts) {
      clock.moveTo(cycleAt(workAt(before) + this.unspentWork));
      countFramesBetween(this.memory, before, clock.cycles);
      this.lull.moveTo(clock.cycles);
    } else clock.charge(this.unspentWork);
    this.unspentWork = 0;
  }

  /** How much work there is time for before this cycle. */
  workUntil(cycle: number): number {
    const now = this.hardware.clock.cycles;
    if (!this.countsInterrupts) return cycle - now;
    if (cycle !== this.deadline.cycle) this.deadline = { cycle, work: workAt(cycle) };
    return this.deadline.work - this.lull.workAt(now);
  }

  /** False while interrupts are off, or the Z80 takes them itself. */
  get countsInterrupts(): boolean {
    const { registers } = this.hardware.cpu;
    return this.state.activity !== "machineCode" && registers.iff1 !== 0 && registers.im !== 2;
  }

  push(value: number): void {
    this.memory.setCell(this.memory.cell(SPARE), value);
    this.memory.addToCell(SPARE, 2);
  }

  pushAll(...values: number[]): void {
    for (const value of values) this.push(value);
  }

  /** Unsigned. */
  pop(): number {
    this.memory.addToCell(SPARE, -2);
    return this.memory.cell(this.memory.cell(SPARE));
  }

  /** For words that the ROM writes in Forth: in SLOW mode they stop at the very pop that finds the stack empty. */
  popChecked(): number {
    const value = this.pop();
    if (!this.state.isFast) this.checkStacks();
    return value;
  }

  pushReturn(value: number): void {
    this.memory.setCell((this.engine.rp -= 2), value);
  }

  popReturn(): number {
    return this.memory.cell((this.engine.rp += 2) - 2);
  }

  /** Calls a thread. */
  enter(thread: number): void {
    this.pushReturn(this.engine.ip);
    this.engine.ip = thread;
  }

  checkStacks(): void {
    const spare = this.memory.cell(SPARE);
    if (spare + STACK_MARGIN >= this.engine.rp) throw new Abort(ErrorCode.outOfMemory);
    if (spare < this.stackFloor) throw new Abort(ErrorCode.stackUnderflow);
  }

  hasRoomFor(bytes: number): boolean {
    return this.memory.cell(SPARE) + bytes + DICTIONARY_MARGIN < this.engine.rp;
  }

  /** A count past 32767 wraps round, and so gives bytes back. */
  allot(bytes: number): void {
    const { here } = this.dictionary;
    const growth = ((here + bytes) & 0xffff) - here;
    if (!this.hasRoomFor(growth) || here + growth < FORTH_HEADER) throw new Abort(ErrorCode.outOfMemory);
    this.charge(COST.enclosePerCell, Math.max(0, this.memory.cell(SPARE) - this.stackFloor) >> 1);
    this.dictionary.allot(growth);
  }

  /** Appends bytes to the dictionary. */
  enclose(bytes: ArrayLike<number>): void {
    if (!this.hasRoomFor(bytes.length + ENCLOSING_DEPTH)) throw new Abort(ErrorCode.outOfMemory);
    this.allot(bytes.length);
    this.memory.write(this.dictionary.here - bytes.length, bytes);
  }

  encloseCell(value: number): void {
    this.enclose([value, value >> 8]);
  }

  print(code: number): void {
    if (this.memory.hasBits(FLAGS, PRINTS_TO_INPUT)) {
      this.hardware.editor.append(code);
      this.charge(COST.printToInput);
    } else if (this.memory.cell(EXWRCH) !== 0) this.redirected.push(code);
    else this.unspentWork += this.engine.routines.showCharacter(code);
  }

  printAll(text: Iterable<number> | string): void {
    for (const code of typeof text === "string" ? codesOf(text) : text) this.print(code);
  }

  /** Text at an address that the program chose. */
  printText(address: number, length: number): void {
    for (let at = 0; at < length; at++) noticeRead(this.hardware.ports, (address + at) & 0xffff);
    this.printAll(this.memory.read(address, length));
  }

  /** In the present base, and then a space. */
  printNumber(value: number): void {
    this.printDigits(value);
    this.print(SPACE);
  }

  printDigits(value: number): void {
    this.charge(COST.printNumber);
    this.charge(COST.printNumberPerDigit, this.engine.routines.pictureNumber(value));
    const start = this.memory.cell(HLD);
    this.printAll(this.memory.read(start, PAD_END - start));
  }

  /** Takes text out of the input buffer, and copies it with its delimiter to the upper screen. */
  take(span: Span): Uint8Array {
    const text = spanText(this.memory, span);
    const delimiter = this.memory.byte(span.end);
    this.charge(COST.take);
    this.charge(COST.takePerCharacter, text.length);
    this.charge(COST.takePerBufferByte, bufferBytes(this.memory));
    removeSpan(this.memory, span);
    if (!this.memory.hasBits(FLAGS, INVISIBLE)) this.printAll([...text, delimiter]);
    return text;
  }

  /** WORD: the pad gets a count, the text, its delimiter and spaces. */
  readWord(delimiter = SPACE): Uint8Array {
    const span = nextSpan(this.memory, delimiter);
    const length = span.end - span.start;
    span.end = span.start + Math.min(length, LONGEST_WORD);
    this.charge(COST.word);
    this.memory.bytes.fill(SPACE, PAD, PAD_END);
    this.memory.write(PAD, [
      length > LONGEST_WORD ? 0xff : length,
      ...this.memory.bytes.subarray(span.start, span.end + 1),
    ]);
    return this.take(span);
  }

  /** FIND: a token that names no word stays in the buffer. */
  find(span = nextSpan(this.memory), from?: number): number {
    const length = span.end - span.start;
    const { found, entries, sameLength } = this.dictionary.search(spanText(this.memory, span), from);
    this.charge(COST.find);
    if (length === 0) return 0;
    this.charge(COST.findPerEntry, entries);
    this.charge(COST.findPerSameLength, sameLength);
    this.charge(COST.findPerSameLengthCharacter, sameLength * length);
    if (found) this.take(span);
    return found;
  }

  /** Waits for ENTER, with the cursor before whatever is in the input buffer. */
  edit(asQuery: boolean): void {
    this.charge(asQuery ? COST.retype : COST.query);
    this.hardware.editor.begin(asQuery);
    this.state.activity = "editing";
  }

  /** Asks for the text at the start of the input buffer to be mended. */
  refuseText(): void {
    reportQuery(this.hardware);
    this.edit(true);
  }

  quit(): void {
    const { returnTop, memory } = this;
    this.engine.rp = returnTop > FORTH_HEADER && returnTop <= memory.end ? returnTop : memory.end;
    this.engine.jump(Thread.quit);
    this.state.covered = NOTHING_COVERED;
    this.state.activity = "forth";
    this.hardware.cpu.registers.iff1 = this.hardware.cpu.registers.iff2 = 1;
  }

  /** Removes an open definition, empties the stacks, and shows the error if there is one. */
  abort(code = this.memory.byte(ERR_NO)): void {
    const { memory, dictionary } = this;
    if (memory.hasBits(FLAGS, DEFINITION_OPEN)) {
      const entry = memory.cell(DICT) + 4;
      dictionary.newest = dictionary.linkOf(entry);
      dictionary.moveHere(dictionary.nameStart(entry));
    }
    memory.setBits(FLAGS, DEFINITION_OPEN | COMPILING | PRINTS_TO_INPUT, false);
    memory.setCell(SPARE, this.stackFloor);
    this.charge(COST.abort);
    this.quit();
    if (code >= 0x80) return;
    memory.setByte(ERR_NO, NO_ERROR);
    this.printAll("ERROR ");
    this.printNumber(code);
    this.print(RETURN);
    reportError(this.hardware, code);
  }
}
