import {
  BASE,
  CONTEXT,
  CURRENT,
  DICT,
  DICTIONARY,
  ERR_NO,
  FORTH_HEADER,
  FORTH_VOCABULARY,
  GLYPHS,
  L_HALF,
  LAST_ROW,
  RAM,
  RAMTOP,
  ROM_END,
  SCREEN,
  SCREEN_END,
  SCRPOS,
  SPARE,
  STACK_GAP,
  STKBOT,
  VOCLNK,
} from "../../assembly/machines/jupiter-ace/map.ts";
import { romNoise } from "../contracts/absent-rom.ts";
import type { Ports } from "../contracts/ports.ts";
import {
  CodeField,
  codeOfRomWord,
  ROM_CONSTANTS,
  ROM_WORDS,
  Step,
  SYSTEM_VARIABLES,
  Thread,
  WORDS,
} from "./addresses.ts";
import { codesOf, SPACE } from "./characters.ts";
import { IMMEDIATE, LAST_CHARACTER } from "./dictionary.ts";
import { romAddress } from "./errors.ts";
import { startingGlyphs } from "./font.ts";
import type { Memory } from "./memory.ts";

export const NO_ERROR = 0xff;
const IMMEDIATE_WORDS = new Set(
  `." ( [ +LOOP LOOP DO UNTIL REPEAT BEGIN THEN ELSE WHILE IF RUNS> DOES> ASCII LITERAL ;`.split(" "),
);
/** An entry with no name, through which FORTH reaches the words in ROM. */
const ROM_ENTRY = ROM_END - 1;

const cells = (...values: number[]): number[] => values.flatMap((value) => [value & 0xff, value >> 8]);
const endedName = (name: string): number[] =>
  codesOf(name).map((code, index) => (index === name.length - 1 ? code | LAST_CHARACTER : code));

/** The ROM of the built-in firmware holds only headers, code fields and a few threads. */
function buildRom(): { bytes: Uint8Array; isGenuine: Uint8Array } {
  const bytes = new Uint8Array(ROM_END).map((_, address) => romNoise(address));
  const isGenuine = new Uint8Array(ROM_END);
  const putGenuine = (address: number, values: number[]): void => {
    bytes.set(values, address);
    isGenuine.fill(1, address, address + values.length);
  };
  let link = 0;
  for (const [name, word] of [...WORDS].reverse()) {
    const nameLength = name.length | (IMMEDIATE_WORDS.has(name) ? IMMEDIATE : 0);
    putGenuine(word - name.length - 3, [...endedName(name), ...cells(link), nameLength]);
    link = word - 1;
  }
  putGenuine(ROM_ENTRY - 2, [...cells(link), 0]);
  for (const word of ROM_WORDS) putGenuine(word, cells(codeOfRomWord(word)));
  for (const [word, value] of ROM_CONSTANTS) bytes.set(cells(value), word + 2);
  for (const [word, address] of SYSTEM_VARIABLES) bytes[word + 2] = address - RAM;
  const [query, retype, line] = ["QUERY", "RETYPE", "LINE"].map((name) => WORDS.get(name)!);
  bytes.set(cells(query, line, Step.endLine), Thread.quit);
  bytes.set(cells(retype, line, Step.editPage), Thread.edit);
  for (const place of [Thread.line, Thread.afterExecute, Thread.afterRetype])
    bytes.set(cells(Step.token), place);
  return { bytes, isGenuine };
}

/** `isGenuine` marks the bytes that mean to a program what they do on a real Ace. */
export const ROM = buildRom();

/** Call for each byte that a program reads, wherever it lies. */
export function noticeRead(ports: Ports, address: number): void {
  if (address < ROM_END && !ROM.isGenuine[address]) ports.reportRomRead(address, romAddress);
}

const GLYPH_BYTES = startingGlyphs();

/** Sets up the RAM as at power-on. */
export function initialiseRam(memory: Memory): void {
  memory.bytes.fill(0, RAM, DICTIONARY).fill(SPACE, SCREEN, SCREEN_END).set(GLYPH_BYTES, GLYPHS);
  const entry = FORTH_VOCABULARY - 3;
  memory.write(FORTH_HEADER, [
    ...endedName("FORTH"),
    ...cells(0, ROM_ENTRY),
    5,
    ...cells(CodeField.vocabulary, entry),
  ]);
  const variables = [
    [RAMTOP, memory.end],
    [SCRPOS, SCREEN],
    [L_HALF, LAST_ROW],
    [CURRENT, FORTH_VOCABULARY],
    [CONTEXT, FORTH_VOCABULARY],
    [VOCLNK, FORTH_VOCABULARY + 3],
    [STKBOT, DICTIONARY],
    [DICT, entry - 4],
    [SPARE, DICTIONARY + STACK_GAP],
  ];
  for (const [address, value] of variables) memory.setCell(address, value);
  memory.setByte(ERR_NO, NO_ERROR);
  memory.setByte(BASE, 10);
}
