import { readWord } from "../contracts/binary.ts";
import { InputError } from "../contracts/input-error.ts";
import type { Position as RomPosition, RunState } from "../contracts/rom.ts";
import type { Engine, Instantiate } from "../languages/basic/engine.ts";
import { FIRST_ROM, missingRoutine, nearLine } from "./absent-rom.ts";
import { AtomRom, type TurnState } from "./atom-rom.ts";
import { Flow } from "./basic/flow.ts";
import { isLineEnd } from "./basic/parse.ts";
import { AT_PROMPT, NEEDS_ANSWER, Runtime, type Position, type Task, textOf } from "./basic/runtime.ts";
import { compileStep } from "./basic/steps.ts";
import { Context } from "./basic/syntax.ts";
import { runTask } from "./basic/tasks.ts";
import type { Board } from "./board.ts";
import { ERROR_COST, ROUTINE_COST } from "./costs.ts";
import * as entry from "./entry-points.ts";
import { BasicError, ERROR, programError } from "./errors.ts";
import { Kernel } from "./kernel/kernel.ts";
import { BREAK_FLAG, DECIMAL, INTERRUPTS_OFF, pushByte, stackWord } from "./kernel/registers.ts";
import { textScreenCode } from "./kernel/screen.ts";
import type { TapeFormats, TapeState } from "./kernel/tape.ts";
import { addInterpreterEntries, beginCommand } from "./routines/interpreter.ts";
import { addPointRoutines } from "./routines/points.ts";
import { addPrintingRoutines } from "./routines/printing.ts";
import { addWorkStackRoutines } from "./routines/work-stack.ts";
import * as at from "./workspace.ts";

export interface FirmwareState {
  tape: TapeState;
  position: Position;
  tasks: Task[];
  answers: number[];
  isInCall: boolean;
  isListening: boolean;
  owedCycles: number;
}

/** Every error is a BRK, whose return address has the error's number for its low byte. */
const returnAddressOf = (error: number): number => (entry.BASIC_ERROR & 0xff00) | error;

/** The built-in BASIC and kernel. It takes turns between BASIC's steps, their tasks and machine code. */
export class Firmware extends AtomRom<FirmwareState> {
  readonly clockBasis = "modelled";
  private readonly runtime: Runtime;
  private readonly flow: Flow;
  private readonly engine: Engine;
  private readonly kernel: Kernel;
  /** A step is done at once, so it may run past an interrupt. Its time from there on is charged after the handler. */
  private owedCycles = 0;

  constructor(board: Board, tapeFormats: TapeFormats, instantiate: Instantiate) {
    super(board, tapeFormats);
    this.runtime = new Runtime(board, this.program, instantiate, (position) =>
      compileStep(this.runtime, this.flow, position),
    );
    this.flow = new Flow(this.runtime);
    this.engine = this.runtime.engine;
    this.kernel = new Kernel(board, this.tape);
    this.addRoutines();
  }

  get position(): RomPosition {
    const { position } = this.engine;
    if (position === AT_PROMPT) return {};
    const context: Context = position >> 16;
    return {
      at: textOf(position),
      isMidStatement: context !== Context.Statement && context !== Context.Assembler,
    };
  }

  get hasUnenteredLine(): boolean {
    return this.runtime.tasks.some((task) => task.kind === "readLine" && task.length > 0);
  }

  private get isInMachineCode(): boolean {
    return this.runtime.isInCall && this.board.cpu.registers.pc < FIRST_ROM;
  }

  watchLines(locations: ReadonlySet<string>): void {
    this.engine.watch(locations);
  }

  override resumeProcessor(): void {
    this.runtime.isInCall = true;
  }

  override noticeNewProgram(): void {
    this.runtime.doubtText();
  }

  save(): FirmwareState {
    const { runtime } = this;
    return {
      tape: this.tape.save(),
      position: this.engine.position,
      tasks: structuredClone(runtime.tasks),
      answers: [...runtime.answers],
      isInCall: runtime.isInCall,
      isListening: this.kernel.reader.isListening,
      owedCycles: this.owedCycles,
    };
  }

  restore(state: FirmwareState): void {
    const { runtime } = this;
    this.tape.restore(state.tape);
    this.engine.position = state.position;
    runtime.tasks = structuredClone(state.tasks);
    runtime.answers = [...state.answers];
    runtime.isInCall = state.isInCall;
    this.kernel.reader.isListening = state.isListening;
    this.owedCycles = state.owedCycles;
    runtime.doubtText();
  }

  protected abandon(): void {
    this.giveUp();
    this.owedCycles = 0;
    // With a write vector that leads nowhere, there would be no prompt.
    this.kernel.mendVectors();
    this.kernel.screen.write(textScreenCode(this.board));
  }

  /** When the processor will next take an interrupt, which it does not while they are masked. */
  private get interruptAt(): number {
    const { interruptAt, cpu } = this.board;
    return interruptAt === Infinity || cpu.registers.p & INTERRUPTS_OFF ? Infinity : interruptAt;
  }

  protected turn(until: number): TurnState {
    const { board, runtime, interruptAt } = this;
    const needsProcessor = this.isInMachineCode || interruptAt <= board.clock.cycles;
    if (needsProcessor && !board.ports.hasPart("machine-code")) return "fetching";
    if (this.isInMachineCode) return this.runMachineCode(until);
    if (interruptAt <= board.clock.cycles) return this.takeInterrupt();
    const isInHandler = interruptAt === Infinity && this.board.interruptAt < Infinity;
    if (this.owedCycles > 0 && !isInHandler) {
      board.clock.charge(this.owedCycles);
      this.owedCycles = 0;
      return this.stopClockAt(interruptAt, "running");
    }
    runtime.until = Math.min(until, interruptAt);
    return this.stopClockAt(interruptAt, this.workOrFail());
  }

  /** Takes the clock back to an interrupt that the work ran past, or on to one that falls within a wait for a key. */
  private stopClockAt(interruptAt: number, state: TurnState): TurnState {
    const { clock } = this.board;
    if (interruptAt === Infinity) return state;
    this.owedCycles += Math.max(0, clock.cycles - interruptAt);
    if (state === "blocked" || clock.cycles > interruptAt) clock.moveTo(interruptAt);
    if (state !== "blocked") return state;
    return this.owedCycles > 0 ? "running" : "polling";
  }

  private takeInterrupt(): RunState {
    const { board, runtime } = this;
    if (!runtime.isInCall) {
      runtime.isInCall = true;
      board.cpu.registers.pc = entry.BACK_TO_FIRMWARE;
    }
    board.stepCpu();
    return "running";
  }

  private runMachineCode(until: number): RunState {
    const stop = this.runCpu(until);
    this.runtime.doubtText();
    return stop === "halt" ? "stopped" : this.afterAnyPoll();
  }

  private afterAnyPoll(): RunState {
    const { keys } = this.board;
    return keys.wasPolled && keys.answerPoll(this.engine.position) ? "polling" : "running";
  }

  private workOrFail(): TurnState {
    this.beginWork(this.runtime.isInCall);
    try {
      return this.work() ?? this.afterAnyPoll();
    } catch (thrown) {
      if (thrown instanceof BasicError) this.raise(thrown.number);
      else if (thrown !== NEEDS_ANSWER) throw thrown;
      return "running";
    }
  }

  private work(): "blocked" | "fetching" | undefined {
    const { runtime, engine, board } = this;
    if (runtime.isInCall) return this.runRoutine();
    const task = runtime.tasks.at(0);
    if (board.keys.escapeIsDown && (task ? task.kind === "list" : engine.position !== AT_PROMPT))
      this.giveUp();
    else if (task) {
      const outcome = runTask(task, runtime, this.kernel);
      if (outcome === "escape") this.giveUp();
      if (outcome === "lineRead") this.engine.position = beginCommand(runtime, this.flow);
      if (outcome === "blocked") return outcome;
    } else if (engine.position === AT_PROMPT) this.prompt();
    else {
      // Answers belong to one step, so that step is run alone.
      if (runtime.answers.length > 0) runtime.until = 0;
      runtime.answersUsed = 0;
      engine.run();
      if (runtime.answers.length > 0) runtime.answers = [];
    }
    return undefined;
  }

  private runRoutine(): "blocked" | "fetching" | undefined {
    const { cpu, clock } = this.board;
    const { pc } = cpu.registers;
    const routine = this.kernel.routines.get(pc);
    const outcome = routine?.();
    this.runtime.doubtText();
    if (typeof outcome === "string") return outcome;
    clock.charge(ROUTINE_COST);
    if (routine && !outcome) return undefined;
    const line = this.program.numberAround((this.engine.position & 0xffff) - 1);
    throw outcome ? new InputError(outcome.failure + nearLine(line)) : missingRoutine(pc, line);
  }

  private addRoutines(): void {
    const { kernel, runtime, flow, engine, board } = this;
    const goOn = (position: Position): void => {
      board.cpu.registers.p &= ~DECIMAL;
      runtime.isInCall = false;
      engine.position = position;
    };
    kernel.routines.set(entry.BACK_TO_FIRMWARE, () => goOn(engine.position));
    kernel.routines.set(entry.BASIC_ERROR, () => this.handleError(stackWord(board.cpu, 2)));
    addInterpreterEntries(kernel, runtime, { flow, goOn, startAfresh: (position) => this.giveUp(position) });
    addPrintingRoutines(kernel, runtime);
    addWorkStackRoutines(kernel, runtime);
    addPointRoutines(kernel, runtime);
  }

  /** Drops all that is under way, machine code included, and goes on from `position`. */
  private giveUp(position = AT_PROMPT): void {
    const { registers } = this.board.cpu;
    Object.assign(this.runtime, { tasks: [], answers: [], isInCall: false });
    this.engine.position = position;
    this.kernel.reader.isListening = false;
    this.board.clock.charge(1);
    registers.pc = entry.BACK_TO_FIRMWARE;
    registers.s = 0xff;
    registers.p &= ~(DECIMAL | INTERRUPTS_OFF);
  }

  private prompt(): void {
    this.noticePrompt();
    this.runtime.print(">");
    this.runtime.queue({ kind: "readLine", buffer: at.COMMAND_BUFFER, length: 0, hasKey: false });
  }

  /** Acts as the BRK with which the stock BASIC raises an error, so that a program's own vector gets it. */
  private raise(number: number): void {
    const { cpu, memory } = this.board;
    cpu.push(returnAddressOf(number));
    pushByte(cpu, cpu.registers.p | BREAK_FLAG);
    cpu.registers.pc = readWord(memory, at.BREAK_VECTOR);
    Object.assign(this.runtime, { tasks: [], answers: [], isInCall: true });
  }

  /** The program had no END: the step that failed was the move from its last line to the next. */
  private ranOffTheEnd(returnAddress: number): boolean {
    return returnAddress === returnAddressOf(ERROR.badStatement) && isLineEnd(this.engine.position >> 16);
  }

  private handleError(returnAddress: number): void {
    const { runtime, board } = this;
    const { memory } = board;
    const number = returnAddress & 0xff;
    const handler = readWord(memory, at.ERROR_HANDLER);
    memory[at.ERROR_NUMBER] = number;
    this.flow.emptyStacks();
    board.clock.charge(ERROR_COST.entry);
    if (handler !== entry.REPORT_ERROR) return this.giveUp(handler);
    const line = readWord(memory, at.LINE_NUMBER);
    if (!this.ranOffTheEnd(returnAddress)) board.ports.reportProgramError(programError(number, line));
    this.giveUp();
    this.runtime.resetFieldWidth();
    board.clock.charge(ERROR_COST.report);
    runtime.print(`\x06\x07\n\rERROR ${number}`);
    if (line !== 0) {
      runtime.print(" LINE");
      runtime.printField(runtime.decimal(line));
    }
    runtime.printNewline();
    runtime.program.findTop();
  }
}
