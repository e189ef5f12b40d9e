/** Tells which model a tape or other medium is for, without loading any model. */
import { unlessRefused } from "../../../roms/contracts/input-error.ts";
import type { NamedBytes } from "../../../roms/contracts/ports.ts";

/** A machine's folder lists its kinds as the default export of `media-kinds.ts`. */
export interface MediumKind {
  model: string;
  /** Completes "this is …". */
  title: string;
  /** What such a file's name ends in, where it may be one of several forms of the same program. */
  extensions?: readonly string[];
  /** `convert` does not write it. */
  isOnlyRead?: boolean;
  /** Its signature is so slight that another kind's file may have it by chance, so other kinds go first. */
  isEasilyMistaken?: boolean;
  /** Damaged files count. */
  is(file: NamedBytes): boolean;
  /** Throws `InputError` for a damaged one. */
  read?(file: NamedBytes): unknown;
}

const KINDS = Object.values(
  import.meta.glob<MediumKind[]>("../../machines/*/media-kinds.ts", { import: "default", eager: true }),
).flat();

/** The extensions of the media that `convert` writes. */
export const IMAGE_FORMS: readonly string[] = [
  ...new Set(KINDS.flatMap(({ extensions = [], isOnlyRead }) => (isOnlyRead ? [] : extensions))),
].sort();

/** A name in lower case, less any extension of a kind's. */
export function programNameOf(fileName: string): string {
  const name = fileName.toLowerCase();
  const extension = KINDS.flatMap(({ extensions = [] }) => extensions).find((each) => name.endsWith(each));
  return extension ? name.slice(0, -extension.length) : name;
}

/** The kind whose reader takes the whole file. */
export function soundKind(file: NamedBytes): MediumKind | undefined {
  const matches = KINDS.filter((kind) => kind.is(file));
  const likeliest = matches.filter((kind) => !kind.isEasilyMistaken);
  return (likeliest.length > 0 ? likeliest : matches).find((kind) => reads(kind, file));
}

/** The kind on which its name and its content agree. */
export function kindAsNamed(file: NamedBytes): MediumKind | undefined {
  const name = file.name.toLowerCase();
  if (programNameOf(name) === name) return undefined;
  const kind = soundKind(file);
  return kind?.extensions?.some((extension) => name.endsWith(extension)) ? kind : undefined;
}

function reads(kind: MediumKind, file: NamedBytes): boolean {
  return (
    unlessRefused(() => {
      kind.read?.(file);
      return true;
    }) ?? false
  );
}
