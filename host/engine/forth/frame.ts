import * as Area from "../../../assembly/forth/work-area.ts";
import { dataStep, type Dialect, topOffset } from "../../../roms/languages/forth/dialect.ts";
import type { FunctionBuilder, Label } from "../splicer/function-builder.ts";
import { I32, Op, type Signature } from "../splicer/opcodes.ts";
import { CellWriter } from "./cell-writer.ts";
import type { Convention, Segment, Stacks } from "./depths.ts";

/** Returned in place of the budget when the interpreter takes over, so that callers write their cells back too. */
const UNWINDING = -1;

/**
 * A word takes the budget, its cells and both stack pointers. It gives the budget and then its cells, or the new
 * data stack pointer. An entry, with no convention, finds and leaves everything in memory.
 */
export function signatureOf(convention: Convention | undefined): Signature {
  if (!convention) return { params: [], results: [] };
  const { inputs, outputs } = convention === "real" ? { inputs: 0, outputs: 1 } : convention;
  return {
    params: new Array<number>(inputs + 3).fill(I32),
    results: new Array<number>(outputs + 1).fill(I32),
  };
}

/** The locals of a translated function, and how they go to and from the real stacks. */
export class Frame {
  readonly budget: number;
  /** Where the data stack stood when the present segment began. */
  readonly sp: number;
  /** Where the return stack stood when the function began. */
  readonly rp: number;
  private readonly cells: CellWriter;
  private readonly dataLocals = new Map<number, number>();
  private readonly returnLocals = new Map<number, number>();
  private readonly spCopy: number;
  private readonly rpCopy: number;
  private readonly ip: number;
  private readonly exits = new Map<string, { stacks: Stacks; isFirstToLeave: boolean; label: Label }>();

  constructor(
    private readonly out: FunctionBuilder,
    private readonly dialect: Dialect,
    convention: Convention | undefined,
    private readonly lowestReturn: number,
  ) {
    this.cells = new CellWriter(out, dialect);
    [this.spCopy, this.rpCopy, this.ip] = [out.local(), out.local(), out.local()];
    if (convention) {
      const inputs = convention === "real" ? 0 : convention.inputs;
      for (let input = 0; input < inputs; input++) this.dataLocals.set(input - inputs, 1 + input);
      [this.budget, this.sp, this.rp] = [0, inputs + 1, inputs + 2];
    } else {
      [this.budget, this.sp, this.rp] = [Area.BUDGET, Area.SP, Area.RP].map((field) => {
        const local = out.local();
        this.cells.loadField(field).set(local);
        return local;
      });
    }
  }

  /** The local for the cell that a push at this depth fills. */
  data(depth: number): number {
    return this.localAt(this.dataLocals, depth);
  }

  returns(depth: number): number {
    return this.localAt(this.returnLocals, depth);
  }

  stackPointer(depth: number): FunctionBuilder {
    return this.cells.sum(this.sp, depth * dataStep(this.dialect));
  }

  returnPointer(depth: number): FunctionBuilder {
    return this.cells.sum(this.rp, -depth * this.dialect.cellBytes);
  }

  loadData({ lowest }: Segment): void {
    for (let depth = lowest; depth < 0; depth++) {
      this.cells.loadSigned(this.reach(this.sp, this.dataOffset(depth))).set(this.data(depth));
    }
  }

  loadReturns(): void {
    for (let depth = this.lowestReturn; depth < 0; depth++) {
      this.cells.loadSigned(this.reach(this.rp, this.returnOffset(depth))).set(this.returns(depth));
    }
  }

  /** Ends a segment: its cells go to the real stack, and `sp` to their top. */
  flushData({ segment, data }: Stacks): void {
    this.storeData(this.sp, segment, data);
    this.cells.increase(this.sp, data * dataStep(this.dialect));
  }

  /** Hands over to the interpreter, which goes on at `address`. The true budget is the local less `debt`. */
  leave(stacks: Stacks, address: number, debt: number): void {
    this.out.i32(Math.floor(address)).set(this.ip);
    this.cells.increase(this.budget, -debt);
    this.goToExit(stacks, true);
  }

  /** After a callee has left, writes back this frame's cells too. */
  unwind(stacks: Stacks): void {
    this.goToExit(stacks, false);
  }

  /** Ends the function. Each exit follows a block round all of it, the first one innermost. */
  writeExits(): void {
    const { cells, out, dialect, exits } = this;
    out.prepend(() => exits.forEach(() => out.open(Op.block)));
    for (const { stacks, isFirstToLeave } of exits.values()) {
      out.end();
      this.copyPointers();
      if (isFirstToLeave) {
        cells.storeField(Area.IP, () => out.get(this.ip));
        cells.storeField(Area.SP, () => cells.sum(this.spCopy, stacks.data * dataStep(dialect)));
        cells.storeField(Area.RP, () => cells.sum(this.rpCopy, -stacks.returns * dialect.cellBytes));
        cells.storeField(Area.BUDGET, () => out.get(this.budget));
      }
      this.writeBack(stacks);
    }
  }

  /** Exits would be most of a function's code, so those that write the same cells are shared. */
  private goToExit(stacks: Stacks, isFirstToLeave: boolean): void {
    const { exits } = this;
    const key = `${stacks.segment?.lowest} ${stacks.data} ${stacks.returns} ${isFirstToLeave}`;
    if (!exits.has(key)) exits.set(key, { stacks, isFirstToLeave, label: -1 - exits.size });
    this.out.br(exits.get(key)!.label);
  }

  /**
   * V8 does not know that exits are rare. It would work out their addresses before the loop, in registers that
   * the loop needs, unless the pointers came by way of memory.
   */
  private copyPointers(): void {
    const { cells, out } = this;
    for (const [pointer, copy] of [
      [this.sp, this.spCopy],
      [this.rp, this.rpCopy],
    ]) {
      cells.storeField(Area.SCRATCH, () => out.get(pointer));
      cells.loadField(Area.SCRATCH).set(copy);
    }
  }

  private writeBack({ segment, data, returns }: Stacks): void {
    const { out } = this;
    this.storeData(this.spCopy, segment, data);
    for (let depth = this.lowestReturn; depth < returns; depth++) {
      this.storeCell(this.rpCopy, this.returnOffset(depth), this.returns(depth));
    }
    for (let result = 0; result < out.signature.results.length; result++) out.i32(UNWINDING);
    out.op(Op.return);
  }

  private storeData(pointer: number, segment: Segment | undefined, top: number): void {
    for (let depth = segment?.lowest ?? 0; depth < top; depth++) {
      this.storeCell(pointer, this.dataOffset(depth), this.data(depth));
    }
  }

  private storeCell(pointer: number, offset: number, local: number): void {
    const rest = this.reach(pointer, offset);
    this.out.get(local);
    this.cells.store(rest);
  }

  /** Writes an address, and gives the part that is left for the load or store to add, which cannot be negative. */
  private reach(pointer: number, offset: number): number {
    this.cells.sum(pointer, Math.min(offset, 0));
    return Math.max(offset, 0);
  }

  private dataOffset(depth: number): number {
    return (depth + 1) * dataStep(this.dialect) + topOffset(this.dialect);
  }

  private returnOffset(depth: number): number {
    return -(depth + 1) * this.dialect.cellBytes;
  }

  private localAt(locals: Map<number, number>, depth: number): number {
    let local = locals.get(depth);
    if (local === undefined) locals.set(depth, (local = this.out.local()));
    return local;
  }
}
