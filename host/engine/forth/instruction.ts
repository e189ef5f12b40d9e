import type { Effect } from "./effects.ts";

/** A cell of a thread with its operands, decoded. */
export interface Instruction {
  readonly address: number;
  readonly word: number;
  readonly stencil: string;
  readonly effect: Effect;
  /** The cycles if it does not branch, and if it does. */
  readonly cost: readonly [number, number];
  readonly mostTicks: number;
  readonly operand: number;
  /** Set if programs store to the operand, which must then be read each time. */
  readonly operandAddress: number | undefined;
  readonly target: number;
  readonly next: number;
  /** It has never reached its stencil's `seldom`. */
  readonly isOrdinary?: boolean;
  /** How much deeper the data stack gets part-way through a fused phrase. */
  readonly extraDepth?: number;
}

export const isCall = ({ effect }: Instruction): boolean => effect.transfer?.kind === "enter";
export const isBranch = ({ effect }: Instruction): boolean => effect.transfer?.kind === "branch";

/** The addresses in the same word that may run next. */
export function successors(instruction: Instruction): number[] {
  const onward = instruction.effect.onward || isCall(instruction) ? [instruction.next] : [];
  return isBranch(instruction) ? [...onward, instruction.target] : onward;
}
