import { Clock } from "../../contracts/clock.ts";
import { COMMANDS } from "../commands/index.ts";
import { Calculator, type CalculatorPorts } from "../engine/calculator.ts";
import { assign } from "../engine/variables.ts";
import { type ErrorMessage, RplError } from "../errors.ts";
import { LCD_BYTES } from "../lcd.ts";
import { takeException } from "../numbers/real.ts";
import { complex } from "../numbers/scalar.ts";
import { algebraic, list, matrix, name, program, type RplObject, vector } from "../objects.ts";

// CATALOG's USE key finds what a command takes by trying it, so there is no table to fall out of step.

const [ARRAY_NAME, NUMBER_NAME, MATRIX] = [name("A"), name("B"), matrix([[1]])];
const SAMPLES: Readonly<Record<string, RplObject[]>> = {
  "Real Number": [1],
  "Complex Number": [complex(1, 1)],
  String: ["m"],
  Array: [MATRIX, vector([complex(1, 1), 1])],
  List: [list([1, 1]), list([NUMBER_NAME])],
  Name: [ARRAY_NAME, NUMBER_NAME],
  Program: [program([])],
  Algebraic: [algebraic("NEG", NUMBER_NAME)],
  "Binary Integer": [1n],
};
const TYPES = Object.keys(SAMPLES);
const REFUSALS: ErrorMessage[] = ["Bad Argument Type", "Bad Argument Value", "Invalid Dimension"];
const ANY = "Any Object";

const nothing = (): undefined => undefined;
const UNPLUGGED: CalculatorPorts = {
  clock: new Clock(),
  keyboard: { peek: nothing, take: nothing, held: new Set() },
  speaker: { listening: false, move: nothing },
  scribe: { listening: false, notePrinted: nothing, noteLine: nothing },
  report: nothing,
  reportProgramError: nothing,
};

const everyChoice = <Item>(choices: Item[][]): Item[][] =>
  choices.reduce<Item[][]>((rows, items) => rows.flatMap((row) => items.map((item) => [...row, item])), [[]]);

function accepts(command: string, [first, second, third]: RplObject[]): boolean {
  const calc = new Calculator(UNPLUGGED, new Uint8Array(LCD_BYTES), undefined);
  assign(calc, ARRAY_NAME, MATRIX);
  assign(calc, NUMBER_NAME, 1);
  try {
    COMMANDS.get(command)!.run(calc, first, second, third);
    return true;
  } catch (error) {
    if (!(error instanceof RplError)) throw error;
    return !REFUSALS.includes(error.message);
  } finally {
    takeException();
  }
}

/** Makes one usage of those that differ only in one argument, and between them have every type there. */
function joinAt(usages: string[][], index: number): string[][] {
  const texts = new Set(usages.map(String));
  const takesAny = (usage: string[]): boolean =>
    TYPES.every((type) => texts.has(String(usage.with(index, type))));
  return usages.flatMap((usage) => {
    if (!takesAny(usage)) return [usage];
    return usage[index] === TYPES[0] ? [usage.with(index, ANY)] : [];
  });
}

/** Each choice of argument types that a command takes, deepest first. */
export function usagesOf(command: string): string[][] {
  const levels = Array.from({ length: COMMANDS.get(command)?.takes ?? 0 }, () => TYPES);
  if (levels.length === 0) return [[]];
  const usages = everyChoice(levels).filter((types) =>
    everyChoice(types.map((type) => SAMPLES[type])).some((objects) => accepts(command, objects)),
  );
  return levels.reduce((joined, _, index) => joinAt(joined, index), usages);
}
