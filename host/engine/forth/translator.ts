import { FIRST_ENTRY, NEVER_TRANSLATED } from "../../../assembly/forth/work-area.ts";
import { arrivalMapOf, type Cost, type Dialect } from "../../../roms/languages/forth/dialect.ts";
import type { Span, Translator } from "../../../roms/languages/forth/engine.ts";
import { ModuleBuilder } from "../splicer/module-builder.ts";
import type { StencilModule } from "../splicer/stencil-module.ts";
import type { Convention, Layout } from "./depths.ts";
import { signatureOf } from "./frame.ts";
import { FunctionWriter } from "./function-writer.ts";
import { Planner } from "./planner.ts";
import { SourceWatch } from "./source-watch.ts";
import { Flattener } from "./flattener.ts";
import { type Decode, ThreadReader } from "./thread-reader.ts";

/** When an address is worth translating: after this many reports of this many arrivals each. */
export interface Patience {
  readonly arrivals: number;
  readonly reports: number;
  /** So many go by before a translator is made, since its first translation is by far the slowest. */
  readonly firstReports: number;
  /** So many count as one where host words come thick and fast, and translation can save little. */
  readonly briefReports: number;
}

/** Each time that translations are dropped, the wait for new ones doubles, up to this factor. */
const MOST_BACK_OFF = 64;
/** All warm code is translated at once, so each address beyond the first few adds this many waits to the wait. */
const PRICE_OF_AN_ADDRESS = 2;
const FREE_ADDRESSES = 8;
/** Past this many, all are dropped, so that memory stays bounded. */
const MOST_ENTRIES = 2000;
const BYTES_CHECKED_PER_ARRIVAL = 48;

interface TranslatorParts {
  readonly dialect: Dialect;
  readonly stencils: () => StencilModule;
  readonly memory: WebAssembly.Memory;
  readonly table: WebAssembly.Table;
  /** What the stencils import. */
  readonly imports: WebAssembly.Imports;
  readonly decode: Decode;
  readonly patience: Patience;
}

/** Decides what to translate and when, and drops it all when any of its source changes. */
export class ForthTranslator implements Translator {
  private readonly arrivals: Uint16Array;
  private readonly source: SourceWatch;
  private readonly reader: ThreadReader;
  private planner: Planner;
  /** By address, since the last translation. */
  private readonly reports = new Map<number, number>();
  private reportCount = 0;
  /** The addresses whose arrivals are no longer counted. An entry's place here is its place in the table. */
  private settled: number[] = [];
  private readonly words = new Map<number, { convention: Convention; code: WebAssembly.ExportValue }>();
  private backOff = 1;

  constructor(private readonly parts: TranslatorParts) {
    const { dialect, memory, stencils, decode } = parts;
    const area = new Int32Array(memory.buffer, dialect.workArea);
    this.arrivals = new Uint16Array(memory.buffer, arrivalMapOf(dialect), dialect.addressSpace);
    this.source = new SourceWatch(new Uint8Array(memory.buffer), dialect);
    this.reader = new ThreadReader(dialect, stencils, area, decode, this.source);
    this.planner = this.newPlanner();
  }

  get priceOfRevalidating(): number {
    return Math.floor(this.source.size / BYTES_CHECKED_PER_ARRIVAL);
  }

  warm(address: number): void {
    const reports = (this.reports.get(address) ?? 0) + 1;
    this.reports.set(address, reports);
    const least = this.parts.patience.reports * this.backOff;
    const price = least * PRICE_OF_AN_ADDRESS * (this.reports.size - FREE_ADDRESSES);
    if (++this.reportCount >= price && reports >= least) this.translateWarm();
  }

  release(address: number, length: number, byProgram: boolean): void {
    if (byProgram) this.source.noteStore(address, length);
    if (this.source.isWatching(address, length)) this.dropAll();
  }

  revalidate(): void {
    if (this.source.hasChanged()) this.dropAll();
  }

  reconsider(): void {
    this.dropAll();
  }

  avoid(spans: readonly Span[]): void {
    this.dropAll();
    this.backOff = 1;
    this.reader.avoided = spans;
  }

  setCosts(costs: readonly Cost[]): void {
    if (this.settled.length > 0 && costs !== this.reader.costs) this.dropAll();
    this.reader.costs = costs;
  }

  /** The least hot go first: they tend to be the callers, and code that they cover needs no entry of its own. */
  private translateWarm(): void {
    if (this.settled.length > MOST_ENTRIES) return this.dropAll();
    const { planner } = this;
    const warm = [...this.reports].sort((first, second) => first[1] - second[1] || second[0] - first[0]);
    const covered = new Set<number>();
    const entries = new Map<number, Layout>();
    this.forgetReports();
    planner.startBatch();
    for (const [address] of warm) {
      if (covered.has(address) || planner.isBatchFull) continue;
      const layout = planner.entry(address);
      if (!layout.places[0] || layout.places[0].isRefused) {
        this.settle(address);
        continue;
      }
      entries.set(address, layout);
      for (const { steps, places } of [layout, ...planner.batch.values()]) {
        for (const { index, instruction } of steps) if (places[index]) covered.add(instruction.address);
      }
    }
    if (entries.size > 0 || planner.batch.size > 0) this.install(entries, planner.batch);
  }

  /** Makes one module of new entries and new words. It imports the earlier words that they call. */
  private install(entries: ReadonlyMap<number, Layout>, words: ReadonlyMap<number, Layout>): void {
    const { dialect, imports, stencils } = this.parts;
    const module = new ModuleBuilder(stencils());
    const indices = new Map<number, number>();
    const earlier: WebAssembly.ModuleImports = {};
    for (const { steps } of [...entries.values(), ...words.values()]) {
      for (const {
        role,
        instruction: { target },
      } of steps) {
        const word = role === "call" && !indices.has(target) && this.words.get(target);
        if (!word) continue;
        indices.set(target, module.import("words", `${target}`, signatureOf(word.convention)));
        earlier[target] = word.code;
      }
    }
    const declare = (name: string, layout: Layout, convention?: Convention): FunctionWriter => {
      const out = module.addFunction(signatureOf(convention), name);
      if (convention) indices.set(layout.steps[0].instruction.address, module.indexOf(out));
      return new FunctionWriter(module, out, dialect, layout, convention, (word) => indices.get(word)!);
    };
    const writers = [
      ...[...words].map(([address, layout]) => declare(`word${address}`, layout, layout.convention)),
      ...[...entries].map(([address, layout]) => declare(`entry${address}`, layout)),
    ];
    for (const writer of writers) writer.write();

    const compiled = new WebAssembly.Module(module.encode());
    const { exports } = new WebAssembly.Instance(compiled, { ...imports, words: earlier });
    for (const [address, { convention }] of words) {
      this.words.set(address, { convention: convention!, code: exports[`word${address}`] });
    }
    for (const address of entries.keys()) this.settle(address, exports[`entry${address}`]);
  }

  private settle(address: number, entry?: WebAssembly.ExportValue): void {
    const { table } = this.parts;
    const index = this.settled.push(address) - 1;
    if (index >= table.length) table.grow(index + 1);
    table.set(index, entry ?? null);
    this.arrivals[address] = entry ? FIRST_ENTRY + index : NEVER_TRANSLATED;
  }

  private dropAll(): void {
    this.settled.forEach((address, index) => {
      this.arrivals[address] = 0;
      this.parts.table.set(index, null);
    });
    this.settled = [];
    this.words.clear();
    this.forgetReports();
    this.source.clear();
    this.reader.forget();
    this.planner = this.newPlanner();
    this.backOff = Math.min(2 * this.backOff, MOST_BACK_OFF);
  }

  private forgetReports(): void {
    this.reports.clear();
    this.reportCount = 0;
  }

  private newPlanner(): Planner {
    return new Planner(new Flattener(this.reader, this.parts.dialect.firstPick));
  }
}
