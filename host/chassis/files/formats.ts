/** Names the files that people bring by mistake, so that a refusal can say what they are. */
import { filetypename } from "magic-bytes.js"; // CLI part: signatures
import { charactersOf } from "../../../roms/contracts/binary.ts";
import type { NamedBytes } from "../../../roms/contracts/ports.ts";

/** By the sniffing library's names. These signatures are too long for a listing or a tape to have by chance. */
const SURE_FORMATS: Record<string, string> = {
  jpg: "a JPEG picture",
  png: "a PNG picture",
  gif: "a GIF picture",
  tif: "a TIFF picture",
  webp: "a WebP picture",
  heif: "a HEIF picture",
  pdf: "a PDF document",
  rtf: "an RTF document",
  doc: "a Word or other Office document",
  flac: "a FLAC recording",
  ogg: "an Ogg recording",
  ELF: "a Unix executable",
  rar: "a RAR archive",
  "7z": "a 7-Zip archive",
  xz: "an xz archive",
};
const LIKELY_FORMATS: Record<string, string> = {
  bmp: "a BMP picture",
  mp3: "an MP3 recording",
  mp4: "an MP4 video",
  exe: "a DOS or Windows executable",
  "Mach-O": "a macOS executable",
  bz2: "a bzip2 archive",
  tar: "a tar archive",
};
const SNIFFED_BYTES = 512;

/** What a file certainly is, if that is something that no machine loads: "a JPEG picture". */
export function sureFormat({ bytes }: NamedBytes): string | undefined {
  const start = charactersOf(bytes.subarray(0, SNIFFED_BYTES));
  if (/^(\xef\xbb\xbf)?\s*<(!doctype html|html[\s>])/i.test(start)) return "a web page";
  if (/^(MV - CPC|EXTENDED CPC DSK|IMD \d\.\d|HXCPICFE)/.test(start)) return "a disk image";
  return sniffed(bytes, SURE_FORMATS);
}

/** The best name for a file that is known to be neither text nor a tape. */
export function likelyFormat({ name, bytes }: NamedBytes): string {
  if (/\.(dsk|dmk|jv[13]|[sd]sd|40t|img)$/i.test(name)) return "a disk image";
  if (/^([\t-~]\0){4}|^(\0[\t-~]){4}/.test(charactersOf(bytes.subarray(0, 8))))
    return "UTF-16 text without a byte order mark";
  return sniffed(bytes, LIKELY_FORMATS) ?? "a binary file of no known kind";
}

/** Word and its like save a document as a zip. */
export function zippedDocument(members: readonly NamedBytes[]): string | undefined {
  const has = (path: string): boolean => members.some(({ name }) => name === path);
  if (has("word/document.xml")) return "a Word document";
  return has("[Content_Types].xml") || has("mimetype") ? "an office document" : undefined;
}

function sniffed(bytes: Uint8Array, names: Record<string, string>): string | undefined {
  return filetypename(bytes.subarray(0, SNIFFED_BYTES))
    .map((type) => names[type])
    .find(Boolean);
}
