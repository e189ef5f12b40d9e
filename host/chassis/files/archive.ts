import { buf as crc32 } from "crc-32"; // CLI part: inflating
import { Gunzip, Inflate, unzipSync, type UnzipFileInfo } from "fflate"; // CLI part: inflating
import { InputError, type Message } from "../../../roms/contracts/input-error.ts";
import type { NamedBytes } from "../../../roms/contracts/ports.ts";
import { isShellArchive, readShellArchive } from "./shell-archive.ts";

export const LARGEST_UNPACKED = 16 * 1024 * 1024;
const MOST_ARCHIVED_FILES = 4096;
/** DEFLATE grows at most about a thousandfold, so a bomb is found within a few MiB of the limit. */
const INFLATED_AT_ONCE = 4096;
const ZIP_END_MARK = 0x06054b50;
const ZIP_DEFLATED = 8;

export interface Archive {
  /** Each is named by a plain path, which stays inside the archive. */
  files: NamedBytes[];
  notices: Message[];
  /** The file in the middle of which the archive ends. */
  cutShort?: string;
}

/** A path with no `.`, `..` or doubled slash; undefined for one that climbs out of its folder or names no file. */
export function plainPath(path: string): string | undefined {
  if (/^\/|[\\:\0]/.test(path)) return undefined;
  const parts: string[] = [];
  for (const part of path.split("/")) {
    if (part === "..") {
      if (parts.pop() === undefined) return undefined;
    } else if (part !== "" && part !== ".") parts.push(part);
  }
  return parts.join("/") || undefined;
}

export function gunzip({ name, bytes }: NamedBytes): NamedBytes {
  return unpacking(name, () => {
    const trailer = viewOf(bytes.subarray(-8));
    const unpacked = inflate(new Gunzip(), bytes, (size) => checkSize(name, size, 1));
    checkSum(unpacked, trailer.getInt32(0, true), "its content");
    return { name: name.replace(/\.gz$/i, ""), bytes: unpacked };
  });
}

export function isArchive(file: NamedBytes): boolean {
  return isZip(file) || isShellArchive(file.bytes);
}

/** Reads a zip or a shell archive. */
export function readArchive(archive: NamedBytes): Archive {
  const place = { file: archive.name };
  const { files, cutShort } = isZip(archive) ? { files: readZip(archive) } : readShellArchive(archive.bytes);
  if (files.length === 0) throw new InputError("the archive holds no file", place);
  const size = files.reduce((sum, { bytes }) => sum + bytes.length, 0);
  checkSize(archive.name, size, files.length);
  return {
    files: files.map(({ name, bytes }) => {
      const path = plainPath(name);
      if (path !== undefined) return { name: path, bytes };
      throw new InputError(`the path ${JSON.stringify(name)} leads out of the archive`, place);
    }),
    notices: cutShort
      ? [{ severity: "notice", text: `the archive is cut short in ${cutShort}`, ...place }]
      : [],
    cutShort: cutShort && plainPath(cutShort),
  };
}

export function isZip({ bytes }: NamedBytes): boolean {
  return bytes[0] === 0x50 && bytes[1] === 0x4b && (bytes[2] === 3 || bytes[2] === 5);
}

function readZip({ name: file, bytes }: NamedBytes): NamedBytes[] {
  return unpacking(file, () => {
    const entries: UnzipFileInfo[] = [];
    let total = 0;
    // The library only lists the files, as it neither checks their CRCs nor stops at their stated sizes.
    unzipSync(bytes, {
      filter(entry) {
        checkSize(file, (total += Math.max(entry.size, entry.originalSize)), entries.push(entry));
        return false;
      },
    });
    const records = directoryRecords(bytes, entries.length);
    return entries.flatMap(({ name, size, originalSize, compression }, index) => {
      if (/[/\\]$|^__MACOSX\//.test(name)) return [];
      const { start, crc, isEncrypted } = records[index];
      if (isEncrypted || (compression !== 0 && compression !== ZIP_DEFLATED)) {
        const obstacle = isEncrypted ? "needs a password" : "is not packed with DEFLATE";
        throw new InputError(`${name} ${obstacle}; unpack the archive first`, { file });
      }
      const packed = bytes.subarray(start, start + size);
      const checkLength = (length: number): void => {
        if (length > originalSize) throw new Error(`${name} is longer than its entry says`);
      };
      const unpacked = compression ? inflate(new Inflate(), packed, checkLength) : new Uint8Array(packed);
      checkSum(unpacked, crc, name);
      // Older Windows tools wrote their own separator.
      return { name: name.replaceAll("\\", "/"), bytes: unpacked };
    });
  });
}

/** What the library's list leaves out of a zip's central directory. */
function directoryRecords(
  zip: Uint8Array,
  count: number,
): { start: number; crc: number; isEncrypted: boolean }[] {
  const view = viewOf(zip);
  const word = (at: number): number => view.getUint16(at, true);
  let end = zip.length - 22;
  while (view.getUint32(end, true) !== ZIP_END_MARK) end--;
  let next = view.getUint32(end + 16, true);
  // Zip64 has a record of its own, which is found through the 20 bytes before this one.
  if (next === 0xffffffff) next = view.getUint32(view.getUint32(end - 12, true) + 48, true);
  return Array.from({ length: count }, () => {
    const at = next;
    next += 46 + word(at + 28) + word(at + 30) + word(at + 32);
    const header = view.getUint32(at + 42, true);
    const start = header + 30 + word(header + 26) + word(header + 28);
    return { start, crc: view.getInt32(at + 16, true), isEncrypted: (word(at + 8) & 1) === 1 };
  });
}

function inflate(
  stream: Gunzip | Inflate,
  packed: Uint8Array,
  checkLength: (length: number) => void,
): Uint8Array {
  const pieces: Uint8Array[] = [];
  let length = 0;
  stream.ondata = (piece: Uint8Array) => {
    checkLength((length += piece.length));
    pieces.push(piece);
  };
  for (let at = 0; at < packed.length; at += INFLATED_AT_ONCE)
    stream.push(packed.subarray(at, at + INFLATED_AT_ONCE), at + INFLATED_AT_ONCE >= packed.length);
  const whole = new Uint8Array(length);
  pieces.reduce((offset, piece) => (whole.set(piece, offset), offset + piece.length), 0);
  return whole;
}

function checkSum(bytes: Uint8Array, crc: number, what: string): void {
  if (crc32(bytes) !== crc) throw new Error(`${what} fails its CRC check`);
}

const viewOf = (bytes: Uint8Array): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

function checkSize(file: string, size: number, count: number): void {
  if (size > LARGEST_UNPACKED) {
    throw new InputError(`it unpacks to more than the limit of ${LARGEST_UNPACKED} bytes`, { file });
  }
  if (count > MOST_ARCHIVED_FILES) {
    throw new InputError(`it holds more than the limit of ${MOST_ARCHIVED_FILES} files`, { file });
  }
}

function unpacking<T>(file: string, unpack: () => T): T {
  try {
    return unpack();
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(`the archive is damaged: ${(error as Error).message}`, { file });
  }
}
