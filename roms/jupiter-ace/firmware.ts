import { FORTH_HEADER, ROM_END } from "../../assembly/machines/jupiter-ace/map.ts";
import { STACK_MARGIN } from "../../assembly/machines/jupiter-ace/layout.ts";
import { NeedsStockRom } from "../contracts/absent-rom.ts";
import type { Engine, EngineState } from "../languages/forth/engine.ts";
import type { Position, Rom, RunState } from "../contracts/rom.ts";
import { Entry, Thread } from "./addresses.ts";
import { RETURN } from "./characters.ts";
import { nextInterrupt } from "./clock.ts";
import { COST } from "./costs.ts";
import { hasUnenteredLine } from "./editor.ts";
import { Abort, ErrorCode, romAddress } from "./errors.ts";
import type { Hardware } from "./hardware.ts";
import { Kernel, type KernelState, startingState } from "./kernel.ts";
import { enterMachineCode, printThroughProgram } from "./machine-code.ts";
import { initialiseRam, NO_ERROR, noticeRead, ROM } from "./rom-image.ts";
import { resume } from "./routines/resume.ts";
import { routineAt } from "./routines/table.ts";
import { ThreadRunner } from "./thread-runner.ts";

/** A step can take much real time and little period time, so a run ends after this many. */
const MOST_STEPS = 2000;
/** A step of BEEP sends at most this many waves to the speaker. */
const MOST_WAVES = 2048;

export interface FirmwareState extends KernelState {
  /** Between runs, the data stack's pointer is in SPARE, and the engine's cycles have gone to the clock. */
  engine: Omit<EngineState, "sp" | "cycles">;
}

/** Ace Forth with no ROM. */
export class Firmware implements Rom<FirmwareState> {
  readonly clockBasis = "modelled";
  private readonly kernel: Kernel;
  private readonly threads: ThreadRunner;
  /** The processor's code has arrived. */
  private hasProcessor = false;

  constructor(
    private readonly hardware: Hardware,
    engine: Engine,
  ) {
    hardware.memory.bytes.set(ROM.bytes);
    hardware.cpu.bus.mapDevice(0, ROM_END, {
      read(address) {
        noticeRead(hardware.ports, address);
        return hardware.memory.bytes[address];
      },
    });
    hardware.cpu.bus.setTrap(0, ROM_END);
    this.kernel = new Kernel(hardware, engine);
    this.threads = new ThreadRunner(this.kernel);
    this.reset();
  }

  get hasUnenteredLine(): boolean {
    return hasUnenteredLine(this.hardware.memory);
  }

  get position(): Position {
    const { engine, state } = this.kernel;
    if (state.activity === "machineCode") return { stackPointer: this.hardware.cpu.registers.sp };
    return { at: engine.ip, stackPointer: engine.rp };
  }

  /** The editor is waiting for a line on behalf of the outer interpreter, and not of a program. */
  private get isAtPrompt(): boolean {
    return this.kernel.state.activity === "editing" && this.kernel.engine.ip === Thread.afterPrompt;
  }

  private get needsProcessor(): boolean {
    return this.kernel.state.activity === "machineCode" || this.hardware.cpu.registers.im === 2;
  }

  run(until: number): RunState {
    const { kernel, hardware } = this;
    let state: RunState = "running";
    for (
      let steps = 0;
      state === "running" && steps < MOST_STEPS && hardware.clock.isBefore(until);
      steps++
    ) {
      if (!this.hasProcessor && this.needsProcessor) {
        this.hasProcessor = hardware.ports.hasPart("machine-code");
        if (!this.hasProcessor) break;
      }
      kernel.isPolling = false;
      try {
        state = this.step(until);
        if (hardware.keyboard.sawBreak() && !this.isAtPrompt) throw new Abort(ErrorCode.break);
        if (kernel.isPolling) state = "polling";
      } catch (thrown) {
        if (!(thrown instanceof Abort)) throw thrown;
        this.abort(thrown.code);
        state = "running";
      }
      kernel.settle();
    }
    return state;
  }

  /** BREAK. Unlike the ROM's, it also stops FAST mode and machine code. */
  interrupt(): void {
    this.hardware.feeder.stop();
    if (!this.isAtPrompt) this.abort(ErrorCode.break);
    this.kernel.settle();
  }

  returnToPrompt(): void {
    const { kernel, hardware } = this;
    hardware.feeder.stop();
    if (this.isAtPrompt && !kernel.isCompiling) hardware.editor.clear();
    else {
      // Back to interrupt mode 1, so that an interrupt routine of the program's stops too.
      hardware.cpu.registers.im = 1;
      this.abort(NO_ERROR);
    }
    kernel.settle();
  }

  resumeProcessor(): void {
    resume(this.kernel);
  }

  save(): FirmwareState {
    const { activity, isFast, unprinted, tone, covered } = structuredClone(this.kernel.state);
    const { ip, rp, word, wordIsPending } = this.kernel.engine.save();
    return {
      activity,
      isFast,
      unprinted,
      tone,
      covered,
      engine: { ip, rp, word, wordIsPending },
    };
  }

  restore({ engine, ...state }: FirmwareState): void {
    this.kernel.state = structuredClone(state);
    this.kernel.engine.restore({ ...engine, sp: 0, cycles: 0 });
  }

  private reset(): void {
    this.kernel.state = startingState();
    this.hardware.cpu.registers.im = 1;
    initialiseRam(this.hardware.memory);
    this.kernel.quit();
  }

  private abort(code: number | undefined): void {
    const { kernel, hardware } = this;
    if (code === ErrorCode.break) kernel.state.unprinted = [];
    hardware.cpu.registers.halted = 0;
    kernel.abort(code);
    const { here } = kernel.dictionary;
    if (here >= FORTH_HEADER && kernel.stackFloor + STACK_MARGIN + 4 < kernel.engine.rp) return;
    // HERE or RAMTOP is so far out that every line typed from now on would fail.
    hardware.ports.report({
      severity: "notice",
      text: "the program overwrote the system variables; the Ace has reset",
    });
    this.reset();
  }

  private step(until: number): RunState {
    const { kernel, hardware } = this;
    const { activity, unprinted } = kernel.state;
    if (activity === "machineCode") return this.runMachineCode(until);
    if (unprinted.length > 0) printThroughProgram(kernel, unprinted.pop()!);
    else if (activity === "forth") this.runThreads(until);
    else if (activity === "beeping") this.beep(until);
    else if (activity === "editing" && hardware.feeder.enterNextLine(this.isAtPrompt)) {
      kernel.charge(COST.keyInEditor);
      hardware.editor.finish();
      kernel.state.activity = "forth";
    } else return this.takeKey();
    return "running";
  }

  private runThreads(until: number): void {
    const { cpu, clock } = this.hardware;
    if (cpu.registers.im !== 2 || !cpu.registers.iff1) return this.threads.run(until);
    // A program's own interrupt routine is called between words.
    const due = nextInterrupt(clock.cycles);
    this.threads.run(Math.min(until, due));
    this.kernel.settle();
    if (clock.cycles < due || this.kernel.state.activity !== "forth") return;
    enterMachineCode(this.kernel, Entry.nextFast);
    cpu.irq = true;
    cpu.step();
  }

  private runMachineCode(until: number): RunState {
    const { kernel, hardware } = this;
    const stop = hardware.runCpu(until);
    if (stop !== "trap") return stop;
    const { pc } = hardware.cpu.registers;
    const routine = routineAt(pc);
    if (routine) routine(kernel);
    else if (pc === Entry.reset) this.reset();
    else throw new NeedsStockRom(romAddress(pc));
    return "running";
  }

  private takeKey(): RunState {
    const { kernel, hardware } = this;
    const code = hardware.keyboard.take();
    if (code === undefined) return "blocked";
    kernel.charge(COST.keyInEditor);
    if (code === 0) return "running";
    if (kernel.state.activity === "editing") {
      if (code !== RETURN) {
        hardware.editor.press(code);
        return "running";
      }
      hardware.feeder.noticeEnter();
      hardware.editor.finish();
    }
    kernel.state.activity = "forth";
    return "running";
  }

  /** As on a real Ace, a BEEP has interrupts off, and SPACE stops it even without SHIFT. */
  private beep(until: number): void {
    const { clock, ports } = this.hardware;
    const { state } = this.kernel;
    const { period, wavesLeft } = state.tone;
    if (ports.keyboard.held.has(" ")) throw new Abort(ErrorCode.break);
    const most = ports.speaker.listening ? MOST_WAVES : Infinity;
    const count = Math.min(wavesLeft, most, Math.ceil((until - clock.cycles) / period));
    for (let wave = 0; ports.speaker.listening && wave < count; wave++) {
      ports.speaker.move(clock.cycles + wave * period, 1);
      ports.speaker.move(clock.cycles + (wave + 0.5) * period, 0);
    }
    clock.charge(count * period);
    state.tone.wavesLeft -= count;
    if (state.tone.wavesLeft === 0) state.activity = "forth";
  }
}
