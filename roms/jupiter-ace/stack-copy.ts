import { STACK_COPY, STACK_REACH } from "../../assembly/machines/jupiter-ace/layout.ts";
import type { Engine } from "../languages/forth/engine.ts";

const SHORT_COPY = 96;

/** The RAM that was overwritten by the stacks' live cells at the end of a slice, so that it can be put back. */
export type Covered = readonly { address: number; bytes: Uint8Array }[];

export const NOTHING_COVERED: Covered = [];

/**
 * The Ace's stacks are in RAM, where a program can read cells that have been popped. Translated code keeps most such
 * cells in registers, so it would leave other bytes there than the interpreter does. The engine therefore works on a
 * copy that no program can address, and live cells are copied to RAM when a word runs in TypeScript, which happens at
 * the same points on both tiers. A slice can end anywhere, so the copying done then is undone as the next one begins.
 */
export class StackCopy {
  private readonly view: DataView;
  /** The far ends of what was copied. */
  private low = 0;
  private high = 0;
  private floor = 0;
  private top = 0;

  constructor(
    private readonly engine: Engine,
    private readonly ramEnd: number,
  ) {
    this.view = new DataView(engine.bytes.buffer);
  }

  /** Points the engine at a fresh copy. `floor` and `top` are the addresses of an empty data and return stack. */
  open(sp: number, floor: number, top: number, covered: Covered): void {
    const { engine } = this;
    const { bytes, rp } = engine;
    this.floor = floor;
    this.top = top;
    this.low = Math.min(floor, sp) - STACK_REACH;
    this.high = Math.max(top, rp) + STACK_REACH;
    this.copy(STACK_COPY + this.low, this.low, sp);
    this.copy(STACK_COPY + rp, rp, this.high);
    if (covered.length > 0) for (const part of covered) bytes.set(part.bytes, part.address);
    engine.sp = sp + STACK_COPY;
    engine.rp = rp + STACK_COPY;
  }

  /** Puts the live cells in RAM, and points the engine at them. Gives what `open` needs to undo that, if asked. */
  close(isUndoable: boolean): Covered {
    const { engine, floor, top, ramEnd } = this;
    const sp = (engine.sp -= STACK_COPY);
    const rp = (engine.rp -= STACK_COPY);
    const low = Math.max(this.low, Math.min(floor, sp) - STACK_REACH);
    const high = Math.min(this.high, Math.max(top, rp) + STACK_REACH, ramEnd);
    const covered = isUndoable ? [this.keep(low, sp), this.keep(rp, high)] : NOTHING_COVERED;
    this.copy(low, STACK_COPY + low, STACK_COPY + Math.min(sp, ramEnd));
    this.copy(rp, STACK_COPY + rp, STACK_COPY + high);
    return covered;
  }

  private keep(address: number, end: number): Covered[number] {
    return { address, bytes: this.engine.bytes.slice(address, end) };
  }

  /** Stacks are mostly a few cells deep, which a loop copies sooner than `copyWithin` gets started. */
  private copy(to: number, from: number, end: number): void {
    const { view } = this;
    const last = end - from - 4;
    if (last < 0 || last > SHORT_COPY || (to | from) < 0)
      return void this.engine.bytes.copyWithin(to, from, end);
    for (let at = 0; at < last; at += 4) view.setInt32(to + at, view.getInt32(from + at, true), true);
    view.setInt32(to + last, view.getInt32(from + last, true), true);
  }
}
