/** Time passes in bursts, short enough that one i32 counts both their cycles and their opcode fetches. */
import { budget } from "./context";
import { AFTERMATH, AFTERMATH_AT, BUDGET, CLOCK, CYCLE, CYCLE_SHIFT, STOPS } from "./layout";

const LONGEST_BURST = 0xffff;

export function budgetInMemory(): i32 {
  return load<i32>(BUDGET);
}

export function tickInMemory(cycles: i32): void {
  store<i32>(BUDGET, budgetInMemory() - (cycles << CYCLE_SHIFT));
}

export function countFetchesInMemory(fetches: i32): void {
  charge(0, fetches);
}

export function charge(cycles: i32, fetches: i32): void {
  store<i32>(BUDGET, budgetInMemory() - (cycles << CYCLE_SHIFT) + fetches);
}

function cycleAt(left: i32): f64 {
  return load<f64>(CLOCK) - <f64>(left >> CYCLE_SHIFT);
}

export function now(): f64 {
  return cycleAt(budgetInMemory());
}

export function isBurstOver(): bool {
  return budgetInMemory() < CYCLE;
}

/** Brings control back to `run` once the present instruction is done. */
export function endBurst(): void {
  // A short run ends several bursts that have no cycles, and each sum of floats waits for the one before.
  if (budgetInMemory() >> CYCLE_SHIFT) store<f64>(CLOCK, now());
  store<i32>(BUDGET, budgetInMemory() & 0x7f);
}

/** False if there is no time left, or a reason to stop. */
export function beginBurst(until: f64): bool {
  endBurst();
  const left = until - load<f64>(CLOCK);
  if (left <= 0 || load<i32>(STOPS) !== 0) return false;
  const cycles = left < LONGEST_BURST ? <i32>ceil(left) : LONGEST_BURST;
  store<f64>(CLOCK, load<f64>(CLOCK) + cycles);
  tickInMemory(-cycles);
  return true;
}

export function stop(reason: i32): void {
  store<i32>(STOPS, load<i32>(STOPS) | reason);
  endBurst();
}

/** Notes how this instruction affects interrupts. The note holds for this cycle only, so nothing need clear it. */
export function setAftermath(kind: i32): void {
  store<i32>(AFTERMATH, kind);
  store<f64>(AFTERMATH_AT, cycleAt(budget()));
}

export function aftermath(): i32 {
  return load<f64>(AFTERMATH_AT) === now() ? load<i32>(AFTERMATH) : 0;
}
