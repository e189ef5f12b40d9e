/** The forms that `convert` writes, by their extensions. */

export const LISTING_FORMS = { basic: ".bas", forth: ".fth", rpl: ".rpl" } as const;
export const SOURCE_FORM = ".asm";
export const TEXT_FORMS: readonly string[] = [...Object.values(LISTING_FORMS), SOURCE_FORM, ".txt"];
export const RECORDING_FORM = ".wav";
/** A file's bytes as they are. */
export const RAW_FORM = ".bin";

/** A file's name without its folders and extensions. */
export const stemOf = (name: string): string => name.replace(/^.*[\\/]/s, "").replace(/(?<=.)\..*/s, "");
