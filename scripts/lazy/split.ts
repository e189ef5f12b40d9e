/**
 * Bundles an entry as one function, and whatever lies behind each `import()` as others: a part. None refers to
 * anything outside itself, so a page can import a part, with any bundler's help, and hand its text to a worker.
 */
import { basename } from "node:path";
import { build, minify, type Plugin, type Rolldown } from "vite";
import { bytesPlugin } from "../bytes-plugin.ts";
import { noticesPlugin } from "../notices-plugin.ts";
import type { Chunk } from "./chunk-graph.ts";
import { type LateImport, pack, PACKABLE_OUTPUT } from "./pack.ts";
import { putOffImports } from "./put-off-imports.ts";

export interface Split {
  /** The text of a function that returns the entry's exports. Those must include `fetchChunks(part)`. */
  start: string;
  /** By name, the text of a function that returns some chunks. */
  files: Map<string, string>;
  /** The files of each part. */
  parts: Map<string, string[]>;
}

/** `prefix` keeps the parts' names apart from those of another entry. */
export async function split(entry: string, prefix: string, plugins: Plugin[] = []): Promise<Split> {
  const { start, entryId, files, parts } = pack(await bundle(entry, plugins), prefix, askForPart);
  const texts = [...files].map(async ([name, table]) => [name, await shrink(`return ${table};`)] as const);
  return { start: await shrink(linker(start, entryId)), files: new Map(await Promise.all(texts)), parts };
}

const askForPart: LateImport = (part, id) => `require.part("${part}", ${id})`;

/** A copy of its own, shaken down to `inflateSync`, spares a model the rest of fflate. */
const inflateAlone: Plugin = {
  name: "inflate-alone",
  enforce: "pre",
  async resolveId(source, importer) {
    if (source !== "fflate" || !/\?bytes$|\.wasm\.js$/.test(importer ?? "")) return;
    return `${(await this.resolve(source, importer))!.id}?inflate`;
  },
};

async function bundle(entry: string, plugins: Plugin[]): Promise<Chunk[]> {
  const [{ output }] = (await build({
    configFile: false,
    logLevel: "warn",
    plugins: [
      putOffImports("standIns"),
      bytesPlugin(),
      inflateAlone,
      noticesPlugin(`lazy-${basename(entry)}`),
      ...plugins,
    ],
    oxc: false,
    build: {
      write: false,
      minify: false,
      target: "es2020",
      lib: { entry, formats: ["cjs"] },
      rolldownOptions: {
        optimization: { inlineConst: true },
        checks: { pluginTimings: false, ineffectiveDynamicImport: false },
        // Otherwise whoever uses one name from a firmware's index gets all of the firmware.
        treeshake: { moduleSideEffects: (id) => id.includes("node_modules") },
        output: PACKABLE_OUTPUT,
      },
    },
  })) as Rolldown.RolldownOutput[];
  return output.filter((each) => each.type === "chunk");
}

function linker(table: string, entry: number): string {
  return `const chunks = ${table}, loaded = {};
    const require = (id) => {
      if (!loaded[id]) chunks[id](require, (loaded[id] = {}));
      return loaded[id];
    };
    require.part = async (name, id) => {
      if (!chunks[id]) Object.assign(chunks, await require(${entry}).fetchChunks(name));
      return require(id);
    };
    return require(${entry});`;
}

async function shrink(body: string): Promise<string> {
  const { code, errors } = await minify("part.js", `export default function () { "use strict"; ${body} }`, {
    module: true,
    // Newer syntax would make a user's bundler call helpers that lie outside the function.
    compress: { target: "es2020" },
  });
  if (errors.length > 0) throw new Error(errors[0].message);
  return code.replace(/^export default /, "").replace(/;?\s*$/, "");
}
