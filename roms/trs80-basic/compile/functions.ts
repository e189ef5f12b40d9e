/** BASIC's functions. Each evaluates all its arguments before it changes anything, as a USR among them may restart it. */
import { Cost } from "../../../assembly/machines/trs80-basic/costs.ts";
import {
  charge,
  type Code,
  type HostWord,
  hostWord,
  op,
  sequence,
  using,
} from "../../languages/basic/code.ts";
import { RAM_START } from "../../trs80/board.ts";
import { COST_AT_ZERO, FUNCTION_COST } from "../costs.ts";
import { callUsr } from "../machine-code/processor.ts";
import { isNegative } from "../numbers/format.ts";
import { fitsInteger, Type, type Value } from "../numbers/types.ts";
import {
  convert,
  mismatch,
  RANK,
  toBelow,
  toByte,
  toInteger,
  toNatural,
  toString,
} from "../run/conversions.ts";
import { peek } from "../run/hardware.ts";
import { numeral } from "../run/numeral.ts";
import {
  apply,
  applyToValues,
  asClosure,
  type Build,
  EITHER,
  type Evaluate,
  known,
  type Operand,
  type Typed,
  typed,
} from "../run/operands.ts";
import type { Runtime } from "../run/runtime.ts";
import { spelling } from "../run/spelling.ts";
import { asSingle, integer } from "../run/values.ts";
import type { Core } from "../store/core.ts";
import { At } from "../store/memory.ts";
import { LONGEST_STRING } from "../store/strings.ts";
import { NO_VARIABLE } from "../store/variables.ts";
import type { Verb } from "../syntax/actions.ts";
import type { FunctionName, Literal } from "../syntax/expressions.ts";
import { stackUnderValue } from "./stack-use.ts";

/** Where a function is called. */
interface Site {
  verb: Verb;
  /** The address of the call in the text. */
  at: number;
  /** Its slot in the journal. */
  slot: number;
  /** For MEM and FRE, if they stand in a statement. */
  stackInUse?: number;
}

type Compile = (runtime: Runtime, operands: Operand[], site: Site) => Operand;

const [PIXEL_COLUMNS, PIXEL_ROWS] = [128, 48];

export const literal = ({ at, length }: Literal): Typed => typed(Type.String, op("describe", at + 1, length));

/** `stencil` is `set`, `reset` or `point`. */
export const onPixel = (core: Core, stencil: string, x: Operand, y: Operand): Code =>
  op(stencil, toBelow(core, x, PIXEL_COLUMNS), toBelow(core, y, PIXEL_ROWS));

/** `otherwise` reads what lies below `plainFrom`, but for the screen. */
export const peeking = (core: Core, address: Operand, plainFrom: number, otherwise: HostWord): Typed =>
  typed(Type.Integer, op("peek", toInteger(core, address), plainFrom, otherwise));

/** There is a stencil of this name for singles, for doubles, and for what is either an integer or a single. */
const signChange =
  (name: "negate" | "absolute"): Build =>
  (_, value) => {
    const { type, code } = value;
    if (type === Type.String) return typed(Type.Integer, mismatch(value));
    if (type === Type.Single || type === Type.Double)
      return typed(type, op(name + (type === Type.Single ? "Single" : "Double"), code));
    if (name === "negate" && typeof code === "number" && code >= 0) return typed(type, 0 - code);
    return typed(EITHER, op(`${name}Either`, code));
  };

const negate = signChange("negate");
const floorOfDouble: Build = (_, { type, code }) => typed(type, op("floorDouble", code));

/** A double is rounded to a single first, to see if the result can be an integer. */
function floorDouble(core: Core, value: Value): Value {
  core.clock.charge(Cost.FloorDouble);
  const near = asSingle(core, value, Type.Double);
  return fitsInteger(near)
    ? integer(core, Math.floor(near))
    : applyToValues(core, floorOfDouble, value, Type.Double);
}

const floor: Build = (core, value) => {
  const { type, code } = value;
  if (type === Type.String) return typed(Type.Integer, mismatch(value));
  if (type === Type.Integer)
    return typed(
      type,
      using([code], (same) => sequence(charge(Cost.FloorInteger), same)),
    );
  if (type !== Type.Double)
    return typed(EITHER, op(type === EITHER ? "floorOfEither" : "floorOfSingle", code));
  const evaluate = asClosure(core, value);
  return () => floorDouble(core, evaluate());
};

const fix: Build = (core, value) => {
  const { type, code } = value;
  if (type === Type.String) return typed(Type.Integer, mismatch(value));
  if (type !== Type.Double)
    return typed(EITHER, op("fix", type === Type.Single ? op("eitherOfSingle", code) : code));
  const evaluate = asClosure(core, value);
  const negated = (number: Value): Value => applyToValues(core, negate, number, core.type);
  return () => {
    const number = evaluate();
    return isNegative(number) ? negated(floorDouble(core, negated(number))) : floorDouble(core, number);
  };
};

const spell: Build = (_, value) =>
  typed(Type.String, value.type === Type.String ? mismatch(value) : op("stringOfSpelt", spelling(value)));

/** STRING$ takes a code, or a string that starts with it. */
const character: Build = (core, value) =>
  typed(Type.Integer, value.type === Type.String ? op("firstCode", value.code) : toByte(core, value));

function freeMemory({ stack, memory }: Runtime, { verb, stackInUse = stackUnderValue(verb) }: Site): number {
  return (stack.pointer - stackInUse - memory.word(At.ArraysEnd)) & 0xffff;
}

function freeSpace(runtime: Runtime, value: Value, site: Site): number {
  if (runtime.type !== Type.String) return freeMemory(runtime, site);
  runtime.strings.release(value as number);
  runtime.strings.collect();
  return runtime.strings.freeBytes();
}

const byType =
  (build: Build): Compile =>
  (runtime, [x]) =>
    apply(runtime, build, x);

const giving =
  (type: Type, compile: (runtime: Runtime, ...operands: Operand[]) => Code): Compile =>
  (runtime, operands) =>
    typed(type, compile(runtime, ...operands));

const series = (name: string, stencil: string): Compile =>
  giving(Type.Single, (runtime, x) => {
    const { code } = convert(runtime, x, Type.Single);
    const saving = FUNCTION_COST[name] - COST_AT_ZERO[name];
    return op(stencil, saving ? op("savingAtZero", code, saving) : code);
  });

/** A function that is TypeScript, and gives this type. */
const rare =
  (type: Type, work: (runtime: Runtime, site: Site, argument: Evaluate) => number): Compile =>
  (runtime, [x], site) => {
    const argument = x && asClosure(runtime, x);
    return known(runtime, type, () => {
      const value = work(runtime, site, argument);
      runtime.type = type;
      return value;
    });
  };

// prettier-ignore
export const FUNCTIONS: Record<Exclude<FunctionName, "VARPTR">, Compile> = {
  "(": (_, [x]) => x,
  "-": byType(negate),
  NOT: giving(Type.Integer, (runtime, x) => op("bitXor", toInteger(runtime, x), -1)),

  SQR: series("SQR", "squareRoot"),
  LOG: series("LOG", "logarithm"),
  EXP: series("EXP", "exponential"),
  SIN: series("SIN", "sine"),
  COS: series("COS", "cosine"),
  TAN: series("TAN", "tangent"),
  ATN: series("ATN", "arctangent"),

  CINT: (runtime, [x]) => convert(runtime, x, Type.Integer),
  CSNG: (runtime, [x]) => convert(runtime, x, Type.Single),
  CDBL: (runtime, [x]) => convert(runtime, x, Type.Double),
  INT: byType(floor),
  FIX: byType(fix),
  ABS: byType(signChange("absolute")),
  SGN: giving(Type.Integer, (runtime, x) => op("orderOf", toInteger(runtime, apply(runtime, RANK, x)), 0)),
  RND: giving(Type.Single, (runtime, x) => op("random", toNatural(runtime, x))),

  LEN: giving(Type.Integer, (runtime, text) => op("lengthOf", op("release", toString(runtime, text)))),
  ASC: giving(Type.Integer, (runtime, text) => op("firstCode", toString(runtime, text))),
  VAL: (runtime, [x]) => numeral(runtime, op("numberInString", toString(runtime, x))),
  STR$: byType(spell),
  CHR$: giving(Type.String, (runtime, code) => op("repeated", 1, toByte(runtime, code))),
  STRING$: giving(Type.String, (runtime, count, code) =>
    op("repeated", toByte(runtime, count), toInteger(runtime, apply(runtime, character, code)))),
  LEFT$: giving(Type.String, (runtime, text, count) => op("slice", toString(runtime, text), 0, toByte(runtime, count))),
  RIGHT$: giving(Type.String, (runtime, text, count) => op("rightPart", toString(runtime, text), toByte(runtime, count))),
  MID$: giving(Type.String, (runtime, text, from, count) =>
    op("slice", toString(runtime, text), op("offsetOf", toByte(runtime, from)), count ? toByte(runtime, count) : LONGEST_STRING)),
  INKEY$: rare(Type.String, ({ keyboard, routines }, { at }) => {
    const code = keyboard.inkey(at);
    return code === 0 ? NO_VARIABLE : routines.repeated(1, code);
  }),

  MEM: rare(Type.Single, freeMemory),
  FRE: rare(Type.Single, (runtime, site, x) => freeSpace(runtime, x(), site)),
  ERR: rare(Type.Integer, ({ memory }) => memory.bytes[At.ErrorCode]),
  ERL: rare(Type.Single, ({ memory }) => memory.word(At.ErrorLine)),
  POS: rare(Type.Integer, ({ memory }, _, x) => (x(), memory.bytes[At.Column])),

  PEEK: (runtime, [x], { at }) => peeking(runtime, x, RAM_START, (address) => peek(runtime, address, at)),
  INP: giving(Type.Integer, (runtime, x) =>
    hostWord((port) => runtime.board.readPort(port, runtime.clock.cycles), toByte(runtime, x))),
  POINT: giving(Type.Integer, (runtime, x, y) => onPixel(runtime, "point", x, y)),
  USR: (runtime, [x], { slot }) => {
    const argument = asClosure(runtime, x);
    return () => callUsr(runtime, argument(), slot);
  },
};
