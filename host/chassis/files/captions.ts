import type { ListingLine } from "../../../roms/contracts/listing.ts";
import { hasMisreadNumber } from "../../../roms/languages/basic/misread-numbers.ts";
import { hasOpenQuote } from "../../../roms/languages/basic/quotes.ts";
import type { ListingRules } from "../model.ts";
import { LETTER, letterPattern } from "./letter-patterns.ts";

const NUMBERED = /^\s*(> *|‹›)?\d+/;
const FIRST_BLOCK_LINE = /^\s*0 +\( *BLOCK +\d/i;
/** A line number with a letter read for one of its digits: that is damaged code, and no caption. */
const MISREAD_NUMBER = /^\s*(?=\D{0,4}\d|[lI|][Oo]+\s)[\dlIOoSBZG|]{1,5}/;
export const CAPTION_WORD =
  /^\W*(listing|program(me)?|figure|fig|table|page|copyright|source|by|from|end of|ready)\b/i;
const WORDS_ONLY = letterPattern(String.raw`^[\p{L}\d\s.,'&!©-]*$`);
const CAPITALISED_WORD = letterPattern(String.raw`\p{Lu}\p{Ll}+ `);
/** As in PR1NT and G0T0. */
const DAMAGED_WORD = /^[A-Z]*([A-Z][0158l]|[0158l][A-Z])[A-Z]/;

/** Leaves out the titles and captions around a numbered listing. Other listings come back whole. */
export function withoutCaptions(lines: ListingLine[], rules: ListingRules): ListingLine[] {
  const opening = rules.language === "basic" ? NUMBERED : FIRST_BLOCK_LINE;
  const first = rules.language === "rpl" ? -1 : lines.findIndex(({ text }) => opening.test(text));
  if (first < 0) return lines;
  const last = lines.findLastIndex(({ text }) => NUMBERED.test(text));
  const isCommand = rules.isCommand ?? ((text: string) => /^\s*:\s.*\s;/.test(text));
  const isCode = ({ text }: ListingLine, index: number): boolean =>
    MISREAD_NUMBER.test(text) || (isCommand(text.trim()) && !isCaption(text, index < first));
  const tailIsApart = last + 1 < lines.length && standsApart(lines, last + 1);
  return lines.filter(
    (line, index) => (index >= first && (index <= last || !tailIsApart)) || isCode(line, index),
  );
}

/** PRINT SHOP and READY parse as commands. Above a listing, little but NEW is both plain words and of any use. */
function isCaption(text: string, isAbove: boolean): boolean {
  if (!WORDS_ONLY.test(text)) return false;
  return CAPTION_WORD.test(text) || (isAbove && !/\d|^\s*(new|cls)\s*$/i.test(text));
}

/** Whether the text after the last numbered line is clearly not that line's wrapped end. */
function standsApart(lines: ListingLine[], index: number): boolean {
  const gapBefore = (at: number): number => (at > 0 ? lines[at].number - lines[at - 1].number : 1);
  const [{ text }, previous] = [lines[index], lines[index - 1].text];
  if (gapBefore(index) > gapBefore(index - 1)) return true;
  const isProse = CAPTION_WORD.test(text) || (CAPITALISED_WORD.test(text) && !/\bREM/i.test(previous));
  return isProse && !hasOpenQuote(previous) && !hasOpenQuote(text);
}

/** "3D MAZE" above a listing, or "2 PLAYERS" below it, would be stored as a line and spoil the program. */
export function numberedCaptions(
  lines: ListingLine[],
  { isCommand }: ListingRules,
): { number: number; reason: string }[] {
  const numbered = lines.filter(({ text }) => NUMBERED.test(text));
  if (!isCommand || numbered.length < 2) return [];
  const numbers = numbered.map(({ text }) => Number(/\d+/.exec(text)));
  const [top, bottom] = [numbered[0], numbered.at(-1)!];
  const isApart = bottom.number > lines[lines.indexOf(bottom) - 1].number + 1;
  const suspects = [
    ...(numbers[0] >= numbers[1] || numbers[0] % 5 !== 0 ? [top] : []),
    ...(isApart && numbers.at(-1)! < numbers.at(-2)! ? [bottom] : []),
  ];
  return suspects.flatMap(({ number, text }) => {
    const rest = text.replace(NUMBERED, "").trim();
    if (!LETTER.test(rest) || !WORDS_ONLY.test(rest) || isCommand(rest)) return [];
    if (hasMisreadNumber(text))
      return { number, reason: `the number of "${text.trim()}" has a letter in it` };
    if (DAMAGED_WORD.test(rest)) return [];
    const fault = "starts like a line of the program and reads like a title; remove it or mend it";
    return { number, reason: `"${text.trim()}" ${fault}` };
  });
}
