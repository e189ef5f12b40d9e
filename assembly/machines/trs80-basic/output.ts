/** PRINT's usual items, and numbers as text. */
import { fail, outOfLine, tick } from "../../basic/context";
import { OWN_CELLS, SKIPS_TRANSCRIPT } from "../../basic/work-area";
import { CELLS_ERASED, COLUMNS, CURSOR_ADDRESS, NEW_LINE, SCROLLED, SPACES_SHIFT } from "../trs80/map";
import { isWide, moveCursor, noteCharacter, showUnnoted } from "../trs80/video";
import { isInteger, singleOfEither } from "./conversions";
import { Cost } from "./costs";
import { writeFloat } from "./decimal";
import { fileColumn, sendSlowly } from "./host";
import {
  At,
  Char,
  Device,
  EXPONENT_BIAS,
  Fault,
  Numeral,
  OUTPUT_TRANSFER,
  Own,
  SCREEN_BLOCK,
  SCREEN_DRIVER,
  SINGLE_DIGITS,
  Type,
} from "./map";
import { exponentOf, singleOfWhole, wholeOfSingle } from "./single";
import { copyOfText, lengthOf, release, startOf } from "./strings";

const TEXT = OWN_CELLS + Own.Text;
const LINE_END = TEXT + 64;
const PRINTER_WIDTH = 132;
const ZONE = 16;
const LAST_PRINTER_ZONE = 112;
const RECORD = OWN_CELLS + Own.Numeral;

function drawUnnoted(code: i32): void {
  const work = showUnnoted(code);
  tick(work & NEW_LINE ? Cost.NewLine : Cost.Character);
  if (!work) return;
  tick((work & CELLS_ERASED) * Cost.CellErased + (work >> SPACES_SHIFT) * Cost.SpaceOfRun);
  if (work & SCROLLED) tick(Cost.Scroll);
}

/** The ROM's driver of the screen. */
export function draw(code: i32): void {
  noteCharacter(code);
  drawUnnoted(code);
}

export function cursorColumn(): i32 {
  return ((<i32>load<u8>(CURSOR_ADDRESS)) & (COLUMNS - 1)) >> (<i32>isWide());
}

export function send(start: i32, length: i32): void {
  outOfLine();
  const hasRomScreen =
    load<u8>(SCREEN_BLOCK) & OUTPUT_TRANSFER && load<u16>(SCREEN_BLOCK + 1) === SCREEN_DRIVER;
  if (<i32>load<u8>(At.OutputDevice) !== Device.Screen || !hasRomScreen) return sendSlowly(start, length);
  for (let index = 0; index < length; index++) {
    if (!load<i32>(SKIPS_TRANSCRIPT)) noteCharacter(load<u8>(start + index));
    drawUnnoted(load<u8>(start + index));
  }
  if (length > 0) store<u8>(At.Column, cursorColumn());
}

export function printString(string: i32): void {
  outOfLine();
  release(string);
  send(startOf(string), lengthOf(string));
}

export function newLine(): void {
  store<u8>(LINE_END, Char.Enter);
  send(LINE_END, 1);
}

/** Of the device that is printed to. */
export function outputColumn(): i32 {
  const device: i32 = load<u8>(At.OutputDevice);
  if (device === Device.File) return fileColumn();
  return load<u8>(device === Device.Printer ? At.PrinterColumn : At.Column);
}

function sendSpaces(count: i32): void {
  for (let index = 0; index < count; index += 8)
    store<u64>(index, <u64>Char.Space * 0x0101010101010101, TEXT);
  if (count > 0) send(TEXT, count);
}

export function printComma(): void {
  outOfLine();
  const device: i32 = load<u8>(At.OutputDevice);
  const lastZone: i32 = device === Device.Printer ? LAST_PRINTER_ZONE : load<u8>(At.LastZone);
  if (device === Device.Tape) {
    store<u8>(TEXT, Char.Comma);
    send(TEXT, 1);
  } else if (device !== Device.File && outputColumn() >= lastZone) newLine();
  else sendSpaces(ZONE - (outputColumn() % ZONE));
}

export function printTab(column: i32): void {
  outOfLine();
  if (<i32>load<u8>(At.OutputDevice) === Device.Tape) fail(Fault.FC);
  sendSpaces((column % COLUMNS) - outputColumn());
}

export function printAt(cell: i32): void {
  moveCursor(cell);
  store<u8>(At.Column, cell & (COLUMNS - 1));
}

/** The `spell` functions leave a number's sign and digits at `Own.Text`, and give their count. */
export function spellInteger(value: i32): i32 {
  outOfLine();
  let length = 2;
  for (let rest = <u32>abs(value); rest >= 10; rest /= 10) length++;
  store<u8>(TEXT, value < 0 ? Char.Minus : Char.Space);
  for (let rest = <u32>abs(value), at = length - 1; at > 0; rest /= 10)
    store<u8>(at--, Char.Zero + (rest % 10), TEXT);
  return length;
}

export function spellFloat(value: u64, type: Type): i32 {
  outOfLine();
  store<u64>(RECORD, value);
  store<i32>(RECORD, type, Numeral.Type);
  const length = writeFloat(RECORD, TEXT);
  tick(load<i32>(RECORD, Numeral.Cycles));
  return length;
}

export function spellSingle(value: i32): i32 {
  outOfLine();
  const whole = exponentOf(value) <= EXPONENT_BIAS + 20 ? wholeOfSingle(value) : 0;
  if (abs(whole) >= 1000000 || singleOfWhole(whole) !== value) return spellFloat(<u32>value, Type.Single);
  // Scaling these is exact, so only its time is needed.
  const length = spellInteger(whole);
  if (whole) tick(Cost.FormatSingle + (SINGLE_DIGITS + 1 - length) * Cost.FormatTenfold);
  return length;
}

export function spellEither(either: i32): i32 {
  return isInteger(either) ? spellInteger(either) : spellSingle(singleOfEither(either));
}

export function stringOfSpelt(length: i32): i32 {
  return copyOfText(TEXT, length);
}

export function printSpelt(length: i32): void {
  outOfLine();
  const device: i32 = load<u8>(At.OutputDevice);
  const isPrinter = device === Device.Printer;
  const column: i32 = load<u8>(isPrinter ? At.PrinterColumn : At.Column);
  const width: i32 = isPrinter ? PRINTER_WIDTH : load<u8>(At.LineWidth);
  if (device !== Device.Tape && device !== Device.File && column + length >= width) newLine();
  tick(Cost.PrintNumber);
  store<u8>(length, Char.Space, TEXT);
  send(TEXT, length + 1);
}
