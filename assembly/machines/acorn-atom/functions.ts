/**
 * The functions of the floating-point extension, with the costs that depend on their operands. They reduce their
 * arguments as the originals were seen to, but the last bit may differ.
 */
import { fail, outOfLine, tick } from "../../basic/context";
import { Cost } from "./costs";
import { Fault, PI } from "./map";
import { add, divide, exponentOf, multiply, productCycles, round, twoTo } from "./reals";
import { arctangentOverValue, nearExponential, nearLogarithm, sineOverAngle } from "./series";

const HALF_PI: f64 = PI / 2;
/** These have 32 bits of mantissa. */
const E: f64 = 2.718281827867031;
const LN2: f64 = 0.6931471806019545;
const RADIANS_A_DEGREE: f64 = 0.017453292515710928;
const DEGREES_A_RADIAN: f64 = 57.29577951133251;
/** Below this, a value is its own arctangent. */
const TINY_TANGENT: f64 = 1.0 / 0x4000;
const MOST_QUARTER_TURNS: f64 = 0x800000;
const LARGEST_EXPONENT: f64 = 89.5;
/** Beyond this, EXP overflows or gives 0. */
const MOST_WHOLE_POWERS: f64 = 89;

/** The sine of `angle` plus `extraQuarters` right angles. */
function sineAfter(angle: f64, extraQuarters: i32): f64 {
  const size = abs(angle);
  const quarters = floor(divide(size, HALF_PI));
  if (quarters >= MOST_QUARTER_TURNS) fail(Fault.AngleTooBig);
  // Multiples of the Atom's own PI come out exact.
  const rest = size === quarters * HALF_PI ? 0 : round(size - (quarters * Math.PI) / 2);
  const quadrant = <i32>quarters + extraQuarters + (angle < 0 && !extraQuarters ? 2 : 0);
  const acute = quadrant & 1 ? add(HALF_PI, -rest) : rest;
  const magnitude = multiply(sineOverAngle(acute), acute);
  return quadrant & 2 ? 0 - magnitude : magnitude;
}

export function sine(angle: f64, extraQuarters: i32): f64 {
  outOfLine();
  const result = sineAfter(angle, extraQuarters);
  tick(Cost.Sine + (abs(angle) > Math.PI / 2 ? Cost.QuarterTurns : 0));
  return result;
}

export function tangent(angle: f64): f64 {
  outOfLine();
  return divide(sineAfter(angle, 0), sineAfter(angle, 1));
}

function angleOfSlope(value: f64): f64 {
  const size = abs(value);
  if (size < TINY_TANGENT) return value;
  const small = size < 1 ? size : divide(1, size);
  const angle = multiply(arctangentOverValue(small), small);
  return copysign(size < 1 ? angle : add(HALF_PI, -angle), value);
}

export function arctangent(value: f64): f64 {
  outOfLine();
  if (value !== 0) tick(Cost.Arctangent + (abs(value) > 1 ? Cost.Reciprocal : 0));
  return angleOfSlope(value);
}

function rootOf(value: f64): f64 {
  if (value < 0) fail(Fault.OutOfDomain);
  if (value === 0) return 0;
  let root = twoTo(exponentOf(value) >> 1);
  for (let pass = 0; pass < 5; pass++) root = add(root, divide(value, root)) / 2;
  return root;
}

export function squareRoot(value: f64): f64 {
  outOfLine();
  if (value > 0) tick(Cost.SquareRoot);
  return rootOf(value);
}

export function arcsine(value: f64): f64 {
  outOfLine();
  const cosine = rootOf(add(1, -multiply(value, value)));
  return cosine === 0 ? value * HALF_PI : angleOfSlope(divide(value, cosine));
}

export function arccosine(value: f64): f64 {
  outOfLine();
  return add(HALF_PI, -arcsine(value));
}

function logOf(value: f64): f64 {
  if (value <= 0) fail(Fault.LogOfNonPositive);
  const exponent = exponentOf(value) - 1;
  const mantissa = value * twoTo(-exponent);
  return add(multiply(exponent, LN2), mantissa === 1 ? 0 : nearLogarithm(mantissa));
}

export function logarithm(value: f64): f64 {
  outOfLine();
  const result = logOf(value);
  tick(Cost.Logarithm);
  return result;
}

/** A half goes up. */
function nearestWhole(value: f64): f64 {
  const above = ceil(value);
  return above - 0.5 > value ? above - 1 : above;
}

function powerOfE(value: f64): f64 {
  if (value >= LARGEST_EXPONENT) fail(Fault.ExponentTooBig);
  if (value <= -LARGEST_EXPONENT) return 0;
  const whole = <i32>nearestWhole(value);
  const factor = whole < 0 ? divide(1, E) : E;
  let power: f64 = 1;
  for (let count = abs(whole); count > 0; count--) power = multiply(power, factor);
  return multiply(power, nearExponential(value - whole));
}

function exponentialCycles(value: f64): i32 {
  const whole = nearestWhole(value);
  const series = value === whole ? Cost.EmptySeries : Cost.Exponential;
  if (whole === 0) return series;
  const products = <i32>min(abs(whole), MOST_WHOLE_POWERS);
  return series + Cost.WholePower + Cost.TimesE * products + (whole < 0 ? Cost.Reciprocal : 0);
}

export function exponential(value: f64): f64 {
  outOfLine();
  const result = powerOfE(value);
  tick(exponentialCycles(value));
  return result;
}

export function power(base: f64, exponent: f64): f64 {
  outOfLine();
  const log = logOf(base);
  const result = powerOfE(multiply(log, exponent));
  tick(Cost.Logarithm + productCycles(log, exponent) + exponentialCycles(log * exponent));
  return result;
}

export function hyperbolicTangent(value: f64): f64 {
  outOfLine();
  if (abs(value) > 16) return copysign<f64>(1, value);
  let fraction: f64 = 0;
  for (let term: f64 = 61; term >= 3; term -= 2) fraction = (value * value) / (term + fraction);
  return round(value / (1 + fraction));
}

export function degrees(angle: f64): f64 {
  return multiply(angle, DEGREES_A_RADIAN);
}

export function radians(angle: f64): f64 {
  return multiply(angle, RADIANS_A_DEGREE);
}

export function realAbsolute(value: f64): f64 {
  return abs(value);
}

export function realSign(value: f64): f64 {
  return i32(value > 0) - i32(value < 0);
}
