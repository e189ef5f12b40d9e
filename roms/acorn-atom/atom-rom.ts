import type { CpuStop } from "../contracts/cpu.ts";
import { messageFor } from "../contracts/input-error.ts";
import type { ClockBasis, Position, Rom, RunState } from "../contracts/rom.ts";
import type { Board } from "./board.ts";
import { SCAN_KEYBOARD } from "./entry-points.ts";
import { Tape, type TapeFormats } from "./kernel/tape.ts";
import { RESET_KEY } from "./keys.ts";
import { enterLines } from "./listing.ts";
import { ProgramText } from "./program-text.ts";
import { RANDOM_STATE } from "./workspace.ts";

/** "fetching": a file has been asked for, and the run must end so that it can arrive. */
export type TurnState = RunState | "fetching";

const LONGEST_BOOT_CYCLES = 2_000_000;

/** What the built-in firmware and the stock ROMs' driver have in common: the tape, BREAK, reset and the prompt. */
export abstract class AtomRom<State = unknown> implements Rom<State> {
  abstract readonly clockBasis: ClockBasis;
  /** `at` is the address of the BASIC text that is running. */
  abstract readonly position: Position;
  readonly tape: Tape;
  readonly program: ProgramText;
  /** Since the processor last ran. A game scans the keys a thousand times a second, and that writes nothing. */
  private mayHaveWritten = true;

  constructor(
    readonly board: Board,
    tapeFormats: TapeFormats,
  ) {
    this.tape = new Tape(board, tapeFormats);
    this.program = new ProgramText(board.memory, board.ramPages);
  }

  abstract save(): State;
  abstract restore(state: State): void;
  /** Does the next piece of work, which may end before `until`. */
  protected abstract turn(until: number): TurnState;
  /** Drops whatever is running, turns the text screen on, and goes to the prompt. */
  protected abstract abandon(): void;

  resumeProcessor?(): void;
  noticeNewProgram?(): void;

  /** Seeds RND, and runs from reset to the first prompt, where the period clock starts. */
  switchOn(seed: number): void {
    const { memory, clock, keys } = this.board;
    new DataView(memory.buffer).setUint32(RANDOM_STATE, Math.imul(seed + 1, 0x9e3779b1), true);
    // RND would never leave a state of all zeros, so its 33rd bit is set.
    memory[RANDOM_STATE + 4] = 1;
    this.reset();
    this.run(LONGEST_BOOT_CYCLES);
    clock.moveTo(0);
    keys.endScan();
  }

  run(until: number): RunState {
    const { clock, keys } = this.board;
    keys.noticeReleases();
    this.mayHaveWritten = true;
    let state: TurnState;
    do state = this.turn(until);
    while (state === "running" && clock.isBefore(until));
    this.tape.offerData();
    const { stopKey } = keys;
    if (stopKey === undefined) return state === "fetching" ? "running" : state;
    this.interrupt();
    if (stopKey === RESET_KEY) this.reset();
    return "running";
  }

  protected runCpu(until: number): CpuStop {
    const resumes = !this.mayHaveWritten;
    this.mayHaveWritten = false;
    return this.board.runCpu(until, resumes);
  }

  /** Call before any work of the host's. It is the routine at the processor's address, if `isRoutine`. */
  protected beginWork(isRoutine: boolean): void {
    this.mayHaveWritten ||= !isRoutine || this.board.cpu.registers.pc !== SCAN_KEYBOARD;
  }

  interrupt(): void {
    const { board, tape } = this;
    board.ports.feed.stop();
    board.keys.stopKey = undefined;
    board.keys.takeUnseenKey();
    board.stopInterrupts();
    tape.cancel();
    this.abandon();
  }

  returnToPrompt(): void {
    this.interrupt();
  }

  /** Stores the listing's numbered lines up to its next command, which the keyboard will type. */
  enterListedLines(): void {
    const lines = this.board.ports.feed.takeNumberedLines();
    if (lines.length > 0) this.noticeNewProgram?.();
    enterLines(lines, this.program);
  }

  /** BASIC is about to show its prompt. */
  protected noticePrompt(): void {
    this.board.keys.noticePrompt();
    try {
      this.enterListedLines();
    } catch (error) {
      this.board.ports.report(messageFor(error));
    }
  }

  private reset(): void {
    this.board.reset();
    this.resumeProcessor?.();
  }
}
