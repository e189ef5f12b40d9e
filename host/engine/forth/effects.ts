import { trace } from "../splicer/flow.ts";
import type { StencilModule } from "../splicer/stencil-module.ts";

/** Cells on each stack, counted from some starting point. */
export interface Depths {
  readonly data: number;
  readonly returns: number;
}

/** What a stencil does to the stacks and the clock, worked out from its code. */
export interface Effect {
  /** The depths at each use of an import in `STACK_IMPORTS`, in the order in which the splicer meets them. */
  readonly sites: readonly Depths[];
  /** The depths if it falls off its end. */
  readonly onward: Depths | undefined;
  /** How else it may end, and the depths then. */
  readonly transfer: { readonly kind: Transfer; readonly depths: Depths } | undefined;
  /** The deepest cells that it touches. */
  readonly lowest: Depths;
  /** Its effect on the data stack depends on the data. */
  readonly varies: boolean;
  /** It reaches into the data stack by a count: PICK and ROLL. */
  readonly counts: boolean;
  /** Only the interpreter can run it. */
  readonly isIrregular: boolean;
  /** It gives up after it has changed something, which neither tier can undo. */
  readonly bailsLate: boolean;
  /** The most that its ticks come to; infinite if they are computed. */
  readonly ticks: number;
  readonly pushesOnlyFlags: boolean;
}

type Transfer = "branch" | "enter" | "exit";

/** How each changes the depth of the data stack and of the return stack. */
export const STACK_IMPORTS: Readonly<Record<string, readonly [data: number, returns: number]>> = {
  pop: [-1, 0],
  popBits: [-1, 0],
  popUnsigned: [-1, 0],
  push: [1, 0],
  pushFlag: [1, 0],
  copyToTop: [1, 0],
  moveToTop: [0, 0],
  stackPointer: [0, 0],
  popReturn: [0, -1],
  pushReturn: [0, 1],
  returnCell: [0, 0],
  returnPointer: [0, 0],
};

const GIVING_UP = ["bail", "releaseCode"];
const CHANGING = ["push", "pushFlag", "pushReturn", "copyToTop", "moveToTop", "tick"];

interface Path extends Depths {
  readonly ticks: number;
  readonly hasChanged: boolean;
  /** The path has branched or bailed. The compiler cannot know that, so more imports may follow in its code. */
  readonly hasEnded: boolean;
}

export function effectOf(stencils: StencilModule, name: string): Effect {
  const sites: Depths[] = [];
  const used = new Set<string>();
  const lowest = { data: 0, returns: 0 };
  const found = { varies: false, isIrregular: false, bailsLate: false, ticks: 0 };
  let transfer: Effect["transfer"];

  const compare = (first: Depths, second: Depths): void => {
    found.varies ||= first.data !== second.data;
    found.isIrregular ||= first.returns !== second.returns;
  };
  const step = (path: Path, importName: string, constant: number | undefined): Path => {
    if (importName in STACK_IMPORTS) sites.push(path);
    if (path.hasEnded) return path;
    used.add(importName);
    const [data, returns] = STACK_IMPORTS[importName] ?? [0, 0];
    const next = { ...path, data: path.data + data, returns: path.returns + returns };
    next.hasChanged ||= CHANGING.includes(importName);
    if (importName === "tick") next.ticks += Math.max(0, constant ?? Infinity);
    else if (importName === "returnCell") {
      lowest.returns = Math.min(lowest.returns, path.returns - 1 - (constant ?? 0));
      found.isIrregular ||= constant === undefined;
    } else if (importName === "branch" || importName === "enter" || importName === "exit") {
      if (transfer) compare(transfer.depths, path);
      found.isIrregular ||= transfer !== undefined && transfer.kind !== importName;
      transfer = { kind: importName, depths: path };
      next.hasEnded = true;
    } else if (importName === "seldom") found.bailsLate ||= path.hasChanged;
    else if (GIVING_UP.includes(importName)) {
      found.bailsLate ||= path.hasChanged;
      next.hasEnded = true;
    }
    lowest.data = Math.min(lowest.data, next.data);
    lowest.returns = Math.min(lowest.returns, next.returns);
    found.ticks = Math.max(found.ticks, next.ticks);
    return next;
  };
  const merge = (first: Path, second: Path): Path => {
    if (first.hasEnded || second.hasEnded) return first.hasEnded ? second : first;
    compare(first, second);
    return {
      ...first,
      ticks: Math.max(first.ticks, second.ticks),
      hasChanged: first.hasChanged || second.hasChanged,
    };
  };
  const repeat = (atTop: Path, comingRound: Path): void => {
    if (comingRound.hasEnded) return;
    compare(atTop, comingRound);
    if (comingRound.ticks > atTop.ticks) found.ticks = Infinity;
  };

  const start = { data: 0, returns: 0, ticks: 0, hasChanged: false, hasEnded: false };
  const end = trace(stencils, stencils.find(name), start, { step, merge, repeat });
  const counts = used.has("copyToTop") || used.has("moveToTop");
  return {
    ...found,
    sites,
    onward: end?.hasEnded ? undefined : end,
    transfer,
    lowest,
    counts,
    isIrregular:
      found.isIrregular || used.has("execute") || (transfer !== undefined && (found.varies || counts)),
    pushesOnlyFlags: used.has("pushFlag") && !used.has("push") && !counts,
  };
}
