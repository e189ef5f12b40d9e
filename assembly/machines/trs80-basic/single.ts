/**
 * Microsoft's single precision, as it is stored: an exponent byte, a sign, and 23 bits of mantissa under a hidden one.
 * Zero is all zeros. Ties are rounded away from zero.
 */
import { fail } from "../../basic/context";
import { EXPONENT_BIAS, Fault } from "./map";

export const SIGN = 0x800000;
export const FRACTION = 0x7fffff;
export const ONE = (EXPONENT_BIAS + 1) << 24;
/** From this exponent on, a single has no fraction. */
const WHOLE = EXPONENT_BIAS + 24;

export function exponentOf(value: i32): i32 {
  return value >>> 24;
}

/** All 24 bits, at the top of a word, so that there is a guard byte below them. */
function mantissaOf(value: i32): u64 {
  return <u32>((value | SIGN) << 8);
}

/** Rounds a mantissa that has its first bit at bit 62. Only the sign of `signed` counts. */
function pack(signed: i32, exponent: i32, mantissa: u64): i32 {
  const rounded = <i32>((mantissa + (1 << 38)) >> 39);
  if (<u32>(exponent - 1) >= 254) {
    if (exponent + (rounded >> 24) > 255) fail(Fault.OV);
    if (exponent + (rounded >> 24) <= 0) return 0;
  }
  // A carry out of the mantissa goes into the exponent, and the sign takes the hidden bit's place.
  return (((exponent << 24) + rounded) & ~SIGN) | (signed & SIGN);
}

export function roundSingle(exact: f64): i32 {
  const bits = reinterpret<u64>(exact);
  const exponent = ((<i32>(bits >> 52)) & 0x7ff) - 1022 + EXPONENT_BIAS;
  return pack(<i32>(bits >> 40), exponent, ((bits << 11) | (1 << 63)) >> 1);
}

/** For a number that needs no more than 24 bits. */
export function singleOfWhole(whole: i32): i32 {
  const bits = reinterpret<i32>(<f32>whole);
  const stored = (((bits << 1) & 0xff000000) + (2 << 24)) | ((bits >>> 8) & SIGN) | (bits & FRACTION);
  return select<i32>(stored, 0, whole);
}

/** Rounds down a single that lies between -2^31 and 2^31. */
export function wholeOfSingle(value: i32): i32 {
  const sign = <i64>((value << 8) >> 31);
  const signed = ((<i64>mantissaOf(value)) ^ sign) - sign;
  return <i32>(signed >> min(WHOLE + 8 - exponentOf(value), 63));
}

export function floorSingle(value: i32): i32 {
  return exponentOf(value) >= WHOLE ? value : singleOfWhole(wholeOfSingle(value));
}

export function negateSingle(value: i32): i32 {
  return select<i32>(value ^ SIGN, 0, value);
}

export function absoluteSingle(value: i32): i32 {
  return value & ~SIGN;
}

/** An integer that compares, and has a sign, as the single does. */
export function rankOfSingle(value: i32): i32 {
  const sign = (value << 8) >> 31;
  return ((((value >>> 1) & ~FRACTION) | (value & FRACTION)) ^ sign) - sign;
}

/** One test, where `||` would make two. */
export function hasZero(a: i32, b: i32): bool {
  return !(exponentOf(a) * exponentOf(b));
}

export function largerOf(a: i32, b: i32): i32 {
  return select<i32>(a, b, <u32>absoluteSingle(a) >= <u32>absoluteSingle(b));
}

/** For two that are not zero. The smaller keeps one guard byte, and loses whatever lies below it. */
export function addOrdered(larger: i32, smaller: i32): i32 {
  const shift = exponentOf(larger) - exponentOf(smaller);
  if (shift > 24) return larger;
  const opposes = ((<i64>(larger ^ smaller)) << 40) >> 63;
  const sum = mantissaOf(larger) - opposes + ((mantissaOf(smaller) >> shift) ^ opposes);
  if (!sum) return 0;
  const zeros = clz(sum);
  return pack(larger, exponentOf(larger) + 32 - <i32>zeros, (sum << zeros) >> 1);
}

export function addSingles(a: i32, b: i32): i32 {
  const larger = largerOf(a, b);
  const smaller = a ^ b ^ larger;
  return smaller ? addOrdered(larger, smaller) : larger;
}

/** Exponents are checked before the result is normalised, so the range is a little narrower than it could be. */
export function vanishes(exponent: i32): bool {
  if (exponent > 255) fail(Fault.OV);
  return exponent <= 0;
}

export function multiplyNonZero(a: i32, b: i32): i32 {
  const exponent = exponentOf(a) + exponentOf(b) - EXPONENT_BIAS;
  if (<u32>(exponent - 1) >= 255) {
    vanishes(exponent);
    return 0;
  }
  const product = mantissaOf(a) * mantissaOf(b);
  const top = product >> 63;
  return pack(a ^ b, exponent - 1 + <i32>top, product >> top);
}

export function multiplySingles(a: i32, b: i32): i32 {
  return hasZero(a, b) ? 0 : multiplyNonZero(a, b);
}

/** Unlike a product, it has the whole range. */
export function singleTimesTen(value: i32): i32 {
  if (!value) return 0;
  const product = mantissaOf(value) * (10 << 28);
  const top = product >> 63;
  return pack(value, exponentOf(value) + 3 + <i32>top, product >> top);
}

export function singleOverTen(value: i32): i32 {
  return divideSingles(value, singleOfWhole(10));
}

export function divideSingles(a: i32, b: i32): i32 {
  if (!b) fail(Fault.DivisionByZero);
  const exponent = exponentOf(a) - exponentOf(b) + EXPONENT_BIAS;
  if (!a || vanishes(exponent - 1)) return 0;
  const quotient = (mantissaOf(a) << 31) / mantissaOf(b);
  const top = quotient >> 31;
  return pack(a ^ b, exponent + <i32>top, quotient << (32 - top));
}
