import * as at from "../../../assembly/bus/layout.ts";
import { type Bus, BUS_MEMORY_BYTES, type Device, type DisplayWaits } from "../../../roms/contracts/cpu.ts";

const PAGE_BYTES = 0x100;
const WASM_PAGE_BYTES = 0x10000;

/** The bus is tables in WebAssembly memory (see `assembly/bus/layout.ts`), which both tiers read. */
export class MemoryBus implements Bus {
  readonly memory: WebAssembly.Memory;
  readonly bytes: Uint8Array;
  /** All of the memory, by address / 4. */
  readonly words: Int32Array;
  readonly flags: Uint8Array;
  /** By page. */
  readonly devices: Device[] = [];
  hasSlowReads = false;
  /** Told of each address that has just been trapped or probed. */
  onGuard: ((address: number) => void) | undefined;
  private readonly pages: Int32Array;
  private readonly steadyUntil: Float64Array;

  constructor(
    private readonly plainBelow: number,
    extraBytes = 0,
  ) {
    this.memory = new WebAssembly.Memory({
      initial: Math.ceil((BUS_MEMORY_BYTES + extraBytes) / WASM_PAGE_BYTES),
    });
    const { buffer } = this.memory;
    this.bytes = new Uint8Array(buffer, 0, at.ADDRESSES);
    this.words = new Int32Array(buffer);
    this.flags = new Uint8Array(buffer, at.FLAGS, at.ADDRESSES + 4);
    this.pages = new Int32Array(buffer, at.PAGES, at.ADDRESSES / PAGE_BYTES);
    this.steadyUntil = new Float64Array(buffer, at.STEADY_UNTIL, 1);
    for (let page = 0; page < this.pages.length; page++) this.pages[page] = page * PAGE_BYTES;
    // Stores to byte 0 go the slow way, which updates `WRAPPED_BYTE`. So do accesses further past FFFF.
    this.flags[0] = this.flags[at.ADDRESSES] = at.SLOW_WRITE;
    // Translated code may keep page zero in locals, so a computed store there must take the slow path.
    if (plainBelow > 0) this.flags.fill(at.SLOW_WRITE, 0, PAGE_BYTES);
    this.flags.fill(at.SLOW_READ, at.ADDRESSES + 1);
  }

  mapRom(start: number, end: number): void {
    this.map(start, end, (address) => address | at.PAGE_READ_ONLY);
  }

  mapMirror(start: number, end: number, original: number): void {
    this.map(start, end, (address) => this.pages[(original + address - start) >> 8] & ~at.PAGE_WAITS);
  }

  mapDevice(start: number, end: number, device: Device): void {
    const kind =
      (device.read ? at.PAGE_READS_DEVICE : 0) | (device.write ? at.PAGE_WRITES_DEVICE : at.PAGE_READ_ONLY);
    this.map(start, end, (address) => address | kind);
    for (let page = start >> 8; page < end >> 8; page++) this.devices[page] = device;
  }

  mapLatch(address: number): void {
    this.flags[address] &= ~(at.SLOW_READ | at.SLOW_WRITE);
  }

  mapNarrowRam(start: number, end: number, stored: Uint8Array): void {
    this.map(start, end, (address) => address | at.PAGE_WRITES_DEVICE | at.PAGE_CHANGES_VALUES);
    new Uint8Array(this.memory.buffer).set(stored, at.STORED_VALUES);
  }

  addWaits(start: number, end: number, waits: DisplayWaits): void {
    this.map(start, end, (address) => this.pages[address >> 8] | at.PAGE_WAITS);
    this.words[at.FRAME_CYCLES / 4] = waits.frameCycles;
    this.words[at.LINE_CYCLES / 4] = waits.lineCycles;
    this.words[at.BUSY_LINES / 4] = waits.busyLines;
    this.words[at.BUSY_CYCLES / 4] = waits.busyCycles;
  }

  keepSteady(start: number, end: number, value: number, until: number): void {
    this.words[at.STEADY_START / 4] = start;
    this.words[at.STEADY_LENGTH / 4] = end - start;
    this.words[at.STEADY_VALUE / 4] = value;
    this.steadyUntil[0] = until;
  }

  resolve(address: number): number {
    return (this.pages[(address >> 8) & 0xff] & 0xff00) | (address & 0xff);
  }

  /** The `PAGE_` bits of an address. */
  kindOf(address: number): number {
    return this.pages[address >> 8] & 0xff;
  }

  /** With no side effect. */
  peek(address: number): number {
    return this.bytes[this.resolve(address)];
  }

  /** The four bytes from an address, the first lowest. */
  peekInstruction(address: number): number {
    return (
      this.peek(address) |
      (this.peek(address + 1) << 8) |
      (this.peek(address + 2) << 16) |
      (this.peek(address + 3) << 24)
    );
  }

  /** Stores into RAM, and nowhere else. */
  poke(address: number, value: number): void {
    if (this.kindOf(address & 0xffff) & (at.PAGE_READ_ONLY | at.PAGE_WRITES_DEVICE)) return;
    this.bytes[this.resolve(address)] = value;
  }

  setTrap(start: number, end: number, on = true): void {
    this.guard(start, end, at.TRAPPED, on);
  }

  setProbe(address: number, on: boolean): void {
    this.guard(address, address + 1, at.PROBED, on);
  }

  private guard(start: number, end: number, flag: number, on: boolean): void {
    const { flags } = this;
    for (let address = start; address < Math.min(end, at.ADDRESSES); address++) {
      if (!on) flags[address] &= ~flag;
      else if (!(flags[address] & flag)) {
        flags[address] |= flag;
        this.onGuard?.(address);
      }
    }
  }

  private map(start: number, end: number, describe: (pageAddress: number) => number): void {
    if (start % PAGE_BYTES || end % PAGE_BYTES) throw new RangeError("The bus is mapped in whole pages");
    if (start < this.plainBelow) throw new RangeError(`Memory below ${this.plainBelow} must stay plain RAM`);
    for (let address = start; address < end; address += PAGE_BYTES) {
      const page = (this.pages[address >> 8] = describe(address));
      const readsSlowly =
        (page & 0xff00) !== address || (page & (at.PAGE_READS_DEVICE | at.PAGE_WAITS)) !== 0;
      const flags = at.SLOW_WRITE | (readsSlowly ? at.SLOW_READ : 0);
      this.flags.fill(flags, address, address + PAGE_BYTES);
      if (address === 0) this.flags[at.ADDRESSES] = flags;
      this.hasSlowReads ||= readsSlowly;
    }
  }
}
