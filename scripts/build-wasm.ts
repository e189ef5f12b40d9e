/** Builds the WebAssembly in build/ from each `wasm-recipe.ts` in host/, skipping those that are up to date. */
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Recipe } from "../host/engine/recipe.ts";
import { StencilModule } from "../host/engine/splicer/stencil-module.ts";

const LOCAL_IMPORT = /^(?:import|export) (?!type )[^;]*?from "(\.[^"]*)";/gm;

/** These files and all that they import. AssemblyScript leaves out `.ts` and `/index.ts`. */
function withImports(roots: string[]): string[] {
  const files = new Set(roots);
  for (const file of files) {
    for (const [, specifier] of readFileSync(file, "utf8").matchAll(LOCAL_IMPORT)) {
      const path = join(dirname(file), specifier.replace(/\.ts$/, ""));
      files.add(existsSync(`${path}.ts`) ? `${path}.ts` : join(path, "index.ts"));
    }
  }
  return [...files];
}

function fingerprint(files: string[]): string {
  const hash = createHash("sha256");
  for (const file of files) hash.update(file).update(readFileSync(file));
  return hash.digest("hex");
}

async function build({
  name,
  entry,
  tablesAt,
  usesSimd,
  spliceInterpreter,
  spliceScript,
}: Recipe): Promise<void> {
  const path = `build/${name}${(spliceInterpreter ?? spliceScript) ? ".stencils" : ""}.wasm`;
  const tables = tablesAt === undefined ? [] : ["--memoryBase", `${tablesAt}`];
  const features = usesSimd ? ["--enable", "simd"] : [];
  // Imported late: loading the compiler takes longer than finding that nothing has changed.
  const { default: asc } = await import("assemblyscript/asc");
  const { error } = await asc.main([entry, "--outFile", path, ...tables, ...features], {
    stderr: process.stderr,
  });
  if (error) throw error;
  if (spliceScript) {
    const bytes = spliceScript(new StencilModule(readFileSync(path)));
    writeFileSync(`build/${name}.wasm`, bytes);
    writeFileSync(`build/${name}.wasm.js`, `export default () => new Uint8Array([${bytes.join()}]);\n`);
  }
  if (!spliceInterpreter) return;
  writeFileSync(`build/${name}.interpreter.wasm`, spliceInterpreter(new StencilModule(readFileSync(path))));
}

mkdirSync("build", { recursive: true });
const hostFiles = readdirSync("host", { recursive: true, encoding: "utf8" }).map((path) =>
  join("host", path),
);
for (const file of hostFiles.filter((path) => path.endsWith("wasm-recipe.ts"))) {
  const { default: recipes } = (await import(pathToFileURL(file).href)) as { default: Recipe[] };
  for (const recipe of recipes) {
    const stamp = `build/${recipe.name}.stamp`;
    const current = fingerprint(withImports([file, recipe.entry, "asconfig.json", "scripts/build-wasm.ts"]));
    if (existsSync(stamp) && readFileSync(stamp, "utf8") === current) continue;
    console.log(`Building ${recipe.name}`);
    await build(recipe);
    writeFileSync(stamp, current);
  }
}
