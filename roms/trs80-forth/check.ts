import { DICTIONARY, RAM } from "../../assembly/machines/trs80-forth/layout.ts";
import { forthChecker } from "../languages/forth/check/checker.ts";
import { readingOf16BitCells, type SourceLine } from "../languages/forth/check/syntax.ts";
import { scan } from "../languages/forth/scan.ts";
import { unlessRefused } from "../contracts/input-error.ts";
import type { Language } from "../contracts/language.ts";
import type { Listing } from "../contracts/listing.ts";
import { type Choice, chooseDialect } from "./choice/choose.ts";
import { HEADROOM } from "./dictionary.ts";
import { effectsIn } from "./effects.ts";
import { HEADER_BYTES } from "./header.ts";
import { readNumber } from "./number.ts";
import { isHeading, layoutOf, readPassages } from "./source.ts";
import { DIALECT_NAMES, type DialectName, VARIANTS, whereToFind } from "./variants.ts";

const DEFAULT_RAM_KIB = 48;

function sourceLines(listing: Listing): SourceLine[] {
  if (!readPassages(listing)[0]?.block) return listing.lines.map((line) => ({ ...line, start: 0 }));
  if (layoutOf(listing.lines) === "headed") {
    return listing.lines.map((line) => {
      const startsBlock = isHeading(line.text);
      return { ...line, start: startsBlock ? line.text.length : 0, startsBlock, continues: !startsBlock };
    });
  }
  return listing.lines.map((line) => {
    const startsBlock = parseInt(line.text) === 0;
    // A heading has no number, and no code.
    const start = (/^\s*\d+/.exec(line.text)?.[0] ?? line.text).length;
    return { ...line, start, startsBlock, continues: !startsBlock };
  });
}

const checkerOf = (dialect: DialectName, isNamed: boolean): Language["check"] =>
  forthChecker({
    effects: effectsIn(dialect),
    // Where the listing chose its dialect, a word of another one is more likely a misreading.
    adviceOn: isNamed ? whereToFind : undefined,
    fold: (word) => word.replaceAll("↑", "[").toUpperCase(),
    lines: sourceLines,
    scan,
    readNumber: (word, base) => readingOf16BitCells(readNumber(word, base)),
    commentSpansLines: () => true,
    recursesByName: !VARIANTS[dialect].followsFigModel,
    compileOnly: ["DOES>", "[COMPILE]", "MYSELF", "RECURSE"],
    sizes: {
      header: () => HEADER_BYTES,
      word: 2,
      number: 3,
      text: 3,
      room: (ramKiB = DEFAULT_RAM_KIB) => RAM + ramKiB * 1024 - HEADROOM - DICTIONARY,
    },
  });

function choiceFor(listings: readonly Listing[]): Choice {
  const choice = unlessRefused(() =>
    chooseDialect(listings.flatMap(readPassages), DIALECT_NAMES[0], new Set()),
  );
  // The checker reports what is wrong with the layout.
  return choice ?? { dialect: DIALECT_NAMES[0] };
}

const check: Language["check"] = (listings, ramKiB, include, name) => {
  const named = DIALECT_NAMES.find((each) => each === name);
  const { dialect, refusal }: Choice = named ? { dialect: named } : choiceFor(listings);
  const findings = checkerOf(dialect, named !== undefined)(listings, ramKiB, include);
  // Damage can make a listing look like a mixture of dialects, so that is mended first.
  if (!refusal || findings.some(({ severity }) => severity === "error")) return findings;
  const { file = listings[0].file, line = 1 } = refusal.place;
  return [...findings, { file, line, column: 1, severity: "error", message: refusal.text, isFinal: true }];
};

export default check;
