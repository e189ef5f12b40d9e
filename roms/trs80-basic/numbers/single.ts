/** Microsoft's single precision, as plain numbers. The arithmetic is that of the stencils. */
import { EXPONENT_BIAS } from "../../../assembly/machines/trs80-basic/map.ts";
import { arithmetic } from "./arithmetic.ts";

const float = new DataView(new ArrayBuffer(8));
/** From a stored exponent to that of a JavaScript number. */
const REBIAS = 1022 - EXPONENT_BIAS;

/** `bits` are the four bytes as they are stored. */
export function singleOfBits(bits: number): number {
  if (bits >>> 24 === 0) return 0;
  float.setInt32(0, ((bits & 0x80_0000) << 8) | (((bits >>> 24) + REBIAS) << 20) | ((bits & 0x7f_ffff) >> 3));
  float.setInt32(4, bits << 29);
  return float.getFloat64(0);
}

export const bitsOfSingle = (value: number): number => arithmetic().roundSingle(value);

export const readSingle = (view: DataView, address: number): number =>
  singleOfBits(view.getInt32(address, true));

export function writeSingle(view: DataView, address: number, value: number): void {
  view.setInt32(address, bitsOfSingle(value), true);
}
