import {
  CHIP_BYTES,
  ERR_NO,
  FORTH_HEADER,
  GLYPHS_END,
  KEYCOD,
  RAM,
  RAMTOP,
  ROM_END,
  SPARE,
  STACK_GAP,
} from "../../assembly/machines/jupiter-ace/map.ts";
import * as Layout from "../../assembly/machines/jupiter-ace/layout.ts";
import { NeedsStockRom } from "../contracts/absent-rom.ts";
import { clamp } from "../contracts/clamp.ts";
import { codeOfRomWord, ROM_WORDS, Thread } from "./addresses.ts";
import { COST, type Cost } from "./costs.ts";
import { type Primitive, PRIMITIVES } from "./dialect.ts";
import { Abort, ErrorCode, romAddress } from "./errors.ts";
import type { HostWord, Kernel } from "./kernel.ts";
import { enterMachineCode } from "./machine-code.ts";
import { StackCopy } from "./stack-copy.ts";
import { HOST_WORDS } from "./word-table.ts";

const CHECK_CYCLES = 279;
/** The interpreter takes about as long over so many as we do over a host word. */
const BRIEF_RUN_CYCLES = 200_000;
const SLOW_COSTS = PRIMITIVES.map(({ slow }) => slow);
const FAST_COSTS = PRIMITIVES.map(({ fast }) => fast);
const BY_CODE = new Map(PRIMITIVES.map((primitive) => [primitive.code, primitive]));

/** A word that runs in TypeScript, and its cost if that is the engine's to know. */
interface Errand {
  readonly run: HostWord;
  readonly cost: Cost | undefined;
}

function errandOf(code: number): Errand | undefined {
  const [run, primitive] = [HOST_WORDS.get(code), BY_CODE.get(code)];
  return run && { run, cost: primitive && [primitive.slow as number, primitive.fast as number] };
}

/** By address, those that have been run: looking one up took as long as running it. */
const ERRANDS_IN_ROM = new Array<Errand | undefined>(ROM_END);

const errandInRom = (word: number): Errand | undefined =>
  (ERRANDS_IN_ROM[word] ??= ROM_WORDS.has(word) ? errandOf(codeOfRomWord(word)) : undefined);

/** Drives the Forth engine: tells it what it must know of the machine, and runs the words that it hands back. */
export class ThreadRunner {
  private readonly shared: DataView;
  private readonly stacks: StackCopy;
  private costsAreFast: boolean | undefined;
  /** Memory from here up is guarded as free. */
  private guardedHere: number;

  constructor(private readonly kernel: Kernel) {
    const { engine, memory } = kernel;
    this.shared = new DataView(engine.bytes.buffer);
    this.stacks = new StackCopy(engine, memory.end);
    const [byWord, byCode] = [Layout.WORD_TOKENS, Layout.CODE_TOKENS].map((table) =>
      engine.bytes.subarray(table, table + ROM_END).fill(Layout.NO_TOKEN),
    );
    PRIMITIVES.forEach(({ code }, token) => (byCode[code] = token));
    for (const word of ROM_WORDS) byWord[word] = byCode[codeOfRomWord(word)];
    engine.guard(0, RAM, Layout.FOR_FIRMWARE);
    // A cell at the end of a chip lies partly in another.
    for (let chip = ROM_END; chip < GLYPHS_END; chip += CHIP_BYTES)
      engine.guard(chip, chip + CHIP_BYTES - 1, Layout.VIDEO);
    engine.guard(RAMTOP, RAMTOP + 2, Layout.FOR_FIRMWARE);
    engine.guard(KEYCOD, ERR_NO, Layout.FOR_FIRMWARE);
    engine.guard(memory.end, 0x10001, Layout.FOR_FIRMWARE);
    this.guardedHere = memory.end;
    // Each run counts from 0.
    engine.briefUntil = BRIEF_RUN_CYCLES;
  }

  /** Runs threads until the cycle `until`, or to the end of the first word that is the firmware's. */
  run(until: number): void {
    const { kernel } = this;
    const { engine, memory } = kernel;
    const { clock, ports } = kernel.hardware;
    this.prepare();
    const ending = engine.run(Math.max(1, kernel.workUntil(until)));
    kernel.state.covered = this.stacks.close(ending === "spent");
    memory.setCell(SPARE, engine.sp);
    kernel.chargeWork(engine.cycles);
    kernel.settle();
    if (ending === "stacks") this.checkAfter(BY_CODE.get(memory.cell(engine.word)));
    if (ending !== "host") return;
    // Nobody should have to sit through the outer interpreter's work on a listing.
    const isCompilingListing = engine.ip < ROM_END && ports.feed.current !== undefined;
    const pacedBefore = clock.cycles - clock.unpacedCycles;
    this.perform(engine.word & 0xffff);
    kernel.settle();
    if (isCompilingListing) clock.markUnpaced(clock.cycles - clock.unpacedCycles - pacedBefore);
  }

  private prepare(): void {
    const { engine, memory, dictionary, state, returnTop } = this.kernel;
    const spare = memory.cell(SPARE);
    const dictionaryEnd = dictionary.here;
    this.stopRunaway(spare);
    if (this.costsAreFast !== state.isFast) {
      this.costsAreFast = state.isFast;
      engine.setCosts(state.isFast ? FAST_COSTS : SLOW_COSTS);
      this.shared.setInt32(Layout.CHECK_COST, state.isFast ? 0 : CHECK_CYCLES, true);
    }
    const here = clamp(dictionaryEnd, FORTH_HEADER, memory.end);
    if (here > this.guardedHere) engine.guard(this.guardedHere, here, 0);
    if (here < this.guardedHere) engine.guard(here, this.guardedHere, Layout.FREE);
    this.guardedHere = here;
    const floor = Math.max(FORTH_HEADER, dictionaryEnd) + STACK_GAP;
    const top = Math.min(returnTop, memory.end);
    this.shared.setInt32(Layout.STACK_FLOOR, Layout.STACK_COPY + floor, true);
    this.shared.setInt32(Layout.RETURN_TOP, Layout.STACK_COPY + top, true);
    this.stacks.open(spare, floor, top, state.covered);
    engine.cycles = 0;
    engine.doubt();
  }

  private perform(word: number): void {
    const { kernel } = this;
    const code = kernel.memory.cell(word);
    const errand = word >= ROM_END ? errandOf(code) : errandInRom(word);
    if (errand) {
      if (errand.cost) kernel.charge(errand.cost);
      errand.run(kernel, word);
      if (!kernel.state.isFast && kernel.state.activity === "forth") kernel.checkStacks();
    } else {
      const { ip } = kernel.engine;
      if (ip < ROM_END && ip !== Thread.afterExecute) throw new NeedsStockRom(romAddress(ip - 2));
      if (word < ROM_END) throw new NeedsStockRom(romAddress(word));
      kernel.charge(COST.codeField);
      kernel.hardware.cpu.registers.de = word + 2;
      enterMachineCode(kernel, code);
    }
  }

  /** SLOW mode looks at the stacks after most words, but not after calls, returns and branches. */
  private checkAfter(primitive: Primitive | undefined): void {
    const { kernel } = this;
    this.stopRunaway(kernel.engine.sp);
    if (!kernel.state.isFast && primitive && primitive.slow !== primitive.fast) kernel.checkStacks();
  }

  /** Where an unchecked stack would go on to wreck a real Ace, this one stops with the nearest error. */
  private stopRunaway(sp: number): void {
    const { engine, memory } = this.kernel;
    if (sp < FORTH_HEADER || engine.rp > memory.end) throw new Abort(ErrorCode.stackUnderflow);
    if (sp >= engine.rp) throw new Abort(ErrorCode.outOfMemory);
  }
}
