/** The one gate for files: each is unpacked, and is then what its taker loads or is refused by name. */
import { InputError, type Message, unlessRefused } from "../../../roms/contracts/input-error.ts";
import type { NamedBytes } from "../../../roms/contracts/ports.ts";
import { shortList } from "../short-list.ts";
import { refuseLargeFile } from "./limits.ts";
import type { Machine } from "../machine.ts";
import type { ListingRules, Model } from "../model.ts";
import { isSnapshot } from "../snapshot/magic.ts";
import { gunzip, isArchive, isZip, readArchive } from "./archive.ts";
import { isGzip } from "./bytes.ts";
import { likelyFormat, sureFormat, zippedDocument } from "./formats.ts";
import { languageOf } from "./language.ts";
import { isBinary, isBlank, isPlainListing } from "./listing.ts";
import { IMAGE_FORMS, kindAsNamed, programNameOf, soundKind } from "./media-kinds.ts";
import { textOf } from "./text.ts";
import { isRawBinary } from "./code-files.ts";
import { isWav } from "../recordings/read-wav.ts";
import { readRecording } from "../recordings/recording.ts";

/** Deep enough for a gzipped tape in a zip in a zip. */
const DEEPEST_PACKING = 3;
const MOST_NAMED = 8;
const DOCUMENTATION = /(^|\/)(read.?me|licen[cs]e|copying|file_id)[^/]*$|\.(md|html?|nfo)$/i;

/** A model, or anything else that takes files. With no `id`, it stands for all the models. */
export type Taker = Pick<Model, "listings" | "isMedium" | "keepsArchives" | "joinMedia"> & { id?: string };

export interface Admitted {
  /** The very file that was given, unless that was packed. */
  file: NamedBytes;
  notices: Message[];
}

/** Gives a medium of the taker's or a text with something in it. Throws `InputError` for anything else. */
export function admit(taker: Taker, given: NamedBytes, depth = 0): Admitted {
  refuseLargeFile(given.name, given.bytes.length);
  if (isWav(given)) return admitRecording(taker, given);
  if (!isPacked(given)) {
    const reason = refusalOf(taker, given);
    if (reason) throw new InputError(reason, { file: given.name });
    return { file: given, notices: [] };
  }
  if (depth === DEEPEST_PACKING)
    throw new InputError(`archives are nested past the limit of ${DEEPEST_PACKING}`, { file: given.name });
  if (isGzip(given)) return admit(taker, gunzip(given), depth + 1);
  const members = membersOf(given);
  if (taker.keepsArchives) return { file: given, notices: [] };
  const joined = taker.joinMedia?.(members);
  if (joined) {
    const text = `took its files for one tape, which starts with ${joined.name}`;
    return {
      file: { ...joined, name: given.name },
      notices: [{ severity: "notice", text, file: given.name }],
    };
  }
  const program = programAmong(taker, members, given);
  const { file, notices } = admit(taker, { ...program, name: `${given.name}/${program.name}` }, depth + 1);
  const others = members.filter((member) => member !== program);
  const text = `took ${program.name}, and left ${namesOf(others)}`;
  if (others.length > 0) notices.unshift({ severity: "notice", text, file: given.name });
  return { file, notices };
}

/** A program that lacks a block is not run, but others on the same recording are. */
function admitRecording(taker: Taker, wav: NamedBytes): Admitted {
  const { tape, hasWholeFile, notices } = readRecording(wav);
  if (hasWholeFile) return { file: admit(taker, { name: wav.name, bytes: tape }).file, notices };
  const advice = "; retro-machine convert keeps the good blocks";
  throw new InputError(notices.map(({ text }) => text).join("; ") + advice, { file: wav.name });
}

/** Loads files that may be anything. If one is refused, none is loaded. */
export function admitAndLoad(machine: Machine, given: readonly NamedBytes[]): void {
  const admitted = given.map((file) =>
    isRawBinary(machine.model, machine.setup, file) ? { file, notices: [] } : admit(machine.model, file),
  );
  machine.load(admitted.map(({ file }) => file));
  for (const notice of admitted.flatMap(({ notices }) => notices)) machine.report(notice);
}

/** The files unpacked, if the gate lets all of them in as text, or as a folder of texts. */
export function listingsOf(taker: Taker, given: readonly NamedBytes[]): NamedBytes[] | undefined {
  return unlessRefused(() => {
    const files = given.map((file) => admit(taker, file).file);
    const isText = (file: NamedBytes): boolean =>
      !taker.isMedium(file) || (!!taker.keepsArchives && isArchive(file));
    return files.every(isText) ? files : undefined;
  });
}

/** For an editor, which takes only text. */
export function listingTextOf(file: NamedBytes, language: ListingRules["language"] = "basic"): string {
  return textOf(admit({ id: "the editor", listings: { language }, isMedium: () => false }, file).file);
}

const isPacked = (file: NamedBytes): boolean => isGzip(file) || isZip(file);

export function membersOf(zip: NamedBytes): NamedBytes[] {
  const { files } = readArchive(zip);
  const document = zippedDocument(files);
  if (document)
    throw new InputError(`this is ${document}; save its listing as plain text`, { file: zip.name });
  return files;
}

/** Whether a file in an archive is a program's text, and not what is said about one. */
export function isListing(file: NamedBytes): boolean {
  return !DOCUMENTATION.test(file.name) && !sureFormat(file) && !isBinary(file) && !!languageOf([file]);
}

function refusalOf(taker: Taker, file: NamedBytes): string | undefined {
  const cannotLoad = (format: string): string =>
    `this is ${format}, ${taker.id ? `which ${taker.id} cannot load` : "and neither a listing nor a tape"}`;
  if (file.bytes.length === 0) return "the file is empty";
  if (isSnapshot(file.bytes)) return "this is a snapshot, which only a machine opens, and only unpacked";
  // The table of signatures takes longer to build than most programs take to load.
  const format = isPlainListing(file) || kindAsNamed(file) ? undefined : sureFormat(file);
  if (format) return cannotLoad(format);
  // To a bare processor, any other bytes may be code.
  if (!taker.listings) return undefined;
  const isMedium = taker.isMedium(file);
  // A tape of zeros has only its leader, for which its reader has a better message.
  const isNamedAsTape = isMedium && IMAGE_FORMS.some((form) => file.name.toLowerCase().endsWith(form));
  if (isBlank(file) && !(isNamedAsTape && file.bytes.every((byte) => byte === 0))) return "the file is blank";
  const isText = !isMedium && !isBinary(file);
  const kind = soundKind(file);
  if (kind && taker.id && kind.model !== taker.id)
    return `${cannotLoad(kind.title)}; its model is ${kind.model}`;
  return isMedium || isText ? undefined : cannotLoad(likelyFormat(file));
}

/** The one program in an archive. A tape goes before a listing, which is then likely to be its source. */
function programAmong(taker: Taker, members: NamedBytes[], { name }: NamedBytes): NamedBytes {
  if (members.length === 1) return members[0];
  const candidates = members.filter((file) => !DOCUMENTATION.test(file.name) && !sureFormat(file));
  const tests: ((file: NamedBytes) => boolean)[] = [
    (file) => soundKind(file)?.model === taker.id,
    (file) => !!taker.listings && !isBinary(file) && languageOf([file]) === taker.listings.language,
    (file) => isPacked(file) || (taker.isMedium(file) && isBinary(file)),
    (file) => !refusalOf(taker, file),
  ];
  for (const test of tests) {
    const programs = candidates.filter(test);
    if (programs.length === 1 || areOneTape(programs)) return programs[0];
    if (programs.length === 0) continue;
    const reason = `the archive holds ${programs.length} programs: ${namesOf(programs)}; unpack it and choose`;
    throw new InputError(reason, { file: name });
  }
  throw new InputError(`the archive holds nothing that ${taker.id} loads: ${namesOf(members)}`, {
    file: name,
  });
}

/** Whether these are one program in several forms, such as GAME.TAP and GAME.TZX. */
function areOneTape(files: NamedBytes[]): boolean {
  return new Set(files.map(({ name }) => programNameOf(name))).size === 1;
}

function namesOf(files: NamedBytes[]): string {
  const names = files.map(({ name }) => name);
  return shortList(names, MOST_NAMED);
}
