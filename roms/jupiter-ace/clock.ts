/**
 * The firmware's costs leave out the time of the frame interrupt, and are called "work". Converting between work
 * and cycles lets a long stretch of work be charged at once, with all the interrupts that fall in it.
 */
import { FRAMES } from "../../assembly/machines/jupiter-ace/map.ts";
import { FRAME_CYCLES, INTERRUPT_AT, INTERRUPT_CYCLES } from "./costs.ts";
import type { Memory } from "./memory.ts";

const WORK_IN_FRAME = FRAME_CYCLES - INTERRUPT_CYCLES;

/** How many interrupts have begun by this cycle. */
const interruptsBy = (cycle: number): number => Math.floor((cycle - INTERRUPT_AT) / FRAME_CYCLES) + 1;

const interruptStart = (count: number): number => (count - 1) * FRAME_CYCLES + INTERRUPT_AT;

/** The first interrupt that begins after this cycle. */
export const nextInterrupt = (cycle: number): number => interruptStart(interruptsBy(cycle) + 1);

/** How much work has been done by this cycle. */
export function workAt(cycle: number): number {
  if (cycle === Infinity) return Infinity;
  const count = interruptsBy(cycle);
  return count * WORK_IN_FRAME + Math.max(0, cycle - interruptStart(count) - INTERRUPT_CYCLES);
}

/** The cycle by which this much work has been done. */
export function cycleAt(work: number): number {
  const count = Math.floor(work / WORK_IN_FRAME);
  return interruptStart(count) + INTERRUPT_CYCLES + work - count * WORK_IN_FRAME;
}

/** The time between two interrupts. Most steps lie within the last one's, and so need no converting. */
export class Lull {
  private end = -Infinity;
  private workAtEnd = -Infinity;

  moveTo(cycle: number): void {
    this.end = nextInterrupt(cycle);
    this.workAtEnd = workAt(this.end);
  }

  workAt(cycle: number): number {
    return this.holds(cycle, 0) ? this.workAtEnd - (this.end - cycle) : workAt(cycle);
  }

  holds(cycle: number, work: number): boolean {
    return cycle + work < this.end && Math.min(cycle, cycle + work) >= this.end - WORK_IN_FRAME;
  }
}

/** Adds to FRAMES, as that many interrupts would. */
export function countFrames(memory: Memory, count: number): void {
  if (count === 0) return;
  const frames = memory.cell(FRAMES) + 0x10000 * memory.cell(FRAMES + 2) + count;
  memory.setCell(FRAMES, frames);
  memory.setCell(FRAMES + 2, frames >> 16);
}

export function countFramesBetween(memory: Memory, fromCycle: number, toCycle: number): void {
  countFrames(memory, interruptsBy(toCycle) - interruptsBy(fromCycle));
}
