/** Finds the programs in a text about BASIC, by their line numbers. */
import type { ListingLine } from "../../../../roms/contracts/listing.ts";
import { hasMisreadNumber } from "../../../../roms/languages/basic/misread-numbers.ts";
import { hasOpenQuote } from "../../../../roms/languages/basic/quotes.ts";
import { digitsFor } from "../../../../roms/languages/misreads.ts";
import { cut, type Found, passagesOf, spread } from "./passages.ts";
import { isArticle, isLabel, isPageFurniture, isSentence, isWordy, touch } from "./prose.ts";
import { letterPattern } from "../letter-patterns.ts";

const CODE_AFTER_PROSE = letterPattern(String.raw`(?<=\p{Ll}[.:]? ?)\d{1,4} ?([A-Z]{3}|[A-Z]\w?\$?=)`);
const CAPITALISED = letterPattern(String.raw`^[\s\d.-]*\p{Lu}\p{Ll}`);
const NUMBER = /^[\s>]*(\d{1,5})(?!\d|[.,-]\d|[.)]\s)/;
/** The line numbers inside a text whose lines have been run together. */
const INNER_NUMBERS = /(?<=^|\s)\d{1,5}(?=[ a-z]?([A-Z][^a-z]|[?!$@[\]:\\]))/g;
const FEWEST_RUN_TOGETHER = 4;
/** The rest of such a line is text, which may be wrapped like any other. */
const TAKES_TEXT = /REM|DATA|(^\s*\d+|:) *'/i;
/** A line that starts so is code, even if a remark makes it read as a sentence. */
const STARTS_AS_CODE = /^[\s>]*\d+[a-z]? *([A-Z]{2}|\w\w?[$%!#(=?]|[?!$@[:\\'])/;
/** "Print result" and "running." are sound BASIC by chance. */
const ONLY_PARSES = /^$|^[A-Z][a-z]+ [a-z]|[a-z]{3}\.$/;
const MOST_TAILS = 8;
/** Fewer lines are a quotation or an amendment. */
const FEWEST_LINES = 3;
const LONGEST_SEARCH = 200;

type IsCommand = (text: string) => boolean;

const withoutTexts = (text: string): string => text.replace(/"[^"]*"/g, '""');

function numberOf({ text }: ListingLine): number | undefined {
  const digits = hasMisreadNumber(text) ? /\d+/.exec(digitsFor(text.trim()))?.[0] : NUMBER.exec(text)?.[1];
  return digits === undefined ? undefined : Number(digits);
}

function innerNumbers(text: string): number[] {
  const numbers = text.match(INNER_NUMBERS) ?? [];
  return numbers.length >= FEWEST_RUN_TOGETHER ? numbers.map(Number) : [];
}

function numbersOf(line: ListingLine): number[] {
  const number = numberOf(line);
  if (number === undefined || !/[^\d\s]/.test(line.text)) return [];
  const inner = line.text.length > LONGEST_SEARCH / 2 ? innerNumbers(line.text) : [];
  return inner.length > 0 ? inner : [number];
}

export function findBasic(given: ListingLine[], isCommand: IsCommand): Found {
  const isStatement = ({ text }: ListingLine): boolean => {
    const body = text.replace(NUMBER, "").trim();
    return /^REM\b|^['\\]/i.test(body) || (!ONLY_PARSES.test(body) && isCommand(body));
  };
  const sentences = proseAmong(given, isStatement);
  const isWhole = isArticle([...sentences]);
  if (!isWhole) return { programs: [withoutInterruptions(given, sentences, isStatement)] };
  const pieces = given.map(partedFromProse);
  const lines = pieces.flatMap((parts) => parts.filter((part) => part !== undefined));
  const prose = proseAmong(lines, isStatement);
  for (const [before, , after] of pieces) for (const part of [before, after]) if (part) prose.add(part);
  spreadToLabels(lines, prose, isStatement);
  const programs = programsOf(passagesOf(lines, prose), isStatement);
  return { programs: programs.length > 0 ? programs : [given] };
}

/** Leaves out page furniture, and prose between the numbered lines. The rules for captions judge the rest. */
function withoutInterruptions(
  lines: ListingLine[],
  prose: Set<ListingLine>,
  isStatement: (line: ListingLine) => boolean,
): ListingLine[] {
  if (prose.size === 0) return lines;
  spreadToLabels(lines, prose, isStatement);
  const isNumbered = (line: ListingLine): boolean => !prose.has(line) && numberOf(line) !== undefined;
  const [first, last] = [lines.findIndex(isNumbered), lines.findLastIndex(isNumbered)];
  return lines.filter(
    (line, index) => !prose.has(line) || (!isPageFurniture(line.text) && (index < first || index > last)),
  );
}

function proseAmong(lines: ListingLine[], isStatement: (line: ListingLine) => boolean): Set<ListingLine> {
  const prose = new Set<ListingLine>();
  let tailsEnd = 0;
  lines.forEach((line, index) => {
    if (index < tailsEnd) return;
    const isFurniture = isPageFurniture(line.text);
    const readsAsProse =
      isFurniture || (!STARTS_AS_CODE.test(line.text) && isSentence(withoutTexts(line.text)));
    if (numberOf(line) === undefined) {
      if (readsAsProse && !isStatement(line)) prose.add(line);
    } else if (readsAsProse && !isStatement(line) && (isFurniture || !isInSequence(lines, index, prose)))
      prose.add(line);
    else tailsEnd = endOfText(lines, index);
  });
  return prose;
}

/** Whether the line's number follows that of the line just above it. The Atom's programs keep text in such lines. */
function isInSequence(lines: ListingLine[], index: number, prose: Set<ListingLine>): boolean {
  const [above, line] = [lines[index - 1], lines[index]];
  if (!touch(above, line) || prose.has(above)) return false;
  return (numbersOf(above).at(-1) ?? Infinity) < numberOf(line)!;
}

/** Past the rows that hold the wrapped end of this line's string, remark or data. */
function endOfText(lines: ListingLine[], head: number): number {
  const isInString = hasOpenQuote(lines[head].text);
  if (!isInString && !TAKES_TEXT.test(lines[head].text)) return 0;
  for (let index = head + 1; index <= head + MOST_TAILS && index < lines.length; index++) {
    const line = lines[index];
    if (numberOf(line) !== undefined) return touch(lines[index - 1], line) ? index : 0;
    if (isInString && hasOpenQuote(line.text)) return index + 1;
    if (!touch(lines[index - 1], line) || (!isInString && isPageFurniture(line.text))) break;
  }
  return 0;
}

function spreadToLabels(
  lines: ListingLine[],
  prose: Set<ListingLine>,
  isStatement: (line: ListingLine) => boolean,
): void {
  spread(lines, prose, (index) => {
    const [above, line] = [lines[index - 1], lines[index]];
    const isCapitalised = CAPITALISED.test(line.text);
    const mayBeTail = touch(above, line) && !prose.has(above) && !isCapitalised;
    if (mayBeTail || isStatement(line) || line.text.includes('"')) return false;
    if (numbersOf(line).length === 0) return isWordy(line.text) || isLabel(line.text);
    return isCapitalised && isWordy(line.text) && !isInSequence(lines, index, prose);
  });
}

/** The prose before, the line, and the prose after, where a paragraph has a whole program run into it. */
function partedFromProse(line: ListingLine): [ListingLine | undefined, ListingLine, ListingLine | undefined] {
  if (innerNumbers(line.text).length === 0) return [undefined, line, undefined];
  const start = line.text.search(CODE_AFTER_PROSE.on(line.text));
  const startsInProse = start > 0 && numberOf(line) === undefined && isWordy(line.text.slice(0, start));
  const [before, rest] = startsInProse ? cut(line, start) : [undefined, line];
  if (numberOf(rest) === undefined) return [undefined, line, undefined];
  const masked = rest.text.replace(/"[^"]*"/g, (text) => "_".repeat(text.length));
  const end = [...masked.matchAll(/(?<![a-z])[A-Z][a-z]+(?= [a-z]|:| [A-Z][a-z]+:)/g)]
    .slice(0, LONGEST_SEARCH)
    .find(
      ({ index }) =>
        !/(REM|DATA|\\)\D*$/.test(masked.slice(Math.max(0, index - LONGEST_SEARCH), index)) &&
        innerNumbers(masked.slice(index)).length === 0,
    );
  return end && isWordy(masked.slice(end.index))
    ? [before, ...cut(rest, end.index)]
    : [before, rest, undefined];
}

interface Program {
  lines: ListingLine[];
  numbers: number[];
}

/** A passage goes on with a program if its numbers do. One number at either side may be misread. */
function programsOf(passages: ListingLine[][], isStatement: (line: ListingLine) => boolean): ListingLine[][] {
  const middle = (three: number[]): number => three.toSorted((a, b) => a - b)[1];
  const programs: Program[] = [];
  let lastLong: Program | undefined;
  for (const lines of passages) {
    const numbers = lines.flatMap(numbersOf);
    const isLong = numbers.length >= FEWEST_LINES;
    const hasCode = lines.some(
      (line) => numberOf(line) !== undefined && (isStatement(line) || /[="]|[A-Z]{3}/.test(line.text)),
    );
    if (numbers.length === 0 || !hasCode) continue;
    const goesOn = (program?: Program): boolean =>
      program !== undefined &&
      (numbers[0] > program.numbers.at(-1)! ||
        (isLong && middle(numbers.slice(0, 3)) > middle(program.numbers.slice(-3))));
    const program = [lastLong, programs.at(-1)].find(goesOn) ?? { lines: [], numbers: [] };
    if (program.lines.length === 0) programs.push(program);
    for (const line of lines) program.lines.push(line);
    for (const number of numbers) program.numbers.push(number);
    if (program.numbers.length >= FEWEST_LINES) lastLong = program;
  }
  const long = programs.filter(({ numbers }) => numbers.length >= FEWEST_LINES);
  return (long.length > 0 ? long : programs).map(({ lines }) => lines);
}
