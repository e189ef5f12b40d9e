/** Packs a bundle's many chunks into few files, so that each `import()` needs about one. */
import { basename, dirname } from "node:path";
import { group, sum } from "d3-array";
import type { Rolldown } from "vite";
import { type Chunk, ChunkGraph } from "./chunk-graph.ts";
import { withPlainExports } from "./plain-exports.ts";
import { PART_QUERY } from "./put-off-imports.ts";

interface Part {
  name: string;
  /** All that its imports need, less what is sure to be there by then. */
  chunks: Chunk[];
  files: string[];
}

/** A table is the text of an object, which has a function of `require` and `exports` for each chunk's id. */
export interface Packed {
  /** The table of the entry and its imports. */
  start: string;
  entryId: number;
  /** By name, the table of each file. */
  files: Map<string, string>;
  /** The files of each part. */
  parts: Map<string, string[]>;
}

/** What to write for an `import()` of a part's chunk. `isMarked`: it stands for `// part:` imports. */
export type LateImport = (part: string, id: number, isMarked: boolean) => string;

export const PACKABLE_OUTPUT = {
  // One chunk for all that is there from the start.
  codeSplitting: { groups: [{ name: "start", tags: ["$initial"] }] },
  exports: "named",
  minifyInternalExports: true,
  esModule: false,
  generatedCode: { symbols: false },
} satisfies Rolldown.OutputOptions;

/** How the bundler writes `import()` in CommonJS. */
const LATE_REQUIRE = /Promise\.resolve\(\)\.then\(\(\) => require\("\.\/([^"]+)"\)\)/g;
const REQUIRE = /\brequire\("\.\/([^"]+)"\)/g;

/** Chunks that several parts share are repeated in each, to save requests, unless they have this many characters. */
const WORTH_A_FILE = 40_000;

export function pack(bundle: Chunk[], prefix: string, lateImport: LateImport): Packed {
  const graph = new ChunkGraph(bundle);
  const parts = partsOf(graph, prefix);
  const late = (_: string, file: string): string => {
    const chunk = graph.chunkOf(file);
    return lateImport(parts.get(chunk)!.name, graph.idOf(file), markOf(chunk) !== undefined);
  };
  const linked = ({ fileName, code, imports }: Chunk): string => {
    const plain = (_: string, file: string): string => {
      if (!imports.includes(file)) throw new Error(`${fileName} imports ${file} in an unknown way`);
      return `require(${graph.idOf(file)})`;
    };
    // The brackets make an engine compile it at once, and not read it twice.
    return `${graph.idOf(fileName)}: (function (require, exports) {
      ${withPlainExports(code).replace(LATE_REQUIRE, late).replace(REQUIRE, plain)}
    })`;
  };
  const table = (chunks: Chunk[]): string => `{ ${chunks.map(linked).join()} }`;
  return {
    start: table(graph.withImports(graph.root)),
    entryId: graph.idOf(graph.root.fileName),
    files: new Map([...filesOf(parts)].map(([name, chunks]) => [name, table(chunks)])),
    parts: new Map([...parts.values()].map(({ name, files }) => [name, files])),
  };
}

const markOf = (chunk: Chunk): string | undefined => chunk.facadeModuleId?.split(PART_QUERY)[1];

/** By the chunk that is imported. Marked imports that the entry itself makes go together, under their part's name. */
function partsOf(graph: ChunkGraph, prefix: string): Map<Chunk, Part> {
  const parts = new Map<Chunk, Part>();
  const byName = new Map<string, Part>();
  for (const chunk of graph.lateChunks) {
    const mark = markOf(chunk);
    const name = prefix + (mark && graph.isImportedByRoot(chunk) ? mark : nameOf(chunk));
    const part = byName.get(name) ?? { name, chunks: [], files: [] };
    part.chunks = [...new Set([...part.chunks, ...graph.lacking(chunk)])];
    byName.set(name, part);
    parts.set(chunk, part);
  }
  return parts;
}

/** Shares out the chunks among files, and tells each part which files it has. */
function filesOf(parts: Map<Chunk, Part>): Map<string, Chunk[]> {
  const all = [...new Set(parts.values())];
  const usersOf = (chunk: Chunk): Part[] => all.filter(({ chunks }) => chunks.includes(chunk));
  const groups = group(new Set(all.flatMap(({ chunks }) => chunks)), (chunk) =>
    usersOf(chunk)
      .map(({ name }) => name)
      .join(),
  );
  const files = new Map<string, Chunk[]>();
  for (const chunks of groups.values()) {
    const users = usersOf(chunks[0]);
    const standsAlone = users.length > 1 && sum(chunks, ({ code }) => code.length) >= WORTH_A_FILE;
    const shared = `shared-${[...groups.values()].indexOf(chunks)}`;
    for (const part of users) {
      const name = standsAlone ? shared : part.name;
      files.set(name, [...new Set([...(files.get(name) ?? []), ...chunks])]);
      part.files = [...new Set([...part.files, name])];
    }
  }
  return files;
}

/** `jupiter-ace` for a model, `jupiter-ace-check` for its checker, `jupiter-ace-files` for marked imports. */
function nameOf({ facadeModuleId, moduleIds }: Chunk): string {
  const [file, part] = (facadeModuleId ?? moduleIds.at(-1)!).split(PART_QUERY);
  const [folder, stem] = [basename(dirname(file)), basename(file, ".ts")];
  const model = /(?:machines|roms)\/([^/]+)\//.exec(file)?.[1];
  if (part) return !model && part.startsWith(folder) ? part : `${model ?? stem}-${part}`;
  return stem === "model" ? folder : stem === "check" && folder !== stem ? `${folder}-${stem}` : stem;
}
