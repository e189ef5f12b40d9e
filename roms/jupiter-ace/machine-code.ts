/** Passing control between Forth threads and the Z80. */
import { EXWRCH, KEYCOD, RAM } from "../../assembly/machines/jupiter-ace/map.ts";
import { Entry } from "./addresses.ts";
import { ACTIVITIES, type Kernel } from "./kernel.ts";
import type { Memory } from "./memory.ts";
import { NOTHING_COVERED } from "./stack-copy.ts";

const IX_PREFIX = 0xdd;
/** In bytes: enough for a loop that waits for a key, or a HALT before the look at it. */
const WATCHING_REACH = 12;

/** Runs the Z80 from `address`, with the thread pointer on top of its stack. */
export function enterMachineCode(kernel: Kernel, address: number): void {
  const { registers } = kernel.hardware.cpu;
  kernel.pushReturn(kernel.engine.ip);
  registers.sp = kernel.engine.rp;
  registers.ix = RAM;
  registers.iy = kernel.state.isFast ? Entry.nextFast : Entry.nextSlow;
  registers.pc = address;
  kernel.settle();
  kernel.state.activity = "machineCode";
  kernel.state.covered = NOTHING_COVERED;
}

/** Goes on with the thread whose pointer is on top of the Z80's stack. */
export function leaveMachineCode(kernel: Kernel): void {
  const { cpu } = kernel.hardware;
  kernel.engine.ip = cpu.pop();
  kernel.engine.rp = cpu.registers.sp || 0x10000;
  kernel.state.isFast = cpu.registers.iy === Entry.nextFast;
  kernel.state.activity = "forth";
}

/** Hands a character to the routine in EXWRCH, and afterwards goes on with whatever was being done. */
export function printThroughProgram(kernel: Kernel, code: number): void {
  const { cpu } = kernel.hardware;
  kernel.pushReturn(ACTIVITIES.indexOf(kernel.state.activity));
  enterMachineCode(kernel, kernel.memory.cell(EXWRCH) || Entry.printOnScreen);
  cpu.push(Entry.afterPrinting);
  cpu.registers.a = code;
}

/** Whether the machine code around an address reads KEYCOD. If so, an interrupt there counts as a poll of the keys. */
export function watchesKeyCode(memory: Memory, address: number): boolean {
  if (address < RAM) return false;
  for (let at = address - WATCHING_REACH; at < address + WATCHING_REACH; at++) {
    if (memory.cell(at) === KEYCOD) return true;
    if (memory.byte(at) === IX_PREFIX && memory.byte(at + 2) === KEYCOD - RAM) return true;
  }
  return false;
}
