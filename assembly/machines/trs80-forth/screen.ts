/** Text and pixels, through the board's video driver. */
import { COLUMNS, NEW_LINE, SCROLLED, SPACES_SHIFT } from "../trs80/map";
import {
  clearScreen,
  isPixelSet,
  isWide,
  moveCursor,
  noteCharacter,
  resetPixel,
  rowOfPixel,
  setPixel,
  showUnnoted,
} from "../trs80/video";
import { operand, pop, popUnsigned, pushFlag, tick } from "../../forth/context";
import { SKIPS_TRANSCRIPT } from "../../forth/work-area";
import {
  PER_CHARACTER,
  PER_NEW_LINE,
  PER_PIXEL_ROW,
  PER_SCROLL,
  PER_SPACE,
  PER_TYPED_CHARACTER,
} from "./costs";
import { OUTPUT_COUNT, OUTPUT_STEP, WORK_AREA } from "./layout";

const WIDTH = 128;
const HEIGHT = 48;

/** Shows a character, and gives the cost. */
export function show(code: i32): i32 {
  if (code >= 32) store<u16>(OUTPUT_COUNT, load<u16>(OUTPUT_COUNT) + load<u8>(OUTPUT_STEP));
  if (!load<i32>(WORK_AREA + SKIPS_TRANSCRIPT)) noteCharacter(code & 0xff);
  const work = showUnnoted(code & 0xff);
  if (work === 0) return PER_CHARACTER;
  const cost = PER_CHARACTER * max(1, work >> SPACES_SHIFT);
  return cost + (work & NEW_LINE ? PER_NEW_LINE : 0) + (work & SCROLLED ? PER_SCROLL : 0);
}

export function showSpaces(count: i32): i32 {
  let cost = 0;
  for (; count > 0; count--) cost += PER_SPACE + show(32);
  return cost;
}

function showText(address: i32, count: i32): i32 {
  let cost = 0;
  for (; count > 0; count--) cost += PER_TYPED_CHARACTER + show(load<u8>(address++ & 0xffff));
  return cost;
}

/** ECHO ( code -- ) The token's own cost is the least of a character's. */
export function echo(): void {
  tick(show(pop()) - PER_CHARACTER);
}

/** CR ( -- ) */
export function newLine(): void {
  tick(show(13));
}

/** SPACE ( -- ) */
export function space(): void {
  tick(show(32));
}

/** SPACES ( n -- ) */
export function spaces(): void {
  tick(showSpaces(pop()));
}

/** TYPE ( address count -- ) */
export function typeText(): void {
  const count = pop();
  tick(showText(popUnsigned(), count));
}

/** What " compiles ( -- ) */
export function typeOperand(): void {
  tick(showText(operand() + 1, load<u8>(operand())));
}

/** CLS ( -- ) */
export function clear(): void {
  clearScreen();
}

/** PTC ( row column -- ) Wide characters show only in even columns. */
export function putCursor(): void {
  const column = pop();
  moveCursor(pop() * COLUMNS + (isWide() ? (column + 1) & ~1 : column));
}

function isOffScreen(x: i32, y: i32): bool {
  return ((WIDTH - 1 - x) | (HEIGHT - 1 - y)) < 0;
}

/** ESET ( y x -- ) */
export function pixelOn(): void {
  const x = popUnsigned();
  const y = popUnsigned();
  if (isOffScreen(x, y)) return;
  inline.always(setPixel(x, y));
  tick(PER_PIXEL_ROW * rowOfPixel(y));
}

/** ECLR ( y x -- ) */
export function pixelOff(): void {
  const x = popUnsigned();
  const y = popUnsigned();
  if (isOffScreen(x, y)) return;
  inline.always(resetPixel(x, y));
  tick(PER_PIXEL_ROW * rowOfPixel(y));
}

/** E? ( y x -- flag ) */
export function testPixel(): void {
  const x = popUnsigned();
  const y = popUnsigned();
  if (isOffScreen(x, y)) return pushFlag(false);
  pushFlag(inline.always(isPixelSet(x, y)));
  tick(PER_PIXEL_ROW * rowOfPixel(y));
}
