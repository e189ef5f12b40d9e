/**
 * The polynomials behind the functions, highest power first and up to a 0. Each is a least-squares fit to some 1,000
 * results of the stock ROM, about the centre that gave the most results to the bit.
 * They are summed in the Atom's own arithmetic.
 */
import { PI } from "./map";
import { add, multiply, round } from "./reals";

// prettier-ignore
const SINE_OVER_ANGLE = memory.data<f64>([
  3.8437825298e-8, 2.0634102009e-6, 1.5598522587e-5, -0.00015276977592, -0.00086196200436, 0.0065696425809,
  0.02430297227, -0.13693865738, -0.24600201932, 0.90031631594, 0,
]);
// prettier-ignore
const ARCTANGENT_OVER_VALUE = memory.data<f64>([
  0.0069058484332, 0.0060316552426, -0.022548161476, 0.0038865686884, 0.031983282868, -0.037395086256,
  -0.0089630797484, 0.069605183584, -0.064836478297, -0.045409985716, 0.1763053282, -0.13081914827,
  -0.25459044159, 0.92729521822, 0,
]);
// prettier-ignore
const EXPONENTIAL = memory.data<f64>([
  2.5351943357e-5, 0.00019993140575, 0.0013886237875, 0.0083330476518, 0.041666712699, 0.16666668787,
  0.49999999732, 0.99999999953, 1, 0,
]);
// prettier-ignore
const LOGARITHM = memory.data<f64>([
  -0.00086115202134, 0.0014156580187, -0.0016495065433, 0.002767957023, -0.0048951039844, 0.0083834733487,
  -0.01463025164, 0.026334966919, -0.049382736746, 0.098765579256, -0.22222222533, 0.66666666372,
  0.40546510799, 0,
]);

function series(value: f64, centre: f64, coefficients: usize): f64 {
  const offset = add(value, -centre);
  let sum = round(load<f64>(coefficients));
  while (load<f64>((coefficients += 8)) !== 0)
    sum = add(multiply(sum, offset), round(load<f64>(coefficients)));
  return sum;
}

/** From 0 to a right angle. Its last bits were then varied until the most of 2,500 further results agreed. */
export function sineOverAngle(angle: f64): f64 {
  return series(angle, PI / 4, SINE_OVER_ANGLE);
}

/** From 0 to 1. */
export function arctangentOverValue(value: f64): f64 {
  return series(value, 0.5, ARCTANGENT_OVER_VALUE);
}

/** From -0.5 to 0.5. */
export function nearExponential(value: f64): f64 {
  return series(value, 0, EXPONENTIAL);
}

/** From 1 to 2. */
export function nearLogarithm(value: f64): f64 {
  return series(value, 1.5, LOGARITHM);
}
