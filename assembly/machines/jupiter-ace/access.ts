/** Words that reach into memory and the stack. */
import { CHIP_BYTES, STKBOT } from "./map";
import { unmirrored } from "./screen";
import {
  bail,
  copyToTop,
  guardOfByte,
  guardOfCell,
  moveToTop,
  pop,
  popBits,
  popUnsigned,
  push,
  releaseCode,
  returnPointer,
  seldom,
  stackPointer,
  tick,
} from "../../forth/context";
import { isTranslated } from "../../forth/guards";
import {
  FOR_FIRMWARE,
  FREE,
  RETURN_TOP,
  STACK_COPY,
  STACK_FLOOR,
  STACK_REACH,
  VIDEO,
  VIDEO_WAIT,
} from "./layout";

const BOTH_BYTES = 0x101;
const ROLLED_CELL_COST = 42;

/** Whether a cell touches what the engine has a copy of. The operands that were just popped count as on the stack. */
function isOnStacks(address: i32, sp: i32, rp: i32): bool {
  const inCopy = STACK_COPY + address;
  if (inCopy + 1 >= rp) return inCopy < load<i32>(RETURN_TOP) + STACK_REACH;
  return inCopy + 1 >= load<i32>(STACK_FLOOR) - STACK_REACH && inCopy < sp + 4;
}

/** Where a guarded access really goes. Does not return if that is for the firmware. */
function reach(address: i32, guard: i32): i32 {
  if (guard & (FOR_FIRMWARE * BOTH_BYTES)) bail();
  if (guard & VIDEO) {
    if (address & CHIP_BYTES) tick(VIDEO_WAIT);
    return inline.always(unmirrored(address));
  }
  const sp = stackPointer();
  const rp = returnPointer();
  if (inline.always(isOnStacks(address, sp, rp))) bail();
  return address;
}

const GUARDS_READS = (FOR_FIRMWARE | VIDEO | FREE) * BOTH_BYTES;

function reachToRead(address: i32, guard: i32): i32 {
  if (!(guard & GUARDS_READS)) return address;
  seldom();
  return reach(address, guard);
}

/** C@ ( address -- byte ) */
export function fetchByte(): void {
  const address = popUnsigned();
  const guard = guardOfByte(address);
  push(load<u8>(reachToRead(address, guard)));
}

/** @ ( address -- cell ) */
export function fetchCell(): void {
  const address = popUnsigned();
  const guard = guardOfCell(address);
  push(load<i16>(reachToRead(address, guard)));
}

/** C! ( byte address -- ) */
export function storeByte(): void {
  let address = popUnsigned();
  const value = popBits();
  const guard = guardOfByte(address);
  if (guard) {
    seldom();
    if (isTranslated(guard)) return releaseCode(address, 1);
    address = reach(address, guard);
  }
  store<u8>(address, value);
}

/** ! ( cell address -- ) */
export function storeCell(): void {
  let address = popUnsigned();
  const value = popBits();
  const guard = guardOfCell(address);
  if (guard) {
    seldom();
    if (isTranslated(guard)) return releaseCode(address, 2);
    address = reach(address, guard);
  }
  store<u16>(address, value);
}

/** HERE ( -- address ) */
export function here(): void {
  push(load<u16>(STKBOT));
}

function reachesOutsideStack(count: i32): bool {
  return count < 1 || stackPointer() - 2 * count < load<i32>(STACK_FLOOR);
}

/** PICK ( n -- x ) */
export function pick(): void {
  const count = pop();
  if (reachesOutsideStack(count)) return bail();
  copyToTop(count);
}

/** ROLL ( n -- ) */
export function roll(): void {
  const count = pop();
  if (reachesOutsideStack(count)) return bail();
  tick(count * ROLLED_CELL_COST);
  moveToTop(count);
}
