import { BasicError } from "../errors.ts";
import { type Numeral, readNumber, readRadixNumber } from "../numbers/read.ts";
import { type Type, TYPE_SUFFIXES } from "../numbers/types.ts";
import { isDigit, isLetter, type Scanner, SyntaxFault } from "./scanner.ts";
import { DISK_WORDS, keywordOf, QUOTE, TOKEN } from "./tokens.ts";

/** Every part of an expression knows the address at which it starts, or at which its operator stands. */
export type Expression = Constant | Literal | Variable | Operation | Call;

interface Constant extends Numeral {
  kind: "constant";
  at: number;
}

export interface Literal {
  kind: "literal";
  /** The address of the opening quote. */
  at: number;
  length: number;
}

export interface Variable {
  kind: "variable";
  at: number;
  /** In full, although only two characters count. */
  name: string;
  /** Without a type sign, the first letter decides as the program runs. */
  type?: Type;
  subscripts?: Expression[];
}

type Operator = "+" | "-" | "*" | "/" | "[" | "AND" | "OR" | "compare";

export interface Operation {
  kind: "operation";
  at: number;
  operator: Operator;
  /** For a comparison, the outcomes that make it true. */
  relations: number;
  left: Expression;
  right: Expression;
}

/** The least and the most arguments of each function. */
// prettier-ignore
const ARITIES = {
  ERL: [0, 0], ERR: [0, 0], MEM: [0, 0], INKEY$: [0, 0],
  STRING$: [2, 2], POINT: [2, 2], LEFT$: [2, 2], RIGHT$: [2, 2], MID$: [2, 3],
  USR: [1, 1], SGN: [1, 1], INT: [1, 1], ABS: [1, 1], FRE: [1, 1], INP: [1, 1], POS: [1, 1], SQR: [1, 1],
  RND: [1, 1], LOG: [1, 1], EXP: [1, 1], COS: [1, 1], SIN: [1, 1], TAN: [1, 1], ATN: [1, 1], PEEK: [1, 1],
  CINT: [1, 1], CSNG: [1, 1], CDBL: [1, 1], FIX: [1, 1], LEN: [1, 1], STR$: [1, 1], VAL: [1, 1], ASC: [1, 1],
  CHR$: [1, 1],
} as const;

// prettier-ignore
const DISK_ARITIES = {
  TIME$: [0, 0], INSTR: [2, 3], EOF: [1, 1], LOC: [1, 1], LOF: [1, 1],
  CVI: [1, 1], CVS: [1, 1], CVD: [1, 1], MKI$: [1, 1], MKS$: [1, 1], MKD$: [1, 1],
} as const;

export type DiskFunctionName = keyof typeof DISK_ARITIES | "FN";

/** Brackets and the prefix operators count as functions. */
export type FunctionName = keyof typeof ARITIES | "VARPTR" | "(" | "-" | "NOT";

export interface Call {
  kind: "call";
  at: number;
  name: FunctionName | DiskFunctionName;
  values: Expression[];
  /** The name after FN. */
  callee?: Variable;
  /** The digit after USR. */
  routine?: number;
}

// prettier-ignore
const PRECEDENCE: Readonly<Record<string, number>> = {
  OR: 1, AND: 2, NOT: 3, ">": 4, "=": 4, "<": 4,
  "+": 5, "-": 5, "*": 6, "/": 6, negation: 7, "[": 8,
};
/** Far more than a typed line can hold, and far less than would overflow the stack here. */
const LONGEST_EXPRESSION = 512;

/** Parses up to the first operator that binds no tighter than `floor`. */
export function parseExpression(text: Scanner, floor = 0): Expression {
  let left = parseOperand(text);
  for (;;) {
    const word = keywordOf(text.peek());
    const precedence = word === undefined || word === "NOT" ? 0 : (PRECEDENCE[word] ?? 0);
    if (precedence <= floor) return left;
    const at = text.position;
    const relations = parseRelations(text);
    if (relations === 0) text.take();
    const operator = relations === 0 ? (word as Operator) : "compare";
    left = { kind: "operation", at, operator, relations, left, right: parseExpression(text, precedence) };
  }
}

function parseRelations(text: Scanner): number {
  let relations = 0;
  while (text.peek() >= TOKEN[">"] && text.peek() <= TOKEN["<"]) {
    const relation = 1 << (text.peek() - TOKEN[">"]);
    if (relations & relation) text.refuse("a value");
    relations |= relation;
    text.take();
  }
  return relations;
}

function parseOperand(text: Scanner): Expression {
  while (text.accept(TOKEN["+"]));
  if (text.atStatementEnd()) text.refuse("a value", "MO");
  if (text.position - text.start > LONGEST_EXPRESSION) text.refuse("a shorter statement", "OM");
  const [byte, at] = [text.peek(), text.position];
  if (isLetter(byte)) return parseVariable(text);
  if (byte === QUOTE) return parseLiteral(text);
  if (isDigit(byte) || byte === 46) return parseConstant(text);

  const call = (name: FunctionName, values: Expression[]): Call => ({ kind: "call", at, name, values });
  const word = keywordOf(byte);
  if (byte === 40) return call("(", parseArguments(text, 1, 1));
  if (text.accept(TOKEN["-"])) return call("-", [parseExpression(text, PRECEDENCE.negation)]);
  if (text.accept(TOKEN.NOT)) return call("NOT", [parseExpression(text, PRECEDENCE.NOT)]);
  if (text.accept(TOKEN.VARPTR)) return call("VARPTR", parseArguments(text, 1, 1, parseVariable));
  const diskOperand = text.isDisk && parseDiskOperand(text);
  if (diskOperand) return diskOperand;
  if (DISK_WORDS.has(word) || byte === 38) text.refuse("a value", "L3");
  if (word === undefined || !(word in ARITIES)) text.refuse("a value");
  text.take();
  const name = word as keyof typeof ARITIES;
  const [least, most] = ARITIES[name];
  return call(name, most === 0 ? [] : parseArguments(text, least, most));
}

function parseDiskOperand(text: Scanner): Expression | undefined {
  const [word, at] = [keywordOf(text.peek()), text.position];
  if (text.accept("&")) return { kind: "constant", at, ...readRadixNumber(text) };
  if (text.accept(TOKEN.USR)) {
    const routine = isDigit(text.peek()) ? parseUsrNumber(text) : undefined;
    return { kind: "call", at, name: "USR", routine, values: parseArguments(text, 1, 1) };
  }
  if (text.accept(TOKEN.FN)) {
    const callee = parseSimpleVariable(text);
    return {
      kind: "call",
      at,
      name: "FN",
      callee,
      values: text.peek() === 40 ? parseArguments(text, 1, 255) : [],
    };
  }
  if (word === undefined || !(word in DISK_ARITIES)) return undefined;
  text.take();
  const name = word as keyof typeof DISK_ARITIES;
  const [least, most] = DISK_ARITIES[name];
  return { kind: "call", at, name, values: most === 0 ? [] : parseArguments(text, least, most) };
}

export const parseUsrNumber = (text: Scanner): number => (isDigit(text.peek()) ? text.take() - 48 : 0);

function parseConstant(text: Scanner): Constant {
  const at = text.position;
  try {
    return { kind: "constant", at, ...readNumber(text) };
  } catch (error) {
    throw error instanceof BasicError ? new SyntaxFault(error.name, at, "a number in range") : error;
  }
}

/** The closing quote may be left off at the end of a line. */
export function parseLiteral(text: Scanner): Literal {
  const at = text.position++;
  text.skipTo(QUOTE);
  const length = (text.position - at - 1) & 0xff;
  text.accept(QUOTE);
  return { kind: "literal", at, length };
}

export function parseArguments(
  text: Scanner,
  least: number,
  most: number,
  parse: (text: Scanner) => Expression = parseExpression,
): Expression[] {
  text.expect("(");
  const values = [parse(text)];
  while (values.length < most && text.accept(",")) values.push(parse(text));
  if (values.length < least) text.expect(",");
  text.expect(")");
  return values;
}

export function parseSimpleVariable(text: Scanner): Variable {
  if (!isLetter(text.peek())) text.refuse("a variable");
  const at = text.position;
  let name = "";
  while (isLetter(text.peek()) || isDigit(text.peek())) name += String.fromCharCode(text.take());
  const type: Type | undefined = TYPE_SUFFIXES[String.fromCharCode(text.peek())];
  if (type) text.take();
  return { kind: "variable", at, name, type };
}

export function parseVariable(text: Scanner): Variable {
  const variable = parseSimpleVariable(text);
  if (text.peek() === 40) variable.subscripts = parseArguments(text, 1, 255);
  return variable;
}

/** An expression and all its parts. */
export function partsOf(expression: Expression): Expression[] {
  const inner =
    expression.kind === "operation"
      ? [expression.left, expression.right]
      : expression.kind === "call"
        ? expression.values
        : ((expression as Variable).subscripts ?? []);
  return [expression, ...inner.flatMap(partsOf)];
}
