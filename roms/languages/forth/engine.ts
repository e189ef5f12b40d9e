import * as Area from "../../../assembly/forth/work-area.ts";
import type { Scribe } from "../../contracts/ports.ts";
import { type Cost, costPair, dataStep, type Dialect, guardMapOf, topOffset } from "./dialect.ts";

/**
 * Why a run ended.
 * - `spent`: the clock has reached `until`.
 * - `host`: `word` has no token, or its stencil bailed. Nothing of it has happened, and nothing is charged;
 *   `ip` stands just after its cell.
 * - `stacks`: `word` has run, and has left the stacks unsound. Running on is allowed, while the pointers are
 *   well within the WebAssembly memory.
 */
export type Ending = "spent" | "host" | "stacks";

/** The second tier, as the engine sees it. It changes nothing that a program could notice. */
export interface Translator {
  /** Calls or loops have often arrived at this address. `isBrief`: this time, soon after a host word. */
  warm(address: number, isBrief: boolean): void;
  /** These bytes, some of them translated, are about to be written: by the program itself, or by the host. */
  release(address: number, length: number, byProgram: boolean): void;
  revalidate(): void;
  /** How many arrivals the interpreter gets through in the time that `revalidate` takes. */
  readonly priceOfRevalidating: number;
  /** Translated code has often left for paths that it was written without. */
  reconsider(): void;
  /** Starts afresh, and leaves the threads in these spans to the interpreter. */
  avoid(spans: readonly Span[]): void;
  setCosts(costs: readonly Cost[]): void;
}

export type Span = readonly [start: number, length: number];

/** A debugger's part in a run. */
export interface Lookout {
  /** Asked before each run: whether the spans may be out of date. */
  hasMoved(): boolean;
  /** The run is ending as `spent` before its time. */
  onPause(): void;
}

export type Routines = Readonly<Record<string, (...args: number[]) => number>>;

interface EngineParts {
  readonly dialect: Dialect;
  readonly memory: WebAssembly.Memory;
  /** The exports of the spliced interpreter. Its `run` returns one of the endings in `work-area.ts`. */
  readonly routines: Routines;
  readonly translator: Translator;
  readonly scribe?: Scribe;
}

export interface EngineState {
  ip: number;
  sp: number;
  rp: number;
  word: number;
  wordIsPending: boolean;
  cycles: number;
}

/** Keeps the budget, and any one charge against it, within an `i32`. */
const LARGEST_BUDGET = 2 ** 30;
/** So many cost about as much as translating again. */
const MOST_SURPRISES = 200_000;
/** In arrivals: less than ending a run takes. */
const CHEAP_REVALIDATING = 4;

/** Runs threaded code in a machine's memory, and gives host words its registers and stacks. */
export class Engine {
  /** The period clock. Host words add their own costs. */
  cycles = 0;
  readonly dialect: Dialect;
  readonly routines: Routines;
  /** The whole WebAssembly memory, which never grows. After writing to it directly, call `revalidate`. */
  readonly bytes: Uint8Array;
  lookout: Lookout | undefined;
  /** A run is brief while `cycles` is below this: see `Translator.warm`. */
  briefUntil = 0;
  private readonly view: DataView;
  private readonly area: DataView;
  private readonly guards: Uint8Array;

  constructor(private readonly parts: EngineParts) {
    const { buffer } = parts.memory;
    this.dialect = parts.dialect;
    this.routines = parts.routines;
    this.bytes = new Uint8Array(buffer);
    this.view = new DataView(buffer);
    this.area = new DataView(buffer, this.dialect.workArea);
    this.guards = this.bytes.subarray(guardMapOf(this.dialect));
  }

  /** The thread pointer. */
  get ip(): number {
    return this.area.getInt32(Area.IP, true);
  }

  set ip(address: number) {
    this.area.setInt32(Area.IP, address & (this.dialect.addressSpace - 1), true);
  }

  get sp(): number {
    return this.area.getInt32(Area.SP, true);
  }

  set sp(address: number) {
    this.area.setInt32(Area.SP, address, true);
  }

  get rp(): number {
    return this.area.getInt32(Area.RP, true);
  }

  set rp(address: number) {
    this.area.setInt32(Area.RP, address, true);
  }

  /** The compilation address that a `host` or `stacks` ending speaks of. */
  get word(): number {
    return this.area.getInt32(Area.WORD, true);
  }

  /** The next run begins with this word, and then goes on at `ip`. A host word that must wait passes itself. */
  execute(word: number): void {
    this.setWord(word, true);
  }

  /** Goes on at this address, forgetting any word given to `execute`. */
  jump(address: number): void {
    this.ip = address;
    this.setWord(0, false);
  }

  /** Runs to the end of the first token at which `cycles` reaches `until`, unless it ends sooner. */
  run(until: number): Ending {
    const { area, parts } = this;
    if (this.lookout?.hasMoved()) return this.pause();
    while (this.cycles < until) {
      const budget = Math.min(Math.ceil(until - this.cycles), LARGEST_BUDGET);
      area.setInt32(Area.BUDGET, budget, true);
      area.setFloat64(Area.BUDGET_END, this.cycles + budget, true);
      area.setInt32(Area.SKIPS_TRANSCRIPT, parts.scribe?.listening ? 0 : 1, true);
      const ending = this.routines.run();
      area.setInt32(Area.SKIPS_TRANSCRIPT, 0, true);
      this.cycles += budget - area.getInt32(Area.BUDGET, true);
      if (area.getInt32(Area.SURPRISES, true) > MOST_SURPRISES) {
        area.setInt32(Area.SURPRISES, 0, true);
        parts.translator.reconsider();
      }
      if (ending === Area.FOR_HOST) return "host";
      if (ending === Area.WATCHED) return this.pause();
      if (ending === Area.STACKS_UNSOUND) {
        this.revalidate();
        return "stacks";
      }
      if (ending === Area.DOUBTED) this.revalidate();
      else if (ending === Area.WARM) parts.translator.warm(this.ip, this.cycles < this.briefUntil);
      else if (ending === Area.RELEASING) {
        const address = area.getInt32(Area.RELEASED_ADDRESS, true);
        parts.translator.release(address, area.getInt32(Area.RELEASED_LENGTH, true), true);
        this.execute(this.word);
      }
    }
    return "spent";
  }

  /** Has a run pause after each token that leaves `ip` in one of these, of which there may be `MOST_WATCHED`. */
  watch(spans: readonly Span[]): void {
    this.area.setInt32(Area.WATCHED_COUNT, spans.length, true);
    spans.flat().forEach((value, index) => this.area.setInt32(Area.WATCHED_SPANS + 4 * index, value, true));
    this.parts.translator.avoid(spans);
  }

  /** One cost for each of the dialect's tokens. Call it before the first run; calling it again is allowed. */
  setCosts(costs: readonly Cost[]): void {
    costs.forEach((cost, token) => {
      const [goingOn, branching] = costPair(cost);
      this.area.setInt32(Area.COSTS + 8 * token, goingOn, true);
      this.area.setInt32(Area.COSTS + 8 * token + 4, branching, true);
    });
    this.parts.translator.setCosts(costs);
  }

  /** Gives a range guard bits of the dialect's own (any but the lowest), for its storing stencils to find. */
  guard(from: number, to: number, bits: number): void {
    this.parts.translator.release(from, to - from, false);
    this.guards.fill(bits, from, to);
  }

  /** Drops translations whose source has changed behind the engine's back. It takes microseconds. */
  revalidate(): void {
    this.area.setInt32(Area.DOUBTFUL_ARRIVALS, 0, true);
    this.parts.translator.revalidate();
  }

  /** The same, for after every host word. A long check is put off until the interpreter has run for as long. */
  doubt(): void {
    const price = this.parts.translator.priceOfRevalidating;
    if (price < CHEAP_REVALIDATING) this.revalidate();
    else this.area.setInt32(Area.DOUBTFUL_ARRIVALS, price, true);
  }

  /** Signed. */
  cellAt(address: number): number {
    return this.dialect.cellBytes === 2
      ? this.view.getInt16(address, true)
      : this.view.getInt32(address, true);
  }

  setByte(address: number, value: number): void {
    if (this.guards[address] & Area.TRANSLATED) this.parts.translator.release(address, 1, false);
    this.bytes[address] = value;
  }

  setCell(address: number, value: number): void {
    for (let index = 0; index < this.dialect.cellBytes; index++)
      this.setByte(address + index, value >> (8 * index));
  }

  /** The signed cell this far below the top of the data stack. */
  pick(index: number): number {
    return this.cellAt(this.sp + topOffset(this.dialect) - index * dataStep(this.dialect));
  }

  pop(): number {
    const value = this.pick(0);
    this.sp -= dataStep(this.dialect);
    return value;
  }

  push(value: number): void {
    this.sp += dataStep(this.dialect);
    this.setStackCell(this.sp + topOffset(this.dialect), value);
  }

  popReturn(): number {
    this.rp += this.dialect.cellBytes;
    return this.cellAt(this.rp - this.dialect.cellBytes);
  }

  pushReturn(value: number): void {
    this.rp -= this.dialect.cellBytes;
    this.setStackCell(this.rp, value);
  }

  /** The registers alone: memory is the dialect's to save. */
  save(): EngineState {
    const { ip, sp, rp, cycles } = this;
    const wordIsPending = this.area.getInt32(Area.WORD_IS_PENDING, true) !== 0;
    // Translated code does not keep track of the last word, and nothing depends on it.
    return { ip, sp, rp, word: wordIsPending ? this.word : 0, wordIsPending, cycles };
  }

  /** Call it after putting memory back. */
  restore({ ip, sp, rp, word, wordIsPending, cycles }: EngineState): void {
    Object.assign(this, { ip, sp, rp, cycles });
    this.setWord(word, wordIsPending);
    this.revalidate();
  }

  private pause(): Ending {
    this.lookout?.onPause();
    return "spent";
  }

  private setWord(word: number, isPending: boolean): void {
    this.area.setInt32(Area.WORD, word, true);
    this.area.setInt32(Area.WORD_IS_PENDING, Number(isPending), true);
  }

  /** A stack may lie outside the address space, where there are no guards. */
  private setStackCell(address: number, value: number): void {
    if (address < this.dialect.addressSpace) this.setCell(address, value);
    else if (this.dialect.cellBytes === 2) this.view.setInt16(address, value, true);
    else this.view.setInt32(address, value, true);
  }
}
