/** Turns expressions into code. Costs that depend on values are charged by it, and the rest are the parser's. */
import { RESULT } from "../../../assembly/basic/work-area.ts";
import { codesOf, readWord } from "../../contracts/binary.ts";
import {
  type Code,
  hostWord,
  op,
  reading,
  sequence,
  sparing,
  using,
  writing,
} from "../../languages/basic/code.ts";
import { Unit } from "../../languages/basic/engine.ts";
import { OSBGET, OSFIND, OSRDAR } from "../entry-points.ts";
import { unpack } from "../float/arithmetic.ts";
import { readReal, valueOfText } from "../float/decimal.ts";
import { literalCycles } from "../float/timing.ts";
import * as at from "../workspace.ts";
import type { Position, Runtime } from "./runtime.ts";
import type {
  Expression,
  IntegerFunction,
  IntegerOperator,
  Place,
  RealFunction,
  TapeFunction,
} from "./syntax.ts";

// prettier-ignore
const COMPARISONS: Partial<Record<string, string>> = {
  "=": "isEqual", "<>": "isUnequal", "<": "isLess", "<=": "isAtMost", ">": "isGreater", ">=": "isAtLeast",
  "$=": "stringsMatch",
};
// prettier-ignore
const OPERATORS: Partial<Record<IntegerOperator, string>> = {
  "+": "sum", "-": "difference", "|": "bitOr", ":": "bitXor", "&": "bitAnd",
  "*": "product", "/": "quotient", "%": "remainder", AND: "both", OR: "either",
};
// prettier-ignore
const REAL_OPERATORS = {
  "+": "realSum", "-": "realDifference", "*": "realProduct", "/": "realQuotient", "^": "power",
};
// prettier-ignore
const REAL_FUNCTIONS: Record<Exclude<RealFunction, "COS"> | "-", string> = {
  "-": "realNegative", ABS: "realAbsolute", SGN: "realSign", DEG: "degrees", RAD: "radians",
  SIN: "sine", TAN: "tangent", ASN: "arcsine", ACS: "arccosine", ATN: "arctangent",
  SQR: "squareRoot", LOG: "logarithm", EXP: "exponential", HTN: "hyperbolicTangent",
};
/** `pokeText` takes this many characters at a time. */
const TEXT_CHUNK = 8;

// prettier-ignore
const FUNCTIONS: Record<Exclude<IntegerFunction, "TRUNCATE">, (operand: Code, runtime: Runtime) => Code> = {
  "-": (operand) => op("negative", operand),
  ABS: (operand) => op("absolute", operand),
  LEN: (operand) => op("lengthOf", operand),
  RND: () => op("shiftRandom", at.RANDOM_BITS),
  TOP: (_, { memory }) => hostWord(() => readWord(memory, at.TOP)),
  COUNT: () => op("peek", at.COUNT),
};

/** Without the RAM for them, they do not keep what is stored. */
function isRealVariable(address: Code, { board }: Runtime): address is number {
  if (typeof address !== "number" || !board.ramPages[address >> 8]) return false;
  const index = (address - at.REAL_VARIABLES) / at.REAL_BYTES;
  return Number.isInteger(index) && index >= 0 && index < at.VARIABLES.count;
}

/** A string in quotes is copied to the string buffer. */
function literal(text: string): Code {
  const chunks = [];
  const codes = codesOf(text).concat(at.CR);
  for (let offset = 0; offset < codes.length; offset += TEXT_CHUNK) {
    const chunk = codes.slice(offset, offset + TEXT_CHUNK);
    const bytes = chunk.reduceRight((higher, code) => (higher << 8n) | BigInt(code), 0n);
    chunks.push(op("pokeText", at.STRING_BUFFER + offset, bytes, chunk.length));
  }
  return sequence(...chunks, at.STRING_BUFFER);
}

function valueOfString(address: number, runtime: Runtime): number {
  const text = runtime.peekText(address);
  runtime.clock.charge(literalCycles(readReal(text.replace(/^[ +-]*/, ""))));
  return valueOfText(text);
}

function readTape(name: TapeFunction, handle: number, runtime: Runtime): number {
  if (name === "FIN" || name === "FOUT") return runtime.ask({ address: OSFIND, carry: name === "FIN" });
  if (name === "PTR" || name === "EXT")
    return runtime.ask({ address: OSRDAR, a: +(name === "EXT"), y: handle });
  const byte = (): number => runtime.ask({ address: OSBGET, y: handle });
  if (name === "BGET") return byte();
  const integer = byte() | (byte() << 8) | (byte() << 16) | (byte() << 24);
  return name === "GET" ? integer : unpack(byte(), integer);
}

/** Gives 1 or 0, where the whole comparison would also keep the rest of its left value. */
function comparison(expression: Expression, runtime: Runtime): Code | undefined {
  const stencil = "operator" in expression && COMPARISONS[expression.operator];
  if (!stencil) return undefined;
  const { kind, left, right } = expression;
  if (kind === "operator") return op(stencil, compileInteger(left, runtime), compileInteger(right, runtime));
  return op(stencil, op("realOrder", compileReal(left, runtime), compileReal(right, runtime)));
}

/** For IF and UNTIL, which look only at the low byte. */
export function compileCondition(expression: Expression, runtime: Runtime): Code {
  if (expression.kind !== "operator" || (expression.operator !== "AND" && expression.operator !== "OR"))
    return comparison(expression, runtime) ?? compileInteger(expression, runtime);
  const [left, right] = [expression.left, expression.right].map((each) => compileCondition(each, runtime));
  return op(expression.operator === "AND" ? "bitAnd" : "bitOr", left, right);
}

export function compileInteger(expression: Expression, runtime: Runtime): Code {
  const compile = (part: Expression): Code => compileInteger(part, runtime);
  switch (expression.kind) {
    case "number":
      return expression.value;
    case "variable":
      return reading(at.VARIABLES.start + expression.index, op("readVariable", expression.index));
    case "memory":
      return sparing(op(expression.width === "?" ? "peek" : "peekInteger", compile(expression.address)));
    case "element":
      return op(
        expression.isReal ? "realElement" : "element",
        expression.index,
        compile(expression.subscript),
      );
    case "literal":
      return literal(expression.text);
    case "operator": {
      const [left, right] = [expression.left, expression.right].map(compile);
      const stencil = COMPARISONS[expression.operator];
      if (!stencil) return op(OPERATORS[expression.operator]!, left, right);
      return using([left, right], (first, second) =>
        sequence(
          sparing(op("hold", first)),
          op("withLowByte", op("held", 0), op(stencil, op("held", 0), second)),
        ),
      );
    }
    case "function": {
      const { name, operand } = expression;
      return name === "TRUNCATE"
        ? op("toInteger", compileReal(operand, runtime))
        : FUNCTIONS[name](compile(operand), runtime);
    }
    case "tape":
      return hostWord((handle) => readTape(expression.name, handle, runtime), compile(expression.operand));
    default:
      // The parser puts TRUNCATE before any other real.
      return comparison(expression, runtime)!;
  }
}

export function compileReal(expression: Expression, runtime: Runtime): Code {
  const compile = (part: Expression): Code => compileReal(part, runtime);
  if (expression.kind === "number") return expression.value;
  if (expression.kind === "memory" && expression.width === "%") {
    const address = compileInteger(expression.address, runtime);
    return isRealVariable(address, runtime)
      ? reading(address, op("peekReal", address))
      : sparing(op("peekReal", address));
  }
  if (expression.kind === "tape" && expression.name === "FGET")
    return op("hostReal", (handle) => readTape("FGET", handle, runtime), compile(expression.operand));
  if (expression.kind === "realOperator") {
    const [left, right] = [expression.left, expression.right].map(compile);
    return op(REAL_OPERATORS[expression.operator as keyof typeof REAL_OPERATORS], left, right);
  }
  if (expression.kind !== "realFunction") return op("toReal", compileInteger(expression, runtime));
  const { name } = expression;
  const operand = compile(expression.operand);
  if (name === "VAL") return op("hostReal", (address) => valueOfString(address, runtime), operand);
  return name === "COS" ? op("sine", operand, 1) : op(REAL_FUNCTIONS[name], operand);
}

/** `value` is a real for a real's place. The address is worked out first. */
export function compileAssignment(place: Place, value: Code, runtime: Runtime, next: Position): Code {
  if (place.kind === "variable")
    return writing(at.VARIABLES.start + place.index, op("writeVariable", place.index, value));
  const address = compileInteger(place.address, runtime);
  if (place.width === "%") {
    const poke = op("pokeReal", address, value);
    return isRealVariable(address, runtime) ? writing(address, poke) : poke;
  }
  const isByte = place.width === "?";
  const otherwise = runtime.engine.givingPlace((to, stored) => {
    const mayJump = to <= at.TEXT_POINTER + 1 && runtime.pointAtStatementEnd(next);
    runtime.pokeBytes(to, stored, isByte ? 1 : 4);
    return mayJump ? runtime.positionAfterTextPointer : undefined;
  });
  return op(isByte ? "assignByte" : "assignInteger", address, value, otherwise);
}

/** For text that is read only once, such as a reply to INPUT. */
export function evaluate(expression: Expression, runtime: Runtime, isReal = false): number {
  const { engine } = runtime;
  const unit = new Unit(() =>
    isReal
      ? op("giveF64", compileReal(expression, runtime))
      : op("giveI32", compileInteger(expression, runtime)),
  );
  engine.briefly(() => (engine.prepare(unit), engine.evaluate(unit)));
  return isReal ? engine.view.getFloat64(RESULT, true) : engine.view.getInt32(RESULT, true);
}
