/** Microsoft's double precision, as it is stored: a single with 32 more bits of mantissa below it. */
import { fail, outOfLine } from "../../basic/context";
import { EXPONENT_BIAS, Fault } from "./map";
import { FRACTION, negateSingle, ONE, singleOfWhole, vanishes } from "./single";

const SIGN: u64 = 1 << 55;
const HALF_MANTISSA: u64 = (1 << 28) - 1;
/** From this exponent on, a double has no fraction. */
const WHOLE = EXPONENT_BIAS + 56;

export function exponentOfDouble(value: u64): i32 {
  return <i32>(value >> 56);
}

/** All 56 bits. */
export function mantissaOfDouble(value: u64): u64 {
  return (value & (SIGN - 1)) | SIGN;
}

/** Normalises and rounds a mantissa that has a guard byte. Only the sign of `signed` counts. */
function pack(signed: u64, exponent: i32, mantissa: u64): u64 {
  const shift = clz(mantissa);
  exponent -= <i32>shift;
  if (!mantissa || exponent <= 0) return 0;
  const rounded = (((mantissa << shift) >> 7) + 1) >> 1;
  exponent += <i32>(rounded >> 56);
  if (exponent > 255) fail(Fault.OV);
  return ((<u64>exponent) << 56) | (signed & SIGN) | (rounded & (SIGN - 1));
}

export function widenSingle(value: i32): u64 {
  return (<u64>value) << 32;
}

/** For a number that needs no more than 56 bits. */
export function doubleOfWhole(whole: u64): u64 {
  return pack(0, EXPONENT_BIAS + 64, whole);
}

/** Without the fraction, for a double from a half up to 2^56. */
export function wholeOfDouble(value: u64): u64 {
  return mantissaOfDouble(value) >> (WHOLE - exponentOfDouble(value));
}

export function narrowDouble(value: u64): i32 {
  const single = <i32>(value >> 32);
  if (!(value & (1 << 31))) return single;
  if ((single & FRACTION) !== FRACTION) return single + 1;
  if (exponentOfDouble(value) === 255) fail(Fault.OV);
  return (single & ~FRACTION) + (1 << 24);
}

export function negateDouble(value: u64): u64 {
  return value ? value ^ SIGN : 0;
}

export function absoluteDouble(value: u64): u64 {
  return value & ~SIGN;
}

export function signOfDouble(value: u64): i32 {
  return value & SIGN ? -1 : i32(value !== 0);
}

/** -1, 0 or 1. */
export function compareDoubles(a: u64, b: u64): i32 {
  const sign = signOfDouble(a);
  if (sign !== signOfDouble(b)) return sign > signOfDouble(b) ? 1 : -1;
  return a === b ? 0 : a > b ? sign : -sign;
}

/** The smaller operand keeps a guard byte, which the original adds even when it subtracts the rest. */
export function addDoubles(a: u64, b: u64): u64 {
  outOfLine();
  const aIsLarger = absoluteDouble(a) >= absoluteDouble(b);
  const larger = aIsLarger ? a : b;
  const smaller = aIsLarger ? b : a;
  const exponent = exponentOfDouble(larger);
  const shift = exponent - exponentOfDouble(smaller);
  if (!smaller || shift > 56) return larger;
  const first = mantissaOfDouble(larger) << 8;
  const second = (mantissaOfDouble(smaller) << 8) >> shift;
  if ((a ^ b) & SIGN) return pack(larger, exponent, first - second + 2 * (second & 0xff));
  const sum = first + second;
  return sum < first ? pack(larger, exponent + 1, (1 << 63) | (sum >> 1)) : pack(larger, exponent, sum);
}

export function multiplyDoubles(a: u64, b: u64): u64 {
  outOfLine();
  const exponent = exponentOfDouble(a) + exponentOfDouble(b) - EXPONENT_BIAS;
  if (!a || !b || vanishes(exponent)) return 0;
  const aHigh = mantissaOfDouble(a) >> 28;
  const bHigh = mantissaOfDouble(b) >> 28;
  const aLow = a & HALF_MANTISSA;
  const bLow = b & HALF_MANTISSA;
  const middle = aHigh * bLow + aLow * bHigh + ((aLow * bLow) >> 28);
  return pack(a ^ b, exponent, ((aHigh * bHigh) << 8) + (middle >> 20));
}

export function divideDoubles(a: u64, b: u64): u64 {
  outOfLine();
  if (!b) fail(Fault.DivisionByZero);
  const exponent = exponentOfDouble(a) - exponentOfDouble(b) + EXPONENT_BIAS + 1;
  if (!a || vanishes(exponent - 2)) return 0;
  const divisor = mantissaOfDouble(b);
  let rest = mantissaOfDouble(a) << 7;
  let quotient: u64 = 0;
  for (let byte = 0; byte < 8; byte++) {
    const digit = rest / divisor;
    quotient = (quotient << 8) | digit;
    rest = (rest - digit * divisor) << 8;
  }
  return pack(a ^ b, exponent, quotient);
}

function doubled(value: u64, times: i32): u64 {
  if (exponentOfDouble(value) + times > 255) fail(Fault.OV);
  return value + ((<u64>times) << 56);
}

export function doubleTimesTen(value: u64): u64 {
  return value ? doubled(addDoubles(value, doubled(value, 2)), 1) : 0;
}

export function doubleOverTen(value: u64): u64 {
  return divideDoubles(value, widenSingle(singleOfWhole(10)));
}

/** For a double that is at least 1 in size. */
export function floorDouble(value: u64): u64 {
  const fractionBits = WHOLE - exponentOfDouble(value);
  if (fractionBits <= 0) return value;
  const truncated = (value >> fractionBits) << fractionBits;
  return value & SIGN && truncated !== value
    ? addDoubles(truncated, widenSingle(negateSingle(ONE)))
    : truncated;
}
