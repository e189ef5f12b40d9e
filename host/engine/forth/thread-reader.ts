import * as Area from "../../../assembly/forth/work-area.ts";
import { type Cost, costPair, type Dialect } from "../../../roms/languages/forth/dialect.ts";
import type { Span } from "../../../roms/languages/forth/engine.ts";
import type { StencilModule } from "../splicer/stencil-module.ts";
import { type Effect, effectOf } from "./effects.ts";
import { type IdiomSource, rewrite } from "./idioms.ts";
import { type Instruction, successors } from "./instruction.ts";
import type { SourceWatch } from "./source-watch.ts";

/** Longer threads are translated only this far. */
const LONGEST_THREAD = 1000;

/** The interpreter's `decode`, and all that it reads on the way. */
export type Decode = (
  address: number,
  executed: number,
) => {
  token: number;
  code: [number, number][];
  value: number | undefined;
};

/** Reads threads with the interpreter's own decoder, and has their bytes watched. */
export class ThreadReader implements IdiomSource {
  costs: readonly Cost[] = [];
  avoided: readonly Span[] = [];
  private readonly effects = new Map<string, Effect>();
  private readonly threads = new Map<number, Instruction[]>();
  private readonly seldomMarks: Uint8Array;

  constructor(
    private readonly dialect: Dialect,
    private readonly stencils: () => StencilModule,
    private readonly area: Int32Array,
    private readonly decode: Decode,
    private readonly source: SourceWatch,
  ) {
    this.seldomMarks = new Uint8Array(area.buffer, dialect.workArea + Area.SELDOM_MARKS);
  }

  /** In order of address, all that can be translated and reached from `start` without going back before it. */
  thread(start: number): Instruction[] {
    let thread = this.threads.get(start);
    if (!thread) this.threads.set(start, (thread = this.follow(start)));
    return thread;
  }

  forget(): void {
    this.threads.clear();
  }

  executedBy({ next }: Instruction): Instruction[] {
    const ring = this.area.subarray(Area.EXECUTED / 4, (Area.EXECUTED + Area.EXECUTED_BYTES) / 4);
    const words = new Set(ring.filter((_, index) => index % 2 === 1 && ring[index - 1] === next));
    return [...words]
      .flatMap((word) => this.read(next, word) ?? [])
      .filter(({ stencil }) => stencil === "callThread");
  }

  read(address: number, executed = -1): Instruction | undefined {
    const { area, dialect, source } = this;
    if (this.avoided.some(([start, length]) => address >= start && address < start + length))
      return undefined;
    const [ip, runningWord] = [area[Area.IP / 4], area[Area.WORD / 4]];
    const { token, code, value } = this.decode(address, executed);
    const [next, word] = [area[Area.IP / 4], area[Area.WORD / 4]];
    area[Area.IP / 4] = ip;
    area[Area.WORD / 4] = runningWord;

    const known = dialect.tokens[token];
    if (!known || !code.every(([at, length]) => source.isSteady(at, length))) return undefined;
    const { stencil } = known;
    const effect = this.effectOf(stencil);
    const mostTicks = effect.ticks < Infinity ? effect.ticks : (known.mostTicks ?? Infinity);
    if (effect.transfer && mostTicks === Infinity) return undefined;

    for (const [at, length] of code) source.watch(at, length);
    const isFixed = value === undefined || source.isSteady(value, dialect.cellBytes);
    if (value !== undefined && isFixed) source.watch(value, dialect.cellBytes);
    const [operand, target] = [area[Area.OPERAND / 4], area[Area.TARGET / 4]];
    const [cost, operandAddress] = [costPair(this.costs[token]), isFixed ? undefined : value];
    const isOrdinary = this.seldomMarks[next % Area.SELDOM_MARK_COUNT] === 0;
    return {
      address,
      word,
      stencil,
      effect,
      cost,
      mostTicks,
      operand,
      operandAddress,
      target,
      next,
      isOrdinary,
    };
  }

  effectOf(stencil: string): Effect {
    let effect = this.effects.get(stencil);
    if (!effect) this.effects.set(stencil, (effect = effectOf(this.stencils(), stencil)));
    return effect;
  }

  private follow(start: number): Instruction[] {
    const thread: Instruction[] = [];
    const addresses = new Set([start]);
    for (const address of addresses) {
      const first =
        address >= start && Number.isInteger(address) && thread.length < LONGEST_THREAD && this.read(address);
      for (const instruction of first ? rewrite(first, this) : []) {
        thread.push(instruction);
        for (const successor of successors(instruction)) addresses.add(successor);
      }
    }
    return thread.sort((first, second) => first.address - second.address);
  }
}
