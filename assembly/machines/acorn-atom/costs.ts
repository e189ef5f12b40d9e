/** Cycles that the stock ROMs take for the work that stencils do. TypeScript reads this too. */
/* eslint-disable @typescript-eslint/no-duplicate-enum-values -- Two costs may be equal. */
export const enum Cost {
  IfTrue = 190,
  /** For each significant bit, and each one bit, of the left magnitude. */
  MultiplierBit = 29,
  MultiplierOne = 97,
  DividendBit = 71,
  StringCharacter = 22,
  LenCharacter = 13,

  RealProduct = 2730,
  /** For each one bit of the right operand's mantissa. */
  RealMultiplierOne = 88,
  RealQuotient = 4450,
  Reciprocal = 4500,
  SquareRoot = 25_900,
  Logarithm = 43_200,
  Arctangent = 54_500,
  Sine = 56_400,
  QuarterTurns = 7600,
  /** EXP has a series for the fraction, and multiplies by e for each unit of the whole part. */
  Exponential = 39_000,
  EmptySeries = 4800,
  WholePower = 6000,
  TimesE = 4460,

  Line = 320,
  Point = 88,
  PointOnScreen = 130,
  PointInBlocks = 168,
  PointInColour = 150,
}
