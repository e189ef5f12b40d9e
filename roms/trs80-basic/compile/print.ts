import { COLUMNS, ROWS } from "../../../assembly/machines/trs80/map.ts";
import { type Code, op, sequence } from "../../languages/basic/code.ts";
import { Device } from "../console/output.ts";
import { COST } from "../costs.ts";
import { fail } from "../errors.ts";
import { Type } from "../numbers/types.ts";
import { type Field, fieldsOf, formatField } from "../numbers/using.ts";
import { toBelow, toByte, toInteger } from "../run/conversions.ts";
import { apply, type Build, typed } from "../run/operands.ts";
import type { Runtime } from "../run/runtime.ts";
import { spelling } from "../run/spelling.ts";
import type { Run } from "../run/steps.ts";
import { asInteger, asString } from "../run/values.ts";
import type { PrintVerb } from "../syntax/actions.ts";
import type { ActionCompiler, ActionTable } from "./action.ts";

/** Adds to the action's fixed cost, and gives `work` back. */
function costing(compiler: ActionCompiler, cost: number, work: Code | Run = sequence()): Code | Run {
  compiler.cost += cost;
  return work;
}

const printItem: Build = (_, item) => {
  const code = item.type === Type.String ? op("printString", item.code) : op("printSpelt", spelling(item));
  return typed(Type.Integer, sequence(code, 0));
};

/** Prints the format up to its next field, and gives that. */
function advanceFormat({ progress, output, clock }: Runtime): Field | undefined {
  const { usingFormat: format, usingAt: from } = progress;
  const field = fieldsOf(format).find(({ start }) => start >= from);
  progress.usingAt = field?.start ?? format.length;
  clock.charge((progress.usingAt - from) * COST.usingCharacter);
  output.text(format.slice(from, progress.usingAt));
  return field;
}

/** Starts the format again if it is used up. */
function nextField(runtime: Runtime): Field {
  const from = runtime.progress.usingAt;
  const field = advanceFormat(runtime);
  if (field) return field;
  if (from === 0) fail("FC");
  runtime.progress.usingAt = 0;
  return nextField(runtime);
}

export const PRINT: ActionTable<PrintVerb> = {
  PRINT: (compiler) => costing(compiler, COST.print),
  LPRINT: (compiler) => costing(compiler, COST.print, () => compiler.runtime.output.select(Device.Printer)),
  "PRINT#"(compiler) {
    const { runtime } = compiler;
    const [recorder] = compiler.values();
    return () => {
      asInteger(runtime, recorder());
      runtime.output.select(Device.Tape);
    };
  },
  "end print":
    ({ runtime }) =>
    () =>
      runtime.output.select(Device.Screen),

  "print at"(compiler) {
    const [cell] = compiler.operands();
    return costing(compiler, COST.printAt, op("printAt", toBelow(compiler.runtime, cell, COLUMNS * ROWS)));
  },
  print(compiler) {
    const [item] = compiler.operands();
    return toInteger(compiler.runtime, apply(compiler.runtime, printItem, item));
  },
  semicolon: (compiler) => costing(compiler, COST.semicolon),
  comma: (compiler) => costing(compiler, COST.tab, op("printComma")),
  TAB(compiler) {
    const [column] = compiler.operands();
    return costing(compiler, COST.tab, op("printTab", toByte(compiler.runtime, column)));
  },
  "new line": () => op("newLine"),

  USING(compiler) {
    const { runtime } = compiler;
    const [format] = compiler.values();
    return costing(compiler, COST.using, () => {
      runtime.progress.usingFormat = runtime.strings.takeText(asString(runtime, format()));
      runtime.progress.usingAt = 0;
    });
  },
  "print using"(compiler) {
    const { runtime } = compiler;
    const [item] = compiler.values();
    return () => {
      const { start, text, number } = nextField(runtime);
      const value = item();
      runtime.progress.usingAt = start + text.length;
      runtime.clock.charge(text.length * COST.usingCharacter + (number ? COST.usingNumber : 0));
      if (number) {
        if (runtime.type === Type.String) fail("TM");
        runtime.output.text(formatField(number, value, runtime.type, runtime.clock));
      } else {
        const string = runtime.strings.takeText(asString(runtime, value));
        runtime.output.text(string.slice(0, text.length).padEnd(text.length));
      }
    };
  },
  "end using":
    ({ runtime }) =>
    () =>
      void advanceFormat(runtime),
};
