/**
 * Writes dist/node/. Node takes longer over a file than over the code in a small one, so the chunks are packed as for
 * the lazy script: a plain run reads the start and its model. All is CommonJS, which Node loads sooner than modules.
 */
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { build, minify, type Plugin, type Rolldown } from "vite";
import { bytesPlugin } from "./bytes-plugin.ts";
import { FOR_NODE } from "./for-node.ts";
import { type LateImport, pack, PACKABLE_OUTPUT } from "./lazy/pack.ts";
import { putOffImports } from "./lazy/put-off-imports.ts";
import { BANNER, noticesPlugin } from "./notices-plugin.ts";

const FOLDER = "dist/node";

/** Apart from the start, since Node caches only what it compiles after it has been asked to. It can from 22.8. */
const LAUNCHER = `#!/usr/bin/env node
${BANNER}
require("node:module").enableCompileCache?.();
require("./parts/start.js");
`;

/** Commander needs this only for commands that are other programs, and it brings all of Node's streams and sockets. */
const commanderWithoutSpawn: Plugin = {
  name: "commander-without-spawn",
  enforce: "pre",
  resolveId: (source, importer) =>
    source === "node:child_process" && importer?.includes("/commander/") ? "\0nothing" : undefined,
  load: (id) => (id === "\0nothing" ? "" : undefined),
};

const readPart: LateImport = (part, id, isMarked) => {
  const read = `require.part("${part}", ${id})`;
  return isMarked ? read : `Promise.resolve().then(() => ${read})`;
};

function linker(table: string, entry: number, parts: Map<string, string[]>): string {
  return `const chunks = ${table}, loaded = {}, parts = ${JSON.stringify(Object.fromEntries(parts))};
    const link = (id) => {
      if (typeof id === "string") return require(id);
      if (!loaded[id]) chunks[id](link, (loaded[id] = {}));
      return loaded[id];
    };
    link.part = (name, id) => {
      if (!chunks[id]) for (const file of parts[name]) Object.assign(chunks, require(\`./\${file}.js\`));
      return link(id);
    };
    link(${entry});`;
}

async function write(name: string, text: string): Promise<void> {
  const { code, errors } = await minify(`${name}.cjs`, `"use strict"; ${text}`, {
    compress: { target: "es2023" },
  });
  if (errors.length > 0) throw new Error(errors[0].message);
  writeFileSync(join(FOLDER, "parts", `${name}.js`), `${BANNER}\n${code}\n`);
}

const { output } = (await build({
  ...FOR_NODE,
  configFile: false,
  plugins: [putOffImports("standInsAtHand"), bytesPlugin(), commanderWithoutSpawn, noticesPlugin("cli")],
  build: {
    ssr: "host/cli/main.ts",
    target: "node20",
    write: false,
    rolldownOptions: {
      preserveEntrySignatures: "strict",
      optimization: { inlineConst: true },
      checks: { pluginTimings: false, ineffectiveDynamicImport: false },
      // Otherwise a tape reader that takes two names from a firmware's index loads all of that firmware.
      treeshake: { moduleSideEffects: (id) => (id.includes("node_modules") ? undefined : false) },
      transform: { inject: { performance: [resolve("host/cli/uptime.ts"), "performance"] } },
      output: {
        ...PACKABLE_OUTPUT,
        format: "cjs",
        chunkFileNames: "[name]-[hash].js",
        // A module of Node's that is loaded late needs no start of the ES module loader.
        dynamicImportInCjs: false,
      },
    },
  },
})) as Rolldown.RolldownOutput;

const { start, entryId, files, parts } = pack(
  output.filter((each) => each.type === "chunk"),
  "",
  readPart,
);
rmSync(FOLDER, { recursive: true, force: true });
mkdirSync(join(FOLDER, "parts"), { recursive: true });
writeFileSync(join(FOLDER, "package.json"), '{ "type": "commonjs" }\n');
writeFileSync(join(FOLDER, "cli.js"), LAUNCHER);
await write("start", linker(start, entryId, parts));
await Promise.all([...files].map(([name, table]) => write(name, `module.exports = ${table};`)));
