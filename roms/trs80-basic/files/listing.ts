/** Listings, from text to stored lines. */
import { codesOf } from "../../contracts/binary.ts";
import { charactersIn, escapedBytes, escapeOf, hasEscape } from "../../languages/byte-escapes.ts";
import { hasMisreadNumber } from "../../languages/basic/misread-numbers.ts";
import { STRANDED_REASON, strandedCommands } from "../../languages/basic/stranded-commands.ts";
import type { FedLine } from "../../contracts/feed.ts";
import { sextant } from "../../contracts/glyphs.ts";
import { InputError } from "../../contracts/input-error.ts";
import type { Listing } from "../../contracts/listing.ts";
import { LONGEST_LINE } from "../store/program.ts";
import { HIGHEST_LINE } from "../syntax/scanner.ts";
import { actionsOf } from "../syntax/statements.ts";
import { detokenise, TOKEN, tokenise, type Tokenised } from "../syntax/tokens.ts";

const SIGNS = new Map<string, number>([
  ...[..."↑↓←→"].map((arrow, index) => [arrow, 91 + index] as const),
  ...Array.from({ length: 63 }, (_, index) => [sextant(index + 1), 129 + index] as const),
]);

export interface SourceLine extends Tokenised {
  /** Absent from a command. */
  number?: number;
  /** The first character that the machine has no code for, and where it stands. */
  foreign?: { character: string; offset: number };
}

/** A listing with no capitals at all has lost its case, so its strings are meant in capitals like the rest. */
export function hasLostCase({ lines }: Listing): boolean {
  return !lines.some(({ text }) => /[A-Z]/.test(text));
}

const PLAIN_TEXT = /^[ -~]*$/;

const tokenised = (text: string, foldsCase: boolean): Tokenised =>
  tokenise(foldsCase ? text.replace(/[a-z]+/g, (word) => word.toUpperCase()) : text, "^");

/** Its `offsets` count in `text`. A prompt before the line is left out, as in a copy of the screen. */
export function readLine(text: string, foldsCase = false): SourceLine {
  const { 0: head, 1: digits } = /^ *(?:> *)?(?:(\d+) ?)?/.exec(text)!;
  const number = digits === undefined ? undefined : Number(digits);
  const body = text.slice(head.length).trimEnd();
  // Most lines have nothing to decode, which would take longer than all the rest of loading.
  if (PLAIN_TEXT.test(body) && !hasEscape(body)) {
    const { bytes, offsets } = tokenised(body, foldsCase);
    return { number, bytes, offsets: offsets.map((offset) => head.length + offset) };
  }
  const offsets: number[] = [];
  let foreign: SourceLine["foreign"];
  let plain = "";
  for (const { character, offset: at } of charactersIn(body)) {
    const [offset, escaped] = [head.length + at, escapedBytes(character)];
    const code = SIGNS.get(character) ?? character.charCodeAt(0);
    const isHeld = escaped ? !escaped.includes(0) : code > 0 && (code < 128 || SIGNS.has(character));
    if (!isHeld) foreign ??= { character: escaped ? escapeOf(0) : character, offset };
    plain += String.fromCharCode(isHeld ? code : 63);
    offsets.push(offset);
  }
  const tokens = tokenised(plain, foldsCase);
  const line: SourceLine = { number, foreign, bytes: [], offsets: [] };
  tokens.bytes.forEach((code, index) => {
    for (const byte of escapedBytes(String.fromCharCode(code)) ?? [code]) {
      line.bytes.push(byte);
      line.offsets.push(offsets[tokens.offsets[index]]);
    }
  });
  return line;
}

/** Whether a line with no number is a sound command. */
export function isCommand(text: string): boolean {
  const { number, bytes, foreign } = readLine(text);
  const fits = number === undefined && !foreign && bytes.length <= LONGEST_LINE;
  // A title such as SAVE THE WORLD is sound Disk BASIC too, so a command of that dialect must show more.
  const dialects = /["&]/.test(text) ? [false, true] : [false];
  const isSound = (isDisk: boolean): boolean => !actionsOf(bytes, isDisk).some(({ fault }) => fault);
  return fits && !hasMisreadNumber(text) && dialects.some(isSound);
}

/** What keeps a line out of the machine, and where; undefined if nothing does. */
export function refusalOf(
  line: SourceLine,
  text: string,
  isStranded = false,
): { reason: string; offset: number } | undefined {
  const { number, bytes, offsets, foreign } = line;
  if (foreign && !isInRemark(line, foreign.offset)) {
    return { reason: `the TRS-80 has no character "${foreign.character}"`, offset: foreign.offset };
  }
  if (bytes.length > LONGEST_LINE) {
    const reason = `the line takes ${bytes.length} bytes; the TRS-80 holds ${LONGEST_LINE}`;
    return { reason, offset: offsets[LONGEST_LINE] };
  }
  if (isStranded) return { reason: STRANDED_REASON, offset: 0 };
  if (number === undefined)
    return isCommand(text) ? undefined : { reason: "this line has no number", offset: 0 };
  return number > HIGHEST_LINE ? { reason: `line numbers end at ${HIGHEST_LINE}`, offset: 0 } : undefined;
}

function isInRemark({ bytes, offsets }: SourceLine, offset: number): boolean {
  const remark = bytes.indexOf(TOKEN.REM);
  return remark >= 0 && offsets[remark] < offset;
}

/** A numbered line is given as its tokens, and a command as the keys that type it. */
export function readFedLines(listing: Listing): FedLine[] {
  const { file } = listing;
  const foldsCase = hasLostCase(listing);
  const lines = listing.lines.map(({ text, number }) => ({
    ...readLine(text, foldsCase),
    source: text,
    place: number,
  }));
  const [stranded] = strandedCommands(lines);
  return lines.map((line) => {
    const { number, bytes, source, place } = line;
    const refusal = refusalOf(line, source, line === stranded);
    if (refusal) throw new InputError(refusal.reason, { file, line: place });
    const codes = number === undefined ? codesOf(`${detokenise(bytes)}\r`) : bytes;
    return { file, line: place, number, codes };
  });
}
