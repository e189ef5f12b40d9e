/** How many bytes the original has on its stack while it works out part of an expression, as MEM was seen to show. */
import { Type } from "../numbers/types.ts";
import type { Action, Verb } from "../syntax/actions.ts";
import type { Call, Expression, Operation } from "../syntax/expressions.ts";

/** The type of each left operand, if that is known before it is worked out. */
export type LeftTypes = ReadonlyMap<Operation, Type>;

/** These two give the bytes under each of the values in turn. */
// prettier-ignore
const UNDER_VERB: Partial<Record<Verb, number[]>> = {
  LET: [16], CLEAR: [16], FOR: [18, 16, 18], POKE: [14, 16], "ON GOTO": [14], "ON GOSUB": [14],
  TAB: [14], "print at": [14], "print using": [18],
};
// prettier-ignore
const UNDER_FUNCTION: Partial<Record<Call["name"], number[]>> = {
  "(": [6], "-": [6], NOT: [6], LEFT$: [8, 12], RIGHT$: [8, 12], MID$: [8, 12, 12], STRING$: [8, 8],
};
const UNDER_OTHER_VERB = 12;
const UNDER_OTHER_FUNCTION = 10;
const UNDER_TARGET = 6;
const UNDER_FIRST_SUBSCRIPT = 18;

export const stackUnderValue = (verb: Verb, index = 0): number =>
  UNDER_VERB[verb]?.[index] ?? UNDER_OTHER_VERB;

/** A number waits on the stack whole, and a string elsewhere. */
function underRight({ operator }: Operation, leftType = Type.Single): number {
  if (operator === "AND" || operator === "OR") return 8;
  if (operator === "[") return 10;
  if (leftType === Type.String) return operator === "compare" ? 10 : 2;
  return (operator === "compare" ? 10 : 8) + leftType;
}

/** For a call in the action, whose operands to the left have been compiled. */
export function stackUnderCall(
  { verb, target, values }: Action,
  call: Call,
  leftTypes: LeftTypes,
): number | undefined {
  function among(parts: readonly Expression[], under: (index: number) => number): number | undefined {
    for (const [index, part] of parts.entries()) {
      const inner = within(part);
      if (inner !== undefined) return under(index) + inner;
    }
    return undefined;
  }
  function within(part: Expression): number | undefined {
    if (part === call) return 0;
    if (part.kind === "variable")
      return among(part.subscripts ?? [], (index) => UNDER_FIRST_SUBSCRIPT + 2 * index);
    if (part.kind === "call")
      return among(part.values, (index) => UNDER_FUNCTION[part.name]?.[index] ?? UNDER_OTHER_FUNCTION);
    if (part.kind !== "operation") return undefined;
    return among([part.left, part.right], (index) => index && underRight(part, leftTypes.get(part)));
  }
  return (
    among(target ? [target] : [], () => UNDER_TARGET) ??
    among(values, (index) => stackUnderValue(verb, index))
  );
}
