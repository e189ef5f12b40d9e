/** Numbers as PRINT and STR$ show them. The digits are found by `assembly/machines/trs80-basic/decimal.ts`. */
import { DOUBLE_DIGITS, Numeral, SINGLE_DIGITS } from "../../../assembly/machines/trs80-basic/map.ts";
import type { Clock } from "../../contracts/clock.ts";
import { arithmetic, RECORD, TEXT } from "./arithmetic.ts";
import { negateDouble } from "./double.ts";
import { fieldIn, putFloat } from "./record.ts";
import { Type, type Value } from "./types.ts";

export const isNegative = (value: Value): boolean => (typeof value === "number" ? value : value.sign) < 0;
export const isZero = (value: Value): boolean => (typeof value === "number" ? value : value.sign) === 0;
export const absolute = (value: Value): Value =>
  typeof value === "number" ? Math.abs(value) : value.sign < 0 ? negateDouble(value) : value;

export const precisionOf = (value: Value): number =>
  typeof value === "number" ? SINGLE_DIGITS : DOUBLE_DIGITS;

/**
 * A number that is not negative as whole digits, times ten to the `exponent`. `dropped` is given the exponent at
 * full precision, and says how many digits to drop from the right.
 */
export function decimalOf(
  size: Value,
  clock: Clock,
  dropped: (exponent: number) => number,
): { digits: string; exponent: number } {
  const { view, scaleToDigits, dropDigit, roundedDigits } = arithmetic();
  putFloat(view, RECORD, size);
  scaleToDigits(RECORD);
  for (let count = dropped(fieldIn(view, RECORD, Numeral.Exponent)); count > 0; count--) dropDigit(RECORD);
  clock.charge(fieldIn(view, RECORD, Numeral.Cycles));
  return { digits: String(roundedDigits(RECORD)), exponent: fieldIn(view, RECORD, Numeral.Exponent) };
}

function writtenText(end: number): string {
  const { view } = arithmetic();
  let text = "";
  for (let at = TEXT; at < end; at++) text += String.fromCharCode(view.getUint8(at));
  return text;
}

export const formatExponent = (exponent: number, type: Type): string =>
  writtenText(arithmetic().writeExponent(TEXT, exponent, type));

/** With a space or a minus sign in front, and nothing behind. */
export function formatNumber(value: Value, type: Type, clock: Clock): string {
  if (type === Type.Integer) return `${isNegative(value) ? "" : " "}${value as number}`;
  const { view, writeFloat } = arithmetic();
  putFloat(view, RECORD, value);
  const length = writeFloat(RECORD, TEXT);
  clock.charge(fieldIn(view, RECORD, Numeral.Cycles));
  return writtenText(TEXT + length);
}
