/** The Jupiter Ace's screen driver, over memory alone: the machine's 64 KiB lie at address 0. */
import { SKIPS_TRANSCRIPT } from "../../forth/work-area";
import { notePrinted } from "../../transcript";
import { WORK_AREA } from "./layout";
import {
  BASE,
  CHIP_BYTES,
  COLUMNS,
  GLYPHS_END,
  HLD,
  L_HALF,
  PAD,
  PAD_END,
  RAM,
  ROM_END,
  SCREEN,
  SCREEN_END,
  SCRPOS,
} from "./map";

export const SPACE = 32;
export const RETURN = 13;
export const MINUS = 45;
const EMPTY_BLOCK = 0x10;

// T-states, the mean wait for the display included.
const CHARACTER_COST = 303;
const RETURN_COST = 192;
const SKIPPED_COLUMN_COST = 29;
const SCROLL_COST = 25917;

/** Where an address lies, through any mirror. */
export function unmirrored(address: i32): i32 {
  if (address < ROM_END || address >= RAM) return address;
  return address | (address < GLYPHS_END ? CHIP_BYTES : 3 * CHIP_BYTES);
}

/** Prints a character at the print position, and gives the cost. */
export function showCharacter(code: i32): i32 {
  if (!load<i32>(WORK_AREA + SKIPS_TRANSCRIPT)) notePrinted(code, <i32>load<u16>(SCRPOS) - SCREEN, COLUMNS);
  let cost = 0;
  while (<i32>load<u16>(SCRPOS) >= inputStart()) cost += scroll();
  const position: i32 = load<u16>(SCRPOS);
  if (code === RETURN) {
    const skipped = COLUMNS - (position & (COLUMNS - 1));
    store<u16>(SCRPOS, position + skipped);
    return cost + RETURN_COST + skipped * SKIPPED_COLUMN_COST;
  }
  if (position >= ROM_END) store<u8>(unmirrored(position), code);
  store<u16>(SCRPOS, position + 1);
  return cost + CHARACTER_COST;
}

/** Moves the rows above the input buffer up by one, with the print position, and gives the cost. */
export function scroll(): i32 {
  const lastRow = inputStart() - COLUMNS;
  memory.copy(SCREEN, SCREEN + COLUMNS, lastRow - SCREEN);
  memory.fill(lastRow, <u8>SPACE, COLUMNS);
  store<u16>(SCRPOS, load<u16>(SCRPOS) - COLUMNS);
  return SCROLL_COST;
}

/** A program can put anything in L_HALF. */
function inputStart(): i32 {
  return max<i32>(SCREEN + COLUMNS, min<i32>(load<u16>(L_HALF), SCREEN_END));
}

/** The row is a signed byte, so rows above the top lie in the mirror of the pad. */
export function cellAt(row: i32, column: i32): i32 {
  return SCREEN + <i32>(<i8>row) * COLUMNS + (column & (COLUMNS - 1));
}

export function cellOfPoint(x: i32, y: i32): i32 {
  return cellAt(22 - ((<i32>(<i8>y)) >> 1), x >> 1);
}

export function isInInputBuffer(cell: i32): bool {
  return cell >= <i32>load<u16>(L_HALF);
}

/** Modes 0 to 3 clear, set, leave and flip the point. A cell that holds no block starts as an empty one. */
export function plotPoint(x: i32, y: i32, mode: i32): void {
  const cell = unmirrored(cellOfPoint(x, y));
  if (cell < ROM_END) return;
  const code: i32 = load<u8>(cell);
  // Bit 3 stands for the bottom left quarter, which only inverse video can light.
  let quarters = (code & 0x78) === EMPTY_BLOCK ? (code & 7) ^ (code & 0x80 ? 15 : 0) : 0;
  const point = (x & 1 ? 1 : 2) << (y & 1 ? 0 : 2);
  if (!(mode & 2)) quarters &= ~point;
  if (mode & 1) quarters ^= point;
  store<u8>(cell, quarters & 8 ? 0x90 | (~quarters & 7) : EMPTY_BLOCK | quarters);
}

/** Puts a character before the pictured number, unless the pad is full. */
export function hold(code: i32): void {
  const at = <i32>load<u16>(HLD) - 1;
  if (at < PAD || at >= PAD_END) return;
  store<u16>(HLD, at);
  store<u8>(at, code);
}

/** Holds the last digit of `value`, and gives the rest. Base 0 divides as U/MOD does. */
export function holdDigit(value: u32): u32 {
  const base: u32 = load<u8>(BASE);
  const digit = base ? value % base : value;
  hold(digit + (digit < 10 ? 48 : 55));
  return base ? value / base : 0xffff_ffff;
}

/** Bases 0 and 1 never run out of digits; here they end when the pad is full. */
export function holdDigits(value: u32): i32 {
  let count = 0;
  do {
    value = holdDigit(value);
    count++;
  } while (value !== 0 && count < PAD_END - PAD);
  return count;
}

/** Leaves the text of a number between HLD and the end of the pad, and gives the count of its digits. */
export function pictureNumber(value: i32): i32 {
  store<u16>(HLD, PAD_END);
  const count = holdDigits(abs(value));
  if (value < 0) hold(MINUS);
  return count;
}
