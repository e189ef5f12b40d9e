/** Accesses to anything but plain RAM: ROM, mirrors, devices, waits and translated code. */
import { endBurst, now, stop, tickInMemory } from "./clock";
import { readDevice, readPort, writeDevice, writePort } from "./host";
import * as at from "./layout";
import { noteSlowPath } from "./profile";

export function pageOf(address: i32): i32 {
  return load<i32>((address >> 8) << 2, at.PAGES);
}

/** The cycle on which an access happens, once it has waited for the display. */
function awaitTurn(page: i32, early: i32): f64 {
  const cycle = now() - early;
  if (!(page & at.PAGE_WAITS)) return cycle;
  const inFrame = <i32>(<i64>cycle % load<i32>(at.FRAME_CYCLES));
  const lineCycles = load<i32>(at.LINE_CYCLES);
  const wait = load<i32>(at.BUSY_CYCLES) - (inFrame % lineCycles);
  if (wait <= 0 || inFrame >= lineCycles * load<i32>(at.BUSY_LINES)) return cycle;
  tickInMemory(wait);
  return cycle + wait;
}

/** Call whenever host code has run, since it may have changed what a device reads as. */
export function forgetSteadyValue(): void {
  store<i32>(at.STEADY_LENGTH, 0);
}

export function isSteady(place: i32, cycle: f64): bool {
  return (
    <u32>(place - load<i32>(at.STEADY_START)) < load<u32>(at.STEADY_LENGTH) &&
    cycle < load<f64>(at.STEADY_UNTIL)
  );
}

function heedDevice(): void {
  if (load<i32>(at.STOPS) | load<i32>(at.LINES)) endBurst();
}

export function readSlowly(address: i32, early: i32): i32 {
  noteSlowPath();
  const page = pageOf(address);
  const place = (page & 0xff00) | (address & 0xff);
  const cycle = awaitTurn(page, early);
  if (!(page & at.PAGE_READS_DEVICE)) return load<u8>(place);
  if (isSteady(place, cycle)) return load<u8>(at.STEADY_VALUE);
  forgetSteadyValue();
  const value = readDevice(place, cycle) & 0xff;
  heedDevice();
  return value;
}

export function writeSlowly(address: i32, value: i32, early: i32): void {
  noteSlowPath();
  const page = pageOf(address);
  const place = (page & 0xff00) | (address & 0xff);
  const cycle = awaitTurn(page, early);
  if (page & at.PAGE_CHANGES_VALUES) store<u8>(place, load<u8>(value & 0xff, at.STORED_VALUES));
  else if (page & at.PAGE_WRITES_DEVICE) {
    forgetSteadyValue();
    writeDevice(place, value & 0xff, cycle);
    heedDevice();
  } else if (!(page & at.PAGE_READ_ONLY)) writeRam(place, value & 0xff);
}

function writeRam(place: i32, value: i32): void {
  if (load<u8>(place, at.FLAGS) & at.CODE && value !== <i32>load<u8>(place)) stop(at.STOP_CODE_CHANGED);
  store<u8>(place, value);
  if (place === 0) store<u8>(at.WRAPPED_BYTE, value);
}

export function readPortSlowly(port: i32, early: i32): i32 {
  forgetSteadyValue();
  const value = readPort(port, now() - early) & 0xff;
  heedDevice();
  return value;
}

export function writePortSlowly(port: i32, value: i32, early: i32): void {
  forgetSteadyValue();
  writePort(port, value, now() - early);
  heedDevice();
}
