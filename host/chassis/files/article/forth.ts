/** Finds the definitions in a text about Forth, by following its colons, comments and names. */
import type { ListingLine } from "../../../../roms/contracts/listing.ts";
import { cut, type Found, passagesOf, spread } from "./passages.ts";
import { isArticle, isPageFurniture, isSentence, isWordy } from "./prose.ts";
import { letterPattern } from "../letter-patterns.ts";

const ENCLOSED = /(?<=^|\s)(\.?\(\s[^)]*\)?|(\.|[cs]|abort)?"\s[^"]*"?|\\(\s.*|$))/gi;
const OPEN_COMMENT = /(^|\s)\((\s[^)]*)?$/;
const OPENS_DEFINITION = /^(:|DEFINER|COMPILER)$/;
const DEFINES = /^(:|DEFINER|COMPILER|2?VARIABLE|2?CONSTANT|CREATE|VOCABULARY|2?C?ARRAY)$/;
/** What prepares for the definitions after it, or adds data to the one before. */
const BUILDS = /^(C?,|ALLOT|DECIMAL|HEX|BASE|DEFINITIONS|IMMEDIATE|REDEFINE|INPUT|FLOAD)$/;
const NUMBER = /^-?\d[\d.,]*$/;
const PROSE_AFTER_DEFINITION = letterPattern(String.raw`;\p{Lu}`);
const EDGE_OF_SENTENCE = letterPattern(String.raw`^\W*\p{Lu}\p{Ll}|\p{Ll}[.:]$`);
const SENTENCE_START = letterPattern(String.raw`(?<=[^\p{Ll}\s("]) ?(?=\p{Lu}\p{Ll}+[\s,]|[AI] \p{Ll})`, "g");
const SMALL_WORDS = /(?<=^|\s)[a-z]{2,}(?=[,.]?(\s|$))/g;
const MOST_CUTS_TRIED = 4;

const codeOf = (text: string): string => text.replace(ENCLOSED, " ");
const wordsOf = (text: string): string[] => codeOf(text).toUpperCase().match(/\S+/g) ?? [];

interface Reading {
  /** The names that the line defines. */
  names: string[];
  /** Some of it is in a definition or a comment. */
  isInside: boolean;
  /** Each word is built in, defined above or a number. */
  isKnown: boolean;
  isMostlyKnown: boolean;
  /** It is an example with words beside it, as in `2 3 + .  will print 5`. */
  hasRemark: boolean;
}

class ArticleReader {
  readonly lines: ListingLine[] = [];
  readonly prose = new Set<ListingLine>();
  readonly readings = new Map<ListingLine, Reading>();
  private readonly defined = new Set<string>();
  private readonly definers = new Set<string>();
  private open: string | undefined;
  private isInComment = false;

  constructor(private readonly isWord: (word: string) => boolean) {}

  read(whole: ListingLine): void {
    const [line, rest] = this.isInComment ? [whole] : this.partedFromProse(whole);
    this.lines.push(line);
    if (!this.isInComment && this.isProse(line.text)) this.prose.add(line);
    else this.readings.set(line, this.readCode(line.text));
    if (!rest) return;
    this.lines.push(rest);
    this.prose.add(rest);
  }

  private readonly knows = (word: string): boolean =>
    NUMBER.test(word) || this.defined.has(word) || this.isWord(word);

  private isProse(text: string): boolean {
    const code = codeOf(text);
    if (/^\s*(:|'|\['\])\s/.test(code) || !(isSentence(code) || isPageFurniture(text))) return false;
    const words = wordsOf(text);
    if (this.open === undefined) return !words.every(this.knows);
    return words.at(-1) !== ";" && 2 * words.filter(this.knows).length < words.length + 1;
  }

  /** Text that is copied from a web page loses the break after a block of code. */
  private partedFromProse(line: ListingLine): [ListingLine, ListingLine?] {
    const masked = line.text.replace(ENCLOSED, ({ length }) => "(".repeat(length));
    for (const { index } of [...masked.matchAll(SENTENCE_START.on(masked))].slice(0, MOST_CUTS_TRIED)) {
      const [code, rest] = cut(line, index);
      const words = wordsOf(code.text);
      const endsDefinition = words.at(-1) === ";" && (this.open !== undefined || words[0] === ":");
      const isGlued = /^\S/.test(rest.text);
      const isCode = endsDefinition || (isGlued && words.length > 1 && words.every(this.knows));
      if (isCode && (isSentence(rest.text) || (isGlued && isWordy(rest.text)))) return [code, rest];
    }
    return [line];
  }

  private readCode(whole: string): Reading {
    let isInside = this.isInComment || this.open !== undefined;
    const text = this.isInComment ? `( ${whole}` : whole;
    this.isInComment = OPEN_COMMENT.test(text.replace(/(?<=^|\s)(\.?"\s[^"]*"?|\\\s.*)/g, ""));
    const words = wordsOf(text);
    const names: string[] = [];
    let unknown = 0;
    for (let index = 0; index < words.length; index++) {
      const [word, name] = [words[index], words[index + 1]];
      if (word === ";") this.open = undefined;
      else if (this.open !== undefined && /^(<BUILDS|CREATE|DOES>)$/.test(word)) this.definers.add(this.open);
      else if (name && (word === ":" || (!this.open && (DEFINES.test(word) || this.definers.has(word))))) {
        if (OPENS_DEFINITION.test(word)) [this.open, isInside] = [name, true];
        names.push(name);
        this.defined.add(name);
        index++;
      } else if (!this.knows(word)) unknown++;
    }
    const english =
      codeOf(text)
        .match(SMALL_WORDS)
        ?.filter((word) => !this.knows(word.toUpperCase())) ?? [];
    const hasRemark = !isInside && names.length === 0 && english.length > 1;
    return { names, hasRemark, isInside, isKnown: unknown === 0, isMostlyKnown: 2 * unknown < words.length };
  }
}

export function findForth(given: ListingLine[], isWord: (word: string) => boolean): Found {
  if (
    !given.some(
      ({ text }) => isSentence(codeOf(text)) || isPageFurniture(text) || PROSE_AFTER_DEFINITION.test(text),
    )
  )
    return { programs: [given] };
  const reader = new ArticleReader(isWord);
  for (const line of given) reader.read(line);
  const { lines, prose, readings } = reader;
  const isWhole = isArticle([...prose]);
  if (isWhole) for (const [line, { hasRemark }] of readings) if (hasRemark) prose.add(line);
  spread(lines, prose, (index) => {
    const { text } = lines[index];
    const { isInside, isKnown, isMostlyKnown } = readings.get(lines[index])!;
    if (isInside || isKnown) return false;
    const isSentenceLike = isWordy(text) && EDGE_OF_SENTENCE.test(text.trim());
    return isSentenceLike || (isWhole && !isMostlyKnown);
  });
  const passages = passagesOf(lines, prose);
  const kept = isWhole ? ofTheProgram(passages, readings) : passages;
  if (kept.length === 0) return { programs: [given] };
  const taken = new Set(kept);
  const isCode = (line: ListingLine): boolean => readings.get(line)!.isInside || readings.get(line)!.isKnown;
  const asides = passages
    .filter((passage) => !taken.has(passage))
    .flatMap((passage) => passage.find((line) => isCode(line) && /[A-Z]/i.test(codeOf(line.text))) ?? []);
  return { programs: [kept.flat()], asides };
}

/**
 * Leaves out the passages that only call words, those that quote from a longer one to come, and those at the end
 * that only define words again.
 */
function ofTheProgram(passages: ListingLine[][], readings: Map<ListingLine, Reading>): ListingLine[][] {
  const names = passages.map((lines) => lines.flatMap((line) => readings.get(line)!.names));
  const [firstHome, longestHome] = [new Map<string, number>(), new Map<string, number>()];
  names.forEach((own, index) => {
    for (const name of own)
      if (own.length > (names[longestHome.get(name) ?? -1]?.length ?? 0)) longestHome.set(name, index);
  });
  const isQuoted = (index: number): boolean =>
    names[index].length > 0 && names[index].every((name) => longestHome.get(name)! > index);
  names.forEach((own, index) => {
    for (const name of isQuoted(index) ? [] : own) if (!firstHome.has(name)) firstHome.set(name, index);
  });
  const lastNew = [...firstHome.values()].at(-1) ?? -1;
  let wasKept = false;
  return passages.filter((lines, index) => {
    const { isInside, isKnown } = readings.get(lines[0])!;
    const goesOn = isInside && readings.get(lines[0])!.names.length === 0 && index > 0;
    const builds = isKnown && lines.some(({ text }) => wordsOf(text).some((word) => BUILDS.test(word)));
    const holdsData = builds && lines.some(({ text }) => /\sC?,(\s|$)/i.test(text));
    if (goesOn && (wasKept || names[index].length === 0)) return wasKept;
    const defines = names[index].length > 0 && !isQuoted(index);
    return (wasKept = index <= lastNew ? defines || builds : wasKept && holdsData);
  });
}
