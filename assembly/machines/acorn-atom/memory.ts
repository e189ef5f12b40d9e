/** Variables, arrays, `?`, `!` and strings. */
import { fail, jump, outOfLine, tick } from "../../basic/context";
import { word } from "../../basic/host";
import { GUARDS, OWN_CELLS } from "../../basic/work-area";
import { Cost } from "./costs";
import { peekSlowly, pokeSlowly } from "./host";
import {
  Count,
  CR,
  DEVICES_END,
  Fault,
  FIRST_DEVICE,
  LONGEST_STRING,
  Own,
  Plane,
  REAL_BYTES,
  TEXT_POINTER,
} from "./map";
import { packedExponent, packedMantissa, unpack } from "./reals";

/** `low` is the address of the value's low byte, and `count` the distance to its next. */
export function readPlanes(low: i32, count: i32): i32 {
  return readAddress(low, count) | (readAddress(low + 2 * count, count) << 16);
}

export function readAddress(low: i32, count: i32): i32 {
  return (<i32>load<u8>(low)) | ((<i32>load<u8>(low + count)) << 8);
}

export function writePlanes(low: i32, count: i32, value: i32): void {
  store<u8>(low, value);
  store<u8>(low + count, value >> 8);
  store<u8>(low + 2 * count, value >> 16);
  store<u8>(low + 3 * count, value >> 24);
}

export function readVariable(index: i32): i32 {
  return readPlanes(Plane.Variables + index, Count.Letters);
}

export function writeVariable(index: i32, value: i32): i32 {
  writePlanes(Plane.Variables + index, Count.Letters, value);
  return value;
}

/** An array that has not been dimensioned lies at #FFFF: only running off the address space is an error. */
export function element(index: i32, subscript: i32): i32 {
  const address = ((subscript << 2) & 0xffff) + readAddress(Plane.Arrays + index, Count.Letters);
  if (address > 0xffff) fail(Fault.ArrayNotDimensioned);
  return address;
}

export function realElement(index: i32, subscript: i32): i32 {
  return (subscript * REAL_BYTES + readAddress(Plane.RealArrays + index, Count.Letters)) & 0xffff;
}

export function peek(address: i32): i32 {
  address &= 0xffff;
  return address < FIRST_DEVICE ? load<u8>(address) : peekSlowly(address, 1);
}

export function peekInteger(address: i32): i32 {
  address &= 0xffff;
  return address <= FIRST_DEVICE - 4 ? load<i32>(address) : peekSlowly(address, 4);
}

/** The exponent, and then the mantissa with its high byte first. */
export function peekReal(address: i32): f64 {
  const mantissa = bswap<u32>(peekInteger(address + 1));
  return unpack(peek(address), mantissa);
}

/** Not 0 for an address that is not RAM. */
export function isForeign(address: i32): i32 {
  return load<u8>(address >> 8, OWN_CELLS + Own.ForeignPages);
}

/** Not 0 if a store of up to eight bytes must be left to the host. It is one test, since each would be a branch. */
function obstacles(address: i32, length: i32): u64 {
  const guards = load<u64>(address, GUARDS) << (64 - 8 * length);
  return guards | (<u32>(isForeign(address) | (length > 1 ? isForeign(address + length - 1) : 0)));
}

function poke(address: i32, value: i32): void {
  address &= 0xffff;
  if (obstacles(address, 1)) pokeSlowly(address, value, 1);
  else store<u8>(address, value);
}

/** Up to eight characters, the first in the low byte. */
export function pokeText(address: i32, bytes: u64, length: i32): void {
  if (obstacles(address, length)) {
    pokeSlowly(address, <i32>bytes, min(length, 4));
    pokeSlowly(address + 4, <i32>(bytes >> 32), length - 4);
  } else store<u64>(address, (load<u64>(address) & ((<u64>-2) << (8 * length - 1))) | bytes);
}

/** Gives what would be read back: the least positive real is stored as zero is. */
export function pokeReal(address: i32, value: f64): f64 {
  const mantissa = bswap<u32>(packedMantissa(value));
  address &= 0xffff;
  if (obstacles(address, REAL_BYTES)) {
    pokeSlowly(address, packedExponent(value), 1);
    pokeSlowly(address + 1, mantissa, 4);
  } else {
    store<u8>(address, packedExponent(value));
    store<u32>(address, mantissa, 1);
  }
  if (packedExponent(value)) return value;
  return unpack(0, packedMantissa(value));
}

/** A store into the text pointer is a jump, so the host word `otherwise` may give a place. */
function assignSlowly(otherwise: i32, address: i32, value: i32): void {
  const place = word(otherwise, address, value, 0);
  if (place >= 0) jump(place);
}

export function assignByte(address: i32, value: i32, otherwise: i32): void {
  address &= 0xffff;
  if (obstacles(address, 1) | u64(address <= TEXT_POINTER + 1)) assignSlowly(otherwise, address, value);
  else store<u8>(address, value);
}

export function assignInteger(address: i32, value: i32, otherwise: i32): void {
  address &= 0xffff;
  if (obstacles(address, 4) | u64(address <= TEXT_POINTER + 1)) assignSlowly(otherwise, address, value);
  else store<i32>(address, value);
}

/** A byte at a time from the front, so that strings may overlap as they did. */
export function copyString(to: i32, from: i32): void {
  outOfLine();
  let length = 0;
  for (; length < LONGEST_STRING; length++) {
    const code = inline.always(peek(from + length));
    inline.always(poke(to + length, code));
    if (code === CR) break;
  }
  tick(Cost.StringCharacter * length);
}

export function stringsMatch(left: i32, right: i32): bool {
  outOfLine();
  for (let offset = 0; offset <= LONGEST_STRING; offset++) {
    const code = peek(left + offset);
    tick(Cost.StringCharacter);
    if (code !== peek(right + offset)) return false;
    if (code === CR) break;
  }
  return true;
}

export function lengthOf(string: i32): i32 {
  outOfLine();
  // The user is told of a string in a ROM that is not there.
  if ((string & 0xffff) >= DEVICES_END) peek(string);
  let length = 0;
  while (length < LONGEST_STRING && <i32>load<u8>((string + length) & 0xffff) !== CR) length++;
  tick(Cost.LenCharacter * length);
  return length;
}
