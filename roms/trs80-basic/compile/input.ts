/** INPUT and READ, which take their items in the same way. */
import { op, sequence } from "../../languages/basic/code.ts";
import { COST } from "../costs.ts";
import { fail } from "../errors.ts";
import { Type } from "../numbers/types.ts";
import { readRecord } from "../prompt/cassette.ts";
import { beginLine } from "../prompt/line-input.ts";
import { assignment } from "../run/conversions.ts";
import { lastNumeral, numeral } from "../run/numeral.ts";
import { typed } from "../run/operands.ts";
import type { Runtime } from "../run/runtime.ts";
import { positionOf } from "../run/steps.ts";
import { asInteger, store } from "../run/values.ts";
import { At, DIRECT } from "../store/memory.ts";
import { restoreData } from "../store/program.ts";
import type { InputVerb } from "../syntax/actions.ts";
import { Scanner } from "../syntax/scanner.ts";
import { TOKEN } from "../syntax/tokens.ts";
import type { ActionTable } from "./action.ts";

const COMMA = 44;

/** Stores the item behind the separator at `from`. Gives the next separator's address, or 0 if there is none. */
function takeItem(runtime: Runtime, from: number, variable: number, type: Type): number {
  const { routines } = runtime;
  runtime.type = type;
  const item =
    type === Type.String
      ? routines.stringItem(from)
      : (routines.numberItem(from, type), lastNumeral(runtime));
  store(runtime, variable, type, item);
  return routines.endOfItem();
}

/** The address of the next DATA. */
function findData(runtime: Runtime): number {
  const { memory } = runtime;
  const text = new Scanner(memory.bytes, memory.word(At.DataPointer));
  do {
    const from = text.position;
    text.skipStatement();
    runtime.clock.charge((text.position - from) * COST.skippedByte);
    if (text.byte === 0) {
      if (memory.word(text.position + 1) === 0) fail("OD");
      memory.setWord(At.DataLine, memory.word(text.position + 3));
      text.position += 4;
      runtime.clock.charge(COST.dataLine);
    }
    text.position++;
  } while (text.peek() !== TOKEN.DATA);
  return text.position;
}

/** The line will be read as if a comma stood in front of it. */
function expectItems({ progress, memory }: Runtime): void {
  progress.inputAt = At.Buffer - 1;
  memory.bytes[progress.inputAt] = COMMA;
}

function ask(runtime: Runtime, prompt: string): void {
  runtime.output.text(prompt);
  expectItems(runtime);
  beginLine(runtime, "INPUT");
}

export const INPUT: ActionTable<InputVerb> = {
  INPUT(compiler) {
    const { runtime } = compiler;
    const [prompt] = compiler.values();
    return () => {
      if (runtime.memory.word(At.CurrentLine) === DIRECT) fail("ID");
      runtime.progress.inputIsTape = false;
      ask(runtime, `${prompt ? runtime.strings.takeText(prompt() as number) : ""}? `);
    };
  },
  "INPUT#"(compiler) {
    const { runtime } = compiler;
    const [recorder] = compiler.values();
    return () => {
      if (runtime.memory.word(At.CurrentLine) === DIRECT) fail("ID");
      asInteger(runtime, recorder());
      runtime.progress.inputIsTape = true;
      runtime.memory.write(At.Buffer, [...readRecord(runtime), 0]);
      expectItems(runtime);
    };
  },
  input(compiler) {
    const { runtime, step } = compiler;
    const { memory } = runtime;
    const { mention, find } = compiler.target();
    return () => {
      const { progress } = runtime;
      const isEmptyLine = progress.inputAt < At.Buffer && memory.bytes[At.Buffer] === 0;
      if (isEmptyLine && !progress.inputIsTape) return positionOf(compiler.statementEnd);
      const variable = find();
      if (memory.bytes[progress.inputAt] !== COMMA) {
        if (progress.inputIsTape) fail("OD");
        ask(runtime, "?? ");
        return positionOf(step.statement, step.part);
      }
      progress.inputAt = takeItem(runtime, progress.inputAt, variable, mention.type);
      if (progress.inputAt !== 0) return;
      if (progress.inputIsTape) fail("FD");
      runtime.output.text("?REDO\r");
      return positionOf(runtime.steps.statementOf(step));
    };
  },
  "end input"({ runtime }) {
    return () => {
      if (runtime.memory.bytes[runtime.progress.inputAt] !== 0) runtime.output.text("?EXTRA IGNORED\r");
    };
  },

  READ(compiler) {
    const { runtime } = compiler;
    const { type, address } = compiler.place();
    const separator = op("nextData", () => findData(runtime));
    const item =
      type === Type.String
        ? typed(type, op("stringItem", separator))
        : numeral(runtime, op("numberItem", separator, type));
    compiler.cost += COST.dataItem;
    return sequence(assignment(runtime, address, type, item), op("endData"));
  },
  RESTORE:
    ({ runtime }) =>
    () =>
      restoreData(runtime.memory),
};
