/** What the parser makes of Atom BASIC. The Atom parses as it runs, so the unit is one step and not a program. */

/**
 * How the text at some address is to be read. Lists, such as PRINT's, are taken an item a step. Snapshots hold
 * these numbers.
 */
export const enum Context {
  Statement,
  /** At the CR that ends a line. */
  LineEnd,
  Assembler,
  AssemblerLineEnd,
  Input,
  /** At an INPUT item again, now that its reply has been typed. */
  Reply,
  InputReal,
  ReplyReal,
  Print,
  /** At stray text after a statement. NEXT, UNTIL and DIM act first, and only then fail on it. */
  Junk,
  PrintHex,
  /** At the end of a line, after text that has been printed though its quote is still open. */
  OpenQuote,
  PrintReal,
  Dim,
  DimReal,
  /** At the start of a typed line. */
  Command,
}

/** In the order in which their abbreviations are tried. */
// prettier-ignore
export const REAL_FUNCTIONS = [
  "ACS", "ASN", "ATN", "ABS", "COS", "EXP", "HTN", "LOG", "SIN", "SQR", "TAN", "DEG", "RAD", "SGN",
] as const;
export type RealFunction = (typeof REAL_FUNCTIONS)[number];

export type IntegerOperator =
  "+" | "-" | "|" | ":" | "*" | "/" | "%" | "&" | "AND" | "OR" | Comparison | "$=";
type Comparison = "=" | "<>" | "<" | "<=" | ">" | ">=";
export type RealOperator = "+" | "-" | "*" | "/" | "^" | Comparison;
export type IntegerFunction = "-" | "ABS" | "LEN" | "RND" | "TOP" | "COUNT" | "TRUNCATE";
export type TapeFunction = "BGET" | "GET" | "FGET" | "FIN" | "FOUT" | "PTR" | "EXT";

/** A byte, a four-byte integer or a five-byte real. */
export type Width = "?" | "!" | "%";

export type Place =
  { kind: "variable"; index: number } | { kind: "memory"; width: Width; address: Expression };

export type Expression =
  | Place
  | { kind: "number"; value: number }
  /** Gives the address to which it has been copied. */
  | { kind: "literal"; text: string }
  /** Gives the element's address. */
  | { kind: "element"; isReal: boolean; index: number; subscript: Expression }
  | { kind: "operator"; operator: IntegerOperator; left: Expression; right: Expression }
  | { kind: "function"; name: IntegerFunction; operand: Expression }
  | { kind: "tape"; name: TapeFunction; operand: Expression }
  | { kind: "realOperator"; operator: RealOperator; left: Expression; right: Expression }
  | { kind: "realFunction"; name: RealFunction | "-" | "VAL"; operand: Expression };

/** Statements that need no more than their operands. */
export type SimpleStatement =
  | "nothing"
  | "copyString"
  | "printNumber"
  | "printHex"
  | "printReal"
  | "printString"
  | "printNewline"
  | "ask"
  | "IF"
  | "RETURN"
  | "DO"
  | "UNTIL"
  | "LINK"
  | "WAIT"
  | "END"
  | "RUN"
  | "OLD"
  | "NEW"
  | "LIST"
  | "CLEAR"
  | "COLOUR"
  | "PLOT"
  | "STR"
  | "LOAD"
  | "SAVE"
  | "BPUT"
  | "PUT"
  | "FPUT"
  | "SPUT"
  | "SGET"
  | "SHUT"
  | "PTR";

export type AddressForm =
  "none" | "accumulator" | "immediate" | "e" | "e,X" | "e,Y" | "(e)" | "(e,X)" | "(e),Y";

/** Text that makes no sense. */
export interface Fault {
  kind: "fault";
  error: number;
  at: number;
  expected?: string;
}

export type Statement =
  | { kind: SimpleStatement; operands: Expression[] }
  | Fault
  | { kind: "assign"; place: Place; value: Expression }
  | { kind: "reply"; into: Place | { string: Expression }; isReal: boolean }
  | { kind: "printText" | "osCommand"; text: string }
  | { kind: "jump"; returns: boolean; target: Expression | string; at: number }
  | { kind: "FOR"; index: number; first: Expression; limit: Expression; step: Expression }
  | { kind: "NEXT"; index?: number }
  | { kind: "dim"; index: number; elementBytes: number; last: Expression }
  | { kind: "edit"; line: number; text: string }
  | { kind: "assemble"; labels: Place[]; instruction?: AssemblerInstruction; text: string; comment: string };

export interface AssemblerInstruction {
  mnemonic: string;
  form: AddressForm;
  operand: Expression;
}

/** A mention of `A`, `AA`, `%A` or `%AA`. */
export interface Use {
  name: string;
  at: number;
  access: "read" | "write" | "dim";
}

/** Offsets count from the start of the text that was parsed. */
export interface Parsed {
  statement: Statement;
  /** The cycles that it takes whatever the values are. */
  cost: number;
  nextContext: Context;
  nextOffset: number;
  uses: Use[];
}

export const constant = (value: number): Expression => ({ kind: "number", value });
