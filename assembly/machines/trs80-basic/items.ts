/** What READ, INPUT and VAL take from text. A number is left in the record at `Own.Numeral`, with its type. */
import { fail, outOfLine, tick } from "../../basic/context";
import { word } from "../../basic/host";
import { OWN_CELLS } from "../../basic/work-area";
import { doubleToSingle, integerToSingle, singleToInteger } from "./conversions";
import { Cost } from "./costs";
import { widenSingle } from "./double";
import { At, Char, Fault, Numeral, Own, Type } from "./map";
import { accept, advance, byteIn, peekIn, positionIn, readNumeral, typeIn } from "./numerals";
import { describe, lengthOf, release, startOf } from "./strings";

const RECORD = OWN_CELLS + Own.Numeral;
const MEMORY_END = 0x10000;

function beginText(start: i32, limit: i32): void {
  store<i32>(RECORD, start, Numeral.Position);
  store<i32>(RECORD, limit, Numeral.Limit);
}

/** These take the item behind a separator. `type` is the variable's. */
export function numberItem(separator: i32, type: Type): void {
  outOfLine();
  beginText(separator + 1, MEMORY_END);
  peekIn(RECORD);
  readNumeral(RECORD, type === Type.Double ? type : Type.Integer);
  tick(load<i32>(RECORD, Numeral.Cycles));
}

function endsItem(byte: i32): bool {
  return !byte || byte === Char.Comma || byte === Char.Colon;
}

export function stringItem(separator: i32): i32 {
  outOfLine();
  beginText(separator + 1, MEMORY_END);
  const isQuoted = accept(RECORD, Char.Quote);
  const start = positionIn(RECORD);
  for (
    let byte = byteIn(RECORD);
    isQuoted ? byte && byte !== Char.Quote : !endsItem(byte);
    byte = byteIn(RECORD)
  )
    advance(RECORD);
  const length = (positionIn(RECORD) - start) & 0xff;
  if (isQuoted) accept(RECORD, Char.Quote);
  tick(Cost.Literal + length * Cost.LiteralCharacter);
  return describe(start, length);
}

/** The address of what ends the item that has just been taken, or 0 if that is no separator. */
export function endOfItem(): i32 {
  return endsItem(peekIn(RECORD)) ? positionIn(RECORD) : 0;
}

/** The separator in front of READ's next item. The host word `search` finds the next DATA. */
export function nextData(search: i32): i32 {
  const pointer: i32 = load<u16>(At.DataPointer);
  return <i32>load<u8>(pointer) === Char.Comma ? pointer : word(search, 0, 0, 0);
}

export function endData(): void {
  outOfLine();
  const end = endOfItem();
  if (end) return store<u16>(At.DataPointer, end);
  store<u16>(At.CurrentLine, load<u16>(At.DataLine));
  fail(Fault.SN);
}

/** VAL. */
export function numberInString(string: i32): void {
  outOfLine();
  release(string);
  if (!lengthOf(string)) {
    store<i32>(RECORD, 0);
    return store<i32>(RECORD, Type.Integer, Numeral.Type);
  }
  beginText(startOf(string), min(startOf(string) + lengthOf(string), MEMORY_END));
  readNumeral(RECORD, Type.Double);
  tick(load<i32>(RECORD, Numeral.Cycles) - Cost.ValSaving);
}

export function numeralToSingle(): i32 {
  outOfLine();
  if (typeIn(RECORD) === Type.Double) return doubleToSingle(load<u64>(RECORD));
  return typeIn(RECORD) === Type.Integer ? integerToSingle(load<i32>(RECORD)) : load<i32>(RECORD);
}

export function numeralToInteger(): i32 {
  return typeIn(RECORD) === Type.Integer ? load<i32>(RECORD) : singleToInteger(numeralToSingle());
}

export function numeralToDouble(): u64 {
  return typeIn(RECORD) === Type.Double ? load<u64>(RECORD) : widenSingle(numeralToSingle());
}
