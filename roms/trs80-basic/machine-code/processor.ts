/** Runs machine code, for USR and SYSTEM. */
import { hex } from "../../contracts/binary.ts";
import { InputError } from "../../contracts/input-error.ts";
import { enterDos } from "../disk/dos.ts"; // part: machine-code
import { Type, type Value } from "../numbers/types.ts";
import { wantsHoldUp } from "../prompt/keys.ts";
import type { Runtime } from "../run/runtime.ts";
import { At } from "../store/memory.ts";
import type { MachineCode } from "../store/progress.ts";
import { hasRomKeyboard } from "../store/vectors.ts";
import { setResult, USR_RETURN } from "./results.ts";

/** Thrown to abandon an action until its USR call is over. */
export const CALLING_USR = Symbol("USR");
/** About what the original has on its stack while it works out an expression. */
const STACK_UNDER_USR = 16;

/** Runs up to the next call into the ROM or read of the keyboard that changes anything, and deals with that. */
export function runProcessor(
  runtime: Runtime,
  code: MachineCode,
  until: number,
): "blocked" | "running" | void {
  const { board, keyboard, clock } = runtime;
  const { cpu } = board;
  if (!runtime.ports.hasPart("machine-code")) return "running";
  runtime.epoch++;
  // A game looks at the keys all the time, and while none is typed that leaves memory as it was.
  for (let reason = cpu.run(until); ; reason = cpu.resume(until)) {
    if (reason === "halt")
      throw new InputError(`the program has halted the processor at ${hex(cpu.registers.pc, 4)}H`);
    if (reason === "stop" && !board.typing) keyboard.poll(cpu.digest());
    else {
      if (reason !== "trap" || (runtime.disk && enterDos(runtime))) return;
      const outcome = runtime.enterRom(runtime, code);
      if (outcome !== "no key") return outcome === "blocked" ? outcome : undefined;
      if (!keyboard.isScanning && board.samplesPoll(clock.cycles)) keyboard.poll(cpu.digest());
    }
    if (runtime.isPolling || runtime.progress.breaking || !clock.isBefore(until)) return;
  }
}

/** Whether the firmware would do nothing between this step and the next. */
const mayGoStraightOn = (runtime: Runtime): boolean =>
  runtime.progress.hooks.requests.length === 0 && !wantsHoldUp(runtime) && hasRomKeyboard(runtime.memory);

/** Most routines return at once. If one waits or outlasts the run, this abandons the action: see `Progress.journal`. */
export function callUsr(
  runtime: Runtime,
  argument: Value,
  slot: number,
  cell: number = At.UsrAddress,
): Value {
  const { memory, stack, type, progress, until } = runtime;
  const { cpu } = runtime.board;
  setResult(runtime, argument);
  // A string's space is given back before the call, but its descriptor still tells where it is.
  if (type === Type.String) runtime.strings.release(argument as number);
  cpu.registers.a = type;
  cpu.registers.de = type === Type.String ? (argument as number) : 0;
  cpu.registers.hl = memory.word(cell);
  cpu.registers.sp = stack.pointer - STACK_UNDER_USR;
  cpu.call(cpu.registers.hl, USR_RETURN);

  const code: MachineCode = { kind: "machine code", slot };
  runtime.begin(code);
  while (runtime.clock.isBefore(until) && !runtime.isPolling && !progress.breaking) {
    const returned = progress.journal[slot];
    if (returned) {
      if (mayGoStraightOn(runtime)) runtime.until = until;
      return returned.value;
    }
    const isHeldUp = progress.activity !== code || progress.hooks.requests.length > 0;
    if (isHeldUp || runProcessor(runtime, code, until)) break;
  }
  throw CALLING_USR;
}
