/** Chooses an operator's stencil by the types of its operands. */
import { Cost } from "../../../assembly/machines/trs80-basic/costs.ts";
import { charge, type Code, op, sequence, using } from "../../languages/basic/code.ts";
import { COST } from "../costs.ts";
import { Type } from "../numbers/types.ts";
import { convert, converted, mismatch, toInteger } from "../run/conversions.ts";
import { apply, type Build, EITHER, type Operand, type Typed, typed } from "../run/operands.ts";
import type { Core } from "../store/core.ts";
import type { Operation } from "../syntax/expressions.ts";

const isWhole = ({ type }: Typed): boolean => type === Type.Integer || type === EITHER;

/** The type in which two operands are worked on. */
function commonType(a: Typed, b: Typed): Typed["type"] {
  if (isWhole(a) && isWhole(b)) return a.type === b.type ? a.type : EITHER;
  return a.type === Type.Double || b.type === Type.Double ? Type.Double : Type.Single;
}

/** Both operands are worked out before either is converted. */
const withBoth = (a: Typed, b: Typed, use: (a: Typed, b: Typed) => Code): Code =>
  using([a.code, b.code], (left, right) => use(typed(a.type, left), typed(b.type, right)));

function arithmetic(name: "Sum" | "Difference" | "Product", a: Typed, b: Typed): Typed {
  const type = commonType(a, b);
  if (type === Type.Integer || type === EITHER)
    return typed(EITHER, op((type === EITHER ? "either" : "integer") + name, a.code, b.code));
  const stencil = (type === Type.Double ? "double" : "single") + name;
  return typed(
    type,
    withBoth(a, b, (left, right) => op(stencil, converted(left, type), converted(right, type))),
  );
}

const divide: Build = (_, a, b) => {
  const type = commonType(a, b) === Type.Double ? Type.Double : Type.Single;
  const [dividend, stencil] =
    type === Type.Double ? ["doubleDividend", "divideDoubles"] : ["singleDividend", "divideSingles"];
  const code = withBoth(a, b, (left, right) =>
    // A division of singles is charged for even if it is given a string.
    left.type === Type.String && type === Type.Single
      ? mismatch(typed(type, op(dividend, left.code)))
      : op(stencil, op(dividend, converted(left, type)), converted(right, type)),
  );
  return typed(type, code);
};

/** `stencil` takes two integers that stand to each other as the operands do. */
function compared(stencil: string, a: Typed, b: Typed): Code {
  const type = commonType(a, b);
  const ranked = (value: Typed): Code =>
    stencil === "isEqual" || stencil === "isUnequal"
      ? converted(value, Type.Single)
      : op("rankOfSingle", converted(value, Type.Single));
  return withBoth(a, b, (left, right) => {
    if (left.type === Type.String)
      return op(stencil, op("compareStrings", left.code, converted(right, Type.String)));
    if (type === EITHER) return op(stencil, op("eitherOrder", left.code, right.code));
    if (type === Type.Integer)
      return sequence(charge(Cost.IntegerCompare), op(stencil, left.code, right.code));
    if (type === Type.Single)
      return sequence(charge(Cost.SingleCompare), op(stencil, ranked(left), ranked(right)));
    const order = op("compareDoubles", converted(left, type), converted(right, type));
    return sequence(charge(Cost.DoubleCompare), op(stencil, order));
  });
}

/** From 1, by the sum of the relations that make a comparison true: greater is 1, equal 2 and less 4. */
const RELATIONS = ["isGreater", "isEqual", "isAtLeast", "isLess", "isUnequal", "isAtMost", "isAnyhow"].map(
  (stencil): Build =>
    (_, a, b) =>
      typed(Type.Integer, op("negative", compared(stencil, a, b))),
);

/** -1, 0 or 1. */
export const ORDER: Build = (_, a, b) => typed(Type.Integer, compared("orderOf", a, b));

const ARITHMETIC: Record<"+" | "-" | "*" | "/", Build> = {
  "+": (_, a, b) =>
    a.type === Type.String
      ? typed(a.type, op("join", a.code, converted(b, a.type)))
      : arithmetic("Sum", a, b),
  "-": (_, a, b) => arithmetic("Difference", a, b),
  "*": (_, a, b) => arithmetic("Product", a, b),
  "/": divide,
};

export function compileOperation(
  core: Core,
  { operator, relations }: Pick<Operation, "operator" | "relations">,
  left: Operand,
  right: Operand,
): Operand {
  if (operator === "[")
    return typed(
      Type.Single,
      op("power", ...[left, right].map((each) => convert(core, each, Type.Single).code)),
    );
  if (operator !== "AND" && operator !== "OR")
    return apply(core, operator === "compare" ? RELATIONS[relations - 1] : ARITHMETIC[operator], left, right);
  const code = using([toInteger(core, left), toInteger(core, right)], (a, b) =>
    sequence(charge(COST.logic), op(operator === "AND" ? "bitAnd" : "bitOr", a, b)),
  );
  return typed(Type.Integer, code);
}
