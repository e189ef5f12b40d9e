/** Microsoft's double precision: a single with 56 bits of mantissa, which is three more than JavaScript has. */
import { EXPONENT_BIAS } from "../../../assembly/machines/trs80-basic/map.ts";
import { arithmetic } from "./arithmetic.ts";
import { writeSingle } from "./single.ts";

export interface Double {
  /** -1, 0 or 1. */
  readonly sign: number;
  /** As stored: 0 for zero. */
  readonly exponent: number;
  /** The mantissa's top 24 bits, and the other 32. */
  readonly high: number;
  readonly low: number;
}

const ZERO: Double = { sign: 0, exponent: 0, high: 0, low: 0 };

const stored = new DataView(new ArrayBuffer(8));

export function toDouble(single: number): Double {
  stored.setInt32(0, 0);
  writeSingle(stored, 4, single);
  return readDouble(stored, 0);
}

/** For a whole number above 0 of at most 56 bits, times a power of two. */
export function exactDouble(whole: bigint, power = 0): Double {
  const { length } = whole.toString(2);
  const mantissa = whole << BigInt(56 - length);
  const [high, low] = [mantissa >> 32n, mantissa & 0xffff_ffffn].map(Number);
  return { sign: 1, exponent: EXPONENT_BIAS + length + power, high, low };
}

/** The eight bytes as they are stored. */
export function bitsOfDouble(value: Double): bigint {
  writeDouble(stored, 0, value);
  return stored.getBigInt64(0, true);
}

export function readDouble(view: DataView, address: number): Double {
  const top = view.getInt32(address + 4, true);
  const exponent = top >>> 24;
  if (exponent === 0) return ZERO;
  const high = (top & 0xff_ffff) | 0x80_0000;
  return { sign: top & 0x80_0000 ? -1 : 1, exponent, high, low: view.getUint32(address, true) };
}

export function writeDouble(view: DataView, address: number, { sign, exponent, high, low }: Double): void {
  view.setUint32(address, low, true);
  view.setInt32(address + 4, (exponent << 24) | (sign < 0 ? high : high & 0x7f_ffff), true);
}

export function negateDouble(value: Double): Double {
  const { sign, exponent, high, low } = value;
  return sign === 0 ? value : { sign: -sign, exponent, high, low };
}

/** -1, 0 or 1. */
export const compareDoubles = (a: Double, b: Double): number =>
  arithmetic().compareDoubles(bitsOfDouble(a), bitsOfDouble(b));
