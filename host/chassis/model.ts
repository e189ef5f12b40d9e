import type { ListingLine } from "../../roms/contracts/listing.ts";
import type { Assembler } from "../../roms/contracts/machine-code.ts";
import type { Key, NamedBytes, Ports } from "../../roms/contracts/ports.ts";
import type { Found } from "./files/article/passages.ts";
import type { Schema } from "./snapshot/fields.ts";
import type { System } from "./system.ts";

/** A kind of machine, as frozen data and a way to build one. The default export of `host/machines/<id>/model.ts`. */
export interface Model {
  readonly id: string;
  /** "TRS-80 Model I with MMSFORTH". */
  readonly title: string;
  /** Completes "16 h 14 min on …": "a TRS-80". */
  readonly onA: string;
  readonly clockHz: number;
  /** The longest slice of a run, in period time: what its slowest code gets through in about 20 ms. By default 8. */
  readonly longestSliceSeconds?: number;
  /** The RAM sizes in KiB, the default first. Empty where there is no choice. */
  readonly ramSizes: readonly number[];
  /** The terminals, the default first. */
  readonly terminals?: readonly string[];
  /** The dialects of its language, the default first. */
  readonly dialects?: readonly string[];
  /** In bytes, where it is not 64 KiB. */
  readonly addressSpace?: number;
  /** Where the characters on the screen lie in memory. */
  readonly screenMemory?: { readonly address: number; readonly length: number };
  readonly takesRoms?: boolean;
  /** It can be given machine code, through `System.loadCode`. */
  readonly hasProcessor?: boolean;
  /** Absent where it reads no source for its processor. */
  readonly assembler?: Assembler;
  /** Names that `\{NAME}` accepts, besides BREAK. */
  readonly keyNames: readonly string[];
  /** Whether this character can be typed. Scripts with any other are refused. */
  canType(character: string): boolean;
  /** A letter key alone gives a capital, so the case of letters that are typed live must be turned round. */
  readonly shiftGivesLowerCase?: boolean;
  /** A typed line goes to the screen a word at a time, each followed by what it prints. */
  readonly echoesByWord?: boolean;
  /** Matches the error with which it turns down typed text, where its errors have no line number to tell that by. */
  readonly unreadableText?: RegExp;
  readonly keypad?: Keypad;
  /** What a press on a PC's keyboard stands for, where that is special. Presses are written `F1`, `Shift+F1`, `Ctrl+X`. */
  readonly liveKeys?: Readonly<Record<string, readonly Key[]>>;
  /** What a reader at a PC's keyboard needs to know of this model's keys. */
  readonly keyGuide?: readonly (readonly [keys: string, meaning: string])[];
  /** What `run` types to start a loaded listing, where loading does not. */
  readonly runKeys?: string;
  /** Absent where the model reads no text. */
  readonly listings?: ListingRules;
  /** The extensions of the images that `convert` writes for it. The first is its usual tape's. */
  readonly tapeForms?: readonly string[];
  /** It treats a zip as a folder of files, so the whole zip goes to `loadMedium`. Other models get the program inside. */
  readonly keepsArchives?: boolean;
  /** Makes one medium of the files in an archive, if they are the parts of one program. */
  joinMedia?(files: NamedBytes[]): NamedBytes | undefined;
  /** Whether a file is, by its content, a tape, archive or binary for `loadMedium`. Damaged ones count. */
  isMedium(file: NamedBytes): boolean;
  /** @internal */
  readonly savedState: SavedState;
  /** Throws `InputError` for a set-up that only the model can judge, such as a ROM of the wrong size. */
  create(setup: Setup, ports: Ports): System;
}

/** What must be known of a model before it is loaded. The default export of `host/machines/<id>/outline.ts`. */
export interface Outline {
  /** That of its `listings`. */
  readonly language?: ListingRules["language"];
  /** The screen's width over its height, where that is not 4:3. With terminals, it is the default one's. */
  readonly aspect?: number;
  readonly terminalAspects?: Readonly<Record<string, number>>;
  /** How many rows each panel has, of a keypad that is always shown. */
  readonly keypadRows?: readonly number[];
  /** The files of its own library, which a page does not seek on its server. */
  readonly builtInFiles?: readonly string[];
}

/**
 * What a snapshot holds of a model's board and ROM. See "Changing what is stored" in docs/formats.md.
 * @internal
 */
export interface SavedState<BoardState = unknown, RomState = unknown> {
  board(setup: Setup): Schema<BoardState>;
  rom(setup: Setup): Schema<RomState>;
  /** By the version that each starts from. A version that changed nothing for this model has none. */
  readonly migrations: Partial<Record<number, Migration>>;
}

/**
 * State of an earlier version, unchecked. A migration reads it freely: if that throws, or the result does not fit
 * today's schema, the snapshot is refused as damaged.
 */
// eslint-disable-next-line @typescript-eslint/no-explicit-any
export type OldState = any;

/** Turns a whole machine's state into that of the next version. */
export type Migration = (state: OldState, setup: Setup) => OldState;

/** The user's choices, checked against the model and with its defaults filled in. */
export interface Setup {
  readonly ram?: number;
  readonly terminal?: string;
  /** Absent unless the user named one: the firmware may then take the one that a listing calls for. */
  readonly dialect?: string;
  /** An unsigned 32-bit number. */
  readonly seed: number;
  readonly roms: readonly NamedBytes[];
  /** False keeps to the interpreter. */
  readonly translate: boolean;
  /** For a raw binary: where it goes, where it starts, and the address at which the run stops. */
  readonly load?: number;
  readonly start?: number;
  readonly until?: number;
}

/** How text is tidied before the firmware sees it. Letter case and comments are the firmware's own business. */
export interface ListingRules {
  readonly language: "basic" | "forth" | "rpl";
  /** A faulty listing may run with no error, so the CLI checks it after every run. */
  readonly hidesFaults?: boolean;
  /** Tabs are left alone, where the machine can hold them. */
  readonly keepsTabs?: boolean;
  /** BASIC: whether the firmware's parser takes this, in either letter case, as a whole unnumbered line. */
  readonly isCommand?: (text: string) => boolean;
  /** Forth: whether this is a built-in word, in any letter case. */
  readonly isWord?: (word: string) => boolean;
  /** Tells code from the prose around it. RPL has no lines to go by, so its firmware does that as it parses. */
  readonly findPrograms?: (lines: ListingLine[]) => Found;
}

/** A keyboard to draw: one or more panels side by side, each a list of rows. */
export interface Keypad {
  readonly panels: readonly (readonly (readonly Keycap[])[])[];
  /** The keys are the machine's face, as on a calculator, so they are shown without being asked for. */
  readonly alwaysShown?: boolean;
}

export interface Keycap {
  readonly label: string;
  /** What it types. A cap with none is a SHIFT that the drawn keyboard latches for the next press. */
  readonly key?: Key;
  /** Printed above the cap. With no `key`, the machine has a shift key of its own and works this out itself. */
  readonly shifted?: { readonly label: string; readonly key?: Key };
  /** In widths of a plain key. */
  readonly width?: number;
}
