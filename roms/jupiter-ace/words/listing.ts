/** LIST, EDIT and VLIST. Between pages they keep their place on the return stack. */
import { FLAGS, LAST_ROW, PRINTS_TO_INPUT } from "../../../assembly/machines/jupiter-ace/map.ts";
import { signedByte, signedWord } from "../../contracts/binary.ts";
import { CodeField, Runtime, Step, Thread } from "../addresses.ts";
import { codesOf, RETURN, SPACE } from "../characters.ts";
import { nextInterrupt, workAt } from "../clock.ts";
import { COST } from "../costs.ts";
import { LAST_CHARACTER, LONGEST_NAME } from "../dictionary.ts";
import { Abort, ErrorCode } from "../errors.ts";
import { clearBuffer } from "../input-buffer.ts";
import type { HostWord, Kernel } from "../kernel.ts";
import { isRunsPart, skipOperands, threadOf } from "../threads.ts";
import { findOwnWord } from "./defining.ts";
import { printFloat } from "./devices.ts";

const ITEMS_IN_ROW = 5;
const PAGE_LENGTH = 16;
/** Stands for the place in the thread once it has all been shown. */
const FINISHED = 0;

/** Words with a row to themselves, and how each changes the indentation before and after that row. */
const STRUCTURES = new Map<number, [name: string, before: number, after: number]>([
  [Runtime.if, ["IF", 0, 1]],
  [Runtime.begin, ["BEGIN", 0, 1]],
  [Runtime.do, ["DO", 0, 1]],
  [Runtime.else, ["ELSE", -1, 1]],
  [Runtime.while, ["WHILE", -1, 1]],
  [Runtime.does, ["DOES>", -1, 1]],
  [Runtime.runs, ["RUNS>", -1, 1]],
  [Runtime.then, ["THEN", -1, 0]],
  [Runtime.until, ["UNTIL", -1, 0]],
  [Runtime.repeat, ["REPEAT", -1, 0]],
  [Runtime.loop, ["LOOP", -1, 0]],
  [Runtime.plusLoop, ["+LOOP", -1, 0]],
]);

const TEXTS = new Map<number, [opening: string, closing: string]>([
  [Runtime.comment, ["( ", ")"]],
  [Runtime.string, ['." ', '"']],
]);

interface Place {
  item: number;
  indent: number;
}

function printName(kernel: Kernel, start: number): void {
  for (let offset = 0; offset < LONGEST_NAME; offset++) {
    const code = kernel.memory.byte(start + offset);
    kernel.print(code & ~LAST_CHARACTER);
    if (code & LAST_CHARACTER) break;
  }
  kernel.print(SPACE);
}

function printItem(kernel: Kernel, word: number, operands: number): void {
  const { memory } = kernel;
  const text = TEXTS.get(word);
  if (text) {
    kernel.printAll(text[0]);
    kernel.printAll(memory.read(operands + 2, memory.cell(operands)));
    kernel.printAll(text[1]);
  } else if (word === Runtime.literal) kernel.printNumber(signedWord(memory.cell(operands)));
  else if (word === Runtime.float) printFloat(kernel, memory.cell(operands), memory.cell(operands + 2));
  else if (word === Runtime.ascii) {
    kernel.printAll("ASCII ");
    kernel.printAll([memory.byte(operands), SPACE]);
  } else if (isRunsPart(memory, word)) printName(kernel, word - 1 + memory.cell(word - 2));
  else printName(kernel, kernel.dictionary.nameStart(word - 1));
}

function startRow(kernel: Kernel, indent: number): void {
  kernel.print(RETURN);
  kernel.printAll(" ".repeat(Math.max(0, indent)));
}

/** Prints up to five items and any structure word after them. Gives what that counts towards a page. */
function printRun(kernel: Kernel, place: Place): number {
  const { memory } = kernel;
  for (let count = 0; count < ITEMS_IN_ROW; count++) {
    const word = memory.cell(place.item);
    const operands = place.item + 2;
    const structure = STRUCTURES.get(word);
    place.item = skipOperands(memory, word, operands) & 0xffff;
    kernel.charge(COST.listPerItem);
    if (word === Runtime.end) {
      startRow(kernel, 0);
      kernel.printAll([...codesOf(";"), RETURN, SPACE]);
      place.item = FINISHED;
      return 1;
    }
    if (structure) {
      const [name, before, after] = structure;
      startRow(kernel, place.indent + before);
      kernel.printAll(`${name} `);
      place.indent += before + after;
      return 2;
    }
    if (count === 0) startRow(kernel, place.indent);
    printItem(kernel, word, operands);
    if (TEXTS.has(word)) break;
  }
  return 1;
}

function printPage(kernel: Kernel, place: Place): void {
  for (let length = 0; length <= PAGE_LENGTH && place.item !== FINISHED;) length += printRun(kernel, place);
}

function printHeading(kernel: Kernel, entry: number): Place {
  const { memory } = kernel;
  const word = entry + 1;
  const item = threadOf(memory, word);
  const kind = memory.cell(word);
  kernel.charge(COST.list);
  if (item === undefined) throw new Abort(ErrorCode.notListable);
  if (kind === CodeField.compiler) kernel.printNumber(signedByte(memory.byte(memory.cell(word + 2) - 3)));
  kernel.printAll(kind === CodeField.colon ? ": " : kind === CodeField.definer ? "DEFINER " : "COMPILER ");
  printName(kernel, kernel.dictionary.nameStart(entry));
  return { item, indent: 1 };
}

const popPlace = (kernel: Kernel): Place => ({
  indent: signedWord(kernel.popReturn()),
  item: kernel.popReturn(),
});

function listPage(kernel: Kernel, place: Place): void {
  printPage(kernel, place);
  if (place.item === FINISHED) return;
  kernel.pushReturn(place.item);
  kernel.pushReturn(place.indent);
  kernel.engine.execute(Step.listPage);
  kernel.state.activity = "paging";
}

/** Prints a page into the input buffer, and goes to the thread that has it edited and compiled. */
function editPage(kernel: Kernel, startPage: () => Place): void {
  const { memory, hardware } = kernel;
  clearBuffer(memory);
  hardware.editor.enterLine(LAST_ROW);
  memory.setBits(FLAGS, PRINTS_TO_INPUT, true);
  const place = startPage();
  printPage(kernel, place);
  memory.setBits(FLAGS, PRINTS_TO_INPUT, false);
  kernel.charge(COST.edit);
  kernel.pushReturn(place.item);
  kernel.pushReturn(place.indent);
  kernel.engine.ip = Thread.edit;
}

export const listNextPage: HostWord = (kernel) => listPage(kernel, popPlace(kernel));

export const editNextPage: HostWord = (kernel) => {
  const place = popPlace(kernel);
  if (place.item === FINISHED) kernel.engine.ip = kernel.popReturn();
  else editPage(kernel, () => place);
};

/** VLIST prints one name in each frame. */
export const listNextName: HostWord = (kernel) => {
  const { dictionary, hardware } = kernel;
  const entry = kernel.popReturn();
  kernel.charge(COST.simple);
  // The real VLIST is a FIND that never matches, and leaves its 0 on the stack.
  if (entry === 0) return kernel.push(0);
  if (dictionary.nameLength(entry) > 0) printName(kernel, dictionary.nameStart(entry));
  kernel.settle();
  kernel.chargeWork(workAt(nextInterrupt(hardware.clock.cycles)) - workAt(hardware.clock.cycles));
  kernel.pushReturn(dictionary.linkOf(entry));
  kernel.engine.execute(Step.vlistName);
};

export const LISTING_WORDS: Record<string, HostWord> = {
  LIST(kernel) {
    const entry = findOwnWord(kernel, ErrorCode.notFound);
    kernel.print(RETURN);
    listPage(kernel, printHeading(kernel, entry));
  },
  EDIT(kernel) {
    const entry = findOwnWord(kernel, ErrorCode.notFound);
    kernel.pushReturn(kernel.engine.ip);
    editPage(kernel, () => printHeading(kernel, entry));
  },
  VLIST(kernel) {
    kernel.print(RETURN);
    kernel.pushReturn(kernel.dictionary.firstSearched);
    kernel.engine.execute(Step.vlistName);
  },
};
