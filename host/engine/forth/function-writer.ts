import * as Area from "../../../assembly/forth/work-area.ts";
import { dataStep, type Dialect } from "../../../roms/languages/forth/dialect.ts";
import type { FunctionBuilder, Label } from "../splicer/function-builder.ts";
import type { ModuleBuilder } from "../splicer/module-builder.ts";
import { Op } from "../splicer/opcodes.ts";
import { Splicer } from "../splicer/splicer.ts";
import { CellWriter } from "./cell-writer.ts";
import { type Convention, follow, type Layout, needsRealStack, type Place, type Stacks } from "./depths.ts";
import { Frame } from "./frame.ts";
import { LocalStacks } from "./local-context.ts";
import { commonContext } from "./memory-context.ts";
import { type Construct, nest } from "./nesting.ts";
import type { Edge, Step } from "./steps.ts";
import { isOpenEnded, worstCosts } from "./worst-costs.ts";

/** How much of JavaScript's stack, which may be as small as 500 KB, calls between translated words may use. */
const NATIVE_STACK_BYTES = 200_000;

const inMemory = ({ returns }: Stacks): Stacks => ({
  segment: undefined,
  data: 0,
  returns,
  topIsFlag: false,
});

/** Splices the stencils of a laid-out word or entry into one function. */
export class FunctionWriter {
  private readonly frame: Frame;
  private readonly cells: CellWriter;
  private readonly stacks: LocalStacks;
  private readonly splicer: Splicer;
  private readonly worst: number[];
  /** By step: the cycles spent on the way there that have not yet been subtracted from the budget's local. */
  private readonly debts: number[] = [0];
  private readonly blocks = new Map<number, Label>();
  private readonly loops = new Map<number, Label>();
  private readonly spAtStart: number;
  private afterStencil: Label = 0;
  private step!: Step;
  private place!: Place;

  /** An entry has no `convention`. `indexOf` gives the function of a word. */
  constructor(
    module: ModuleBuilder,
    private readonly out: FunctionBuilder,
    private readonly dialect: Dialect,
    private readonly layout: Layout,
    private readonly convention: Convention | undefined,
    private readonly indexOf: (word: number) => number,
  ) {
    this.frame = new Frame(out, dialect, convention, layout.lowestReturn);
    this.cells = new CellWriter(out, dialect);
    this.stacks = new LocalStacks(out, dialect, this.frame);
    this.worst = worstCosts(layout);
    this.spAtStart = out.local();
    this.splicer = new Splicer(module, out, {
      ...commonContext(out, dialect, this.frame.budget, () => this.debt),
      ...this.stacks.context,
      operand: () => this.writeOperand(),
      branch: () =>
        this.goTo(this.step.target, this.place.toTarget!, this.debt + this.step.instruction.cost[1]),
      enter: () => this.writeEnter(),
      exit: () => this.writeExit(),
      bail: () => this.giveUp(),
      seldom: () => this.writeSeldom(),
      releaseCode: () => (out.op(Op.drop).op(Op.drop), this.giveUp()),
    });
  }

  write(): void {
    const { out, layout } = this;
    this.writePrologue();
    const waiting = nest(layout).reverse();
    const open: Construct[] = [];
    for (const step of layout.steps) {
      for (; open.at(-1)?.end === step.index; open.pop()) out.end();
      while (waiting.at(-1)?.start === step.index) {
        const { op, start, end } = open[open.push(waiting.pop()!) - 1];
        if (op === Op.loop) this.loops.set(start, out.open(op));
        else this.blocks.set(end, out.open(op));
      }
      const place = layout.places[step.index];
      if (place && !place.isRefused) this.writeStep(step, place);
    }
    while (open.pop()) out.end();
    out.op(Op.unreachable);
    this.frame.writeExits();
  }

  private get debt(): number {
    return this.debts[this.step.index];
  }

  private writePrologue(): void {
    const { out, cells, frame, layout, convention } = this;
    const place = layout.places[0]!;
    const { address } = layout.steps[0].instruction;
    const hasCellsInHand = convention !== undefined && convention !== "real";
    const calls = layout.steps.flatMap(
      ({ role, index }) => (role === "call" && layout.places[index]?.toTarget) || [],
    );
    frame.loadReturns();
    out.block((fit) => {
      out.block((unfit) => {
        if (layout.steps[0].loopEnd === 0) this.writeShortOf(this.worst[0]).brIf(unfit);
        if (calls.length > 0 && !convention) cells.storeField(Area.RP_ON_ENTRY, () => out.get(frame.rp));
        else if (calls.length > 0) {
          frame.returnPointer(-this.deepestCall(calls));
          cells.loadField(Area.RP_ON_ENTRY).op(Op.ltS).brIf(unfit);
        }
        this.writeSound(place).brIf(fit);
      });
      frame.leave(hasCellsInHand ? place : inMemory(place), address, 0);
    });
    if (!hasCellsInHand && !place.startsSegment) frame.loadData(place.segment);
  }

  /** The return stack depth up to which calling this function cannot overflow JavaScript's stack. */
  private deepestCall(calls: readonly Stacks[]): number {
    const { places, highestReturn } = this.layout;
    const dataCells = places.reduce(
      (most, place) => (place ? Math.max(most, place.segment.highest - place.segment.lowest) : most),
      0,
    );
    const frameBytes = 96 + 8 * (dataCells + highestReturn);
    return Math.floor(NATIVE_STACK_BYTES / frameBytes) * Math.min(...calls.map(({ returns }) => returns));
  }

  private writeStep(step: Step, place: Place): void {
    const { out, frame } = this;
    const { address, stencil, cost, word } = step.instruction;
    this.step = step;
    this.place = place;
    if (place.startsSegment) {
      this.writeSound(place)
        .op(Op.eqz)
        .if(() => frame.leave(inMemory(place), address, this.debt));
      frame.loadData(place.segment);
    }
    if (step.loopEnd > 0) {
      this.writeShortOf(this.worst[step.index] + this.debt).if(() => frame.leave(place, address, this.debt));
    }
    if (needsRealStack(step)) {
      frame.flushData(place);
      out.get(frame.sp).set(this.spAtStart);
      // If it leaves the stacks unsound, the host is told which word did.
      this.cells.storeField(Area.WORD, () => out.i32(word));
    }
    this.stacks.begin(step, place);
    if (step.role === "call") {
      this.afterStencil = out.open(Op.block);
      this.splicer.inline(stencil);
      out.end();
      return this.writeCall();
    }
    this.splicer.inline(stencil);
    if (place.toNext) this.goOn(this.debt + cost[0]);
  }

  /** Whether the stacks stay sound all through this place's segment. */
  private writeSound({ segment }: Place): FunctionBuilder {
    const { frame, layout } = this;
    const ends = [segment.lowest, segment.highest];
    for (const depth of dataStep(this.dialect) > 0 ? ends : ends.reverse()) frame.stackPointer(depth);
    frame.returnPointer(layout.highestReturn);
    frame.returnPointer(layout.lowestReturn);
    this.splicer.inline("stacksAreSound");
    return this.out;
  }

  private writeShortOf(cost: number): FunctionBuilder {
    return this.out.get(this.frame.budget).i32(cost).op(Op.leS);
  }

  private writeOperand(): void {
    const { operand, operandAddress } = this.step.instruction;
    this.out.i32(operandAddress ?? operand);
    if (operandAddress !== undefined) this.cells.loadSigned();
  }

  private writeSeldom(): void {
    if (!this.step.instruction.isOrdinary) return;
    const { cells } = this;
    cells.storeField(Area.SURPRISES, () => cells.loadField(Area.SURPRISES).i32(1).op(Op.add));
    this.giveUp();
  }

  private giveUp(): void {
    const isReal = needsRealStack(this.step);
    if (isReal) this.out.get(this.spAtStart).set(this.frame.sp);
    this.frame.leave(isReal ? inMemory(this.place) : this.place, this.step.instruction.address, this.debt);
  }

  private writeEnter(): void {
    const { out, step, place } = this;
    out.i32(step.instruction.next).set(this.frame.returns(place.toTarget!.returns - 1));
    if (step.role === "call") out.br(this.afterStencil);
    else this.goTo(step.target, place.toTarget!, this.debt + step.instruction.cost[0]);
  }

  private writeExit(): void {
    const { out, frame, step, convention } = this;
    const [stacks, debt] = [this.place.toTarget!, this.debt + step.instruction.cost[0]];
    if (step.role === "inlinedReturn") return this.goTo(step.target, stacks, debt);
    this.cells.sum(frame.budget, -debt);
    if (convention === "real") {
      frame.flushData(stacks);
      out.get(frame.sp);
    } else for (let depth = -convention!.inputs; depth < stacks.data; depth++) out.get(frame.data(depth));
    out.op(Op.return);
  }

  private writeCall(): void {
    const { out, frame, step, place } = this;
    const [convention, stacks] = [place.convention!, place.toTarget!];
    const isReal = convention === "real";
    const base = isReal ? 0 : stacks.data - convention.inputs;
    if (isReal) frame.flushData(stacks);
    this.cells.sum(frame.budget, -this.debt - step.instruction.cost[0]);
    if (!isReal) for (let depth = base; depth < stacks.data; depth++) out.get(frame.data(depth));
    frame.stackPointer(isReal ? 0 : stacks.data);
    frame.returnPointer(stacks.returns).call(this.indexOf(step.instruction.target));
    if (isReal) out.set(frame.sp);
    else for (let depth = place.toNext!.data - 1; depth >= base; depth--) out.set(frame.data(depth));
    out.set(frame.budget);
    this.goOn(0, () => {
      out.get(frame.budget).i32(0).op(Op.ltS);
      out.if(() => frame.unwind(isReal ? inMemory(stacks) : { ...stacks, data: base }));
    });
  }

  /** On to the next step. `beforeLeaving` is written where the budget has turned out to be short. */
  private goOn(debt: number, beforeLeaving?: () => void): void {
    const { step, layout } = this;
    const stacks = this.place.toNext!;
    const next = follow(layout, step.next, stacks);
    if (isOpenEnded(step)) {
      this.writeShortOf(debt + (next?.loopEnd === 0 ? this.worst[next.index] : 0)).if(() => {
        beforeLeaving?.();
        this.frame.leave(stacks, step.instruction.next, debt);
      });
    }
    this.goTo(step.next, stacks, debt, next?.index === step.index + 1);
  }

  private goTo(edge: Edge, stacks: Stacks, debt: number, fallsThrough = false): void {
    const { frame } = this;
    const step = follow(this.layout, edge, stacks);
    if (!step) return frame.leave(stacks, typeof edge === "number" ? edge : edge.instruction.address, debt);
    if (this.layout.places[step.index]!.startsSegment) frame.flushData(stacks);
    // The first way to a step sets its debt, and any other pays the difference.
    this.cells.increase(frame.budget, (this.debts[step.index] ??= debt) - debt);
    if (!fallsThrough)
      this.out.br((step.index <= this.step.index ? this.loops : this.blocks).get(step.index)!);
  }
}
