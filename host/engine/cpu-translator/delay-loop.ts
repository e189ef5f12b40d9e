import type { Architecture, Counter } from "../cpu/architecture.ts";
import type { Node } from "./region-graph.ts";

const LONGEST_DELAY_LOOP = 8;

/** A loop that does nothing but count. Games and sounds spend much of their time in these. */
export interface DelayLoop extends Counter {
  readonly roundCycles: number;
  readonly roundFetches: number;
}

export function delayLoopAt(head: Node, architecture: Architecture): DelayLoop | undefined {
  const round: Node[] = [];
  for (let node: Node["next"] = head; typeof node === "object"; node = node.next) {
    const mayChange = node.guards.length > 0 || node.operands.includes(undefined);
    if (mayChange || round.push(node) > LONGEST_DELAY_LOOP) return undefined;
    if (node.taken === head) break;
  }
  const last = round[round.length - 1];
  const texts = round.map(({ opcode }) => opcode.text).filter((text) => text !== "nop");
  const counter = last.taken === head && architecture.counterOf(texts.join("; "));
  if (!counter) return undefined;
  const branching = architecture.cyclesToBranch(last.opcode, last.end, head.address);
  return {
    ...counter,
    roundCycles: round.reduce((sum, { opcode }) => sum + opcode.cycles, branching),
    roundFetches: round.reduce((sum, { opcode }) => sum + opcode.fetches, 0),
  };
}
