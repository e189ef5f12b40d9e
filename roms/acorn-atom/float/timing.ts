/** What reading and printing a real cost beyond `REAL_COST`, which depends on its digits. */
import { REAL_WORK } from "../costs.ts";
import { exponentOf } from "./arithmetic.ts";

const DECADES_A_BIT = 0.30103;

/** Before its digits are found, a number is brought between 1 and 10 a decade at a time. */
export function scalingCycles(value: number): number {
  if (value === 0) return REAL_WORK.printZero;
  const decades = Math.floor((exponentOf(value) - 1) * DECADES_A_BIT);
  return decades < 0 ? REAL_WORK.timesTen * -decades : REAL_WORK.overTen * decades;
}

/** For reading a number, in the text or by VAL. */
export function literalCycles({ digits, exponent }: { digits: number; exponent: number }): number {
  return (
    REAL_WORK.digit * digits + (exponent < 0 ? REAL_WORK.overTen * -exponent : REAL_WORK.timesTen * exponent)
  );
}
