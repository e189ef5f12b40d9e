import { PI } from "../../../assembly/machines/acorn-atom/map.ts";
import { FACTOR_COST, OPERATOR_COST, REAL_COST, STRING_COST } from "../costs.ts";
import { BasicError, ERROR } from "../errors.ts";
import { readReal } from "../float/decimal.ts";
import { literalCycles } from "../float/timing.ts";
import { REAL_BYTES, REAL_VARIABLES } from "../workspace.ts";
import { Scanner } from "./scanner.ts";
import {
  constant,
  type Expression,
  type IntegerOperator,
  type Place,
  REAL_FUNCTIONS,
  type Use,
  type Width,
} from "./syntax.ts";

const COMPARISONS = ["=", "<>", "<=", "<", ">=", ">"] as const;
const INDIRECTIONS = ["?", "!"] as const;
/** Each list is in the order in which abbreviations are tried. */
const INTEGER_WORDS = ["ABS", "RND", "TOP", "LEN", "COUNT", "CH"] as const;
const TAPE_WORDS = ["BGET", "GET", "FIN", "FOUT", "PTR", "EXT"] as const;
const REAL_WORDS = [...REAL_FUNCTIONS, "PI", "VAL", "FLT", "FGET"] as const;

export const FUNCTION_WORDS = [...INTEGER_WORDS, ...TAPE_WORDS, ...REAL_WORDS];

const operate = (operator: IntegerOperator, left: Expression, right: Expression): Expression => ({
  kind: "operator",
  operator,
  left,
  right,
});

export const memory = (width: Width, address: Expression): Place => ({ kind: "memory", width, address });

/** Atom BASIC's two grammars of expressions, one for integers and one for reals. */
export class ExpressionParser extends Scanner {
  /** What IF, UNTIL and brackets hold. */
  test(): Expression {
    let left = this.comparison();
    for (let operator; (operator = this.keyword(["AND", "OR"] as const));) {
      this.cost += OPERATOR_COST.logic;
      left = operate(operator, left, this.comparison());
    }
    return left;
  }

  expression(): Expression {
    let left = this.term();
    for (let operator; (operator = this.takeOneOf(["+", "-", "|", ":"] as const));) {
      this.cost += OPERATOR_COST.sum;
      left = operate(operator, left, this.term());
    }
    return left;
  }

  factor(): Expression {
    const sign = this.takeOneOf(["-", "+"]);
    if (sign === undefined) return this.unsignedFactor();
    const operand = this.factor();
    if (sign === "+") return operand;
    this.cost += FACTOR_COST.minus;
    return operand.kind === "number"
      ? constant(-operand.value | 0)
      : { kind: "function", name: "-", operand };
  }

  /** The address of a string. */
  string(): Expression {
    if (this.peek() !== '"') {
      this.take("$");
      return this.expression();
    }
    const { text, isClosed } = this.quoted();
    if (!isClosed) this.fail(ERROR.openQuote);
    this.cost += STRING_COST.literalCharacter * text.length;
    return { kind: "literal", text };
  }

  /** A line number as LIST and the editor take it, or a decimal factor. */
  decimal(): number | undefined {
    this.peek();
    const digits = this.match(/\d*/y);
    if (digits === "") return undefined;
    if (Number(digits) > 0x7fffffff) this.fail(ERROR.numberTooBig);
    this.cost += FACTOR_COST.decimal + FACTOR_COST.decimalDigit * digits.length;
    return Number(digits);
  }

  element(access: Use["access"]): Place | undefined {
    const index = this.array(access);
    if (index === undefined) return undefined;
    return memory("!", { kind: "element", isReal: false, index, subscript: this.factor() });
  }

  realTest(): Expression {
    const left = this.realExpression();
    const operator = this.takeOneOf(COMPARISONS) ?? this.fail(ERROR.badRealExpression, "=");
    return { kind: "realOperator", operator, left, right: this.realExpression() };
  }

  realExpression(): Expression {
    return this.realLevel(["+", "-"], () =>
      this.realLevel(["*", "/"], () => this.realLevel(["^"], () => this.realFactor())),
    );
  }

  /** What may follow `%`: a variable, an element or `!` and an address. */
  realPlace(access: Use["access"]): Place | undefined {
    if (this.take("!")) return memory("%", this.factor());
    const variable = this.variable(access, "%");
    if (variable !== undefined) return memory("%", constant(REAL_VARIABLES + REAL_BYTES * variable));
    const index = this.array(access, "%");
    if (index === undefined) return undefined;
    this.cost += REAL_COST.element - REAL_COST.variable;
    return memory("%", { kind: "element", isReal: true, index, subscript: this.factor() });
  }

  private comparison(): Expression {
    if (this.take("$")) {
      const left = this.expression();
      this.expect("=");
      this.cost += STRING_COST.comparison;
      return operate("$=", left, this.string());
    }
    const left = this.expression();
    const operator = this.takeOneOf(COMPARISONS);
    if (operator === undefined) return left;
    this.cost += OPERATOR_COST.comparison;
    return operate(operator, left, this.expression());
  }

  private term(): Expression {
    let left = this.factor();
    for (let operator; (operator = this.takeOneOf(["*", "/", "%", "&", ...INDIRECTIONS] as const));) {
      this.cost += OPERATOR_COST[operator];
      const right = this.factor();
      if (operator === "?" || operator === "!") left = memory(operator, operate("+", left, right));
      else left = operate(operator, left, right);
    }
    return left;
  }

  private unsignedFactor(): Expression {
    const index = this.variable("read");
    if (index !== undefined) return this.costing(FACTOR_COST.variable, { kind: "variable", index });
    const value = this.decimal();
    if (value !== undefined) return constant(value);
    if (this.take("#")) return this.hex();
    if (this.take("(")) {
      const inner = this.test();
      this.expect(")");
      return this.costing(FACTOR_COST.brackets, inner);
    }
    const width = this.takeOneOf(INDIRECTIONS);
    if (width) return this.costing(FACTOR_COST[width], memory(width, this.factor()));
    const element = this.element("read");
    if (element) return this.costing(FACTOR_COST.element, element);
    return this.integerFunction() ?? this.truncatedReal();
  }

  private hex(): Expression {
    const digits = this.match(/[\dA-F]*/y) || this.fail(ERROR.noHexDigit);
    this.cost += FACTOR_COST.hex + FACTOR_COST.hexDigit * digits.length;
    return constant(parseInt(digits.slice(-8), 16) | 0);
  }

  private integerFunction(): Expression | undefined {
    const name = this.keyword(INTEGER_WORDS);
    if (name === "CH") return this.costing(FACTOR_COST.CH, memory("?", this.string()));
    if (name === "ABS" || name === "LEN") {
      return this.costing(FACTOR_COST[name], { kind: "function", name, operand: this.factor() });
    }
    if (name) {
      this.cost += name === "RND" ? FACTOR_COST.RND : FACTOR_COST.other;
      return { kind: "function", name, operand: constant(0) };
    }
    const tapeName = this.keyword(TAPE_WORDS);
    if (tapeName === undefined) return undefined;
    const operand = tapeName === "FIN" || tapeName === "FOUT" ? this.string() : this.factor();
    return this.costing(FACTOR_COST.other, { kind: "tape", name: tapeName, operand });
  }

  private truncatedReal(): Expression {
    const operand =
      (this.peek() === "%" ? this.unsignedReal() : this.realFunction()) ?? this.fail(ERROR.badFactor);
    return this.costing(REAL_COST.toInteger, { kind: "function", name: "TRUNCATE", operand });
  }

  private realLevel(operators: ("+" | "-" | "*" | "/" | "^")[], operand: () => Expression): Expression {
    let left = operand();
    for (let operator; (operator = this.takeOneOf(operators));) {
      left = this.costing(REAL_COST[operator], { kind: "realOperator", operator, left, right: operand() });
    }
    return left;
  }

  private realFactor(): Expression {
    const sign = this.takeOneOf(["-", "+"]);
    if (sign === undefined) return this.unsignedReal();
    const operand = this.realFactor();
    return sign === "+" ? operand : { kind: "realFunction", name: "-", operand };
  }

  private unsignedReal(): Expression {
    if (this.take("%")) {
      const place = this.realPlace("read");
      return place ? this.costing(REAL_COST.variable, place) : this.unsignedReal();
    }
    if (this.take("(")) {
      const inner = this.realExpression();
      this.expect(")", ERROR.badRealExpression);
      return this.costing(REAL_COST.brackets, inner);
    }
    if (/[\d.]/.test(this.peek())) return this.realNumber();
    return this.realFunction() ?? this.costing(REAL_COST.fromInteger, this.unsignedFactor());
  }

  private realNumber(): Expression {
    const real = readReal(this.text.slice(this.at));
    const { length, value } = real;
    this.cost += REAL_COST.literal + literalCycles(real);
    try {
      const number = constant(value());
      this.at += length;
      return number;
    } catch (error) {
      if (error instanceof BasicError) this.fail(error.number);
      throw error;
    }
  }

  private realFunction(): Expression | undefined {
    const name = this.keyword(REAL_WORDS);
    if (name === undefined) return undefined;
    if (name === "PI") return this.costing(REAL_COST.PI, constant(PI));
    if (name === "FLT") return this.costing(REAL_COST.fromInteger, this.factor());
    if (name === "FGET") return { kind: "tape", name, operand: this.factor() };
    if (name === "VAL")
      return this.costing(REAL_COST.VAL, { kind: "realFunction", name, operand: this.string() });
    return this.costing(REAL_COST[name], { kind: "realFunction", name, operand: this.realFactor() });
  }

  private costing(cycles: number, expression: Expression): Expression {
    this.cost += cycles;
    return expression;
  }
}
