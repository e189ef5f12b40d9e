/** What TypeScript uses to read and to print numbers. */
export { dropDigit, roundedDigits, scaleToDigits, writeExponent, writeFloat } from "./decimal";
export { compareDoubles } from "./double";
export { readNumeral } from "./numerals";
export { roundSingle } from "./single";
