import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { normalizePath, type Plugin } from "vite";

/** By the function of `parts.ts` that stands in for them, the imports that a build puts off. */
const MARKS = {
  standIns: /^import (\w+|\{[^}]*\}) from ("[^"]+"); \/\/ part: ([\w-]+)$/gm,
  standInsAtHand: /^import (\w+|\{[^}]*\}) from ("[^"]+"); \/\/ (?:CLI )?part: ([\w-]+)$/gm,
};
const PARTS_MODULE = normalizePath(resolve("host/chassis/parts.ts"));
export const PART_QUERY = "?part=";

interface MarkedImport {
  statement: string;
  part: string;
  names: string[];
}

function markedImports(code: string, marked: RegExp): MarkedImport[] {
  return [...code.matchAll(marked)].map(([statement, clause, , part]) => ({
    statement,
    part,
    names: clause
      .split(/[{},]/)
      .map((each) => each.trim())
      .filter((each) => each !== "" && !each.startsWith("type "))
      .map((each) => each.split(" ").at(-1)!),
  }));
}

/** Moves the marked imports of a file into a module of their own for each part, behind an `import()`. */
export function putOffImports(maker: keyof typeof MARKS): Plugin {
  const marked = MARKS[maker];
  return {
    name: "put-off-imports",
    enforce: "pre",
    load(id) {
      const [file, part] = id.split(PART_QUERY);
      if (!part) return;
      const imports = markedImports(readFileSync(file, "utf8"), marked).filter((each) => each.part === part);
      const statements = imports.map(({ statement }) => statement.replace(/ \/\/.*$/, ""));
      const code = `${statements.join("\n")}\nexport { ${imports.flatMap(({ names }) => names).join()} };`;
      return { code, moduleType: "ts" };
    },
    transform(code, id) {
      const imports = markedImports(code, marked);
      if (imports.length === 0) return;
      const standIns = [...new Set(imports.map(({ part }) => part))].map((part) => {
        const names = imports.filter((each) => each.part === part).flatMap((each) => each.names);
        const address = JSON.stringify(id + PART_QUERY + part);
        const bindings = `{ ${names.join()} }`;
        const options = `name: "${part}", load: () => import(${address}), replace: (real) => (${bindings} = real)`;
        return `let ${bindings} = ${maker}({ ${options} });`;
      });
      const header = `import { ${maker} } from ${JSON.stringify(PARTS_MODULE)};`;
      return [header, ...standIns, code.replace(marked, "")].join("\n");
    },
  };
}
