import type { UserConfig } from "vite";

/** What the builds of the library and the CLI share. */
export const FOR_NODE: UserConfig = {
  logLevel: "warn",
  // The browser builds of our libraries lean on standard APIs that Node has too, and are far smaller.
  // PDFium and resvg are installed beside us, since each has megabytes of WebAssembly in its own folder.
  ssr: {
    noExternal: true,
    external: ["@hyzyla/pdfium", "@resvg/resvg-wasm"],
    resolve: { conditions: ["module", "browser"] },
  },
  // Left to the bundler, which sees all files at once, enums become plain numbers in the hot switches.
  oxc: false,
};
