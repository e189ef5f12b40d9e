/** Code that converts and stores values, and charges for it. */
import { Cost } from "../../../assembly/machines/trs80-basic/costs.ts";
import { Fault } from "../../../assembly/machines/trs80-basic/map.ts";
import { charge, type Code, hostWord, op, sequence, using } from "../../languages/basic/code.ts";
import { COST } from "../costs.ts";
import { bitsOfSingle } from "../numbers/single.ts";
import { Type, type Value } from "../numbers/types.ts";
import type { Core } from "../store/core.ts";
import { applyToValues, type Build, EITHER, known, type Operand, type Typed, typed } from "./operands.ts";

const WRITERS = {
  [Type.Integer]: "writeInteger",
  [Type.String]: "writeString",
  [Type.Single]: "writeSingle",
  [Type.Double]: "writeDouble",
};

/** Works out the value, and then raises ?TM. */
export const mismatch = ({ code }: Typed): Code => sequence(code, op("raise", Fault.TM), 0);

function toSingle(value: Typed): Code {
  const { type, code } = value;
  if (type === Type.Single) return code;
  if (type === Type.String) return mismatch(value);
  if (type !== Type.Integer) return op(type === EITHER ? "eitherToSingle" : "doubleToSingle", code);
  if (typeof code !== "number") return op("integerToSingle", code);
  return sequence(charge(code === 0 ? Cost.ZeroToFloat : Cost.IntegerToFloat), bitsOfSingle(code));
}

export function converted(value: Typed, type: Type): Code {
  if (value.type === type) return value.code;
  if (type === Type.String) return mismatch(value);
  if (type === Type.Single) return toSingle(value);
  if (type === Type.Double) return op("widenSingle", toSingle(value));
  return value.type === EITHER ? op("eitherToInteger", value.code) : op("singleToInteger", toSingle(value));
}

function forEachType(buildFor: (type: Type) => Build): Record<Type, Build> {
  const types = Object.keys(WRITERS).map(Number) as Type[];
  return Object.fromEntries(types.map((type) => [type, buildFor(type)])) as Record<Type, Build>;
}

const CONVERSIONS = forEachType((type) => (_, value) => typed(type, converted(value, type)));
const STORES = forEachType(
  (type) => (core, to, value) => typed(Type.Integer, assignment(core, to.code, type, value)),
);

export function convertValue(core: Core, value: Value, from: Type, to: Type): Value {
  return from === to ? value : applyToValues(core, CONVERSIONS[to], value, from);
}

export function convert(core: Core, operand: Operand, type: Type): Typed {
  if (typeof operand !== "function") return typed(type, converted(operand, type));
  if (operand.asCode) return typed(type, sequence(operand.asCode.work, operand.asCode.to(type)));
  return known(core, type, () => convertValue(core, operand(), core.type, type));
}

export const toInteger = (core: Core, operand: Operand): Code => convert(core, operand, Type.Integer).code;
export const toString = (core: Core, operand: Operand): Code => convert(core, operand, Type.String).code;

/** Raises ?FC unless it is from 0 up to the limit. */
export function toBelow(core: Core, operand: Operand, limit: number): Code {
  const code = toInteger(core, operand);
  return typeof code === "number" && code >= 0 && code < limit ? code : op("below", code, limit);
}

export const toByte = (core: Core, operand: Operand): Code => toBelow(core, operand, 256);
export const toNatural = (core: Core, operand: Operand): Code => toBelow(core, operand, 0x8000);

/** An integer that has a number's sign. */
export const RANK: Build = (_, value) => {
  const { type, code } = value;
  if (type === Type.Integer || type === Type.String)
    return typed(Type.Integer, converted(value, Type.Integer));
  const stencil = type === EITHER ? "rankOfEither" : type === Type.Single ? "rankOfSingle" : "signOfDouble";
  return typed(Type.Integer, op(stencil, code));
};

/** Converts the value to the variable's type. */
export function store(core: Core, address: number, type: Type, value: Value): void {
  applyToValues(core, STORES[type], address, Type.Integer, value, core.type);
}

/** Gives the address. */
export function assignment(core: Core, address: Code, type: Type, value: Operand): Code {
  const writing = (to: Code, code: Code): Code =>
    sequence(charge(COST.store[type]), op(WRITERS[type], to, code));
  if (typeof value !== "function")
    return using([address, value.code], (to, code) => writing(to, converted(typed(value.type, code), type)));
  const { asCode } = value;
  if (!asCode) return hostWord((to) => (store(core, to, type, value()), to), address);
  return using([address], (to) => sequence(asCode.work, writing(to, asCode.to(type))));
}
