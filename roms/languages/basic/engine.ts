import * as at from "../../../assembly/basic/work-area.ts";
import type { Clock } from "../../contracts/clock.ts";
import type { Scribe } from "../../contracts/ports.ts";
import { type Code, type HostWord, op, type Opcodes, type Position } from "./code.ts";
import { Threads } from "./threads.ts";

/** What the engine needs of the BASIC that it runs. */
export interface Basic {
  readonly clock: Clock;
  /** If stencils print. */
  readonly scribe?: Scribe;
  /** Steps begin until the clock gets here. A host word may lower it. */
  readonly until: number;
  /** Goes up whenever anything but a stencil may have changed a byte that compiled code depends on. */
  readonly epoch: number;
  /** The step's code, which ends in a branch. Whatever it reads of memory, it reads under `Engine.assume`. */
  compile(position: Position): Code;
  /** The number of the line that a step stands in, for breakpoints. */
  lineOf(position: Position): number | undefined;
  fail(error: number): never;
}

/** Stencils that the host calls. */
export type Routines<Name extends string> = Record<
  Name,
  (first?: number, second?: number, third?: number) => number
>;

/** A function of the host that stencils call. */
export type Import = (first: number, second: number, third: number, fourth: number) => number | void;

/** A BASIC's WebAssembly, instantiated by the host. */
export interface Interpreter {
  readonly memory: WebAssembly.Memory;
  readonly opcodes: Opcodes;
  readonly exports: Readonly<Record<string, (...values: number[]) => number>>;
  /** Told every so many interpreted steps, so that it can translate the hot ones. Gives how many until the next. */
  review(): number;
  /** Every step has been dropped, and its place may go to another. */
  forget(): void;
}

export type Instantiate = (engine: Engine, imports: Record<string, Import>) => Interpreter;

/** Code that is compiled when it is first needed, and again when something that it assumed no longer holds. */
export class Unit {
  code: Code = 0;
  thread = 0;
  assumptions: { lookUp: () => unknown; answer: unknown }[] = [];
  /** The engine's generation in which they were last found to hold. */
  generation = -1;

  constructor(readonly compile: () => Code) {}
}

/** The budget is an `i32`, and one step may overdraw it by a good part of that. */
const LONGEST_RUN = 2 ** 29;
/** Past these, everything is dropped between two steps. The rest of the room is for the step that gets there. */
const MOST_THREAD_BYTES = (at.WORK_AREA_END - at.THREADS) / 2;
const MOST_INNER_PLACES = at.PLACE_COUNT - at.FIRST_INNER_PLACE - 0x1000;

export const fieldOf = (place: number, field: number): number =>
  (at.PLACES + (place << at.PLACE_SHIFT) + field) >> 2;

/**
 * Runs a BASIC's steps as threads of stencils. They are only a cache: memory is the truth. Every byte that they were
 * compiled from is guarded, and when one changes, each step's assumptions are tested again before it next runs.
 */
export class Engine {
  /** All of the memory, with the machine's 64 KiB first. */
  readonly bytes: Uint8Array;
  readonly view: DataView;
  readonly words: Int32Array;
  /** By place. */
  readonly steps = new Map<number, Unit>();
  /** The places whose steps are known to agree with memory. */
  admitted: number[] = [];
  /** Goes up whenever a guarded byte is found to have changed. */
  generation = 0;
  private readonly interpreter: Interpreter;
  private readonly threads: Threads;
  private readonly innerPlaces = new Map<Position, number>();
  private innerPositions: Position[] = [];
  /** In the order of their threads. */
  private readonly laid: Unit[] = [];
  private assumptions: Unit["assumptions"] = [];
  private breakpoints: ReadonlySet<string> = new Set();
  private checkedEpoch = -1;
  /** While WebAssembly runs, the clock stands at this cycle less the budget. */
  private budgetEndsAt = -0;
  /** The step that runs may be followed by a translation that is out of date. */
  private mustLeave = false;

  /** `imports` are the BASIC's own, from its `host.ts`. */
  constructor(
    private readonly basic: Basic,
    instantiate: Instantiate,
    imports: Record<string, Import> = {},
  ) {
    const word: Import = (id, first, second, third) => this.threads.words[id](first, second, third);
    const entries = Object.entries<Import>({
      fail: (error) => basic.fail(error),
      word,
      realWord: word,
      ...imports,
    });
    this.interpreter = instantiate(
      this,
      Object.fromEntries(entries.map(([name, each]) => [name, this.imported(each)])),
    );
    const { buffer } = this.interpreter.memory;
    this.bytes = new Uint8Array(buffer);
    this.view = new DataView(buffer);
    this.words = new Int32Array(buffer);
    this.threads = new Threads(this.view, this.interpreter.opcodes, (position) => this.placeOf(position));
  }

  /** The step that runs next; or the one that runs now, or has thrown. */
  get position(): Position {
    return this.positionOf(this.words[at.PLACE >> 2]);
  }

  set position(position: Position) {
    this.words[at.PLACE >> 2] = this.placeOf(position);
  }

  /** Everything will be dropped after this step. Until then, what it may compile without limit is for `briefly`. */
  get isCrowded(): boolean {
    return (
      this.threads.end - at.THREADS > MOST_THREAD_BYTES || this.innerPositions.length > MOST_INNER_PLACES
    );
  }

  placeOf(position: Position): number {
    if (position >>> 0 < at.FIRST_INNER_PLACE) return position;
    let place = this.innerPlaces.get(position);
    if (place === undefined) {
      place = at.FIRST_INNER_PLACE + this.innerPositions.push(position) - 1;
      this.innerPlaces.set(position, place);
    }
    return place;
  }

  positionOf(place: number): Position {
    return place < at.FIRST_INNER_PLACE ? place : this.innerPositions[place - at.FIRST_INNER_PLACE];
  }

  /** Runs one step, and more until the BASIC's `until`, a breakpoint, or a position below 0. */
  run(): void {
    const { basic, words } = this;
    const start = basic.clock.cycles;
    words[at.SKIPS_TRANSCRIPT >> 2] = basic.scribe?.listening ? 0 : 1;
    do {
      this.check();
      if (words[fieldOf(words[at.PLACE >> 2], at.THREAD)] === 0) {
        if (this.position < 0) return;
        if (this.isCrowded) this.forget();
        const place = words[at.PLACE >> 2];
        if (this.isWatched(place))
          return basic.clock.isUnderWay ? basic.clock.cutShort() : this.runAlone(place);
        this.prepareStep(place);
        this.admit(place);
      }
      if (words[at.COUNTDOWN >> 2] === 0) words[at.COUNTDOWN >> 2] = this.interpreter.review();
      this.mustLeave = false;
      this.lend(Math.max(basic.until, start + 1));
      this.interpreter.exports.run();
      this.collect();
    } while (basic.clock.cycles < basic.until);
  }

  /** The steps of these lines are never admitted, so a run costs no more until it comes to one and is cut short. */
  watch(lines: ReadonlySet<string>): void {
    if (lines !== this.breakpoints && lines.size > 0) this.retract();
    this.breakpoints = lines;
  }

  /** Compiles an expression, unless it has been and still holds. */
  prepare(unit: Unit): void {
    if (unit.thread !== 0 && unit.assumptions.length === 0) return;
    this.check();
    if (!this.holds(unit)) this.build(unit);
  }

  /** Runs a prepared unit, and gives where it went. An expression ends in a `give` stencil, and is left at `RESULT`. */
  evaluate(unit: Unit): number {
    this.lend(0);
    const place = this.interpreter.exports.follow(unit.thread);
    this.collect();
    return place;
  }

  /** For expressions that are compiled for one use: frees the threads that `work` lays. */
  briefly<Result>(work: () => Result): Result {
    const { end, words } = this.threads;
    const [unitCount, wordCount] = [this.laid.length, words.length];
    try {
      return work();
    } finally {
      this.release(unitCount, end, wordCount);
    }
  }

  /** The interpreter's functions of these names, as ones that charge the clock. */
  routines<Name extends string>(names: readonly Name[]): Routines<Name> {
    const charging =
      (call: Interpreter["exports"][Name]): Routines<Name>[Name] =>
      (first = 0, second = 0, third = 0) => {
        this.lend(0);
        const result = call(first, second, third);
        this.collect();
        return result;
      };
    return Object.fromEntries(
      names.map((name) => [name, charging(this.interpreter.exports[name])]),
    ) as Routines<Name>;
  }

  /** For a host word that may give the position to go on from. Stencils take that as a place, or -1. */
  givingPlace(word: HostWord): HostWord {
    return (first, second, third) => {
      const position = word(first, second, third);
      return position === undefined ? -1 : this.placeOf(position);
    };
  }

  /** Code that calls such a word, and goes there. */
  jumping(word: HostWord, ...operands: Code[]): Code {
    return op("goToAny", op("hostWord", this.givingPlace(word), ...operands));
  }

  numberOf(word: HostWord): number {
    return this.threads.words.lastIndexOf(word);
  }

  /** The code being compiled holds only while `lookUp` gives the same. It must guard the bytes that it reads. */
  assume<Answer extends number | boolean>(lookUp: () => Answer): Answer {
    const answer = lookUp();
    this.assumptions.push({ lookUp, answer });
    return answer;
  }

  assumeByte(address: number): number {
    return this.assume(() => (this.guard(address, address + 1), this.bytes[address]));
  }

  /** Whether memory holds these bytes, which are guarded from now on. */
  holdsText(address: number, text: Uint8Array): boolean {
    this.guard(address, address + text.length);
    for (let index = 0; index < text.length; index++)
      if (this.bytes[address + index] !== text[index]) return false;
    return true;
  }

  guard(start: number, end: number): void {
    this.interpreter.exports.guard(start, end);
  }

  isGuarded(address: number): boolean {
    return this.bytes[at.GUARDS + address] !== 0;
  }

  /** Lets a step that has been compiled run, if it still agrees with memory. */
  admit(place: number): boolean {
    if (this.words[fieldOf(place, at.THREAD)] !== 0) return true;
    const step = this.steps.get(place)!;
    if (this.isWatched(place) || !this.holds(step)) return false;
    this.words[fieldOf(place, at.THREAD)] = step.thread;
    this.admitted.push(place);
    return true;
  }

  /** Has every assumption tested again. */
  retract(): void {
    const { words } = this;
    for (const place of this.admitted) words[fieldOf(place, at.THREAD)] = words[fieldOf(place, at.ENTRY)] = 0;
    this.admitted = [];
    this.generation++;
    this.mustLeave = true;
    this.interpreter.exports.dropGuards();
  }

  /** Has everything compiled again. Not for a host word. */
  forget(): void {
    const { position } = this;
    this.retract();
    this.release(0, at.THREADS, 0);
    for (const place of this.steps.keys()) this.words[fieldOf(place, at.HEAT)] = 0;
    this.steps.clear();
    this.innerPlaces.clear();
    this.innerPositions = [];
    this.position = position;
    this.interpreter.forget();
  }

  /** Finds out whether a guarded byte has changed. */
  check(): void {
    if (this.checkedEpoch === this.basic.epoch) return;
    this.checkedEpoch = this.basic.epoch;
    if (this.interpreter.exports.hasGuardedChanged()) this.retract();
  }

  private isWatched(place: number): boolean {
    return this.breakpoints.size > 0 && this.breakpoints.has(`${this.basic.lineOf(this.positionOf(place))}`);
  }

  private prepareStep(place: number): Unit {
    const position = this.positionOf(place);
    const step = this.steps.get(place) ?? new Unit(() => this.basic.compile(position));
    this.steps.set(place, step);
    // Compiling may itself retract, and then the step is tested in the new generation.
    while (!this.holds(step)) {
      this.words[fieldOf(place, at.HEAT)] = 0;
      this.build(step);
    }
    return step;
  }

  private runAlone(place: number): void {
    this.words[at.PLACE >> 2] = this.evaluate(this.prepareStep(place));
  }

  private holds(unit: Unit): boolean {
    if (unit.generation === this.generation) return true;
    if (unit.thread === 0 || !unit.assumptions.every(({ lookUp, answer }) => lookUp() === answer))
      return false;
    unit.generation = this.generation;
    return true;
  }

  private build(unit: Unit): void {
    const { generation } = this;
    unit.thread = 0;
    this.assumptions = unit.assumptions = [];
    unit.code = unit.compile();
    unit.thread = this.threads.lay(unit.code);
    unit.generation = generation;
    this.laid.push(unit);
  }

  private release(unitCount: number, threadsEnd: number, wordCount: number): void {
    const { laid, threads } = this;
    for (const unit of laid.splice(unitCount)) Object.assign(unit, { thread: 0, generation: -1 });
    threads.end = threadsEnd;
    threads.words.length = wordCount;
  }

  private imported(routine: Import): Import {
    return (first, second, third, fourth) => {
      this.collect();
      const result = routine(first, second, third, fourth);
      this.check();
      this.lend(this.mustLeave ? 0 : this.basic.until);
      return result;
    };
  }

  private lend(until: number): void {
    const now = this.basic.clock.cycles;
    // An overdraft is kept, since a stencil may give cycles back.
    const budget = Math.max(-LONGEST_RUN, Math.min(until - now, LONGEST_RUN));
    this.words[at.BUDGET >> 2] = budget;
    this.budgetEndsAt = now + budget;
  }

  private collect(): void {
    this.basic.clock.moveTo(this.budgetEndsAt - this.words[at.BUDGET >> 2]);
  }
}
