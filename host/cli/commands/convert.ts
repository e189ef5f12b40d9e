import { InputError } from "../../../roms/contracts/input-error.ts";
import type { NamedBytes } from "../../../roms/contracts/ports.ts";
import { isBinary } from "../../chassis/files/listing.ts";
import { languageOf } from "../../chassis/files/language.ts";
import { IMAGE_FORMS, soundKind } from "../../chassis/files/media-kinds.ts";
import { textOf } from "../../chassis/files/text.ts";
import { Z80_ASSEMBLER } from "../../engine/assembler/z80-assembler.ts";
import type { OpenOptions } from "../../tools/convert/contents.ts";
import { convert as convertFile, type FileList, listFiles } from "../../tools/convert/convert.ts";
import { formOf } from "../../tools/convert/form-of.ts";
import { RAW_FORM, RECORDING_FORM, stemOf, TEXT_FORMS } from "../../tools/convert/forms.ts";
import { readFile, STANDARD_INPUT_NAME } from "../files.ts";
import { OutputFile } from "../output-file.ts";
import { type OutputKind, WAV } from "../output-kinds.ts";
import { print, printJson, sayMessage } from "../output.ts";

const isProgramText = (file: NamedBytes): boolean =>
  !isBinary(file) && (languageOf([file]) !== undefined || Z80_ASSEMBLER.recognises(textOf(file)));

const LISTING: OutputKind = {
  noun: "a listing",
  extensions: TEXT_FORMS,
  matches: (bytes) => isProgramText({ name: "", bytes }),
  isText: true,
};
const IMAGE: OutputKind = {
  noun: "a tape image",
  extensions: IMAGE_FORMS,
  matches: (bytes) => soundKind({ name: "", bytes })?.read !== undefined,
};
/** Any file could be a raw binary, so no existing file is ever written over with one. */
const RAW: OutputKind = { noun: "known to be a raw binary", extensions: [RAW_FORM], matches: () => false };

function kindOf(form: string): OutputKind {
  if (TEXT_FORMS.includes(form)) return LISTING;
  if (form === RECORDING_FORM) return WAV;
  return form === RAW_FORM ? RAW : IMAGE;
}

export async function convert(
  from: string,
  to: string | undefined,
  options: OpenOptions & { json?: boolean },
): Promise<void> {
  if (to === undefined) return showFiles(await listFiles(readFile(from), options), options.json);
  if (options.json) throw new InputError("--json is for the list of files, so it takes no OUT");
  const form = formOf(to);
  const source = readFile(from);
  const kind = kindOf(form);
  const output = new OutputFile(to, kind);
  const isNameless = source.name === STANDARD_INPUT_NAME && kind !== LISTING && isProgramText(source);
  const file = options.file ?? (isNameless ? stemOf(to) : undefined);
  const { text, bytes, notices } = await convertFile(source, { model: options.model, file, to });
  notices.forEach(sayMessage);
  output.write(text ?? bytes);
}

function showFiles(list: FileList, asJson = false): void {
  if (asJson) return printJson(list);
  list.notices.forEach(sayMessage);
  const rows = list.files.map(({ name, kind, size }, index) => [`${index + 1}`, name, kind, `${size}`]);
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => row[column].length)));
  print(`${list.model}: ${rows.length} ${rows.length === 1 ? "file" : "files"}`);
  for (const [place, name, kind, size] of rows)
    print(
      `${place.padStart(widths[0])}  ${name.padEnd(widths[1])}  ${kind.padEnd(widths[2])}  ${size.padStart(widths[3])} bytes`,
    );
}
