import { budget, countFetches, setTarget, target, tick } from "./context";
import { CYCLE_SHIFT, LONGEST_STRETCH } from "./layout";

/** The last two rounds are really run, one that branches and one that does not, so they leave all the flags. */
const ROUNDS_LEFT = 2;

/** At the start of a loop that only steps `target` to zero: does most of its rounds at once. */
export function skipDelay(step: i32, mask: i32, roundCycles: i32, roundFetches: i32): void {
  const due = ((-step * target() - 1) & mask) + 1 - ROUNDS_LEFT;
  if (due <= 0) return;
  const affordable = ((budget() >> CYCLE_SHIFT) - 2 * LONGEST_STRETCH) / roundCycles;
  const rounds = min(due, affordable);
  if (rounds <= 0) return;
  setTarget((target() + step * rounds) & mask);
  tick(rounds * roundCycles);
  countFetches(rounds * roundFetches);
}
