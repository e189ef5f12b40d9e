import type { Ports } from "../contracts/ports.ts";
import type { ClockBasis, Position, Rom, RunState } from "../contracts/rom.ts";
import type { Instantiate } from "../languages/basic/engine.ts";
import { ROM_END, type Trs80 } from "../trs80/board.ts";
import { BREAK_CODE, ENTER_CODE } from "../trs80/keys.ts";
import { listNextLine } from "./compile/commands.ts";
import { compileStep } from "./compile/statement.ts";
import { Dialect } from "./disk/dialect.ts";
import type { DiskState } from "./disk/disk.ts";
import { FETCHING } from "./disk/drive.ts";
import { BasicError } from "./errors.ts";
import { takeFedCode } from "./files/loader.ts";
import { callHook, noteUnfollowedVector } from "./machine-code/hooks.ts";
import { CALLING_USR, runProcessor } from "./machine-code/processor.ts";
import { takeSystemLine } from "./prompt/cassette.ts";
import { holdUp, nextKey, scanBetweenStatements, wantsHoldUp } from "./prompt/keys.ts";
import { Editor } from "./prompt/editor.ts";
import { typeKey } from "./prompt/line-input.ts";
import { clear, ready, stop, takeCommand } from "./prompt/prompt.ts";
import { raise } from "./prompt/raise.ts";
import { coldStart, takeMemorySize } from "./prompt/start.ts";
import { returnLine } from "./rom-calls/devices.ts"; // part: machine-code
import { enterRom } from "./rom-calls/entry-points.ts"; // part: machine-code
import { readRom } from "./run/rom-bytes.ts";
import { Runtime } from "./run/runtime.ts";
import { At } from "./store/memory.ts";
import { type MachineCode, type Progress, runsMachineCode, type Typing } from "./store/progress.ts";
import { hasRomKeyboard, resetDrivers } from "./store/vectors.ts";

export interface FirmwareState {
  nextStep: { statement: number; part: number };
  stack: { pointer: number; base: number };
  progress: Progress;
  /** Present in Disk BASIC. */
  disk?: DiskState;
}

/** The built-in Level II BASIC. It turns to whatever `progress.activity` says is going on. */
export class Firmware implements Rom<FirmwareState> {
  readonly dialect: Dialect;
  private readonly runtime: Runtime;

  constructor(
    board: Trs80,
    private readonly ports: Ports,
    instantiate: Instantiate,
    dialect?: string,
  ) {
    // Named afresh in each call, since until its part has come the name has only a slow stand-in.
    const enter: typeof enterRom = (runtime, code) => enterRom(runtime, code);
    const runtime = (this.runtime = new Runtime(board, ports, instantiate, compileStep, enter));
    const { cpu } = board;
    cpu.bus.mapDevice(0, ROM_END, { read: (address) => readRom(ports, address) });
    cpu.bus.setTrap(0, ROM_END);
    board.onKeyboardRead = (cycle, address) => {
      const { keyboard } = runtime;
      if (!keyboard.isScanning && (board.typing ? keyboard.offer(cycle) !== 0 : board.samplesPoll(cycle)))
        cpu.stop();
      keyboard.noteRead(address, cycle);
    };
    this.dialect = new Dialect(runtime, dialect);
    // MEMORY SIZE? is answered for the user, and the clock starts at the first prompt.
    coldStart(runtime);
    this.press(ENTER_CODE);
    ports.clock.moveTo(0);
  }

  get clockBasis(): ClockBasis {
    return this.dialect.isDisk ? "estimated" : "modelled";
  }

  /** `at` is the line that runs next, or `DIRECT` at the prompt. */
  get position(): Position {
    const { memory, progress, steps, stack } = this.runtime;
    const { kind } = progress.activity;
    if (kind === "machine code") return { stackPointer: stack.pointer };
    const { statement, part } = steps.current;
    const entersLine = part === 0 && memory.bytes[statement] === 0 && memory.word(statement + 1) !== 0;
    const at = memory.word(kind === "statements" && entersLine ? statement + 3 : At.CurrentLine);
    return { at, stackPointer: stack.pointer, isMidStatement: kind === "statements" && part > 0 };
  }

  get hasUnenteredLine(): boolean {
    const { activity } = this.runtime.progress;
    return activity.kind === "typing" && activity.length > 0;
  }

  get runsMachineCode(): boolean {
    const { activity, hooks } = this.runtime.progress;
    return runsMachineCode(hooks.calls.at(0)?.activity ?? activity);
  }

  run(until: number): RunState {
    const { runtime } = this;
    try {
      while (runtime.clock.isBefore(until)) {
        if (runtime.disk && !this.ports.hasPart("disk-basic")) break;
        runtime.isPolling = false;
        const state = this.advanceOrRaise(until);
        if (runtime.isPolling) return "polling";
        if (state) return state;
      }
      return "running";
    } finally {
      runtime.output.offerPrintout();
    }
  }

  watchLines(locations: ReadonlySet<string>): void {
    this.runtime.engine.watch(locations);
  }

  interrupt(): void {
    this.runtime.progress.breaking = true;
  }

  returnToPrompt(): void {
    const { runtime } = this;
    const { activity, hooks } = runtime.progress;
    // A driver that has failed or hung would do so again at the prompt.
    if (hooks.calls.length > 0) resetDrivers(runtime.memory);
    Object.assign(runtime.progress, { paused: false, breaking: false, hooks: { requests: [], calls: [] } });
    if (activity.kind === "typing" && activity.asker === "command") return;
    if (activity.kind === "typing" && activity.asker === "memory size") takeMemorySize(runtime, "");
    else ready(runtime);
  }

  resumeProcessor(): void {
    this.runtime.begin({ kind: "machine code" });
  }

  noticeNewProgram(): void {
    clear(this.runtime);
    this.dialect.noticeProgram();
  }

  save(): FirmwareState {
    const { steps, stack, progress } = this.runtime;
    const journal = Array.from(progress.journal, (entry) => entry ?? null);
    return {
      nextStep: steps.current,
      stack: { pointer: stack.pointer, base: stack.base },
      progress: structuredClone({ ...progress, journal }),
      disk: this.dialect.save(),
    };
  }

  restore({ nextStep, stack, progress, disk }: FirmwareState): void {
    const { runtime } = this;
    this.dialect.restore(disk);
    runtime.epoch++;
    runtime.steps.goTo(nextStep.statement, nextStep.part);
    runtime.stack.pointer = stack.pointer;
    runtime.stack.base = stack.base;
    runtime.progress = structuredClone(progress);
  }

  private advanceOrRaise(until: number): RunState | void {
    try {
      return this.advance(until);
    } catch (error) {
      if (error instanceof BasicError) raise(this.runtime, error);
      else if (error === FETCHING) return "running";
      else if (error !== CALLING_USR) throw error;
    }
  }

  private advance(until: number): RunState | void {
    const { runtime } = this;
    const { activity, hooks } = runtime.progress;
    if (hooks.requests.length > 0) return callHook(runtime);
    if (activity.kind === "machine code") return this.runMachineCode(activity, until);
    if (activity.kind === "typing" || activity.kind === "editing") {
      const isPrompt = activity.kind === "typing" && activity.asker === "command";
      const code = (isPrompt && takeFedCode(this.ports.feed, runtime.memory, this)) || nextKey(runtime);
      if (code === "blocked") return code;
      if (code === 0) return;
      this.press(code);
      // Storing a line in a long program takes much real time for its period time, so the run ends early.
      return code === ENTER_CODE ? "running" : undefined;
    }

    const { steps } = runtime;
    const isBetween = (): boolean => activity.kind === "listing" || steps.current.part === 0;
    const isHeldUp = wantsHoldUp(runtime);
    if (isHeldUp && isBetween()) return holdUp(runtime);
    const hasOwnDriver = !hasRomKeyboard(runtime.memory);
    runtime.until = isHeldUp || hasOwnDriver ? runtime.clock.cycles + 1 : until;
    if (activity.kind === "listing") listNextLine(runtime, activity);
    else runtime.engine.run();
    if (hasOwnDriver && isBetween() && runtime.progress.activity === activity) scanBetweenStatements(runtime);
  }

  private press(code: number): void {
    const { runtime } = this;
    const { activity } = runtime.progress;
    if (activity.kind === "editing") new Editor(runtime, activity).press(code);
    else if (activity.kind === "typing" && typeKey(runtime, activity, code))
      this.endLine(activity, code === BREAK_CODE);
  }

  private endLine(line: Typing, broken: boolean): void {
    const { runtime } = this;
    const { memory } = runtime;
    if (line.asker === "machine code") return returnLine(runtime, line, broken);
    memory.bytes[line.buffer + line.length] = 0;
    runtime.epoch++;
    const text = broken ? undefined : memory.text(line.buffer, line.length);
    if (line.asker === "command") noteUnfollowedVector(runtime);
    if (line.asker === "command") takeCommand(runtime, text);
    else if (line.asker === "SYSTEM") takeSystemLine(runtime, text);
    else if (line.asker === "memory size") takeMemorySize(runtime, text);
    else if (broken) stop(runtime, runtime.steps.statementOf(), "with BREAK");
    else runtime.begin({ kind: "statements" });
  }

  /** Where BREAK does not end machine code, it is a key like any other. */
  private runMachineCode(code: MachineCode, until: number): RunState | void {
    const { runtime } = this;
    const { progress, keyboard } = runtime;
    if (progress.breaking && (progress.hooks.calls.length === 0 || keyboard.isScanning)) {
      progress.breaking = false;
      if (runtime.breakEndsMachineCode) return stop(runtime, runtime.steps.statementOf(), "with BREAK");
      keyboard.pressBreak();
    }
    return runProcessor(runtime, code, until);
  }
}
