import { HEAT, WORK_AREA_END } from "../../../assembly/basic/work-area.ts";
import { BUS_MEMORY_BYTES } from "../../../roms/contracts/cpu.ts";
import { type Opcodes, OPCODES_SECTION } from "../../../roms/languages/basic/code.ts";
import { fieldOf, type Instantiate, type Interpreter } from "../../../roms/languages/basic/engine.ts";
import { wantPart } from "../../chassis/parts.ts";
import { StencilModule } from "../splicer/stencil-module.ts"; // part: basic-translator
import { BasicTranslator } from "./translator.ts"; // part: basic-translator

/** What the engine needs of the bus's memory. */
export const ENGINE_BYTES = WORK_AREA_END - BUS_MEMORY_BYTES;

/**
 * A step is hot once it has been interpreted `heat` times, which is looked for every `steps`. The first translation
 * also loads the translator, which no run of fewer than `firstSteps` would repay. Tests lower these.
 */
export const PATIENCE = { heat: 8000, steps: 4000, firstSteps: 120_000 };

/** The two files that `recipes.ts` builds for an engine. */
export interface EngineFiles {
  interpreter(): Uint8Array<ArrayBuffer>;
  stencils(): Uint8Array;
}

/** What all machines of one BASIC share. The stencils are not read until something is hot. */
const modules = new WeakMap<
  EngineFiles,
  { module: WebAssembly.Module; opcodes: Opcodes; stencils?: StencilModule }
>();

function sharedOf(files: EngineFiles): NonNullable<ReturnType<typeof modules.get>> {
  if (!modules.has(files)) {
    const module = new WebAssembly.Module(files.interpreter());
    const [section] = WebAssembly.Module.customSections(module, OPCODES_SECTION);
    modules.set(files, { module, opcodes: JSON.parse(new TextDecoder().decode(section)) as Opcodes });
  }
  return modules.get(files)!;
}

/** `devices` are what the stencils import besides `host`. */
export function engineOn(
  memory: WebAssembly.Memory,
  files: EngineFiles,
  translates: boolean,
  devices: WebAssembly.Imports = {},
): Instantiate {
  const patience = { ...PATIENCE };
  return (engine, host) => {
    const shared = sharedOf(files);
    // An entry of 0 is none, so the first slot stays empty.
    const table = new WebAssembly.Table({ element: "anyfunc", initial: 1 });
    const { exports } = new WebAssembly.Instance(shared.module, { env: { memory, table }, host, ...devices });
    const imports = { env: { memory }, host, ...devices, interpreter: exports };
    const heatOf = (place: number): number => engine.words[fieldOf(place, HEAT)];
    let translator: BasicTranslator | undefined;
    let hasBegun = false;
    return {
      memory,
      opcodes: shared.opcodes,
      exports: exports as Interpreter["exports"],
      review() {
        if (!translates) return 2 ** 30;
        if (!hasBegun) {
          hasBegun = true;
          return patience.firstSteps;
        }
        translator?.resume();
        const hottest = engine.admitted.find((place) => heatOf(place) >= patience.heat);
        if (hottest !== undefined && wantPart("basic-translator")) {
          const stencils = (shared.stencils ??= new StencilModule(files.stencils()));
          (translator ??= new BasicTranslator({ engine, stencils, table, imports })).translate(hottest);
        }
        return patience.steps;
      },
      forget: () => translator?.forget(),
    };
  };
}
