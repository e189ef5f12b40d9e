import { defineConfig } from "vite";
import { bytesPlugin } from "./scripts/bytes-plugin.ts";
import { FOR_NODE } from "./scripts/for-node.ts";
import { BANNER, noticesPlugin } from "./scripts/notices-plugin.ts";

/** The library. Each model is a chunk, so a script loads only its own. */
export default defineConfig({
  ...FOR_NODE,
  plugins: [bytesPlugin(), noticesPlugin("library")],
  build: {
    ssr: true,
    target: "node20",
    outDir: "dist/library",
    rolldownOptions: {
      optimization: { inlineConst: true },
      input: ["host/library.ts", "host/markdown/markdown-it.ts", "host/markdown/remark.ts"],
      // Otherwise the entry also exports what its chunks share.
      preserveEntrySignatures: "strict",
      // What the CLI loads late, the library needs anyway.
      checks: { ineffectiveDynamicImport: false },
      output: { minifyInternalExports: false, postBanner: BANNER },
    },
  },
});
