/** What TypeScript uses to read and print reals. */
export { packedExponent, packedMantissa, round, unpack } from "./reals";
