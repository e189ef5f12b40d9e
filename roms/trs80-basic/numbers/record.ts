/** The record of `Numeral` fields in which stencils read a number, or find its digits. */
import { Numeral } from "../../../assembly/machines/trs80-basic/map.ts";
import { readDouble, writeDouble } from "./double.ts";
import { readSingle, writeSingle } from "./single.ts";
import { Type, type Value } from "./types.ts";

export const fieldIn = (view: DataView, record: number, field: Numeral): number =>
  view.getInt32(record + field, true);

export function valueIn(view: DataView, record: number): Value {
  const type: Type = fieldIn(view, record, Numeral.Type);
  if (type === Type.Integer) return view.getInt32(record, true);
  return type === Type.Single ? readSingle(view, record) : readDouble(view, record);
}

export function putFloat(view: DataView, record: number, value: Value): void {
  if (typeof value === "number") writeSingle(view, record, value);
  else writeDouble(view, record, value);
  view.setInt32(record + Numeral.Type, typeof value === "number" ? Type.Single : Type.Double, true);
}
