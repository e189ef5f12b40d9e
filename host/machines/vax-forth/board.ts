import { charactersOf } from "../../../roms/contracts/binary.ts";
import type { Ports } from "../../../roms/contracts/ports.ts";
import type { Surroundings } from "../../../roms/vax-forth/index.ts";
import type { Frame } from "../../chassis/frame.ts";
import type { Board } from "../../chassis/system.ts";
import { FileSystem, type FileSystemState } from "./file-system.ts";
import { TERMINALS } from "./terminals/index.ts";
import type { Terminal } from "./terminals/terminal.ts";

/** `output` in a result holds at most this many bytes: the last ones. */
const LONGEST_TRANSCRIPT = 4 * 1024 * 1024;

export interface BoardState {
  files: FileSystemState;
  transcript: string;
  terminal: { name: string; state: unknown };
}

/** The VAX's disk and terminal. */
export class VaxBoard implements Board<BoardState>, Surroundings {
  readonly files: FileSystem;
  terminal: Terminal;
  private received = "";

  constructor(
    private readonly memory: Uint8Array,
    public terminalName: string,
    private readonly ports: Ports,
  ) {
    this.terminal = this.newTerminal(terminalName);
    this.files = new FileSystem(ports, () => this.terminalName);
  }

  /** The output that the terminal has received, a character a byte. */
  get transcript(): string {
    return this.received.slice(-LONGEST_TRANSCRIPT);
  }

  attachTerminal(name: string): void {
    if (name !== this.terminalName) this.terminal = this.newTerminal(name);
    this.terminalName = name;
  }

  receive(bytes: Uint8Array): void {
    this.terminal.write(bytes);
    this.received += charactersOf(bytes);
    if (this.received.length > 2 * LONGEST_TRANSCRIPT) this.received = this.transcript;
  }

  echo(text: string): void {
    this.terminal.write(new TextEncoder().encode(text));
  }

  screenText(): string[] {
    return this.terminal.text();
  }

  frame(): Frame {
    return this.terminal.frame();
  }

  peek(address: number, length: number): Uint8Array {
    return this.memory.slice(address, address + length);
  }

  markOutput(): void {
    this.received = "";
  }

  save(): BoardState {
    return {
      files: this.files.save(),
      transcript: this.transcript,
      terminal: { name: this.terminalName, state: this.terminal.save() },
    };
  }

  restore(state: BoardState): void {
    this.files.restore(state.files);
    this.received = state.transcript;
    this.attachTerminal(state.terminal.name);
    this.terminal.restore(state.terminal.state);
  }

  private newTerminal(name: string): Terminal {
    return Object.assign(new TERMINALS[name](), { scribe: this.ports.scribe });
  }
}
