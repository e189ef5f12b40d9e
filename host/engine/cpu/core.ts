import * as at from "../../../assembly/bus/layout.ts";
import { Clock } from "../../../roms/contracts/clock.ts";
import type { Cpu, CpuState, CpuStop, Device } from "../../../roms/contracts/cpu.ts";
import type { Instruction } from "../../../roms/contracts/inspector.ts";
import { wantPart } from "../../chassis/parts.ts";
import { type Pace, USUAL_PACE } from "../cpu-translator/planner.ts"; // part: cpu-translator
import { CpuTranslator } from "../cpu-translator/translator.ts"; // part: cpu-translator
import { StencilModule } from "../splicer/stencil-module.ts"; // part: cpu-translator
import { type Architecture, registerAddress } from "./architecture.ts";
import { MemoryBus } from "./bus.ts";
import { disassemble } from "./disassemble.ts";

export interface CoreOptions {
  /** False keeps to the interpreter. */
  readonly translate: boolean;
  /** The machine's. A processor that stands alone gets one of its own. */
  readonly clock?: Clock;
  readonly pace?: Pace;
  /** How many instructions to interpret singly before the plain interpreter takes over. */
  readonly warmUp?: number;
  /** Memory above `BUS_MEMORY_BYTES`, for another engine. */
  readonly extraBytes?: number;
  /** Nothing is wired to the interrupt lines, so any HALT is for good. */
  readonly neverInterrupted?: boolean;
}

/** A processor's description, with the WebAssembly that is built from it. */
export interface Chip {
  readonly architecture: Architecture;
  interpreter(): Uint8Array<ArrayBuffer>;
  stencils(): Uint8Array;
}

interface Interpreter {
  run(until: number, isStep: boolean, checksCode: boolean): number;
  decode(bytes: number): number;
}

/** A part of the state, as `width` bits from `shift` of the word at an address. */
export type Field = readonly [address: number, width: number, shift?: number];

/** Short runs, and small loops that are translated at once, never repay compiling the plain interpreter. */
const USUAL_WARM_UP = 600_000;

const interpreters = new Map<Chip, WebAssembly.Module>();
const stencilModules = new Map<Chip, StencilModule>();
/** Shared between cores, because JavaScript engines slow down when like objects have different accessors. */
const registerAccessors = new Map<Chip, PropertyDescriptorMap>();

function once<Value>(cache: Map<Chip, Value>, chip: Chip, make: () => Value): Value {
  if (!cache.has(chip)) cache.set(chip, make());
  return cache.get(chip)!;
}

/** What both processors do alike. All state is in the bus's memory, so only running needs the interpreter. */
export abstract class Core<Registers extends { pc: number }> implements Cpu<Registers> {
  readonly bus: MemoryBus;
  readonly registers: Registers;
  readonly clock: Clock;
  ports: Device = {};
  /** Created by the first run that has its code, if translation is on. */
  translator: CpuTranslator | undefined;
  /** Where the WebAssembly keeps the time during a run. */
  private readonly time: Float64Array;
  /** For each register in the digest, the index of its word and its mask. */
  private readonly digested: Int32Array;
  private readonly probePassedAt: Float64Array;
  private probes = { addresses: [] as readonly number[], isHit: () => false };
  private interpreter: Interpreter | undefined;
  private makeTranslator: (() => CpuTranslator) | undefined;

  /** `fields` gives each of `Registers`. `saved` names those, each a word of its own, that together are all of the state. */
  protected constructor(
    private readonly chip: Chip,
    private readonly options: CoreOptions,
    fields: Record<keyof Registers, Field>,
    private readonly saved: readonly (keyof Registers & string)[],
  ) {
    this.bus = new MemoryBus(chip.architecture.plainBelow, options.extraBytes);
    this.clock = options.clock ?? new Clock();
    this.time = new Float64Array(this.bus.memory.buffer, at.CLOCK, 1);
    this.probePassedAt = new Float64Array(this.bus.memory.buffer, at.PROBE_PASSED_AT, 1);
    this.bus.words[at.WARM_UP / 4] = options.warmUp ?? USUAL_WARM_UP;
    const accessors = once(registerAccessors, chip, () => accessorsOf(fields));
    this.registers = Object.create(Object.prototype, {
      words: { value: this.bus.words },
      ...accessors,
    }) as Registers;
    // The Z80's refresh counter is a clock: it moves on in a loop that does nothing.
    this.digested = new Int32Array(
      saved
        .filter((name) => name !== "r")
        .flatMap((name) => [fields[name][0] / 4, (1 << fields[name][1]) - 1]),
    );
  }

  abstract reset(): void;
  abstract push(word: number): void;
  abstract pop(): number;
  abstract call(address: number, returnTo: number): void;
  abstract returnFromCall(): void;

  get irq(): boolean {
    return (this.bus.words[at.LINES / 4] & at.LINE_IRQ) !== 0;
  }

  set irq(level: boolean) {
    const { words } = this.bus;
    words[at.LINES / 4] = (words[at.LINES / 4] & ~at.LINE_IRQ) | (level ? at.LINE_IRQ : 0);
  }

  nmi(): void {
    this.bus.words[at.LINES / 4] |= at.LINE_NMI;
  }

  run(until: number): CpuStop {
    return this.execute(until, false, true);
  }

  resume(until: number): CpuStop {
    return this.execute(until, false, false);
  }

  step(): CpuStop {
    return this.execute(this.clock.cycles + 1, true, false);
  }

  setProbes(addresses: readonly number[], isHit: () => boolean): void {
    const removed = this.probes.addresses.filter((address) => !addresses.includes(address));
    for (const address of removed) this.bus.setProbe(address, false);
    for (const address of addresses) this.bus.setProbe(address, true);
    this.probes = { addresses, isHit };
    this.probePassedAt[0] = -1;
  }

  stop(): void {
    this.bus.words[at.STOPS / 4] |= at.STOP_DEVICE;
  }

  describe(): Record<string, number> {
    return Object.fromEntries(this.saved.map((name) => [name, this.registers[name] as number]));
  }

  digest(): number {
    const { digested, bus } = this;
    let digest = 0;
    for (let index = 0; index < digested.length; index += 2) {
      const value = bus.words[digested[index]] & digested[index + 1];
      digest = Math.imul(digest ^ value, 0x9e3779b1) ^ (digest >>> 15);
    }
    return digest;
  }

  disassemble(count: number, address = this.registers.pc): Instruction[] {
    return Array.from({ length: count }, () => {
      const bytes = [0, 1, 2, 3].map((offset) => this.bus.peek(address + offset));
      const index = this.start().decode(this.bus.peekInstruction(address));
      const instruction = disassemble(this.chip.architecture.opcode(index), address, bytes);
      address = (address + instruction.bytes.length) & 0xffff;
      return instruction;
    });
  }

  save(): CpuState {
    const { words } = this.bus;
    return {
      ...this.describe(),
      lines: words[at.LINES / 4],
      aftermath: words[at.AFTERMATH / 4],
    };
  }

  restore(state: CpuState): void {
    Object.assign(this.registers, Object.fromEntries(this.saved.map((name) => [name, state[name]])));
    this.bus.words[at.LINES / 4] = state.lines;
    this.bus.words[at.AFTERMATH / 4] = state.aftermath;
  }

  /** What a reset does on both: only the level of the interrupt line outlasts it. */
  protected forgetInterrupts(): void {
    this.bus.words[at.LINES / 4] &= at.LINE_IRQ;
    this.bus.words[at.AFTERMATH / 4] = 0;
  }

  private execute(until: number, isStep: boolean, checksCode: boolean): CpuStop {
    const interpreter = this.start();
    if (this.makeTranslator && wantPart("cpu-translator")) {
      this.translator = this.makeTranslator();
      this.makeTranslator = undefined;
    }
    this.time[0] = this.clock.cycles;
    this.translator?.resumeProfilingIfDue(this.clock.cycles);
    for (;;) {
      const stops = interpreter.run(until, isStep, checksCode);
      this.clock.moveTo(this.time[0]);
      if (stops & at.STOP_CODE_CHANGED) this.translator?.dropStaleRegions();
      if (stops & at.STOP_PROFILED) this.translator?.review(this.clock.cycles);
      if (stops & at.STOP_DEVICE) return "stop";
      if (stops & at.STOP_TRAP) return "trap";
      if (stops & at.STOP_HALT) return "halt";
      if (stops & at.STOP_HALTING && this.options.neverInterrupted) return "halt";
      if (this.clock.cycles >= until || (stops & at.STOP_PROBE && this.answerProbe())) return "until";
      checksCode = false;
    }
  }

  private answerProbe(): boolean {
    const { clock } = this;
    const isHit = clock.isUnderWay && this.probes.isHit();
    if (isHit) clock.cutShort();
    else this.probePassedAt[0] = clock.cycles;
    return isHit;
  }

  private start(): Interpreter {
    if (this.interpreter) return this.interpreter;
    const { bus, chip } = this;
    const module = once(interpreters, chip, () => new WebAssembly.Module(chip.interpreter()));
    const host = {
      readDevice: (address: number, cycle: number) => bus.devices[address >> 8].read!(address, cycle),
      writeDevice: (address: number, value: number, cycle: number) =>
        bus.devices[address >> 8].write!(address, value, cycle),
      readPort: (port: number, cycle: number) => this.ports.read?.(port, cycle) ?? 0xff,
      writePort: (port: number, value: number, cycle: number) => this.ports.write?.(port, value, cycle),
    };
    const table = new WebAssembly.Table({
      element: "anyfunc",
      initial: at.REGION_LIMIT + chip.architecture.opcodeCount,
    });
    const imports = { env: { memory: bus.memory, table }, host };
    this.interpreter = new WebAssembly.Instance(module, imports).exports as unknown as Interpreter;
    if (this.options.translate) {
      const stencils = (): StencilModule =>
        once(stencilModules, chip, () => new StencilModule(chip.stencils()));
      const processor = {
        architecture: chip.architecture,
        bus,
        table,
        imports,
        decode: this.interpreter.decode,
        stencils,
      };
      this.makeTranslator = () => new CpuTranslator(processor, this.options.pace ?? USUAL_PACE);
    }
    return this.interpreter;
  }
}

/** The fields for registers that the stencils hold just as the host sees them. */
export function wholeFields<Name extends string>(
  architecture: Architecture,
  width: number,
  names: readonly Name[],
): Record<Name, Field> {
  const entries = names.map((name): [Name, Field] => [name, [registerAddress(architecture, name), width]]);
  return Object.fromEntries(entries) as Record<Name, Field>;
}

function accessorsOf(fields: Record<string, Field>): PropertyDescriptorMap {
  const accessors: PropertyDescriptorMap = {};
  for (const [name, [address, width, shift = 0]] of Object.entries(fields)) {
    const [index, mask] = [address / 4, ((1 << width) - 1) << shift];
    accessors[name] = {
      enumerable: true,
      get(this: { words: Int32Array }) {
        return (this.words[index] & mask) >> shift;
      },
      set(this: { words: Int32Array }, value: number) {
        this.words[index] = (this.words[index] & ~mask) | ((value << shift) & mask);
      },
    };
  }
  return accessors;
}
