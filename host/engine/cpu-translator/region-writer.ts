import * as at from "../../../assembly/bus/layout.ts";
import { type Architecture, type Opcode, operandOffset, registerAddress } from "../cpu/architecture.ts";
import type { FunctionBuilder, Label } from "../splicer/function-builder.ts";
import type { ModuleBuilder } from "../splicer/module-builder.ts";
import { Op } from "../splicer/opcodes.ts";
import { CellCache } from "./cell-cache.ts";
import { delayLoopAt } from "./delay-loop.ts";
import {
  FULL_ACCESS,
  GUARDED_ACCESS,
  InstructionSplicer,
  type Meanings,
  type Template,
} from "./instruction-splicer.ts";
import { Loop, type Nest } from "./loop-nest.ts";
import type { Node, Target } from "./region-graph.ts";
import type { RegionLayout } from "./region-layout.ts";

const PLAIN_READS: Meanings = { read: "plainRead", dummyRead: "plainDummyRead", readWord: "plainReadWord" };
const PLAIN_WRITES: Meanings = { write: "plainWrite", writeWord: "plainWriteWord" };
/** A device that is polled mostly reads as it did before, which takes no call. */
const SLOW_ACCESS: Meanings = {
  ...FULL_ACCESS,
  read: "polledRead",
  slowPath: "nothing",
};

const LARGE_REGION = 600;

const firstNodeOf = (element: Node | Loop<Node>): Node => (element instanceof Loop ? element.head : element);

/**
 * Writes a region as one function, with the registers in locals. Its loops are WebAssembly loops inside one
 * more, the dispatch, to which computed jumps go. To get into the middle of a loop, code sets `label` and goes
 * to the loop's start, where another `br_table` sends it on.
 */
export class RegionWriter {
  private readonly instructions: InstructionSplicer;
  private readonly cells: CellCache;
  private readonly pc: number;
  private readonly budget: number;
  private readonly label: number;
  private readonly outcome: number;
  private readonly operands: number[];
  private exit!: Label;
  private dispatch!: Label;
  private readonly starts = new Map<Node, Label>();
  private readonly repeats = new Map<Loop<Node>, Label>();
  /** Costs are added up while writing, and taken off the budget only where paths of different cost meet. */
  private owed = 0;
  private owedBefore = 0;
  private readonly owedOnReaching = new Map<Node, number>();
  /** The one being written. */
  private node!: Node;
  private readonly templates = new Map<Opcode, Template[]>();

  constructor(
    module: ModuleBuilder,
    private readonly out: FunctionBuilder,
    private readonly architecture: Architecture,
    private readonly layout: RegionLayout,
  ) {
    const { coldRegisters, coolRegisters } = architecture;
    const inMemory = layout.places.size < LARGE_REGION ? coldRegisters : [...coldRegisters, ...coolRegisters];
    this.instructions = new InstructionSplicer(module, out, (name) =>
      inMemory.includes(name) ? registerAddress(architecture, name) : undefined,
    );
    this.cells = new CellCache(out);
    const pc = this.instructions.splicer.register("pc");
    pc.written = true;
    this.pc = pc.local;
    [this.budget, this.label, this.outcome] = [out.local(), out.local(), out.local()];
    this.operands = [out.local(), out.local()];
  }

  /** `ENTRIES` holds `base` plus the label. */
  write(base: number): void {
    const { out, layout } = this;
    const labelled = [...layout.places].filter(([, { label }]) => label);
    out.block((exit) => {
      this.exit = exit;
      out.block((missed) =>
        out.loop((dispatch) => {
          this.dispatch = dispatch;
          this.checkBudget(Math.max(...labelled.map(([, { need }]) => need)));
          out.get(this.pc).i32(2).op(Op.shl).memory(Op.load, at.ENTRIES).i32(base).op(Op.sub).set(this.label);
          this.writeNest(
            layout.nest,
            0,
            labelled.map(([node]) => node),
            () => missed,
          );
        }),
      );
      out.i32(at.MISSED).set(this.outcome);
    });
    this.keepRegistersInLocals();
  }

  private keepRegistersInLocals(): void {
    const { out, architecture } = this;
    const registers = [...this.instructions.splicer.registers]
      .map(([name, { local, written }]) => ({ local, written, home: registerAddress(architecture, name) }))
      .concat({ local: this.budget, written: true, home: at.BUDGET });
    for (const { local, home, written } of registers) if (written) out.i32(home).get(local).memory(Op.store);
    out.i32(at.OUTCOME).get(this.outcome).memory(Op.store);
    out.prepend(() => registers.forEach(({ local, home }) => out.i32(home).memory(Op.load).set(local)));
  }

  /** First sends control to whichever of `labelled` has the label, or else to `otherwise`. */
  private writeNest(
    nest: Nest<Node>,
    depth: number,
    labelled: readonly Node[],
    otherwise: () => Label,
  ): void {
    const { out, layout } = this;
    const holders = labelled.map((node) => layout.of(node).loops[depth]?.head ?? node);
    const dispatchedTo = new Set(holders);
    const needsStart = (node: Node, index: number): boolean =>
      depth > 0 && index === 0
        ? labelled.length > 0
        : dispatchedTo.has(node) || layout.of(node).isBranchedTo === true;
    const opened = nest.map(firstNodeOf).filter(needsStart);
    for (const node of opened.toReversed()) this.starts.set(node, out.open(Op.block));
    if (labelled.length > 0) {
      if (depth > 0) out.get(this.label).op(Op.eqz).brIf(otherwise());
      out.get(this.label).i32(layout.of(labelled[0]).label!).op(Op.sub);
      out.brTable(
        holders.map((holder) => this.starts.get(holder)!),
        otherwise(),
      );
    }
    let closed = 0;
    for (const element of nest) {
      if (firstNodeOf(element) === opened[closed]) {
        out.end();
        closed++;
      }
      if (element instanceof Loop) this.writeLoop(element, depth + 1);
      else this.writeNode(element);
    }
  }

  private writeLoop(loop: Loop<Node>, depth: number): void {
    const { head, rest } = loop;
    this.cells.pinDuring(this.layout.membersOf(loop), () =>
      this.out.loop((again) => {
        this.repeats.set(loop, again);
        this.writeNest([head, ...rest], depth, this.layout.interiorOf(loop), () => this.starts.get(head)!);
      }),
    );
  }

  private writeNode(node: Node): void {
    const { out } = this;
    const { opcode, isSlow, next } = node;
    this.node = node;
    this.owed = this.owedBefore = this.owedOnReaching.get(node) ?? 0;
    this.cells.begin(node, this.layout.isOpen(node));
    if (this.layout.isOpen(node)) this.skipAnyDelay(node);
    if (node.guards.length > 0) this.checkGuards(node);
    this.owed += (opcode.cycles << at.CYCLE_SHIFT) - opcode.fetches;
    if (isSlow) {
      out.i32(at.BUDGET).get(this.budget).i32(this.owed).op(Op.sub).memory(Op.store);
      this.owed = 0;
    }
    if (node.operands.includes(undefined)) this.fetchVolatileOperands(node);
    this.splice(node);
    if (next === undefined) return void out.op(Op.unreachable);
    this.finish();
    this.follow(node, next, true);
  }

  private skipAnyDelay(head: Node): void {
    const delay = delayLoopAt(head, this.architecture);
    if (!delay) return;
    const { step, bits, roundCycles, roundFetches, bindings } = delay;
    for (const argument of [step, (1 << bits) - 1, roundCycles, roundFetches]) this.out.i32(argument);
    this.instructions.splice({ stencil: "skipDelay", bindings }, this.fastPath);
  }

  /** A region has many instructions of each kind, so a kind is spliced once and then copied. */
  private splice(node: Node): void {
    const { opcode, isSlow, readsPlainly, plainStores, destination } = node;
    const cells = this.cells.meaningsFor(node);
    const traits = (isSlow ? 1 : 0) | (readsPlainly ? 2 : 0) | (plainStores ? 4 : 0) | (cells ? 8 : 0);
    let templates = this.templates.get(opcode);
    if (!templates) this.templates.set(opcode, (templates = []));
    // A branch that may change has its destination spliced anew.
    const isRegular = destination !== undefined || opcode.goesTo === undefined;
    if (isRegular && templates[traits]) return this.instructions.repeat(templates[traits]);
    const template = this.instructions.record(
      opcode,
      cells,
      readsPlainly ? PLAIN_READS : undefined,
      plainStores && PLAIN_WRITES,
      isSlow ? SLOW_ACCESS : this.fastPath,
      isSlow ? undefined : opcode.fastBindings,
      destination === undefined ? undefined : { destination: () => this.out.i32(this.node.destination!) },
      this.ownParts,
    );
    if (isRegular) templates[traits] = template;
  }

  /** All that is written on the spot refers to `node`, so that it serves for every copy. */
  private readonly ownParts: Meanings = {
    firstOperand: () => this.writeOperand(0),
    secondOperand: () => this.writeOperand(1),
    nextAddress: () => this.out.i32(this.node.end),
    jump: () => this.jump(),
    branch: () => this.branch(),
  };

  private readonly fastPath: Meanings = {
    ...GUARDED_ACCESS,
    slowPath: () => this.bail(),
    countFetches: () => this.out.get(this.budget).op(Op.add).set(this.budget),
    budget: () => this.out.get(this.budget).i32(this.owed).op(Op.sub),
    tick: () => this.out.i32(-at.CYCLE).op(Op.mul).get(this.budget).op(Op.add).set(this.budget),
  };

  private checkGuards(node: Node): void {
    for (const guard of node.guards) {
      this.cells.load(guard.address);
      this.out.i32(guard.value).op(Op.ne);
      this.out.if(() => (node.otherwise ? this.follow(node, node.otherwise) : this.bail()));
    }
  }

  /** They are read before the instruction can overwrite them. */
  private fetchVolatileOperands({ address, opcode, operands }: Node): void {
    operands.forEach((value, index) => {
      if (value !== undefined) return;
      this.cells.load(address + operandOffset(opcode) + index);
      this.out.set(this.operands[index]);
    });
  }

  private writeOperand(index: number): void {
    const value = this.node.operands[index];
    if (value === undefined) this.out.get(this.operands[index]);
    else this.out.i32(value);
  }

  private bail(): void {
    this.leave(at.BAILED, this.node.address, this.owedBefore);
  }

  private finish(): void {
    if (this.node.isSlow) this.out.i32(at.BUDGET).memory(Op.load).set(this.budget);
  }

  private branch(): void {
    const { node } = this;
    // LDI shares its stencil with LDIR, and never comes here.
    if (node.opcode.goesTo === undefined) return void this.out.op(Op.unreachable);
    if (node.taken === undefined) {
      this.instructions.write("destination");
      return this.jump();
    }
    this.finish();
    this.follow(node, node.taken);
  }

  /** To the address on the stack. */
  private jump(): void {
    const { out, node } = this;
    const { expectedReturn } = node;
    out.set(this.pc);
    this.finish();
    if (typeof expectedReturn === "object") {
      out.get(this.pc).i32(expectedReturn.address).op(Op.eq);
      out.if(() => this.follow(node, expectedReturn));
    }
    this.pay(this.owed);
    out.br(this.dispatch);
  }

  private follow(from: Node, to: Target, isLast = false): void {
    if (typeof to === "number") return this.leave(at.LEFT, to, this.owed);
    const { out, layout } = this;
    const { repeats, enters } = layout.routeOf(from, to);
    const stillOwed = layout.isOpen(to) ? 0 : (this.owedOnReaching.get(to) ?? this.owed);
    this.owedOnReaching.set(to, stillOwed);
    this.cells.follow(from, to);
    this.pay(this.owed - stillOwed);
    if (layout.checksBudget(from, to)) this.checkBudget(layout.of(to).need, to.address, stillOwed);
    const loop = repeats ?? enters;
    if (loop && layout.interiorOf(loop).length > 0)
      out.i32(loop.head === to ? 0 : layout.of(to).label!).set(this.label);
    if (repeats) out.br(this.repeats.get(repeats)!);
    else if (!isLast || !layout.fallsInto(from, to)) out.br(this.starts.get(enters?.head ?? to)!);
  }

  private checkBudget(need: number, address?: number, owed = 0): void {
    const least = ((need + 1) << at.CYCLE_SHIFT) + owed;
    this.out.get(this.budget).i32(least).op(Op.ltS).open(Op.if);
    this.leave(at.SPENT, address, owed);
    this.out.end();
  }

  private pay(cost: number): void {
    if (cost !== 0) this.out.get(this.budget).i32(cost).op(Op.sub).set(this.budget);
  }

  private leave(outcome: number, address: number | undefined, owed: number): void {
    if (address !== undefined) this.out.i32(address).set(this.pc);
    this.pay(owed);
    this.out.i32(outcome).set(this.outcome).br(this.exit);
  }
}
