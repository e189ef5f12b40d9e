import {
  type Board,
  isFlyback,
  nextFlybackEdge,
  phaseOf,
  PORT_A,
  RAM_LAYOUTS,
} from "../../../roms/acorn-atom/index.ts";
import type { Clock } from "../../../roms/contracts/clock.ts";
import type { CpuState, CpuStop, M6502 } from "../../../roms/contracts/cpu.ts";
import type { Ports } from "../../../roms/contracts/ports.ts";
import { ENGINE_BYTES } from "../../engine/basic/instantiate.ts";
import { createM6502, describeJam } from "../../engine/cpu/m6502.ts";
import type { Frame } from "../../chassis/frame.ts";
import type { Setup } from "../../chassis/model.ts";
import { placeRoms } from "../../chassis/rom-sockets.ts"; // part: files
import { drawFrame, screenText, spell } from "./display.ts";
import { skipFlybackWait } from "./flyback-wait.ts";
import { AtomKeyboard, type KeyboardState } from "./keyboard.ts";
import { SOCKETS } from "./sockets.ts";
import { Via, type ViaState } from "./via.ts";

/** Each device repeats through a KiB. */
const DEVICE_BYTES = 0x400;
const VIA = 0xb800;

const SPEAKER = 0x04;
const SECOND_COLOUR_SET = 0x08;
const TONE = 0x10;
const TAPE_INPUT = 0x20;
const REPT_IS_UP = 0x40;
const NOT_FLYBACK = 0x80;
/** The 2400 Hz reference is the 4 MHz clock divided by 1664. */
const TONE_PERIOD = 416;
const IDLE_READS_OF_A_WAIT = 2;

export interface BoardState {
  ram: Uint8Array[];
  cpu: CpuState;
  portA: number;
  portC: number;
  via: ViaState;
  keys: KeyboardState;
}

/** The 6502 with its RAM, the 8255 that serves keyboard, display and speaker, and the 6522. */
export class AtomBoard implements Board {
  readonly spell = spell;
  readonly clock: Clock;
  readonly cpu: M6502;
  readonly memory: Uint8Array;
  readonly ramPages = new Uint8Array(0x100);
  readonly keys: AtomKeyboard;
  private portC = 0;
  /** Reads of port C in this run since a port was last written. Two suggest a loop that waits for the flyback. */
  private idleReads = 0;
  /** When port C next changes for such a loop; 0 if there is none. */
  private waitEndsAt = 0;
  private readonly via = new Via();
  private readonly ram: Uint8Array[];

  constructor(
    setup: Setup,
    readonly ports: Ports,
  ) {
    this.clock = ports.clock;
    this.cpu = createM6502({ clock: ports.clock, translate: setup.translate, extraBytes: ENGINE_BYTES });
    this.memory = this.cpu.bus.bytes;
    const ranges = RAM_LAYOUTS.get(setup.ram!)!;
    for (const { start, end } of ranges) this.ramPages.fill(1, start >> 8, end >> 8);
    this.ram = ranges.map(({ start, end }) => this.memory.subarray(start, end));
    this.keys = new AtomKeyboard(ports, this.cpu);
    ports.waiting.watch(() => this.ram);
    this.mapBus();
    if (setup.roms.length > 0) placeRoms(setup.roms, SOCKETS, this.memory, ports);
  }

  get interruptAt(): number {
    return this.via.interruptAt;
  }

  screenText(): string[] {
    return screenText(this.memory, this.portA);
  }

  frame(): Frame {
    return drawFrame(this.memory, this.portA, (this.portC & SECOND_COLOUR_SET) !== 0);
  }

  peek(address: number, length: number): Uint8Array {
    return this.memory.slice(address, address + length);
  }

  read(address: number): number {
    if (isIn(address, PORT_A)) return this.readPort(address, this.clock.cycles);
    return isIn(address, VIA) ? this.via.read(address, this.clock.cycles) : this.memory[address];
  }

  write(address: number, value: number): void {
    if (this.ramPages[address >> 8]) this.memory[address] = value;
    else if (isIn(address, PORT_A)) this.writePort(address, value, this.clock.cycles);
    else if (isIn(address, VIA)) this.via.write(address, value, this.clock.cycles);
  }

  runCpu(until: number, resumes: boolean): CpuStop {
    const { cpu, interruptAt } = this;
    this.setInterruptLine();
    this.idleReads = this.waitEndsAt = 0;
    const end = interruptAt > this.clock.cycles ? Math.min(until, interruptAt) : until;
    const stop = resumes ? cpu.resume(end) : cpu.run(end);
    if (this.waitEndsAt > 0) skipFlybackWait(cpu, Math.min(until, interruptAt, this.waitEndsAt));
    if (stop === "halt") this.ports.report({ severity: "notice", text: describeJam(cpu.registers.pc) });
    return stop;
  }

  stepCpu(): CpuStop {
    this.setInterruptLine();
    return this.cpu.step();
  }

  stopInterrupts(): void {
    this.via.disableInterrupts(this.clock.cycles);
  }

  reset(): void {
    this.cpu.reset();
    this.via.reset();
  }

  save(): BoardState {
    // The line may be stale, and two equal machines must save equal states.
    this.setInterruptLine();
    return {
      ram: this.ram.map((bytes) => bytes.slice()),
      cpu: this.cpu.save(),
      portA: this.portA,
      portC: this.portC,
      via: this.via.save(this.clock.cycles),
      keys: this.keys.save(),
    };
  }

  restore(state: BoardState): void {
    this.ram.forEach((bytes, index) => bytes.set(state.ram[index]));
    this.cpu.restore(state.cpu);
    this.portA = state.portA;
    this.portC = state.portC;
    this.via.restore(state.via);
    this.keys.restore(state.keys);
  }

  private get portA(): number {
    return this.memory[PORT_A];
  }

  private set portA(value: number) {
    this.memory[PORT_A] = value;
  }

  private setInterruptLine(): void {
    this.cpu.irq = this.interruptAt <= this.clock.cycles;
  }

  private mapBus(): void {
    const { cpu, via, keys } = this;
    const { bus } = cpu;
    this.ramPages.forEach((isRam, page) => {
      if (isRam) return;
      // Nothing drives the data bus there, so it still holds the address's high byte.
      this.memory.fill(page, page << 8, (page + 1) << 8);
      bus.mapRom(page << 8, (page + 1) << 8);
    });
    bus.mapDevice(PORT_A, PORT_A + DEVICE_BYTES, {
      read: (address, cycle) => {
        const value = this.readPort(address, cycle);
        if (keys.wasPolled) cpu.stop();
        else if ((address & 3) === 1)
          bus.keepSteady(address, address + 1, value, keys.rowsAreSteadyUntil(cycle));
        else if ((address & 3) === 2) this.afterReadOfPortC(address, value, cycle);
        return value;
      },
      write: (address, value, cycle) => this.writePort(address, value, cycle),
    });
    // A scan of the keys stores here sixty times.
    bus.mapLatch(PORT_A);
    this.portA = 0;
    const rescheduling = <Result>(access: () => Result): Result => {
      const before = via.interruptAt;
      const result = access();
      if (via.interruptAt !== before) cpu.stop();
      return result;
    };
    bus.mapDevice(VIA, VIA + DEVICE_BYTES, {
      read(address, cycle) {
        const value = rescheduling(() => via.read(address, cycle));
        // Games pace themselves by polling a timer.
        bus.keepSteady(address, address + 1, value, via.steadyUntil(address, cycle));
        return value;
      },
      write: (address, value, cycle) => rescheduling(() => via.write(address, value, cycle)),
    });
  }

  private readPort(address: number, cycle: number): number {
    switch (address & 3) {
      case 0:
        return this.portA;
      case 1:
        return this.keys.readRow(this.portA & 15, cycle);
      case 2: {
        const tone = phaseOf(cycle, TONE_PERIOD) < TONE_PERIOD / 2 ? TONE : 0;
        const rept = this.keys.reptIsDown(cycle) ? 0 : REPT_IS_UP;
        return this.portC | tone | TAPE_INPUT | rept | (isFlyback(cycle) ? 0 : NOT_FLYBACK);
      }
      default:
        return address >> 8;
    }
  }

  /** Programs spend most of a frame reading this port, to wait for the flyback. */
  private afterReadOfPortC(address: number, value: number, cycle: number): void {
    const toneEdge = cycle - phaseOf(cycle, TONE_PERIOD / 2) + TONE_PERIOD / 2;
    const until = Math.min(nextFlybackEdge(cycle), this.keys.reptIsSteadyUntil(cycle));
    this.cpu.bus.keepSteady(address, address + 1, value, Math.min(until, toneEdge));
    if (++this.idleReads !== IDLE_READS_OF_A_WAIT) return;
    this.waitEndsAt = until;
    this.cpu.stop();
  }

  private writePort(address: number, value: number, cycle: number): void {
    const register = address & 3;
    this.idleReads = 0;
    if (register === 0) this.portA = value;
    else if (register === 2) this.setPortC(value, cycle);
    else if (register === 3 && value & 0x80) {
      // Choosing the ports' directions clears their outputs.
      this.portA = 0;
      this.setPortC(0, cycle);
    } else if (register === 3) {
      const bit = 1 << ((value >> 1) & 7);
      this.setPortC(value & 1 ? this.portC | bit : this.portC & ~bit, cycle);
    }
  }

  private setPortC(value: number, cycle: number): void {
    // The speaker's cone is at rest while the bit is set.
    if ((value ^ this.portC) & SPEAKER) this.ports.speaker.move(cycle, value & SPEAKER ? 0 : -1);
    this.portC = value & 15;
  }
}

const isIn = (address: number, device: number): boolean =>
  address >= device && address < device + DEVICE_BYTES;
