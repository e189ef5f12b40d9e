/** What boards and firmware may ask of the world outside the machine. `host/chassis/` implements it. */
import type { Clock } from "./clock.ts";
import type { Feed } from "./feed.ts";
import type { Message } from "./input-error.ts";
import type { Waiting } from "./waiting.ts";

/** One character (`"\n"` is ENTER, a control character presses its key), or a name in braces: `"{BREAK}"`. */
export type Key = string;

export const ENTER: Key = "\n";
export const BREAK: Key = "{BREAK}";

export interface Keyboard {
  /** The next typed key, left in the queue. */
  peek(): Key | undefined;
  /** Takes the next typed key. `lastSeconds` counts from `cycle`, the moment at which the machine has it. */
  take(cycle: number): Key | undefined;
  /** Keys that a person is holding down, for programs that read the matrix. Each was also typed once. */
  readonly held: ReadonlySet<Key>;
}

export interface Speaker {
  /** False while nobody listens: a long tone may then be skipped, as long as the clock comes out the same. */
  readonly listening: boolean;
  /** The cone moves to `level` (-1 to 1) at `cycle`. Calls come in order of time. */
  move(cycle: number, level: number): void;
  /** The cassette output, for a save that starts at `cycle`. Undefined unless it is being recorded. */
  cassetteFrom?(cycle: number): Play | undefined;
}

/** Holds a tape's signal at a level from -1 to 1. */
export type Play = (level: number, microseconds: number) => void;

/** Keeps the transcript. */
export interface Scribe {
  /** While this is false, all that is noted is thrown away. */
  readonly listening: boolean;
  /** A code has reached the screen's driver, whose cursor stands on this cell of a screen so many columns wide. */
  readonly notePrinted: (code: number, cell: number, columns: number) => void;
  /** For a display or printer that takes a line at a time. */
  noteLine(text: string): void;
}

export interface NamedBytes {
  name: string;
  bytes: Uint8Array;
}

/** An error that the program did not trap, as the machine reported it. */
export interface ProgramError {
  /** The machine's own text, such as `?SN ERROR IN 20`. */
  message: string;
  /** The number of the BASIC line that was running. */
  line?: number;
}

export interface Ports {
  readonly clock: Clock;
  readonly keyboard: Keyboard;
  readonly waiting: Waiting;
  readonly feed: Feed;
  readonly speaker: Speaker;
  readonly scribe: Scribe;
  report(message: Message): void;
  /** Call from the error routine, for an error that the program did not trap. BREAK and STOP are not errors. */
  reportProgramError(error: ProgramError): void;
  /** Call on taking a line of a listing that does not come through `feed`. Taking a key does this by itself. */
  clearProgramError(): void;
  /** The program has read a byte that only the maker's ROM has. `format` writes it as the machine's manuals do. */
  reportRomRead(address: number, format: (address: number) => string): void;
  /** Offers a finished recording. An earlier one of the same name is kept too. */
  offer(file: NamedBytes): void;
  /**
   * Offers a file that the program may add to or rewrite, in place of any earlier one of its name.
   * `contents` is called only when the user wants the file, and must give it as it stood at this call.
   */
  offerLatest(name: string, contents: () => Uint8Array): void;
  /**
   * Reads a file in or below the first loaded file's folder; `null` if there is none. On `undefined` it is
   * being fetched: change nothing, return from `run` as "running", and ask again on the next run.
   */
  readFile(path: string): Uint8Array | null | undefined;
  /** False while a page is still fetching this part of our code: then do as for a file that is being fetched. */
  hasPart(name: "machine-code" | "disk-basic"): boolean;
}
