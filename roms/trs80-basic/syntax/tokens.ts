/** Level II's keywords, and how a line of text is stored with them. */
export const FIRST_TOKEN = 0x80;

// prettier-ignore
export const KEYWORDS = [
  "END", "FOR", "RESET", "SET", "CLS", "CMD", "RANDOM", "NEXT",
  "DATA", "INPUT", "DIM", "READ", "LET", "GOTO", "RUN", "IF",
  "RESTORE", "GOSUB", "RETURN", "REM", "STOP", "ELSE", "TRON", "TROFF",
  "DEFSTR", "DEFINT", "DEFSNG", "DEFDBL", "LINE", "EDIT", "ERROR", "RESUME",
  "OUT", "ON", "OPEN", "FIELD", "GET", "PUT", "CLOSE", "LOAD",
  "MERGE", "NAME", "KILL", "LSET", "RSET", "SAVE", "SYSTEM", "LPRINT",
  "DEF", "POKE", "PRINT", "CONT", "LIST", "LLIST", "DELETE", "AUTO",
  "CLEAR", "CLOAD", "CSAVE", "NEW", "TAB(", "TO", "FN", "USING",
  "VARPTR", "USR", "ERL", "ERR", "STRING$", "INSTR", "POINT", "TIME$",
  "MEM", "INKEY$", "THEN", "NOT", "STEP", "+", "-", "*",
  "/", "[", "AND", "OR", ">", "=", "<", "SGN",
  "INT", "ABS", "FRE", "INP", "POS", "SQR", "RND", "LOG",
  "EXP", "COS", "SIN", "TAN", "ATN", "PEEK", "CVI", "CVS",
  "CVD", "EOF", "LOC", "LOF", "MKI$", "MKS$", "MKD$", "CINT",
  "CSNG", "CDBL", "FIX", "LEN", "STR$", "VAL", "ASC", "CHR$",
  "LEFT$", "RIGHT$", "MID$", "'",
] as const;

export type Keyword = (typeof KEYWORDS)[number];

export const TOKEN = Object.fromEntries(KEYWORDS.map((word, index) => [word, FIRST_TOKEN + index])) as Record<
  Keyword,
  number
>;

export const keywordOf = (token: number): Keyword | undefined => KEYWORDS[token - FIRST_TOKEN];

/** The words that are reserved for Disk BASIC. */
export const DISK_WORDS: ReadonlySet<string | undefined> = new Set(
  `CMD LINE OPEN FIELD GET PUT CLOSE LOAD MERGE NAME KILL LSET RSET SAVE DEF
   FN INSTR TIME$ CVI CVS CVD EOF LOC LOF MKI$ MKS$ MKD$`.split(/\s+/),
);

export const QUOTE = 34;
export const COLON = 58;

/** The first keyword in the table that matches wins, even inside a name. */
const KEYWORD_PATTERNS = KEYWORDS.map((word) =>
  word === "GOTO" ? "G *O *T *O" : word.replace(/[^A-Z]/, "\\$&"),
);
const ITEM = new RegExp(`(?<keyword>${KEYWORD_PATTERNS.join("|")}|\\?)|"[^"]*"?|[\\d ,.:;()$]+|[^]`, "iy");
const DATA_TEXT = /(?:"[^"]*"?|[^:])*/y;

export interface Tokenised {
  bytes: number[];
  /** For each byte, where it stood in the text. */
  offsets: number[];
}

/** `text` has one character for each byte, and no line number. A listing may have its own `powerSign`. */
export function tokenise(text: string, powerSign = "["): Tokenised {
  const line: Tokenised = { bytes: [], offsets: [] };
  let offset = 0;
  const copy = (part: string): void => {
    for (let index = 0; index < part.length; index++) {
      line.bytes.push(part.charCodeAt(index));
      line.offsets.push(offset++);
    }
  };
  const match = (pattern: RegExp): RegExpExecArray => {
    pattern.lastIndex = offset;
    return pattern.exec(text)!;
  };
  while (offset < text.length) {
    const { 0: item, groups } = match(ITEM);
    if (groups?.keyword === undefined && item !== powerSign) {
      copy(item >= "a" && item <= "z" ? item.toUpperCase() : item);
      continue;
    }
    const keyword =
      item === "?" ? "PRINT" : item === powerSign ? "[" : (item.toUpperCase().replaceAll(" ", "") as Keyword);
    const before = keyword === "ELSE" ? [COLON] : keyword === "'" ? [COLON, TOKEN.REM] : [];
    for (const byte of [...before, TOKEN[keyword]]) {
      line.bytes.push(byte);
      line.offsets.push(offset);
    }
    offset += item.length;
    if (keyword === "DATA") copy(match(DATA_TEXT)[0]);
    else if (keyword === "REM" || keyword === "'") copy(text.slice(offset));
  }
  return line;
}

/** A stored line as LIST shows it. Like the original, this spells out graphics in strings as keywords. */
export function detokenise(bytes: Iterable<number>): string {
  let text = "";
  for (const byte of bytes) {
    if (byte === TOKEN.ELSE) text = text.slice(0, -":".length);
    if (byte === TOKEN["'"]) text = text.slice(0, -":REM".length);
    text += keywordOf(byte) ?? String.fromCharCode(byte);
  }
  return text;
}
