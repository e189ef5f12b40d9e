/** The TRS-80's video driver, over memory alone: the machine's 64 KiB lie at address 0. */
import { notePrinted } from "../../transcript";
import {
  COLUMNS,
  CURSOR_ADDRESS,
  CURSOR_SHAPE,
  FIRST_SPACE_RUN,
  NEW_LINE,
  PORT_COPY,
  PORT_LATCH,
  SCROLLED,
  SPACES_SHIFT,
  UNDER_CURSOR,
  VIDEO,
  VIDEO_END,
  WIDE_MODE,
} from "./map";

const SPACE = 32;
const EMPTY_BLOCK = 128;
const LAST_ROW = VIDEO_END - COLUMNS;

/** What a byte written to video memory reads back as: there is no chip for bit 6. */
export function videoByte(value: i32): i32 {
  return value & 0xa0 ? value & 0xbf : value | 0x40;
}

/** Shows a character or obeys a screen code. See `CELLS_ERASED` and its kin for the result. */
export function showCharacter(code: i32): i32 {
  noteCharacter(code);
  return showUnnoted(code);
}

/** The same, without telling the transcript. */
export function showUnnoted(code: i32): i32 {
  const cursor = onScreen(load<u16>(CURSOR_ADDRESS));
  const hidden = load<u8>(UNDER_CURSOR);
  if (hidden) store<u8>(cursor, hidden);
  let work = 0;
  if (code < SPACE) work = obey(code, cursor);
  else if (code < FIRST_SPACE_RUN) work = put(code >= 96 && code < EMPTY_BLOCK ? code - 32 : code);
  else {
    for (let count = FIRST_SPACE_RUN; count < code; count++) work |= put(SPACE);
    work |= (code - FIRST_SPACE_RUN) << SPACES_SHIFT;
  }
  if (load<u8>(UNDER_CURSOR)) {
    const next = onScreen(load<u16>(CURSOR_ADDRESS));
    store<u8>(UNDER_CURSOR, videoByte(load<u8>(next)));
    store<u8>(next, CURSOR_SHAPE);
  }
  return work;
}

/** Tells the transcript of a code that a driver is about to show. */
export function noteCharacter(code: i32): void {
  const shift = <i32>isWide();
  notePrinted(code, ((<i32>load<u16>(CURSOR_ADDRESS)) & 0x3ff) >> shift, COLUMNS >> shift);
}

/** Blanks the screen, homes the cursor and returns to 64 columns. */
export function clearScreen(): void {
  showCharacter(28);
  showCharacter(31);
}

/** Moves the cursor, which should be off, to a cell from 0 to 1023. */
export function moveCursor(cell: i32): void {
  store<u16>(CURSOR_ADDRESS, onScreen(cell));
}

export function isWide(): bool {
  return (load<u8>(PORT_COPY) & WIDE_MODE) !== 0;
}

/** As for the other pixel functions, x must be from 0 to 127 and y from 0 to 47. */
export function setPixel(x: i32, y: i32): void {
  const cell = cellOf(x, y);
  store<u8>(cell, blockAt(cell) | bitOf(x, y));
}

export function resetPixel(x: i32, y: i32): void {
  const cell = cellOf(x, y);
  store<u8>(cell, blockAt(cell) & ~bitOf(x, y));
}

export function isPixelSet(x: i32, y: i32): bool {
  return (blockAt(cellOf(x, y)) & bitOf(x, y)) !== 0;
}

/** A third of y, without the wide multiplication that a division compiles to. */
export function rowOfPixel(y: i32): i32 {
  return (y * 43) >> 7;
}

function cellOf(x: u32, y: u32): i32 {
  return VIDEO + rowOfPixel(y) * COLUMNS + (x >> 1);
}

function bitOf(x: u32, y: u32): i32 {
  return 1 << ((y - 3 * rowOfPixel(y)) * 2 + (x & 1));
}

/** A cell that holds text counts as an empty block. */
function blockAt(cell: i32): i32 {
  const code: i32 = load<u8>(cell);
  return code & EMPTY_BLOCK ? code & 0xbf : EMPTY_BLOCK;
}

function onScreen(address: i32): i32 {
  return VIDEO | (address & 0x3ff);
}

function put(code: i32): i32 {
  const cursor = onScreen(load<u16>(CURSOR_ADDRESS));
  store<u8>(cursor, code);
  const next = cursor + (isWide() ? 2 : 1);
  moveCursor(next < VIDEO_END ? next : next - COLUMNS);
  return next < VIDEO_END ? 0 : scroll();
}

function scroll(): i32 {
  memory.copy(VIDEO, VIDEO + COLUMNS, LAST_ROW - VIDEO);
  erase(LAST_ROW, VIDEO_END);
  return SCROLLED;
}

function erase(from: i32, to: i32): i32 {
  memory.fill(from, SPACE as u8, to - from);
  return to - from;
}

export function setWide(wide: bool): void {
  const port = (load<u8>(PORT_COPY) & ~WIDE_MODE) | (wide ? WIDE_MODE : 0);
  store<u8>(PORT_COPY, port);
  store<u8>(PORT_LATCH, port);
}

function obey(code: i32, cursor: i32): i32 {
  const row = cursor & -COLUMNS;
  const step = isWide() ? 2 : 1;
  switch (code) {
    case 8:
      moveCursor(cursor - step);
      if (cursor - step >= VIDEO) store<u8>(cursor - step, SPACE);
      break;
    case 10:
    case 11:
    case 12:
    case 13:
      moveCursor(row === LAST_ROW ? row : row + COLUMNS);
      return NEW_LINE | (row === LAST_ROW ? scroll() : erase(row + COLUMNS, row + 2 * COLUMNS));
    case 14:
      store<u8>(UNDER_CURSOR, SPACE);
      break;
    case 15:
      store<u8>(UNDER_CURSOR, 0);
      break;
    case 23:
      setWide(true);
      moveCursor((cursor + 1) & ~1);
      break;
    case 24:
      moveCursor(row | ((cursor - step) & (COLUMNS - 1)));
      break;
    case 25:
      moveCursor(row | ((cursor + 1) & (COLUMNS - 1)));
      break;
    case 26:
      moveCursor(cursor + COLUMNS);
      break;
    case 27:
      moveCursor(cursor - COLUMNS);
      break;
    case 28:
      setWide(false);
      moveCursor(0);
      break;
    case 29:
      moveCursor(row);
      break;
    case 30:
      return erase(cursor, row + COLUMNS);
    case 31:
      return erase(cursor, VIDEO_END);
  }
  return 0;
}
