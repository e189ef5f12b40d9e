import type { Outline } from "../../chassis/model.ts";

export default {
  language: "forth",
  aspect: 512 / 390,
  terminalAspects: { adm3a: 4 / 3, hp2621: 8 / 5, tek4014: 4096 / 3120, victor: 800 / 572 / (400 / 399) },
  // The 1987 package's loaders are not here: a page may have the originals.
  builtInFiles: ["graphics", "shapes"],
} satisfies Outline;
