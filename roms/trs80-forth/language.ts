import type { Language, WordReference } from "../contracts/language.ts";
import { wordReferences } from "../languages/forth/glossary/summaries.ts";
import check from "./check.ts";
import { effectsIn } from "./effects.ts";
import { SUMMARIES } from "./summaries.ts";
import { DIALECT_NAMES, dialectsWith } from "./variants.ts";

/** A word's usage is that of the first dialect that has it. Its summary tells how the others differ. */
function withDialects({ name, usage, summary }: WordReference): WordReference {
  const dialects = dialectsWith(name);
  const differing = dialects.filter((dialect) => effectsIn(dialect).get(name) !== usage);
  const notes =
    differing.length > 0 ? [` In ${differing.join(" and ")}: ${effectsIn(differing[0]).get(name)}.`] : [];
  if (dialects.length < DIALECT_NAMES.length) notes.unshift(` Only in ${dialects.join(" and ")}.`);
  return { name, usage, summary: summary + notes.join("") };
}

const effects = new Map([
  ...effectsIn("mms1"),
  ...effectsIn("fig"),
  ...effectsIn("mms2"),
  ...effectsIn("mms1"),
]);

export default { words: wordReferences(effects, SUMMARIES).map(withDialects), check } satisfies Language;
