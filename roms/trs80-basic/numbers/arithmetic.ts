import type { Type } from "../../../assembly/machines/trs80-basic/map.ts";
import bytes from "../../../build/trs80-basic-arithmetic.wasm.js";
import { arithmeticOf } from "../../languages/basic/arithmetic.ts";
import { fail } from "../errors.ts";

/** The exports of `assembly/machines/trs80-basic/arithmetic.ts`. Numbers are given as they are stored. */
interface Arithmetic {
  roundSingle: (exact: number) => number;
  compareDoubles: (a: bigint, b: bigint) => number;
  readNumeral: (record: number, type: Type) => void;
  scaleToDigits: (record: number) => void;
  dropDigit: (record: number) => void;
  roundedDigits: (record: number) => bigint;
  writeExponent: (text: number, exponent: number, type: Type) => number;
  writeFloat: (record: number, text: number) => number;
}

/** Where its own memory has a record of `Numeral` fields, and room for as much text as the machine could hold. */
export const RECORD = 0;
export const TEXT = 0x100;
const PAGES = 2;

export const arithmetic = arithmeticOf<Arithmetic>(bytes, fail, PAGES);
