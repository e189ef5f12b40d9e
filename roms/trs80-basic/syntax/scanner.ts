import { BasicError, type ErrorName } from "../errors.ts";
import { COLON, keywordOf, QUOTE, TOKEN } from "./tokens.ts";

export const HIGHEST_LINE = 65_529;

export const isDigit = (code: number): boolean => code >= 48 && code <= 57;
export const isLetter = (code: number): boolean => code >= 65 && code <= 90;
const isBlank = (code: number): boolean => code === 32 || code === 9 || code === 10;

/** Text that cannot run. It is found while parsing, and raised only when the program gets there. */
export class SyntaxFault extends BasicError {
  constructor(
    error: ErrorName,
    readonly at: number,
    /** What should have stood there, for `check`. */
    readonly expected = "",
  ) {
    super(error);
  }
}

export interface LineReference {
  number: number;
  digits: number;
  at: number;
  end: number;
}

/** Reads stored text as the interpreter does: blanks count for nothing, even inside names and numbers. */
export class Scanner {
  readonly start: number;
  blanksPassed = 0;
  /** The text is Disk BASIC. */
  isDisk = false;

  /** Text from `limit` on reads as its end. */
  constructor(
    readonly bytes: ArrayLike<number>,
    public position: number,
    private readonly limit = bytes.length,
  ) {
    this.start = position;
  }

  /** The byte at the position, even if it is a blank. */
  get byte(): number {
    return this.position < this.limit ? this.bytes[this.position] : 0;
  }

  peek(): number {
    for (; isBlank(this.byte); this.position++) this.blanksPassed++;
    return this.byte;
  }

  take(): number {
    const byte = this.peek();
    this.position++;
    return byte;
  }

  /** Moves on over text that has been read elsewhere, and counts its blanks. */
  passTo(end: number): void {
    for (; this.position < end; this.position++) if (isBlank(this.byte)) this.blanksPassed++;
  }

  /** Takes a token or a character, if it is next. */
  accept(wanted: number | string): boolean {
    const found = this.peek() === (typeof wanted === "string" ? wanted.charCodeAt(0) : wanted);
    if (found) this.position++;
    return found;
  }

  expect(wanted: number | string): void {
    if (!this.accept(wanted)) this.refuse(`"${typeof wanted === "string" ? wanted : keywordOf(wanted)}"`);
  }

  refuse(expected: string, error: ErrorName = "SN"): never {
    throw new SyntaxFault(error, this.position, expected);
  }

  atStatementEnd(): boolean {
    const byte = this.peek();
    return byte === 0 || byte === COLON;
  }

  /** No digits at all read as line 0. */
  lineNumber(): LineReference {
    this.peek();
    const line = { number: 0, digits: 0, at: this.position, end: this.position };
    while (isDigit(this.peek())) {
      line.number = line.number * 10 + this.take() - 48;
      line.digits++;
      line.end = this.position;
      if (line.number > HIGHEST_LINE)
        throw new SyntaxFault("SN", line.at, `a line number up to ${HIGHEST_LINE}`);
    }
    return line;
  }

  /** Moves to the first of these bytes, or to the end of the line. */
  skipTo(stop = 0, otherStop = stop): void {
    while (this.byte !== 0 && this.byte !== stop && this.byte !== otherStop) this.position++;
  }

  /** Moves to the colon or zero that ends the statement, and gives the count of IFs on the way. */
  skipStatement(): number {
    let ifs = 0;
    for (let quoted = false; this.byte !== 0 && (quoted || this.byte !== COLON); this.position++) {
      if (this.byte === QUOTE) quoted = !quoted;
      else if (!quoted && this.byte === TOKEN.IF) ifs++;
    }
    return ifs;
  }
}
