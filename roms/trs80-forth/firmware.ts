import { VIDEO } from "../../assembly/machines/trs80/map.ts";
import * as Layout from "../../assembly/machines/trs80-forth/layout.ts";
import { InputError } from "../contracts/input-error.ts";
import type { Listing } from "../contracts/listing.ts";
import type { Ports } from "../contracts/ports.ts";
import type { Rom, RunState } from "../contracts/rom.ts";
import type { Engine, EngineState } from "../languages/forth/engine.ts";
import { chooseDialect } from "./choice/choose.ts";
import { Console, type KeyMatrix } from "./console.ts";
import { CostMeter } from "./cost-meter.ts";
import type { DiskState } from "./disk.ts";
import { Break, Fault } from "./fault.ts";
import { Forth, type Structure } from "./forth.ts";
import type { Entry } from "./header.ts";
import type { InputState } from "./input.ts";
import { type Passage, readPassages } from "./source.ts";
import { PRIMITIVES } from "./tokens.ts";
import { type DialectName, VARIANTS } from "./variants.ts";
import { actionOf, KERNEL } from "./words/index.ts";

const SIGN_ON = "\x1c\x1fTRS-80 FORTH\r";
/** Reading text is meant to be free, but every step must take a cycle. */
const INTERPRET_COST = 2;
const HOST_WORD_COST = 400;
/** A host word takes far more real time than its cost suggests, so a run returns early after this many. */
const HOST_WORDS_PER_RUN = 1000;
const MOST_POLLING_DEPTHS = 8;
const INTERPRET = KERNEL.wordOf("interpret");

/** The machine's 64 KiB are the board's to save. */
export interface FirmwareState {
  dialect: DialectName;
  /** From each pointer to the end of that stack's room. */
  dataStack: Uint8Array;
  returnStack: Uint8Array;
  engine: EngineState;
  entries: Entry[];
  structures: Structure[];
  input: InputState;
  disk: DiskState;
  unenteredLine: string;
}

/** Runs the Forth system: the engine, the host words that it calls for, and what happens on a fault. */
export class Firmware implements Rom<FirmwareState> {
  readonly clockBasis = "estimated";
  readonly forth: Forth;
  private readonly meter: CostMeter;
  private readonly isDialectNamed: boolean;
  /** The latest first. */
  private live: { sp: number; rp: number; regions: Uint8Array[] }[] = [];

  constructor(
    private readonly engine: Engine,
    private readonly ports: Ports,
    private readonly matrix: KeyMatrix,
    { ramEnd, seed, dialect }: { ramEnd: number; seed: number; dialect?: DialectName },
  ) {
    engine.setCosts(PRIMITIVES.map(({ cost }) => cost));
    this.meter = new CostMeter(engine, ports.clock);
    this.forth = new Forth(engine, KERNEL, new Console(engine, this.meter, matrix), ramEnd);
    this.forth.memory.setCell(Layout.RANDOM_SEED, seed);
    this.forth.memory.setByte(Layout.RANDOM_SEED + 2, seed >> 16);
    this.isDialectNamed = dialect !== undefined;
    this.forth.switchTo(VARIANTS[dialect ?? "mms1"]);
    this.forth.abort();
    this.forth.console.print(SIGN_ON);
    this.meter.startFrom(0);
    ports.waiting.watch(() => this.liveMemory);
  }

  get hasUnenteredLine(): boolean {
    return this.forth.console.typed !== "";
  }

  run(until: number): RunState {
    const state = this.runWords(until);
    this.meter.settle();
    return state;
  }

  interrupt(): void {
    this.forth.abort();
    this.forth.console.print("\rBREAK\r");
    this.meter.settle();
  }

  /** The data stack is kept, unless a running word has its own cells on it. */
  returnToPrompt(): void {
    const { forth, engine } = this;
    if (engine.ip === forth.promptThread || engine.ip === forth.interpretThread) forth.quit();
    else forth.abort();
  }

  loadListing(listing: Listing): void {
    const { forth } = this;
    const passages = readPassages(listing);
    this.returnToPrompt();
    if (!this.isDialectNamed) this.takeDialectOf(passages);
    for (const passage of passages) if (passage.block > 0) forth.disk.insert(passage);
    forth.input.reset(passages);
    this.engine.jump(forth.interpretThread);
  }

  save(): FirmwareState {
    const { forth } = this;
    const [dataStack, returnStack] = this.stacks.map((stack) => stack.slice());
    return {
      dialect: forth.variant.name,
      dataStack,
      returnStack,
      engine: this.engine.save(),
      entries: [...forth.dictionary.entries],
      structures: [...forth.structures],
      input: forth.input.save(),
      disk: forth.disk.save(),
      unenteredLine: forth.console.typed,
    };
  }

  restore(state: FirmwareState): void {
    const { forth, engine } = this;
    forth.speak(VARIANTS[state.dialect]);
    engine.bytes.set(state.dataStack, state.engine.sp);
    engine.bytes.set(state.returnStack, state.engine.rp);
    engine.restore(state.engine);
    this.meter.startFrom(state.engine.cycles);
    forth.dictionary.entries = [...state.entries];
    forth.structures = [...state.structures];
    forth.input.restore(state.input);
    forth.disk.restore(state.disk);
    forth.console.typed = state.unenteredLine;
  }

  private takeDialectOf(passages: readonly Passage[]): void {
    const { forth } = this;
    const defined = new Set(forth.dictionary.entries.map(({ name }) => name));
    const { dialect, notice, refusal } = chooseDialect(passages, forth.variant.name, defined);
    if (refusal) throw new InputError(refusal.text, refusal.place);
    if (!notice) return;
    forth.switchTo(VARIANTS[dialect]);
    this.ports.report({ severity: "notice", text: notice.text, ...notice.place });
  }

  /** The parts of both stacks that are in use. */
  private get stacks(): Uint8Array[] {
    const { bytes, sp, rp } = this.engine;
    return [bytes.subarray(sp, Layout.RETURN_LIMIT), bytes.subarray(rp, Layout.WORK_AREA)];
  }

  /** A loop polls with its stacks at the same few depths, so the views seldom need making again. */
  private get liveMemory(): Uint8Array[] {
    const { bytes, sp, rp } = this.engine;
    for (const known of this.live) if (known.sp === sp && known.rp === rp) return known.regions;
    const regions = [bytes.subarray(VIDEO, this.forth.memory.top), ...this.stacks];
    this.live = [{ sp, rp, regions }, ...this.live.slice(0, MOST_POLLING_DEPTHS - 1)];
    return regions;
  }

  private runWords(until: number): RunState {
    for (let hostWords = 0; hostWords < HOST_WORDS_PER_RUN; hostWords++) {
      const ending = this.engine.run(this.meter.costAt(until));
      if (ending === "spent") break;
      try {
        const state = ending === "host" ? this.runHostWord() : "running";
        this.forth.checkStacks();
        if (state !== "running") return state;
      } catch (error) {
        if (error instanceof Break) this.interrupt();
        else if (error instanceof Fault) this.fail(error);
        else throw error;
      }
    }
    return "running";
  }

  private runHostWord(): RunState {
    const { engine } = this;
    const { word } = engine;
    const outcome = actionOf(word)(this.forth);
    if (outcome === "blocked") {
      engine.execute(word);
      return "blocked";
    }
    const waits = outcome === "polled" && !this.matrix.isTyping() && this.ports.waiting.isWaiting(engine.ip);
    engine.cycles += word === INTERPRET ? INTERPRET_COST : HOST_WORD_COST;
    return waits ? "polling" : "running";
  }

  private fail({ shown, reason }: Fault): void {
    const { forth, ports } = this;
    ports.reportProgramError({ message: shown });
    if (forth.input.isLoadingListing) ports.report({ severity: "error", text: reason, ...forth.input.place });
    forth.abort();
    forth.console.print(`${shown}\r`);
  }
}
