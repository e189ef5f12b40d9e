/** Tells a title, byline or underline above a Forth listing from its first lines of code, mistyped or not. */
import { distance } from "fastest-levenshtein";
import type { ListingLine } from "../../../roms/contracts/listing.ts";
import { HEADING_LINE } from "../../../roms/languages/forth/block-heading.ts";
import { CAPTION_WORD } from "./captions.ts";
import { letterPattern } from "./letter-patterns.ts";

const UNDERLINE = /^\s*([-=*_~#+] ?)\1{2,}[-=*_~#+]?\s*$/;
/** As in `# Title` and `*** Title ***`. */
const ORNAMENT = letterPattern(String.raw`^(#+|[-=*_]{2,}) ?(?=[\p{L}\d])|[-=*_#]{2,}$`, "g");
const PROSE_WORD = letterPattern(String.raw`^([("']?[\p{L}\d©][\p{L}\d.,'/-]*[)"']?[.,:!?]?|[-&])$`);
const LINKING_WORD = /^(of|the|by|for|from|with|in|on|an)$/i;
const CAPITALISED = letterPattern(String.raw`^\p{Lu}\p{Ll}`);
const PLAIN_WORD = letterPattern(String.raw`^\p{L}{3,}$`);
/** What listings start with, in these Forths or others. */
const OPENERS =
  `constant variable create allot decimal hex forget vocabulary definitions definer compiler input fload
  load bload cls fast invis value marker anew include require needs array only also empty`.split(/\s+/);
const LONGEST_HEADING = 200;

type IsWord = (word: string) => boolean;

/** `isFirst`: no earlier listing can have defined the words of a title. */
export function withoutHeading(lines: ListingLine[], isWord: IsWord, isFirst: boolean): ListingLine[] {
  const definesWords = lines.some(({ text }) => /(^|\s):\s/.test(text));
  const start = lines.findIndex(({ text }, index) => {
    const isUnderlined = UNDERLINE.test(lines[index + 1]?.text ?? "");
    return !UNDERLINE.test(text) && !isHeading(text.trim(), isWord, isUnderlined, isFirst && definesWords);
  });
  if (start <= 0) return lines;
  const code = lines.slice(start);
  const words = code.flatMap(({ text }) => text.replace(/(^|\s)(\(\s[^)]*|\\\s.*)/g, "").split(/\s+/));
  const hasLostColon = words.find((word) => /^([:;]|definer|compiler)$/i.test(word)) === ";";
  return words.some(isWord) && !hasLostColon ? code : lines;
}

function isHeading(text: string, isWord: IsWord, isUnderlined: boolean, needsNoSign: boolean): boolean {
  if (text.length > LONGEST_HEADING || HEADING_LINE.test(text)) return false;
  const bare = text.replace(ORNAMENT.on(text), "").trim();
  const words = bare.split(/\s+/);
  const isCode = (word: string): boolean => isWord(word) || /^-?\d[\d.,]*$/.test(word);
  if (!words.every((word) => PROSE_WORD.test(word)) || words.every(isCode)) return false;
  const [first] = words;
  const isLinked = words.length > 2 && words.some((word) => LINKING_WORD.test(word) && !isWord(word));
  const isSetOff = isUnderlined || bare !== text;
  // It would run, and may take the rest of the line as a name.
  if (isWord(first)) return (isSetOff || (isLinked && CAPITALISED.test(first))) && !isOpener(first);
  if (isSetOff || (CAPTION_WORD.test(bare) && words.length > 1)) return true;
  if (isLinked && !isCode(first)) return !isOpener(first);
  if (words.some(isLikeOpener)) return false;
  if (isCode(first))
    return needsNoSign && words.slice(1).every((word) => CAPITALISED.test(word) || LINKING_WORD.test(word));
  if (CAPITALISED.test(first)) return words.length > 1 || needsNoSign;
  const isPlain =
    words.every((word) => PLAIN_WORD.test(word)) && words.filter(isWord).length < words.length / 2;
  return needsNoSign && isPlain && !isMistyped(first, isWord);
}

const isOpener = (word: string): boolean => OPENERS.includes(word.toLowerCase());

function isLikeOpener(word: string): boolean {
  const folded = word.toLowerCase();
  const isNear = (opener: string): boolean => distance(folded, opener) <= (opener.length > 5 ? 2 : 1);
  return OPENERS.some(isNear) || swapsOf(folded).some(isOpener);
}

/** A built-in word, or one with a letter too many or two letters swapped. */
function isMistyped(word: string, isWord: IsWord): boolean {
  const shortened = [...word].map((_, at) => word.slice(0, at) + word.slice(at + 1));
  return [word, ...shortened, ...swapsOf(word)].some(isWord);
}

function swapsOf(word: string): string[] {
  return [...word.slice(1)].map((letter, at) => word.slice(0, at) + letter + word[at] + word.slice(at + 2));
}
