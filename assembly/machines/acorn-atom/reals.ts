/**
 * The Atom's reals: a sign, a 32-bit mantissa and an 8-bit exponent. Each is held exactly in an f64, and each
 * operation loses the bits that the original's 40-bit accumulator does, so the results are the same to the bit.
 */
import { fail, outOfLine } from "../../basic/context";
import { Cost } from "./costs";
import { Fault } from "./map";

const BIAS = 128;
const F64_BIAS = 1022;
/** How many more bits of mantissa an f64 has. */
const SPARE_BITS = 21;
const GUARD_SHIFT = SPARE_BITS - 8;
const HALF: u32 = 0x80;
const HIDDEN_BIT: u32 = 1 << 31;

/** The `e` for which the magnitude lies from 2^(e-1) up to 2^e. */
export function exponentOf(value: f64): i32 {
  return <i32>((reinterpret<u64>(value) << 1) >> 53) - F64_BIAS;
}

function isZero(value: f64): bool {
  return exponentOf(value) === -F64_BIAS;
}

function mantissaOf(value: f64): u32 {
  return (<u32>(reinterpret<u64>(value) >> SPARE_BITS)) | HIDDEN_BIT;
}

export function twoTo(exponent: i32): f64 {
  return reinterpret<f64>((<u64>(exponent + F64_BIAS + 1)) << 52);
}

function guardOf(value: f64): u32 {
  return ((<u32>reinterpret<u64>(value)) >> GUARD_SHIFT) & 0xff;
}

/** Neither rounding it nor losing its last bits can overflow or give zero. */
function isModerate(value: f64): bool {
  return <u32>(exponentOf(value) + BIAS - 2) < 2 * BIAS - 3;
}

/** By the guard byte. Exactly half sets the lowest bit. */
function roundMantissa(value: f64): f64 {
  const kept = (reinterpret<u64>(value) + (0x7f << GUARD_SHIFT)) >> SPARE_BITS;
  return reinterpret<f64>((kept | u64(guardOf(value) === HALF)) << SPARE_BITS);
}

export function round(value: f64): f64 {
  if (exponentOf(value) <= -BIAS) return 0;
  const rounded = roundMantissa(value);
  if (exponentOf(rounded) >= BIAS) fail(Fault.RealOverflow);
  return rounded;
}

/** The smaller operand loses whatever lies below the accumulator's last bit. */
export function addExactly(left: f64, right: f64): f64 {
  outOfLine();
  if (left === 0 || right === 0) return left + right;
  const lowestBit = max(exponentOf(left), exponentOf(right)) - 40;
  const scale = twoTo(-lowestBit);
  return round((trunc(left * scale) + trunc(right * scale)) * twoTo(lowestBit));
}

/** What is lost comes to two units of the guard byte at most, so it counts only near a half. */
export function add(left: f64, right: f64): f64 {
  const sum = left + right;
  // All ones if nothing is lost. A second test would be a branch that is hard to predict.
  const fits = (abs(exponentOf(left) - exponentOf(right)) - 9) >> 31;
  if (isModerate(sum)) {
    if (((guardOf(sum) - (HALF - 3)) | fits) > 6) return roundMantissa(sum);
  }
  return addExactly(left, right);
}

/** Shift and add: what each partial product has below the accumulator's last bit is lost. */
export function multiplyExactly(left: f64, right: f64): f64 {
  outOfLine();
  if (left === 0 || right === 0) return 0;
  const multiplicand = mantissaOf(left);
  let product = <i64>multiplicand * (mantissaOf(right) >> 24);
  for (let bits = mantissaOf(right) << 8; bits; bits &= bits - 1) product += multiplicand >> (32 - ctz(bits));
  return round(copysign(<f64>product, left * right) * twoTo(exponentOf(left) + exponentOf(right) - 40));
}

/** Each partial product loses a unit of the guard byte, or two if that is shifted, which counts only just above a half. */
export function multiply(left: f64, right: f64): f64 {
  const product = left * right;
  const isShort = u32(exponentOf(product) < exponentOf(left) + exponentOf(right));
  if (isModerate(product)) {
    if (guardOf(product) - HALF > popcnt(mantissaOf(right) << 8) << isShort)
      return reinterpret<f64>(
        ((reinterpret<u64>(product) + (1 << (SPARE_BITS - 1))) >> SPARE_BITS) << SPARE_BITS,
      );
  }
  return multiplyExactly(left, right);
}

export function divide(left: f64, right: f64): f64 {
  if (right === 0) fail(Fault.RealOverflow);
  if (left === 0) return 0;
  const lowestBit = exponentOf(left) - exponentOf(right) - 38;
  return round(trunc((left / right) * twoTo(-lowestBit)) * twoTo(lowestBit));
}

export function productCycles(left: f64, right: f64): i32 {
  const cycles = Cost.RealProduct + Cost.RealMultiplierOne * popcnt(mantissaOf(right));
  return select<i32>(0, cycles, isZero(left * right));
}

/** As they are stored. The mantissa has the sign for its top bit. */
export function unpack(exponentByte: i32, mantissa: u32): f64 {
  if (!(exponentByte | mantissa)) return 0;
  const sign = (<u64>(mantissa & HIDDEN_BIT)) << 32;
  const exponent = (<u64>(exponentByte - BIAS + F64_BIAS)) << 52;
  return reinterpret<f64>(sign | exponent | ((<u64>(mantissa & ~HIDDEN_BIT)) << SPARE_BITS));
}

export function packedExponent(value: f64): i32 {
  return isZero(value) ? 0 : exponentOf(value) + BIAS;
}

export function packedMantissa(value: f64): i32 {
  return (mantissaOf(value) & ~HIDDEN_BIT) | ((<u32>(reinterpret<u64>(value) >> 63)) << 31);
}
