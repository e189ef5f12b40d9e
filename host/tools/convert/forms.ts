/** The forms that `convert` writes, by their extensions. */
import { InputError } from "../../../roms/contracts/input-error.ts";
import { IMAGE_FORMS } from "../../chassis/files/media-kinds.ts";

export const LISTING_FORMS = { basic: ".bas", forth: ".fth", rpl: ".rpl" } as const;
export const SOURCE_FORM = ".asm";
export const TEXT_FORMS: readonly string[] = [...Object.values(LISTING_FORMS), SOURCE_FORM, ".txt"];
export const RECORDING_FORM = ".wav";
/** A file's bytes as they are. */
export const RAW_FORM = ".bin";

/** `to` is a file's name, an extension with or without its dot, or `-` for text. */
export function formOf(to: string): string {
  const form = to === "-" ? ".txt" : `.${to.replace(/^.*\./s, "").toLowerCase()}`;
  const forms = [...TEXT_FORMS, ...IMAGE_FORMS, RECORDING_FORM, RAW_FORM];
  if (forms.includes(form)) return form;
  throw new InputError(`the name must end in one of ${forms.join(" ")}, which says what to write`, {
    file: to,
  });
}

/** A file's name without its folders and extensions. */
export const stemOf = (name: string): string => name.replace(/^.*[\\/]/s, "").replace(/(?<=.)\..*/s, "");
