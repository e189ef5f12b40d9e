import type { Scribe } from "../../../roms/contracts/ports.ts";
import { type Dialect, workAreaBytes } from "../../../roms/languages/forth/dialect.ts";
import { Engine, type Routines } from "../../../roms/languages/forth/engine.ts";
import { AwaitedTranslator } from "./awaited-translator.ts";
import { StencilModule } from "../splicer/stencil-module.ts"; // part: forth-translator
import type { Decode } from "./thread-reader.ts";
import { ForthTranslator, type Patience } from "./translator.ts"; // part: forth-translator

const PAGE_BYTES = 0x10000;

/** Tests lower this. */
export const PATIENCE: { -readonly [Key in keyof Patience]: number } = {
  arrivals: 256,
  reports: 32,
  firstReports: 200,
  briefReports: 13,
};
const ENDLESS_PATIENCE: Patience = { ...PATIENCE, arrivals: 0x7fff, firstReports: Infinity };

interface EngineOptions {
  readonly dialect: Dialect;
  /** The two files that `recipe.ts` builds. */
  readonly interpreter: () => Uint8Array<ArrayBuffer>;
  readonly stencils: () => Uint8Array;
  readonly translate: boolean;
  /** For stencils that print. */
  readonly scribe?: Scribe;
  /** By default a new one, which ends with the work area. */
  readonly memory?: WebAssembly.Memory;
}

/** What all machines of one dialect share. The stencils are not read until something is hot. */
const modules = new WeakMap<Dialect, { interpreter: WebAssembly.Module; stencils?: StencilModule }>();

export function createEngine(options: EngineOptions): Engine {
  const { dialect } = options;
  const pages = Math.ceil((dialect.workArea + workAreaBytes(dialect)) / PAGE_BYTES);
  const memory = options.memory ?? new WebAssembly.Memory({ initial: pages, maximum: pages });
  const table = new WebAssembly.Table({ element: "anyfunc", initial: 0 });
  const shared = modules.get(dialect) ?? { interpreter: new WebAssembly.Module(options.interpreter()) };
  modules.set(dialect, shared);

  let decoded: ReturnType<Decode>;
  const decoder = {
    readsCode: (address: number, length: number) => void decoded.code.push([address, length]),
    readsValue: (address: number) => void (decoded.value = address),
  };
  const imports = {
    env: { memory, table },
    transcript: { notePrinted: options.scribe?.notePrinted ?? (() => {}) },
  };
  const instance = new WebAssembly.Instance(shared.interpreter, { ...imports, decoder });
  const routines = instance.exports as Routines;
  const patience = options.translate ? { ...PATIENCE } : ENDLESS_PATIENCE;
  const make = (): ForthTranslator =>
    new ForthTranslator({
      dialect,
      memory,
      table,
      imports,
      patience,
      stencils: () => (shared.stencils ??= new StencilModule(options.stencils())),
      decode(address, executed) {
        decoded = { token: 0, code: [], value: undefined };
        decoded.token = routines.decode(address, executed);
        return decoded;
      },
    });
  const translator = new AwaitedTranslator(dialect, memory, patience, make);
  return new Engine({ dialect, memory, routines, translator, scribe: options.scribe });
}
