/** A number that stencils have read from text. Its type is known only then. */
import { OWN_CELLS } from "../../../assembly/basic/work-area.ts";
import { Numeral, Own } from "../../../assembly/machines/trs80-basic/map.ts";
import { type Code, op, sequence } from "../../languages/basic/code.ts";
import { fieldIn, valueIn } from "../numbers/record.ts";
import { Type, type Value } from "../numbers/types.ts";
import type { Core } from "../store/core.ts";
import { mismatch } from "./conversions.ts";
import { asClosure, type Evaluate, typed } from "./operands.ts";

const RECORD = OWN_CELLS + Own.Numeral;
const CONVERTERS = {
  [Type.Integer]: "numeralToInteger",
  [Type.Single]: "numeralToSingle",
  [Type.Double]: "numeralToDouble",
};

export function lastNumeral(core: Core): Value {
  const { view } = core.memory;
  core.type = fieldIn(view, RECORD, Numeral.Type);
  return valueIn(view, RECORD);
}

/** The number that `reading` reads. */
export function numeral(core: Core, reading: Code): Evaluate {
  const read = asClosure(core, typed(Type.Integer, sequence(reading, 0)));
  const to = (type: Type): Code => (type === Type.String ? mismatch(typed(type, 0)) : op(CONVERTERS[type]));
  return Object.assign(() => (read(), lastNumeral(core)), { asCode: { work: reading, to } });
}
