/** Tells what is written about a program from the program, in any of the languages. */
import type { ListingLine } from "../../../../roms/contracts/listing.ts";
import { LETTER, letterPattern } from "../letter-patterns.ts";

/** Common in English, Dutch, German or French, and no keyword of BASIC or Forth. */
const FUNCTION_WORDS = new Set(
  `the a an of is are was were be been it its this that these those which with by from in as at we you your can will
  has have there when so but each how what de het een van der die das und ist le la les des et`.split(/\s+/),
);
const PLAIN_WORD = letterPattern(String.raw`^[("']*(\p{L}?\p{Ll}[\p{L}'-]*|[AI])[)"'.,:;!?]*$`);
const MARKS_OF_SENTENCE = [
  letterPattern(String.raw`^\W{0,4}\p{Lu}\p{Ll}`),
  letterPattern(String.raw`^\p{Lu}\p{Ll}+( \p{Ll}{2,},?){3}`),
  letterPattern(String.raw`\p{Ll}{2}[)"']?[.:!?]$`),
];
const TWO_WORDS = letterPattern(String.raw`\p{Ll}[,.]? +\p{L}`);
const MONTH = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|spring|summer|autumn|fall|winter";
const OF_A_PAGE = new RegExp(
  String.raw`\b((${MONTH})[a-z]*\.?,? (\d\d?, )?(19|20)\d\d|page \d+|continued (on|from|over)\w*)\b|\bcont(inued|'?d)\W*$`,
  "i",
);
const ORNAMENTED_NUMBER = /^[-_[(] ?\d{1,3} ?[-_\])]$/;
const LABEL = letterPattern(String.raw`^[\p{L}\d\s.,'&!?©®•·|/_-]*:?$`);
const LONGEST_LABEL = 80;
/** Less than this is a title and a remark or two. */
const FEWEST_WORDS_OF_ARTICLE = 40;

const wordsOf = (text: string): string[] => text.split(/\s+/).filter((word) => LETTER.test(word));

/** Mostly words with small letters. So is some code, so this alone settles nothing. */
export function isWordy(text: string): boolean {
  const words = wordsOf(text);
  return words.filter((word) => PLAIN_WORD.test(word)).length > words.length / 2;
}

export function isSentence(text: string): boolean {
  if (!TWO_WORDS.test(text) || !isWordy(text)) return false;
  const words = wordsOf(text);
  const common = words.filter((word) => FUNCTION_WORDS.has(word.toLowerCase()));
  const marks = MARKS_OF_SENTENCE.filter((mark) => mark.test(text.trim())).length;
  const signs = common.filter(({ length }) => length > 1).length + Number(common.includes("a")) / 2 + marks;
  return words.length >= 3 && signs >= 2;
}

/** A few words or numbers, with none of the signs that code has. */
export const isLabel = (text: string): boolean =>
  text.trim().length <= LONGEST_LABEL && LABEL.test(text.trim());

/** What a page has at its head or foot: its number, the magazine's date, where the listing goes on. */
export function isPageFurniture(text: string): boolean {
  const bare = text.replace(/\s+/g, " ").trim();
  if (bare.length > LONGEST_LABEL) return false;
  return ORNAMENTED_NUMBER.test(bare) || (OF_A_PAGE.test(bare) && isLabel(bare.replace(/[()]/g, "")));
}

export const isArticle = (prose: readonly ListingLine[]): boolean =>
  prose.reduce((count, { text }) => count + wordsOf(text).length, 0) >= FEWEST_WORDS_OF_ARTICLE;

/** Whether two lines follow each other with no blank line between them. */
export const touch = (above?: ListingLine, below?: ListingLine): boolean =>
  above !== undefined && below !== undefined && below.number - above.number <= 1;
