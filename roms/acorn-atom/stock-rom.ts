import { readWord } from "../contracts/binary.ts";
import { InputError } from "../contracts/input-error.ts";
import type { Position, RunState } from "../contracts/rom.ts";
import { AtomRom, type TurnState } from "./atom-rom.ts";
import type { Board } from "./board.ts";
import {
  BASIC_ERROR,
  OSWRCH,
  PROMPT,
  READ_CHARACTER,
  REPORT_ERROR,
  SCAN_FROM_Y,
  SCAN_KEYBOARD,
  WRITE_ON_SCREEN,
} from "./entry-points.ts";
import { programError } from "./errors.ts";
import { DECIMAL, INTERRUPTS_OFF, stackWord } from "./kernel/registers.ts";
import { noteWritten, textScreenCode } from "./kernel/screen.ts";
import type { Hitch, TapeFormats, TapeState } from "./kernel/tape.ts";
import { CR, ERROR_HANDLER, LINE_NUMBER, TEXT_POINTER } from "./workspace.ts";

const KERNEL = 0xf000;
/** Where the processor stands after BASIC has looked at ESC, as it does before every statement. */
const AFTER_ESCAPE_CHECK = 0xc507;
/** To read a character, the kernel scans until all keys are up, then until one is down, and then once more. */
const SCAN_FOR_RELEASE = 0xfea1;
const SCAN_TO_CONFIRM = 0xfeae;
/** Page mode waits for a key in a loop of its own, and not through READ_CHARACTER. */
const SCAN_FOR_NEXT_PAGE = 0xfe01;
/** The line editor calls for a key from here: with an echo, and without one once the line is full. */
const EDITOR_ECHOES = 0xcd1a;
const EDITOR_IS_FULL = 0xcd49;
/** Meanwhile these hold the low bytes of the addresses of the line's start and its end. */
const TYPED_LINE_START = 0x52;
const TYPED_LINE_END = 0xe5;
/** The return address of error 94. */
const AFTER_BAD_STATEMENT = 0xc55e;
/** FOR and GOSUB look for the next line first, so at the end of the text they fail with their work undone. */
const FOR_AND_GOSUB = [0xcbc0, 0xcbd7];

export interface StockRomState {
  tape: TapeState;
}

/** The user's ROMs on the real processor. Traps tell when they wait for a key, and work the tape. */
export class StockRom extends AtomRom<StockRomState> {
  readonly clockBasis = "measured";
  readonly statementEntry = AFTER_ESCAPE_CHECK;

  constructor(board: Board, tapeFormats: TapeFormats) {
    super(board, tapeFormats);
    const trapped = [
      PROMPT,
      BASIC_ERROR,
      READ_CHARACTER,
      SCAN_KEYBOARD,
      SCAN_FROM_Y,
      WRITE_ON_SCREEN,
      ...this.tape.routines.keys(),
    ];
    for (const address of trapped) board.cpu.bus.setTrap(address, address + 1);
  }

  /** BASIC's text pointer is to the statement's start, or the byte before it. */
  get position(): Position {
    const { memory, keys } = this.board;
    return keys.isAtPrompt ? {} : { at: readWord(memory, TEXT_POINTER) + 1 };
  }

  get hasUnenteredLine(): boolean {
    const { cpu, memory } = this.board;
    const isEditing = stackWord(cpu, 6) === EDITOR_ECHOES || stackWord(cpu, 4) === EDITOR_IS_FULL;
    return isEditing && memory[TYPED_LINE_END] > memory[TYPED_LINE_START];
  }

  save(): StockRomState {
    return { tape: this.tape.save() };
  }

  restore(state: StockRomState): void {
    this.tape.restore(state.tape);
  }

  protected turn(until: number): TurnState {
    const stop = this.runCpu(until);
    if (stop === "halt") return "stopped";
    return stop === "trap" ? this.atTrap() : this.afterAnyPoll();
  }

  protected abandon(): void {
    const { cpu } = this.board;
    cpu.registers.a = textScreenCode(this.board);
    cpu.registers.s = 0xff;
    cpu.registers.p &= ~(DECIMAL | INTERRUPTS_OFF);
    cpu.call(OSWRCH, PROMPT);
  }

  private afterAnyPoll(): RunState {
    const { keys, cpu } = this.board;
    if (!keys.wasPolled) return "running";
    const { pc } = cpu.registers;
    if (pc !== AFTER_ESCAPE_CHECK && pc < KERNEL) return keys.answerPoll(0) ? "polling" : "running";
    keys.ignorePoll();
    return "running";
  }

  private atTrap(): TurnState {
    const { board, tape } = this;
    const { cpu } = board;
    const { pc } = cpu.registers;
    this.beginWork(true);
    const takesInterrupts = board.interruptAt < Infinity && !(cpu.registers.p & INTERRUPTS_OFF);
    const interruptComesFirst = takesInterrupts && board.interruptAt <= board.clock.cycles;
    const tapeRoutine = interruptComesFirst || tape.hasBadName ? undefined : tape.routines.get(pc);
    if (tapeRoutine) return this.workTape(tapeRoutine());
    const state = interruptComesFirst ? "running" : this.notice(pc);
    if (state === "blocked" && !takesInterrupts) return state;
    board.stepCpu();
    return state === "running" ? state : "polling";
  }

  private notice(pc: number): RunState {
    if (pc === PROMPT) this.noticePrompt();
    if (pc === BASIC_ERROR) this.noticeError();
    if (pc === READ_CHARACTER) this.board.keys.beginWait();
    const { cpu, keys } = this.board;
    if (pc === WRITE_ON_SCREEN) noteWritten(this.board, cpu.registers.a);
    const isOwnScan = pc === SCAN_FROM_Y && !keys.isScanning && stackWord(cpu, 1) < KERNEL;
    return pc === SCAN_KEYBOARD || isOwnScan ? this.beforeScan() : "running";
  }

  /** A BRK has pushed the flags over a return address, whose low byte is the error's number. */
  private noticeError(): void {
    const { cpu, memory } = this.board;
    if (readWord(memory, ERROR_HANDLER) !== REPORT_ERROR || this.ranOffTheEnd) return;
    this.board.ports.reportProgramError(
      programError(stackWord(cpu, 2) & 0xff, readWord(memory, LINE_NUMBER)),
    );
  }

  private get ranOffTheEnd(): boolean {
    const { cpu, memory } = this.board;
    if (stackWord(cpu, 2) !== AFTER_BAD_STATEMENT || FOR_AND_GOSUB.includes(stackWord(cpu, 4))) return false;
    const address = readWord(memory, TEXT_POINTER) + cpu.registers.y;
    return memory[address - 1] === CR && memory[address] > 0x7f;
  }

  private beforeScan(): RunState {
    const { cpu, keys } = this.board;
    const caller = stackWord(cpu, 1);
    if (caller < KERNEL) {
      keys.beginScan();
      return keys.answerPoll(0) ? "polling" : "running";
    }
    if (caller === SCAN_FOR_NEXT_PAGE) keys.beginWait();
    const key = caller === SCAN_FOR_RELEASE ? "" : caller === SCAN_TO_CONFIRM ? keys.scanKey : keys.take();
    if (key === undefined) return "blocked";
    keys.showForScan(key, true);
    return "running";
  }

  private workTape(hitch: Hitch): TurnState {
    if (hitch === "fetching") return hitch;
    this.board.clock.charge(1);
    if (hitch) throw new InputError(hitch.failure);
    return "running";
  }
}
