/** Fetching and storing. Reads of the keyboard, and all that touches the stacks, are the host's. */
import { KEYBOARD, VIDEO } from "../trs80/map";
import { videoByte } from "../trs80/video";
import {
  bail,
  guardMap,
  guardOfByte,
  guardOfCell,
  pop,
  popBits,
  popUnsigned,
  push,
  releaseCode,
  seldom,
  tick,
} from "../../forth/context";
import { guardOfRange, isTranslated } from "../../forth/guards";
import { PER_BYTE } from "./costs";
import { READ_ONLY, SCREEN, SHOWS_STACK, STACK_WINDOW } from "./layout";

const MEMORY_END = 0x10000;

/** Does not return if reading there is for the host. */
function checkRead(address: i32): void {
  if (<u32>(address - STACK_WINDOW) >= <u32>(VIDEO - STACK_WINDOW)) return;
  seldom();
  if (i32(address >= KEYBOARD) | (guardOfByte(address) & SHOWS_STACK)) bail();
}

/** Stores a byte as the board does, given its guard bits. */
export function storeGuarded(address: i32, value: i32, guard: i32): void {
  if (!(guard & READ_ONLY)) store<u8>(address, guard & SCREEN ? inline.always(videoByte(value)) : value);
}

function storeCellAt(address: i32, value: i32): void {
  const guard = guardOfCell(address);
  if (guard === 0) return store<u16>(address, value);
  seldom();
  if (isTranslated(guard)) return releaseCode(address, 2);
  if (guard & SHOWS_STACK) return bail();
  inline.always(storeGuarded(address, value, guard));
  inline.always(storeGuarded(address + 1, value >> 8, guard >> 8));
}

/** @ ( address -- n ) */
export function fetchCell(): void {
  const address = popUnsigned();
  checkRead(address);
  push(load<i16>(address));
}

/** C@ ( address -- byte ) */
export function fetchByte(): void {
  const address = popUnsigned();
  checkRead(address);
  push(load<u8>(address));
}

/** ! ( n address -- ) */
export function storeCell(): void {
  const address = popUnsigned();
  storeCellAt(address, popBits());
}

/** +! ( n address -- ) */
export function addToCell(): void {
  const address = popUnsigned();
  storeCellAt(address, popBits() + load<i16>(address));
}

/** C! ( byte address -- ) */
export function storeByte(): void {
  const address = popUnsigned();
  let value = popBits();
  const guard = guardOfByte(address);
  if (guard) {
    seldom();
    if (isTranslated(guard)) return releaseCode(address, 1);
    if (guard & SHOWS_STACK) return bail();
    if (guard & READ_ONLY) return;
    if (guard & SCREEN) value = inline.always(videoByte(value));
  }
  store<u8>(address, value);
}

/** As much of a signed count as fits in memory from an address. */
function lengthFrom(address: i32, count: i32): i32 {
  return min(max(count, 0), MEMORY_END - address);
}

/** FILL ( byte address count -- ) */
export function fill(): void {
  const count = pop();
  const address = popUnsigned();
  fillRange(address, count, popBits());
}

/** FILL ( address count byte -- ) */
export function fillWithTop(): void {
  const value = popBits();
  const count = pop();
  fillRange(popUnsigned(), count, value);
}

function fillRange(address: i32, count: i32, value: i32): void {
  const length = lengthFrom(address, count);
  const guard = guardOfRange(address, length);
  if (isTranslated(guard)) return releaseCode(address, length);
  if (guard === 0) memory.fill(address, <u8>value, length);
  else fillGuarded(address, value, length, guardMap());
  tick(PER_BYTE * length);
}

function fillGuarded(address: i32, value: i32, length: i32, guards: i32): void {
  for (const end = address + length; address < end; address++) {
    inline.always(storeGuarded(address, value, load<u8>(guards + address)));
  }
}

/** CMOVE ( from to count -- ) Lowest byte first, so that an overlap repeats a pattern. */
export function moveBytes(): void {
  const count = pop();
  const to = popUnsigned();
  const from = popUnsigned();
  const length = lengthFrom(max(from, to), count);
  const guard = guardOfRange(to, length);
  if (isTranslated(guard)) return releaseCode(to, length);
  if ((guard | guardOfByte(from)) & SHOWS_STACK) return bail();
  if (guard === 0 && <u32>(to - from) >= <u32>length) memory.copy(to, from, length);
  else moveGuarded(from, to, length, guardMap());
  tick(PER_BYTE * length);
}

function moveGuarded(from: i32, to: i32, length: i32, guards: i32): void {
  for (const end = to + length; to < end; to++) {
    inline.always(storeGuarded(to, load<u8>(from++), load<u8>(guards + to)));
  }
}
