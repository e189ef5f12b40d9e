import { CHIP_BYTES, RAM, ROM_END } from "../../assembly/machines/jupiter-ace/map.ts";
import type { Bus } from "../contracts/cpu.ts";

/** In KiB, the default first. */
export const RAM_SIZES = [19, 3, 35, 51];

/** Two of the kibibytes are the screen and the glyphs. */
export const ramEnd = (ramKiB: number): number => RAM + (ramKiB - 2) * CHIP_BYTES;

/** The Ace's memory as firmware uses it: through the mirrors, with writes outside RAM lost. */
export class Memory {
  readonly bytes: Uint8Array;
  /** The first address above the RAM that is fitted. */
  readonly end: number;
  private readonly view: DataView;
  private readonly lastPlain: number;

  constructor(
    private readonly bus: Pick<Bus, "bytes" | "resolve">,
    ramKiB: number,
  ) {
    this.bytes = bus.bytes;
    this.view = new DataView(this.bytes.buffer, this.bytes.byteOffset, this.bytes.length);
    this.end = ramEnd(ramKiB);
    this.lastPlain = Math.min(this.end, this.bytes.length) - 1;
  }

  byte(address: number): number {
    return this.bytes[this.locate(address)];
  }

  cell(address: number): number {
    return this.isPlainCell(address) ? this.view.getUint16(address, true) : this.cellByBytes(address);
  }

  setByte(address: number, value: number): void {
    const at = this.locate(address);
    if (at >= ROM_END && at < this.end) this.bytes[at] = value;
  }

  setCell(address: number, value: number): void {
    if (this.isPlainCell(address)) this.view.setUint16(address, value, true);
    else this.write(address, [value, value >> 8]);
  }

  addToCell(address: number, amount: number): void {
    this.setCell(address, this.cell(address) + amount);
  }

  hasBits(address: number, mask: number): boolean {
    return (this.byte(address) & mask) !== 0;
  }

  setBits(address: number, mask: number, on: boolean): void {
    this.setByte(address, on ? this.byte(address) | mask : this.byte(address) & ~mask);
  }

  read(start: number, length: number): Uint8Array {
    const copy = new Uint8Array(Math.max(0, length));
    for (let offset = 0; offset < length; offset++) copy[offset] = this.byte(start + offset);
    return copy;
  }

  write(start: number, values: ArrayLike<number>): void {
    for (let offset = 0; offset < values.length; offset++) this.setByte(start + offset, values[offset]);
  }

  move(to: number, from: number, length: number): void {
    const inPlainRam = Math.min(to, from) >= RAM && Math.max(to, from) + length <= this.end;
    if (inPlainRam) this.bytes.copyWithin(to, from, from + length);
    else this.write(to, this.read(from, length));
  }

  private isPlainCell(address: number): boolean {
    return address >= RAM && address < this.lastPlain;
  }

  private cellByBytes(address: number): number {
    return this.byte(address) | (this.byte(address + 1) << 8);
  }

  private locate(address: number): number {
    const at = address & 0xffff;
    return at >= RAM ? at : this.bus.resolve(at);
  }
}
