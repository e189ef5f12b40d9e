import {
  CHIP_BYTES,
  GLYPHS,
  RAM,
  ROM_END,
  SCREEN,
  SPARE,
} from "../../../assembly/machines/jupiter-ace/map.ts";
import type { CpuState, Z80 } from "../../../roms/contracts/cpu.ts";
import type { Clock } from "../../../roms/contracts/clock.ts";
import type { Ports } from "../../../roms/contracts/ports.ts";
import type { RunState } from "../../../roms/contracts/rom.ts";
import {
  countFramesBetween,
  Editor,
  Feeder,
  type FeederState,
  FRAME_CYCLES,
  type Hardware,
  INTERRUPT_HELD,
  LINE_CYCLES,
  Memory,
  nextInterrupt,
  screenText,
  selectsKeys,
  spell,
  TapeDeck,
  type TapeState,
} from "../../../roms/jupiter-ace/index.ts";
import type { Frame } from "../../chassis/frame.ts";
import type { Board } from "../../chassis/system.ts";
import { drawFrame } from "./display.ts"; // CLI part: frames
import { AceKeyboard, type KeyboardState } from "./keyboard.ts";
import { LiveMemory } from "./live-memory.ts";

const DISPLAY = { frameCycles: FRAME_CYCLES, lineCycles: LINE_CYCLES, busyLines: 192, busyCycles: 128 };
const EMPTY_BUS = 0xff;
const INTERRUPT_BYTE = 0x20;
/** In SLOW mode the stock ROM reads this row after every word, looking for BREAK. */
const SHIFT_ROW_PORT = 0xfefe;
/** Stopping the processor at each such read would be slow, so it is done once in this many. */
export const SHIFT_ROW_READS = 13;
/** Where the stock ROM's IN word has just read its port. */
const AFTER_IN_WORD = 0x0bf4;
/** Interrupts leave junk this far below the stack pointer. */
const DEAD_STACK_BYTES = 64;

export interface BoardState {
  /** From the screen to the end of RAM. */
  memory: Uint8Array;
  cpu: CpuState;
  keyboard: KeyboardState;
  tape: TapeState;
  feeder: FeederState;
  shiftRowReads: number;
}

/** The Jupiter Ace without its ROM. */
export class AceBoard implements Board<BoardState>, Hardware {
  readonly clock: Clock;
  readonly memory: Memory;
  readonly editor: Editor;
  readonly deck: TapeDeck;
  readonly feeder: Feeder;
  readonly keyboard: AceKeyboard;
  readonly spell = spell;
  private readonly live: LiveMemory;
  private shiftRowReads = 0;
  private polledPort = 0;

  constructor(
    readonly cpu: Z80,
    readonly ports: Ports,
    ramKiB: number,
    scrollScreen: () => void,
  ) {
    this.clock = ports.clock;
    this.memory = new Memory(cpu.bus, ramKiB);
    this.live = new LiveMemory(this.memory);
    this.editor = new Editor(this.memory, scrollScreen);
    this.deck = new TapeDeck(this.memory, ports, cpu);
    this.feeder = new Feeder(this.memory, this.editor, this.deck, ports);
    this.keyboard = new AceKeyboard(ports.keyboard, ports.clock);
    ports.waiting.watch(() => this.live.regions);
    this.mapMemory();
    cpu.interruptByte = INTERRUPT_BYTE;
    cpu.ports = {
      read: (port, cycle) => this.readForProcessor(port, cycle),
      write: (port, _, cycle) => this.writePort(port, cycle),
    };
  }

  /** The interrupt line is up for a fixed time in each frame, so a run ends wherever it changes. */
  runCpu(until: number): RunState | "trap" {
    const { cpu, clock } = this;
    const next = nextInterrupt(clock.cycles);
    const lineDrops = next - FRAME_CYCLES + INTERRUPT_HELD;
    cpu.irq = clock.cycles < lineDrops;
    const stop = cpu.run(Math.min(until, cpu.irq ? lineDrops : next));
    if (stop === "trap") return "trap";
    if (stop === "halt") return "stopped";
    const { pc } = cpu.registers;
    if (stop !== "stop" || (pc < ROM_END && pc !== AFTER_IN_WORD)) return "running";
    this.keyboard.offerToProgram(this.polledPort);
    return this.isWaiting() ? "polling" : "running";
  }

  readPort(port: number): number {
    // As for machine code, the key goes down after the read: one that no later read sees is left for the editor.
    const value = this.read(port, this.clock.cycles);
    if (selectsKeys(port)) this.keyboard.offerToProgram(port);
    return value;
  }

  writePort(port: number, cycle = this.clock.cycles): void {
    if ((port & 1) === 0) this.ports.speaker.move(cycle, 1);
  }

  isWaiting(thread?: number): boolean {
    const { cpu, memory, ports } = this;
    if (this.keyboard.busy) return false;
    const sp = cpu.registers.sp || 0x10000;
    const isForth = thread !== undefined || cpu.registers.pc < ROM_END;
    this.live.leaveOut(isForth ? memory.cell(SPARE) : sp - DEAD_STACK_BYTES, sp);
    // The count of held keys is included, since a program has yet to see a key that has just come up.
    const situation = (thread ?? cpu.digest()) + ports.keyboard.held.size * 0x10000;
    return ports.waiting.isWaiting(situation);
  }

  screenText(): string[] {
    return screenText(this.memory);
  }

  frame(): Frame {
    return drawFrame(this.memory);
  }

  peek(address: number, length: number): Uint8Array {
    return this.memory.read(address, length);
  }

  catchUp(fromCycle: number): void {
    countFramesBetween(this.memory, fromCycle, this.clock.cycles);
  }

  save(): BoardState {
    return {
      memory: this.memory.bytes.slice(SCREEN, this.memory.end),
      cpu: this.cpu.save(),
      keyboard: this.keyboard.save(),
      tape: { ...this.deck.state },
      feeder: { ...this.feeder.state },
      shiftRowReads: this.shiftRowReads,
    };
  }

  restore(state: BoardState): void {
    this.memory.bytes.set(state.memory, SCREEN);
    this.cpu.restore(state.cpu);
    this.keyboard.restore(state.keyboard);
    this.deck.state = { ...state.tape };
    this.feeder.state = { ...state.feeder };
    this.shiftRowReads = state.shiftRowReads;
  }

  private mapMemory(): void {
    const { bus } = this.cpu;
    bus.mapRom(0, ROM_END);
    bus.mapRom(this.memory.end, 0x10000);
    bus.bytes.fill(EMPTY_BUS, this.memory.end, 0x10000);
    for (const chip of [SCREEN, GLYPHS]) {
      bus.mapMirror(chip - CHIP_BYTES, chip, chip);
      bus.addWaits(chip, chip + CHIP_BYTES, DISPLAY);
    }
    for (let mirror = GLYPHS + CHIP_BYTES; mirror < RAM; mirror += CHIP_BYTES) {
      bus.mapMirror(mirror, mirror + CHIP_BYTES, RAM);
    }
  }

  /** Any even port gives the keys, and moves the speaker the opposite way from a write. */
  private read(port: number, cycle: number): number {
    if (port & 1) return EMPTY_BUS;
    this.ports.speaker.move(cycle, 0);
    return EMPTY_BUS ^ this.keyboard.read(port, cycle);
  }

  /** A read of the keys stops the processor, so that `runCpu` can tell a program's read from the ROM's own. */
  private readForProcessor(port: number, cycle: number): number {
    if (port === SHIFT_ROW_PORT) this.shiftRowReads = (this.shiftRowReads + 1) % SHIFT_ROW_READS;
    if (selectsKeys(port) && (port !== SHIFT_ROW_PORT || this.shiftRowReads === 0)) {
      this.polledPort = port;
      this.cpu.stop();
    }
    return this.read(port, cycle);
  }
}
