import { getBOMEncoding } from "@exodus/bytes/encoding-browser.js";
import type { NamedBytes } from "../../../roms/contracts/ports.ts";

/** UTF-8, or UTF-16 with a byte order mark. */
export function textOf(file: NamedBytes): string {
  return new TextDecoder(getBOMEncoding(file.bytes) ?? "utf-8").decode(file.bytes);
}

export function linesOf(file: NamedBytes): string[] {
  return textOf(file).split(/\r\n|[\r\n\u0085\u2028\u2029]/);
}

/** For rewriting some lines of a file and keeping the rest as they were. */
export function linesWithEnds(file: NamedBytes): string[] {
  return textOf(file).split(/(?<=[\n\u0085\u2028\u2029]|\r(?!\n))/);
}
