/** Apart from `forms.ts`, which a page uses, since the list of media brings all their readers. */
import { InputError } from "../../../roms/contracts/input-error.ts";
import { IMAGE_FORMS } from "../../chassis/files/media-kinds.ts";
import { RAW_FORM, RECORDING_FORM, TEXT_FORMS } from "./forms.ts";

/** `to` is a file's name, an extension with or without its dot, or `-` for text. */
export function formOf(to: string): string {
  const form = to === "-" ? ".txt" : `.${to.replace(/^.*\./s, "").toLowerCase()}`;
  const forms = [...TEXT_FORMS, ...IMAGE_FORMS, RECORDING_FORM, RAW_FORM];
  if (forms.includes(form)) return form;
  throw new InputError(`the name must end in one of ${forms.join(" ")}, which says what to write`, {
    file: to,
  });
}
