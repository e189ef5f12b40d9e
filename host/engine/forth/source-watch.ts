import { TRANSLATED } from "../../../assembly/forth/work-area.ts";
import { type Dialect, guardMapOf } from "../../../roms/languages/forth/dialect.ts";

/** Tracks the bytes that translations were made from, and those that change too often to be built in. */
export class SourceWatch {
  private addresses: number[] = [];
  /** Three numbers for each 32-bit word with watched bytes: its index, a mask for those bytes, and their values. */
  private expected: number[] = [];
  private readonly placeOfWord = new Map<number, number>();
  /** `expected`, in the form that is quickest to go through. */
  private packed: Int32Array | undefined;
  private readonly words: Int32Array;
  private readonly guards: Uint8Array;
  /** One store may be a new definition replacing a forgotten one; a second marks the byte as a variable. */
  private readonly storedOnce = new Set<number>();
  private readonly storedAgain = new Set<number>();

  constructor(
    private readonly bytes: Uint8Array,
    private readonly dialect: Dialect,
  ) {
    this.guards = bytes.subarray(guardMapOf(dialect));
    this.words = new Int32Array(bytes.buffer);
  }

  /** In bytes. */
  get size(): number {
    return this.addresses.length;
  }

  isSteady(address: number, length: number): boolean {
    const end = address + length;
    if (end > this.dialect.addressSpace) return false;
    for (let at = address; at < end; at++) if (this.storedAgain.has(at)) return false;
    return this.dialect.unguarded.every(([from, to]) => end <= from || address >= to);
  }

  watch(address: number, length: number): void {
    for (let at = address; at < address + length; at++) {
      if (this.guards[at] & TRANSLATED) continue;
      this.guards[at] |= TRANSLATED;
      this.addresses.push(at);
      this.expect(at);
    }
  }

  isWatching(address: number, length: number): boolean {
    return this.addresses.some((at) => at >= address && at < address + length);
  }

  /** The program is about to store into watched bytes. */
  noteStore(address: number, length: number): void {
    if (length > this.dialect.cellBytes) return;
    for (let at = address; at < address + length; at++) {
      (this.storedOnce.has(at) ? this.storedAgain : this.storedOnce).add(at);
    }
  }

  /** A dialect may ask after every host word. */
  hasChanged(): boolean {
    const { words } = this;
    const packed = (this.packed ??= new Int32Array(this.expected));
    let changes = 0;
    for (let at = 0; at < packed.length; at += 3)
      changes |= (words[packed[at]] & packed[at + 1]) ^ packed[at + 2];
    return changes !== 0;
  }

  clear(): void {
    for (const address of this.addresses) this.guards[address] &= ~TRANSLATED;
    this.addresses = [];
    this.expected = [];
    this.placeOfWord.clear();
    this.packed = undefined;
  }

  private expect(address: number): void {
    const [word, shift] = [address >> 2, 8 * (address & 3)];
    if (!this.placeOfWord.has(word)) this.placeOfWord.set(word, this.expected.push(word, 0, 0) - 3);
    const place = this.placeOfWord.get(word)!;
    this.expected[place + 1] |= 0xff << shift;
    this.expected[place + 2] |= this.bytes[address] << shift;
    this.packed = undefined;
  }
}
