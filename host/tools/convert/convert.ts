/** From any form of a program to any other: listings, source, tape images, recordings, disks and snapshots. */
import { atPlace, InputError, type Message } from "../../../roms/contracts/input-error.ts";
import type { NamedBytes } from "../../../roms/contracts/ports.ts";
import { type Source, toFiles } from "../../chassis/files/sources.ts";
import type { Machine } from "../../chassis/machine.ts";
import { writeRecording } from "../../chassis/recordings/recording.ts";
import { filesNamed, oneOf } from "./choose.ts";
import { type Contents, contentsOfMachine, openContents, type OpenOptions } from "./contents.ts";
import type { StoredFile } from "./converter.ts";
import { formOf } from "./form-of.ts";
import { LISTING_FORMS, RAW_FORM, RECORDING_FORM, SOURCE_FORM, stemOf, TEXT_FORMS } from "./forms.ts";
import { textOfFile } from "./to-text.ts";

export interface ConvertOptions extends OpenOptions {
  /** The form to write: an extension such as `.wav`, or a file's name that ends in one. */
  to: string;
}

export interface Conversion extends NamedBytes {
  model: string;
  /** The same as `bytes`, where the form is a listing. */
  text?: string;
  /** What was damaged, left out or decided. */
  notices: Message[];
}

export interface FileList {
  model: string;
  files: { name: string; kind: string; size: number; isProgram: boolean }[];
  notices: Message[];
}

/** Throws `InputError` for a source that cannot be read, or a form that cannot hold it. */
export async function convert(source: Source, options: ConvertOptions): Promise<Conversion> {
  const form = formOf(options.to);
  const contents = await openContents(toFiles(source)[0], options, form);
  return write(contents, filesNamed(contents, options.file), form);
}

/** The program that a machine holds now. */
export async function convertProgram(machine: Machine, to: string): Promise<Conversion> {
  const name = machine.system.exportListing ? "variables" : "program";
  const contents = await contentsOfMachine(machine, name, name);
  return write(contents, contents.files, formOf(to));
}

/** What a tape, recording, disk or snapshot holds. */
export async function listFiles(source: Source, options: OpenOptions = {}): Promise<FileList> {
  const contents = await openContents(toFiles(source)[0], options);
  const named = options.file === undefined ? contents.files : filesNamed(contents, options.file);
  const files = named.map(({ name, kind, bytes, isProgram = false }) => ({
    name,
    kind,
    size: bytes.length,
    isProgram,
  }));
  return { model: contents.model.id, files, notices: contents.notices };
}

async function write(contents: Contents, files: StoredFile[], form: string): Promise<Conversion> {
  const { model, notices } = contents;
  const about = { name: stemOf(contents.name) + form, model: model.id, notices };
  if (form === RAW_FORM) return { ...about, bytes: oneOf(contents, files, files).bytes };
  if (!TEXT_FORMS.includes(form)) return { ...about, bytes: imageOf(contents, files, form) };
  const text = await textIn(contents, files, form);
  return { ...about, text, bytes: new TextEncoder().encode(text) };
}

function textIn(contents: Contents, files: StoredFile[], form: string): Promise<string> {
  const programs = files.filter(({ isProgram }) => isProgram);
  const others = files.filter(({ code, text }) => code ?? text);
  const takesAny = form === ".txt";
  const likeliest = form === SOURCE_FORM || (takesAny && programs.length === 0) ? others : programs;
  const apart =
    likeliest === programs && programs.length > 0 ? files.filter(({ isInListing }) => !isInListing) : files;
  const file = oneOf(contents, apart, likeliest);
  const own = LISTING_FORMS[contents.model.listings!.language];
  if (file.isProgram && !takesAny && form !== own)
    throw new InputError(`${file.name} is ${file.kind}, and its listing's name ends in ${own}`, {
      file: contents.name,
    });
  return textOfFile(contents, file, form === SOURCE_FORM || (takesAny && !file.isProgram && !!file.code));
}

function imageOf(contents: Contents, files: StoredFile[], form: string): Uint8Array {
  const { name, model, converter, origin, notify } = contents;
  const forms = model.tapeForms ?? [];
  const format = converter.formats?.[form === RECORDING_FORM ? forms[0] : form];
  if (!format) {
    const own = [
      LISTING_FORMS[model.listings!.language],
      ...forms,
      ...(forms.length > 0 ? [RECORDING_FORM] : []),
    ];
    throw new InputError(`${model.id} has no ${form} files; its forms are ${own.join(" ")}`, { file: name });
  }
  const takesOne = format.holdsOneFile || origin === "disk";
  const suitable = files.filter((file) => format.holds?.(file) ?? true);
  return atPlace({ file: name }, () => {
    const taken = takesOne ? [oneOf(contents, files, suitable)] : files;
    const bytes = format.write(taken, notify);
    if (origin !== "tape" && !format.holdsOneFile)
      notify(
        `on the machine, load it with ${taken.map((file) => converter.loadCommand!(file)).join(" and ")}`,
      );
    return form === RECORDING_FORM ? writeRecording(model.id, { name, bytes })! : bytes;
  });
}
