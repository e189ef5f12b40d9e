import {
  closeSync,
  existsSync,
  fstatSync,
  openSync,
  readFileSync,
  readSync,
  realpathSync,
  statSync,
} from "node:fs";
import { dirname, isAbsolute, join, relative, sep } from "node:path";
import { InputError } from "../../roms/contracts/input-error.ts";
import type { NamedBytes } from "../../roms/contracts/ports.ts";
import { PROGRAM_CHOICE } from "../chassis/files/sources.ts";
import { ownBytes } from "../chassis/files/bytes.ts";
import { largestSizeOf } from "../chassis/files/limits.ts";

const CHUNK_BYTES = 64 * 1024;
const STANDARD_INPUT = 0;
export const STANDARD_INPUT_NAME = "standard input";

/** The real paths of the files that this thread has read. */
const inputs = new Set<string>();

export function isInput(realPath: string): boolean {
  return inputs.has(realPath);
}

/** "no space left on device", out of "ENOSPC: no space left on device, write". */
export function causeOf(error: unknown): string {
  const { message } = error as Error;
  return /^\w+: ([^,]+)/.exec(message)?.[1] ?? message;
}

/** Turns the file system's errors into messages that name the file. */
export function attempt<T>(action: "read" | "write", file: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(`cannot ${action} the file: ${causeOf(error)}`, { file });
  }
}

/** `article.txt#2` is that file, under a name that chooses its second program. */
export const pathOf = (name: string): string =>
  PROGRAM_CHOICE.test(name) && !existsSync(name) ? name.replace(PROGRAM_CHOICE, "") : name;

export function readFile(path: string): NamedBytes {
  if (pathOf(path) !== path) return { ...readFile(pathOf(path)), name: path };
  return readFileUpTo(largestSizeOf(path), path);
}

/** A pipe or device is read in chunks, since it has no size to check beforehand. */
export function readFileUpTo(largest: number, path: string): NamedBytes {
  const name = path === "-" ? STANDARD_INPUT_NAME : path;
  return attempt("read", name, () => {
    const descriptor = path === "-" ? STANDARD_INPUT : openSync(path, "r");
    try {
      const status = fstatSync(descriptor);
      const isPlainFile = path !== "-" && status.isFile();
      if (isPlainFile) inputs.add(realpathSync.native(path));
      if (isPlainFile && status.size > 0 && status.size <= largest)
        return { name, bytes: ownBytes(readFileSync(descriptor)) };
      const chunks: Uint8Array[] = [];
      for (let total = status.size > largest ? Infinity : 0; total <= largest;) {
        const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
        const count = readSync(descriptor, chunk);
        if (count === 0) return { name, bytes: new Uint8Array(Buffer.concat(chunks)) };
        chunks.push(Buffer.from(chunk.subarray(0, count)));
        total += count;
      }
      throw new InputError(`the file is larger than the limit of ${largest / 2 ** 20} MiB`, {
        file: name,
      });
    } finally {
      if (path !== "-") closeSync(descriptor);
    }
  });
}

/** By their names alone: links are not followed. */
export function isWithin(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== ".." && !isAbsolute(way);
}

export function isFolder(path: string): boolean {
  return attempt("read", path, () => statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false);
}

/** Gives a program the plain files in and below a folder. A link that leads out of it counts as no file. */
function folderReader(folder: string): (path: string) => Uint8Array | null {
  return (path) => {
    try {
      const real = realpathSync(join(folder, path));
      return isWithin(realpathSync(folder), real) && statSync(real).isFile() ? readFile(real).bytes : null;
    } catch {
      return null;
    }
  };
}

/** The files named on a command line or in a case. The first of them, or a folder among them, is the working folder. */
export function openPaths(paths: readonly string[]): {
  files: NamedBytes[];
  readFile?: (path: string) => Uint8Array | null;
} {
  const files = paths.filter((path) => !isFolder(path));
  const first = files[0] === "-" ? undefined : files[0];
  const folder = paths.find(isFolder) ?? (first && dirname(first));
  return { files: files.map(readFile), readFile: folder ? folderReader(folder) : undefined };
}

export const isArticleName = (path: string): boolean => /\.(html?|md|markdown|mdx)$/i.test(path);
