/** The Atom's reals, each held exactly in a double. The arithmetic is that of the stencils. */
import bytes from "../../../build/acorn-atom-arithmetic.wasm.js";
import { arithmeticOf } from "../../languages/basic/arithmetic.ts";
import { fail } from "../errors.ts";

type Unary = "round" | "packedExponent" | "packedMantissa";

/** The exports of `assembly/machines/acorn-atom/arithmetic.ts`. */
const reals = arithmeticOf<
  Record<"unpack", (exponentByte: number, mantissa: number) => number> &
    Record<Unary, (value: number) => number>
>(bytes, fail);

const LOWEST_POWER = -400;
const POWERS_OF_TWO = new Float64Array(-2 * LOWEST_POWER);
for (let index = 0, power = 1; index < -LOWEST_POWER; index++, power *= 2) {
  POWERS_OF_TWO[-LOWEST_POWER + index] = power;
  POWERS_OF_TWO[-LOWEST_POWER - index] = 1 / power;
}

export const twoTo = (exponent: number): number => POWERS_OF_TWO[exponent - LOWEST_POWER];

const double = new DataView(new ArrayBuffer(8));

/** The `e` for which the magnitude lies from 2^(e-1) up to 2^e. */
export function exponentOf(value: number): number {
  double.setFloat64(0, value);
  return ((double.getUint16(0) >> 4) & 0x7ff) - 1022;
}

/** Keeps the first `bits` bits of the mantissa. */
export function truncate(value: number, bits: number): number {
  if (value === 0) return 0;
  const exponent = exponentOf(value) - bits;
  return Math.trunc(value * twoTo(-exponent)) * twoTo(exponent);
}

export const round = (value: number): number => reals().round(value);

/** The first byte is the exponent. The other four are the mantissa, high first, with the sign for its top bit. */
export const unpack = (exponentByte: number, mantissa: number): number =>
  reals().unpack(exponentByte, mantissa);
export const packedExponent = (value: number): number => reals().packedExponent(value);
export const packedMantissa = (value: number): number => reals().packedMantissa(value);
