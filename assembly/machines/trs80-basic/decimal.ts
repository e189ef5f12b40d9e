/** The digits of a float, as the original finds them: it is scaled by tens, with a rounding each time. */
import { Cost } from "./costs";
import {
  addDoubles,
  doubleOfWhole,
  doubleOverTen,
  doubleTimesTen,
  exponentOfDouble,
  multiplyDoubles,
  signOfDouble,
  wholeOfDouble,
  widenSingle,
} from "./double";
import { Char, DOUBLE_DIGITS, EXPONENT_BIAS, Numeral, SINGLE_DIGITS, Type } from "./map";
import { addCycles, negateIn, typeIn } from "./numerals";
import { addSingles, roundSingle, singleOverTen, singleTimesTen, wholeOfSingle } from "./single";

/** The least singles that round to 6 and to 7 digits. */
const SIX_DIGITS = 99_999.945;
const SEVEN_DIGITS = 999_999.5;

/** The least double that rounds to this power of ten. */
function halfBelow(power: u64): u64 {
  return doubleOfWhole(2 * power - 1) - (1 << 56);
}

function addExponent(record: i32, tens: i32): void {
  store<i32>(record, load<i32>(record, Numeral.Exponent) + tens, Numeral.Exponent);
}

/** Drops a digit from the right. */
export function dropDigit(record: i32): void {
  const isSingle = typeIn(record) === Type.Single;
  if (isSingle) store<i32>(record, singleOverTen(load<i32>(record)));
  else store<u64>(record, doubleOverTen(load<u64>(record)));
  addExponent(record, 1);
  addCycles(record, isSingle ? Cost.FormatTenth : Cost.FormatDoubleTenth);
}

function scaleSingle(record: i32): void {
  let value = load<u32>(record);
  if (!value) return;
  let tens = 0;
  for (; value < <u32>roundSingle(SIX_DIGITS); tens++) value = singleTimesTen(value);
  store<i32>(record, value);
  addExponent(record, -tens);
  addCycles(record, Cost.FormatSingle + tens * Cost.FormatTenfold);
  while (load<u32>(record) >= <u32>roundSingle(SEVEN_DIGITS)) dropDigit(record);
}

function scaleDouble(record: i32): void {
  let value = load<u64>(record);
  if (!value) return;
  for (; exponentOfDouble(value) <= EXPONENT_BIAS + 16; addExponent(record, -10))
    value = multiplyDoubles(value, doubleOfWhole(10_000_000_000));
  for (; value < halfBelow(1_000_000_000_000_000); addExponent(record, -1)) value = doubleTimesTen(value);
  store<u64>(record, value);
  addCycles(record, Cost.FormatDouble);
  while (load<u64>(record) >= halfBelow(10_000_000_000_000_000)) dropDigit(record);
}

/** Scales a float that is not negative until all its digits are whole. */
export function scaleToDigits(record: i32): void {
  store<i32>(record, 0, Numeral.Exponent);
  store<i32>(record, 0, Numeral.Cycles);
  if (typeIn(record) === Type.Single) scaleSingle(record);
  else scaleDouble(record);
}

export function roundedDigits(record: i32): u64 {
  const half = roundSingle(0.5);
  if (typeIn(record) === Type.Single) return wholeOfSingle(addSingles(load<i32>(record), half));
  return wholeOfDouble(addDoubles(load<u64>(record), widenSingle(half)));
}

/** Leaves out the zeros that would end a fraction, and a point that would end the number. Gives the text's end. */
function writeDigits(text: i32, digits: u64, count: i32, point: i32): i32 {
  for (; count > point && digits % 10 === 0; count--) digits /= 10;
  const end = text + count + i32(count > point);
  for (let at = end; count > 0; digits /= 10) {
    store<u8>(--at, Char.Zero + <i32>(digits % 10));
    if (--count === point) store<u8>(--at, Char.Point);
  }
  return end;
}

/** Gives the text's end. */
export function writeExponent(text: i32, exponent: i32, type: Type): i32 {
  store<u8>(text, type === Type.Double ? Char.D : Char.E);
  store<u8>(text + 1, exponent < 0 ? Char.Minus : Char.Plus);
  return writeDigits(text + 2, abs(exponent), 2, 2);
}

/** Writes the record's float as PRINT and STR$ show it, with a space or a minus sign in front. Gives the length. */
export function writeFloat(record: i32, text: i32): i32 {
  const type = typeIn(record);
  const sign = signOfDouble(type === Type.Single ? widenSingle(load<i32>(record)) : load<u64>(record));
  store<u8>(text, sign < 0 ? Char.Minus : Char.Space);
  if (sign < 0) negateIn(record);
  scaleToDigits(record);
  const precision = type === Type.Single ? SINGLE_DIGITS : DOUBLE_DIGITS;
  const count = sign ? precision : 1;
  const wholeDigits = load<i32>(record, Numeral.Exponent) + count;
  const digits = roundedDigits(record);
  if (wholeDigits < -1 || wholeDigits > count)
    return writeExponent(writeDigits(text + 1, digits, count, 1), wholeDigits - 1, type) - text;
  return writeDigits(text + 1, digits, count - min(wholeDigits, 0), max(wholeDigits, 0)) - text;
}
