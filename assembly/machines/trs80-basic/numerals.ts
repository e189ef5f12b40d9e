/** Reading numbers from text. All that is known of one is in a record of `Numeral` fields, so that no machine is needed. */
import { fail, outOfLine } from "../../basic/context";
import { isInteger } from "./conversions";
import { Cost } from "./costs";
import {
  addDoubles,
  doubleOverTen,
  doubleTimesTen,
  exponentOfDouble,
  narrowDouble,
  negateDouble,
  widenSingle,
} from "./double";
import { Char, EXPONENT_BIAS, Fault, Numeral, Token, Type } from "./map";
import { negateSingle, singleOfWhole, singleOverTen, singleTimesTen } from "./single";

const MILLION = 1_000_000;
const MILLION_EXPONENT = EXPONENT_BIAS + 20;
const LARGEST_SCALE = 50;

export function typeIn(record: i32): Type {
  return load<i32>(record, Numeral.Type);
}

export function addCycles(record: i32, cycles: i32): void {
  store<i32>(record, load<i32>(record, Numeral.Cycles) + cycles, Numeral.Cycles);
}

export function positionIn(record: i32): i32 {
  return load<i32>(record, Numeral.Position);
}

export function byteIn(record: i32): i32 {
  return positionIn(record) < load<i32>(record, Numeral.Limit) ? load<u8>(positionIn(record)) : 0;
}

export function advance(record: i32): void {
  store<i32>(record, positionIn(record) + 1, Numeral.Position);
}

/** Passes blanks, and gives the byte behind them. */
export function peekIn(record: i32): i32 {
  let byte = byteIn(record);
  for (; byte === Char.Space || byte === Char.Tab || byte === Char.LineFeed; byte = byteIn(record))
    advance(record);
  return byte;
}

export function accept(record: i32, wanted: i32): bool {
  if (peekIn(record) !== wanted) return false;
  advance(record);
  return true;
}

/** -1 if the next character is no digit. */
function takeDigit(record: i32): i32 {
  const digit = peekIn(record) - Char.Zero;
  if (<u32>digit > 9) return -1;
  advance(record);
  return digit;
}

/** Until all its digits are read, an integer or a single is held as a whole number. */
function widen(record: i32): void {
  if (typeIn(record) !== Type.Double) store<u64>(record, widenSingle(singleOfWhole(load<i32>(record))));
  store<i32>(record, Type.Double, Numeral.Type);
}

function appendDigit(record: i32, digit: i32): void {
  if (typeIn(record) !== Type.Double && load<i32>(record) < MILLION) {
    store<i32>(record, load<i32>(record) * 10 + digit);
    if (!isInteger(load<i32>(record))) store<i32>(record, Type.Single, Numeral.Type);
    return addCycles(record, typeIn(record) === Type.Integer ? Cost.IntegerDigit : Cost.SingleDigit);
  }
  widen(record);
  const sofar = load<u64>(record);
  store<u64>(record, addDoubles(doubleTimesTen(sofar), widenSingle(singleOfWhole(digit))));
  if (!sofar) addCycles(record, Cost.FirstDoubleDigit);
  else
    addCycles(record, exponentOfDouble(sofar) < MILLION_EXPONENT ? Cost.EarlyDoubleDigit : Cost.DoubleDigit);
}

/** Gives how many of them stand behind a point. */
function readDigits(record: i32): i32 {
  let places = -1;
  while (true) {
    const digit = takeDigit(record);
    if (digit >= 0) {
      appendDigit(record, digit);
      if (places >= 0) places++;
    } else if (accept(record, Char.Point) && places < 0) {
      places = 0;
      if (typeIn(record) === Type.Integer) store<i32>(record, Type.Single, Numeral.Type);
    } else return max(places, 0);
  }
}

function readExponent(record: i32): i32 {
  const isNegative = accept(record, Char.Minus) || accept(record, Token.Minus);
  if (!isNegative && !accept(record, Char.Plus)) accept(record, Token.Plus);
  let exponent = 0;
  for (let digit = takeDigit(record); digit >= 0; digit = takeDigit(record))
    exponent = exponent < 10 ? exponent * 10 + digit : LARGEST_SCALE;
  return isNegative ? -exponent : exponent;
}

/** Takes a type sign or an exponent, and gives the exponent. It leaves the value as it is stored. */
function readEnding(record: i32): i32 {
  const ending = peekIn(record);
  const makesSingle = ending === Char.SingleSign || ending === Char.E;
  const makesDouble = ending === Char.DoubleSign || ending === Char.D;
  if (makesSingle || makesDouble || ending === Char.IntegerSign) advance(record);
  if (ending === Char.IntegerSign && typeIn(record) !== Type.Integer) fail(Fault.SN);
  if (makesDouble) widen(record);
  else if (makesSingle || typeIn(record) === Type.Single) {
    const isDouble = typeIn(record) === Type.Double;
    store<i32>(record, isDouble ? narrowDouble(load<u64>(record)) : singleOfWhole(load<i32>(record)));
    store<i32>(record, Type.Single, Numeral.Type);
  }
  return ending === Char.E || ending === Char.D ? readExponent(record) : 0;
}

function scale(record: i32, exponent: i32): void {
  const grows = exponent > 0;
  for (let count = abs(exponent); count > 0; count--) {
    if (typeIn(record) === Type.Single) {
      store<i32>(record, grows ? singleTimesTen(load<i32>(record)) : singleOverTen(load<i32>(record)));
      addCycles(record, grows ? Cost.SingleTenfold : Cost.SingleTenth);
    } else {
      store<u64>(record, grows ? doubleTimesTen(load<u64>(record)) : doubleOverTen(load<u64>(record)));
      addCycles(record, grows ? Cost.DoubleTenfold : Cost.DoubleTenth);
    }
  }
}

export function negateIn(record: i32): void {
  if (typeIn(record) === Type.Double) store<u64>(record, negateDouble(load<u64>(record)));
  else if (typeIn(record) === Type.Single) store<i32>(record, negateSingle(load<i32>(record)));
  else store<i32>(record, -load<i32>(record));
}

/**
 * Reads as much as looks like a number; nothing at all reads as 0. It starts as `type` and widens as the
 * digits demand. Each power of ten is applied, and rounded, by itself.
 */
export function readNumeral(record: i32, type: Type): void {
  outOfLine();
  store<u64>(record, 0);
  store<i32>(record, type, Numeral.Type);
  store<i32>(record, Cost.Constant, Numeral.Cycles);
  // A sign counts only at the very start, which is why VAL(" -3") is 0.
  const first = byteIn(record);
  if (first === Char.Minus || first === Char.Plus) advance(record);
  const places = readDigits(record);
  scale(record, readEnding(record) - places);
  if (first === Char.Minus) negateIn(record);
  if (typeIn(record) !== Type.Integer) addCycles(record, Cost.FloatConstant);
}
