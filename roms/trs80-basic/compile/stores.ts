/** Statements that change variables, memory, ports or pixels. */
import { type Code, type HostWord, hostWord, op } from "../../languages/basic/code.ts";
import { COST } from "../costs.ts";
import { fail } from "../errors.ts";
import { clear } from "../prompt/prompt.ts";
import { assignment, toByte, toInteger } from "../run/conversions.ts";
import { poke, stirSeed } from "../run/hardware.ts";
import { asInteger, asNatural } from "../run/values.ts";
import { At } from "../store/memory.ts";
import { Mention } from "../store/variables.ts";
import type { StoreVerb } from "../syntax/actions.ts";
import type { ActionCompiler, ActionTable } from "./action.ts";
import { onPixel } from "./functions.ts";

/** CLEAR must leave this much between the program and string space. */
const LEAST_ROOM = 40;

function pixel(compiler: ActionCompiler, stencil: string): Code {
  const [x, y] = compiler.operands();
  compiler.cost += COST.pixel;
  return onPixel(compiler.runtime, stencil, x, y);
}

/** `otherwise` stores whatever is not plain RAM from `plainFrom` up, or the screen. */
export function poking(compiler: ActionCompiler, plainFrom: number, otherwise: HostWord): Code {
  const { runtime } = compiler;
  const [address, value] = compiler.operands();
  return op(
    "poke",
    toInteger(runtime, address),
    toByte(runtime, value),
    plainFrom,
    runtime.board.ramEnd,
    otherwise,
  );
}

export const STORES: ActionTable<StoreVerb> = {
  LET(compiler) {
    const { type, address } = compiler.place();
    const [value] = compiler.operands();
    return assignment(compiler.runtime, address, type, value);
  },
  DIM(compiler) {
    const { runtime, action } = compiler;
    const mention = new Mention(runtime, action.target!);
    const bounds = action.target!.subscripts?.map((subscript) => compiler.value(subscript));
    if (!bounds) return () => void mention.find(true);
    return () => mention.dimension(bounds.map((bound) => asNatural(runtime, bound())));
  },
  DEF(compiler) {
    const { runtime, action } = compiler;
    compiler.cost += COST.letterTypes;
    const [type, first, last] = action.numbers;
    return () => {
      for (let letter = first; letter <= last; letter++) poke(runtime, At.LetterTypes + letter, type);
    };
  },
  CLEAR(compiler) {
    const { runtime } = compiler;
    const { memory } = runtime;
    const [size] = compiler.values();
    compiler.cost += COST.clear;
    return () => {
      if (size) {
        const bytes = asInteger(runtime, size());
        const bottom = memory.word(At.StringsTop) - (bytes < 0 ? fail("FC") : bytes);
        if (bottom <= memory.word(At.Variables) + LEAST_ROOM) fail("OM");
        memory.setWord(At.StringsBottom, bottom);
      }
      clear(runtime);
    };
  },
  RANDOM:
    ({ runtime }) =>
    () =>
      stirSeed(runtime),
  POKE: (compiler) =>
    poking(compiler, At.FirstProgram, (address, value) => poke(compiler.runtime, address, value)),
  OUT(compiler) {
    const { runtime } = compiler;
    const bytes = compiler.operands().map((operand) => toByte(runtime, operand));
    compiler.cost += COST.out;
    return hostWord((port, value) => runtime.board.writePort(port, value, runtime.clock.cycles), ...bytes);
  },
  SET: (compiler) => pixel(compiler, "set"),
  RESET: (compiler) => pixel(compiler, "reset"),
  CLS:
    ({ runtime }) =>
    () =>
      runtime.output.clearScreen(),
  TRON:
    ({ runtime }) =>
    () =>
      poke(runtime, At.Tracing, 1),
  TROFF:
    ({ runtime }) =>
    () =>
      poke(runtime, At.Tracing, 0),
};
