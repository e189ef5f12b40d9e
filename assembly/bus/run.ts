/** The loop that both processors run in: it takes interrupts, enters translated code, and interprets the rest. */
import { aftermath, beginBurst, charge, endBurst, isBurstOver, now, stop } from "./clock";
import {
  budget,
  decode,
  fetchCycle,
  invoke,
  packRegisters,
  perform,
  serveLines,
  sprint,
  unpackRegisters,
} from "./context";
import * as at from "./layout";
import { lines, NONE_DUE, SERVED } from "./lines";
import { countRepeat, isStale, isProfiling, noteArrival, noteInstruction, noteRegionExit } from "./profile";
import { forgetSteadyValue, readSlowly } from "./slow-access";

/** The flag for each of four bytes. */
const READS_SLOWLY = at.SLOW_READ * 0x01010101;

/** While the interpreter runs an instruction, the address after it. */
export let pc = 0;

export function getPc(): i32 {
  return pc;
}

export function setPc(address: i32): void {
  pc = address;
}

/** A jump whose target the translator cannot read from the code. */
export function arriveAt(address: i32): void {
  pc = address;
  noteArrival(address);
}

/** Runs each instruction that starts before the cycle `until`, and gives the reasons for which it stopped. A step ignores traps. */
export function run(until: f64, isStep: bool, checksCode: bool): i32 {
  if (checksCode) store<i64>(at.CHECKED_REGIONS, 0);
  store<i32>(at.STOPS, 0);
  forgetSteadyValue();
  store<u8>(at.WRAPPED_BYTE, load<u8>(0));
  store<f64>(at.AFTERMATH_AT, load<f64>(at.CLOCK));
  if (pc !== load<i32>(at.LAST_RUN_ENDED_AT)) noteArrival(pc);
  unpackRegisters();

  // The last few instructions of a run are always interpreted, which says nothing about what to translate.
  let isEnding = false;
  while (!isBurstOver() || beginBurst(until)) {
    const interrupt = lines() ? serveLines() : NONE_DUE;
    if (interrupt === SERVED) continue;
    const region = isStep ? 0 : load<i32>(pc << 2, at.ENTRIES) >> 16;
    if (region && interrupt === NONE_DUE) {
      if (inline.always(isStale(region))) {
        stop(at.STOP_CODE_CHANGED);
        break;
      }
      invoke(0, region);
      const outcome = load<i32>(at.OUTCOME);
      if (outcome === at.SPENT) {
        if (load<f64>(at.CLOCK) < until) endBurst();
        if (isBurstOver()) continue;
        isEnding = true;
      } else {
        if (outcome === at.MISSED) noteArrival(pc);
        noteRegionExit(region);
        if (outcome !== at.BAILED) continue;
      }
    } else if (interrupt === NONE_DUE && !isStep && isWorthSprinting()) {
      sprint(!isEnding && isProfiling());
      if (isBurstOver() || load<i32>(pc << 2, at.ENTRIES)) continue;
    }
    const flags = isStep ? 0 : load<u8>(pc, at.FLAGS);
    if (flags & at.PROBED && now() !== load<f64>(at.PROBE_PASSED_AT)) stop(at.STOP_PROBE);
    else if (flags & at.TRAPPED) stop(at.STOP_TRAP);
    else interpret(!isEnding);
  }

  packRegisters();
  store<i32>(at.LAST_RUN_ENDED_AT, pc);
  store<i32>(at.AFTERMATH, aftermath());
  return load<i32>(at.STOPS);
}

function isWorthSprinting(): bool {
  return load<i32>(at.WARM_UP) === 0 && decode(load<i32>(pc)) < at.PLAIN_OPCODES;
}

/** Interprets in one loop, several times as fast as `interpret`, until it meets translated code or anything rare. */
export function interpretPlainly(profiles: bool): void {
  while (budget() >= at.CYCLE) {
    const obstacles = load<i32>(pc, at.FLAGS) & (READS_SLOWLY | at.LOOKED_AT);
    if (obstacles | load<i32>(pc << 2, at.ENTRIES)) return;
    const bytes = load<i32>(pc);
    if (profiles && !inline.always(countRepeat(pc, bytes))) return;
    perform(bytes);
  }
}

function interpret(isTypical: bool): void {
  const start = pc;
  const bytes = load<i32>(start, at.FLAGS) & READS_SLOWLY ? fetchSlowly() : load<i32>(start);
  const opcode = decode(bytes);
  const length = lengthOf(opcode);
  pc = (start + length) & 0xffff;
  charge(load<u8>(opcode << 2, at.OPCODES + 2), load<u8>(opcode << 2, at.OPCODES + 3));
  store<i32>(at.WENT_SLOWLY, 0);
  invoke(bytes >>> (load<u8>(opcode << 2, at.OPCODES + 1) << 3), at.REGION_LIMIT + opcode);
  if (!isTypical) return;
  store<i32>(at.WARM_UP, max(0, load<i32>(at.WARM_UP) - 1));
  if (isProfiling()) noteInstruction(start, bytes, length, pc);
}

function lengthOf(opcode: i32): i32 {
  return load<u8>(opcode << 2, at.OPCODES);
}

/** Reads no more bytes than those so far call for, each on its own cycle. */
function fetchSlowly(): i32 {
  let bytes = 0;
  for (let offset = 0, opcode = 0; offset < lengthOf(opcode); offset++) {
    bytes |= readSlowly((pc + offset) & 0xffff, -fetchCycle(offset, opcode)) << (offset << 3);
    opcode = decode(bytes);
  }
  return bytes;
}
