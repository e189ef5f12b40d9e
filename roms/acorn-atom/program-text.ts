import { LONGEST_STRING } from "../../assembly/machines/acorn-atom/map.ts";
import { codesOf, readWord, writeWord } from "../contracts/binary.ts";
import { CR, SCREEN, TEXT_PAGE, TOP } from "./workspace.ts";

const END_MARK = 0xff;
/** The CR and the two bytes of the number. */
export const LINE_HEADER = 3;
export { LONGEST_STRING };

/** The length of the text at `address`, which ends at a CR. */
function lengthAt(memory: Uint8Array, address: number): number {
  let length = 0;
  while (length < LONGEST_STRING && memory[(address + length) & 0xffff] !== CR) length++;
  return length;
}

export function textAt(memory: Uint8Array, address: number): string {
  const end = Math.min(address + lengthAt(memory, address), memory.length);
  // Strings are short and are read often, and a loop is several times quicker than a view of them.
  let text = "";
  for (; address < end; address++) text += String.fromCharCode(memory[address]);
  return text;
}

/** The program as it lies in memory. A line is known by the address of the CR before it. */
export class ProgramText {
  constructor(
    private readonly memory: Uint8Array,
    private readonly ramPages: Uint8Array,
  ) {}

  get start(): number {
    return this.memory[TEXT_PAGE] << 8;
  }

  get top(): number {
    return readWord(this.memory, TOP);
  }

  /** Where the text would run out of RAM, or into the screen. */
  get limit(): number {
    const ramEnd = this.ramPages.indexOf(0, this.memory[TEXT_PAGE]) << 8;
    return this.start < SCREEN ? Math.min(ramEnd, SCREEN) : ramEnd;
  }

  /** Text that has lost its end mark ends with the address space. */
  isEnd(line: number): boolean {
    return line + LINE_HEADER > 0xffff || this.memory[line + 1] > 0x7f;
  }

  numberOf(line: number): number {
    return (this.memory[line + 1] << 8) | this.memory[line + 2];
  }

  textOf(line: number): string {
    return textAt(this.memory, line + LINE_HEADER);
  }

  after(line: number): number {
    const { memory } = this;
    let address = line + LINE_HEADER;
    while (address < 0xffff && memory[address] !== CR) address++;
    return address;
  }

  /** The first line with this number or a higher one, or else the end. */
  find(number: number): number {
    let line = this.start;
    while (!this.isEnd(line) && this.numberOf(line) < number) line = this.after(line);
    return line;
  }

  /** The number of the line that holds an address, if any does. */
  numberAround(address: number): number | undefined {
    for (let line = this.start; line < address && !this.isEnd(line); line = this.after(line)) {
      if (address <= this.after(line)) return this.numberOf(line);
    }
    return undefined;
  }

  findTop(): void {
    writeWord(this.memory, TOP, this.find(Infinity) + 2);
  }

  erase(): void {
    this.setInRam(this.start, CR);
    this.setInRam(this.start + 1, END_MARK);
    this.findTop();
  }

  /** Undoes `erase`. The first line's number has lost its high byte. */
  recover(): void {
    this.setInRam(this.start + 1, 0);
    this.findTop();
  }

  /** Adds or replaces a line, or with no text deletes it. False, with nothing changed, if RAM is too short. */
  enter(number: number, text: string): boolean {
    const line = this.find(number);
    const rest = !this.isEnd(line) && this.numberOf(line) === number ? this.after(line) : line;
    const oldTop = this.find(Infinity) + 2;
    const length = text === "" ? 0 : LINE_HEADER + text.length;
    const top = oldTop + line + length - rest;
    if (Math.max(top, oldTop) > this.limit) return false;
    this.memory.copyWithin(line + length, rest, oldTop);
    if (length > 0) this.memory.set([CR, number >> 8, number, ...codesOf(text)], line);
    writeWord(this.memory, TOP, top);
    return true;
  }

  private setInRam(address: number, value: number): void {
    if (this.ramPages[address >> 8]) this.memory[address] = value;
  }
}
