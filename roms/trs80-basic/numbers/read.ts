import { Cost } from "../../../assembly/machines/trs80-basic/costs.ts";
import { Char, Numeral as Field } from "../../../assembly/machines/trs80-basic/map.ts";
import { signedWord } from "../../contracts/binary.ts";
import type { Scanner } from "../syntax/scanner.ts";
import { arithmetic, RECORD, TEXT } from "./arithmetic.ts";
import { fieldIn, valueIn } from "./record.ts";
import { Type, type Value } from "./types.ts";

export interface Numeral {
  value: Value;
  type: Type;
  /** What the original took to read it. */
  cost: number;
}

/** No number goes on past one of these, so no more text need be handed over. */
const endsNumber = (byte: number): boolean => byte === 0 || byte === Char.Comma || byte === Char.Colon;

/** As `readNumeral` does, in `assembly/machines/trs80-basic/numerals.ts`. */
export function readNumber(text: Scanner, type: Type = Type.Integer): Numeral {
  const { view, readNumeral } = arithmetic();
  const start = text.position;
  let limit = TEXT;
  for (let byte; !endsNumber((byte = text.byte)) && limit < view.byteLength; text.position++)
    view.setUint8(limit++, byte);
  view.setInt32(RECORD + Field.Position, TEXT, true);
  view.setInt32(RECORD + Field.Limit, limit, true);
  try {
    readNumeral(RECORD, type);
  } finally {
    text.position = start;
    text.passTo(start + fieldIn(view, RECORD, Field.Position) - TEXT);
  }
  const value = valueIn(view, RECORD);
  return { value, type: fieldIn(view, RECORD, Field.Type), cost: fieldIn(view, RECORD, Field.Cycles) };
}

/** What follows Disk BASIC's `&`: H and hexadecimal digits, or octal ones with or without an O. */
export function readRadixNumber(text: Scanner): Numeral {
  const radix = text.accept("H") ? 16 : (text.accept("O"), 8);
  let [value, cost]: number[] = [0, Cost.Constant];
  for (let digit; (digit = parseInt(String.fromCharCode(text.peek()), radix)) >= 0; text.take()) {
    value = value * radix + digit;
    cost += Cost.IntegerDigit;
    if (value > 0xffff) text.refuse("a number in range", "OV");
  }
  return { value: signedWord(value), type: Type.Integer, cost };
}
