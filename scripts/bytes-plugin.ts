import { readFileSync } from "node:fs";
import { deflateRawSync } from "node:zlib";
import type { Plugin } from "vite";

/** A smaller file would save less than the code to inflate it takes. */
const WORTH_DEFLATING = 4096;

/**
 * `import bytes from "x.wasm?bytes"` gives a function that returns the file, which is kept inside the bundle.
 * `build/x.wasm.js` is the same for code that also runs unbundled.
 * For pages it is deflated first, because base64 of raw WebAssembly compresses badly in transit.
 */
export function bytesPlugin(): Plugin {
  return {
    name: "bytes",
    enforce: "pre",
    load(id, options) {
      const path = /^.*(?=\?bytes$)|^.*\/build\/[^/]*\.wasm(?=\.js$)/.exec(id)?.[0];
      if (!path) return;
      this.addWatchFile(path);
      const bytes = readFileSync(path);
      if (options?.ssr) return `export default () => Buffer.from("${bytes.toString("base64")}", "base64");`;
      const decoded = (data: Buffer): string =>
        `Uint8Array.from(atob("${data.toString("base64")}"), (c) => c.charCodeAt(0))`;
      if (bytes.length < WORTH_DEFLATING) return `export default () => ${decoded(bytes)};`;
      return `import { inflateSync } from "fflate";
        export default () => inflateSync(${decoded(deflateRawSync(bytes, { level: 9 }))});`;
    },
  };
}
