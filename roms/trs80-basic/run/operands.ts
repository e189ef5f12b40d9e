/**
 * Compiled expressions. Most have a type that is known when they are compiled, and are code for the engine. The
 * others, such as VAL and USR, are closures, and what is done with their values is compiled once for each type met.
 */
import { HELD, OPERAND_BYTES, RESULT } from "../../../assembly/basic/work-area.ts";
import { EITHER_OFFSET } from "../../../assembly/machines/trs80-basic/map.ts";
import { type Code, hostWord, op, sequence } from "../../languages/basic/code.ts";
import { Unit } from "../../languages/basic/engine.ts";
import { bitsOfDouble, readDouble, writeDouble } from "../numbers/double.ts";
import { bitsOfSingle, singleOfBits } from "../numbers/single.ts";
import { fitsInteger, Type, type Value } from "../numbers/types.ts";
import type { Core } from "../store/core.ts";

/** An integer, or a single where that did not fit: see `assembly/machines/trs80-basic/conversions.ts`. */
export const EITHER = 0;

export interface Typed {
  readonly type: Type | typeof EITHER;
  readonly code: Code;
  /** A quicker way to its value from TypeScript, if its code only calls this. */
  readonly evaluate?: Evaluate;
}

/** Gives a value, and leaves its type in the runtime. */
export interface Evaluate {
  (): Value;
  /** Where a type is asked for, the closure can be spared: `work` works the value out, and `to` then converts it. */
  readonly asCode?: { readonly work: Code; to(type: Type): Code };
}
export type Operand = Typed | Evaluate;
/** An operation on one or two operands of known types. What it compiles is kept, under the function itself. */
export type Build = (core: Core, first: Typed, second: Typed) => Operand;

export const typed = (type: Typed["type"], code: Code): Typed => ({ type, code });
const NO_OPERAND = typed(Type.Integer, 0);

const bitsOf = (value: number, type: Type): number => (type === Type.Single ? bitsOfSingle(value) : value);

export const constant = (value: Value, type: Type): Typed =>
  typed(type, typeof value === "number" ? bitsOf(value, type) : bitsOfDouble(value));

function resultOf(core: Core, type: Typed["type"]): Value {
  const { view } = core.memory;
  const bits = view.getInt32(RESULT, true);
  core.type = type !== EITHER ? type : fitsInteger(bits) ? Type.Integer : Type.Single;
  if (type === Type.Double) return readDouble(view, RESULT);
  return core.type === Type.Single ? singleOfBits(type === EITHER ? bits + EITHER_OFFSET : bits) : bits;
}

/** Compiles when first called, and again when what that assumed no longer holds. */
export function evaluator(core: Core, compile: () => Operand): Evaluate {
  const { engine } = core;
  let shortCut: Evaluate | undefined;
  let type: Typed["type"];
  const unit = new Unit(() => {
    const operand = compile();
    shortCut = typeof operand === "function" ? operand : operand.evaluate;
    if (shortCut) return 0;
    ({ type } = operand as Typed);
    return op(type === Type.Double ? "giveI64" : "giveI32", (operand as Typed).code);
  });
  return () => {
    engine.prepare(unit);
    if (shortCut) return shortCut();
    engine.evaluate(unit);
    return resultOf(core, type);
  };
}

export const asClosure = (core: Core, operand: Operand): Evaluate =>
  typeof operand === "function" ? operand : (operand.evaluate ?? evaluator(core, () => operand));

function hold({ memory: { view } }: Core, index: number, value: Value, type: Type): void {
  const cell = HELD + OPERAND_BYTES * index;
  if (typeof value === "number") view.setInt32(cell, bitsOf(value, type), true);
  else writeDouble(view, cell, value);
}

const held = (index: number, type: Type): Typed =>
  typed(type, op(type === Type.Double ? "heldDouble" : "held", index));

/** For an operand that is sure to have this type, though it may be a closure. */
export function known(core: Core, type: Type, operand: Operand): Typed {
  if (typeof operand !== "function") return operand;
  const code =
    type === Type.Double
      ? sequence(
          hostWord(() => hold(core, 0, operand(), type)),
          held(0, type).code,
        )
      : hostWord(() => bitsOf(operand() as number, type));
  return { type, code, evaluate: operand };
}

export function applyToValues(
  core: Core,
  build: Build,
  first: Value,
  firstType: Type,
  second: Value = 0,
  secondType = Type.Integer,
): Value {
  let byTypes = core.applications.get(build);
  if (!byTypes) core.applications.set(build, (byTypes = []));
  hold(core, 0, first, firstType);
  hold(core, 1, second, secondType);
  return (byTypes[firstType * Type.Double + secondType] ??= evaluator(core, () =>
    build(core, held(0, firstType), held(1, secondType)),
  ))();
}

export function apply(core: Core, build: Build, first: Operand, second: Operand = NO_OPERAND): Operand {
  if (typeof first !== "function" && typeof second !== "function") return build(core, first, second);
  const left = asClosure(core, first);
  if (second === NO_OPERAND) return () => applyToValues(core, build, left(), core.type);
  const right = asClosure(core, second);
  return () => applyToValues(core, build, left(), core.type, right(), core.type);
}
