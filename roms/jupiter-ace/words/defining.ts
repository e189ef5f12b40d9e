/** Words that add to the dictionary, and take from it. */
import {
  COMPILING,
  CONTEXT,
  CURRENT,
  DEFINITION_OPEN,
  DICT,
  DICTIONARY,
  FLAGS,
  VOCLNK,
} from "../../../assembly/machines/jupiter-ace/map.ts";
import { CodeField } from "../addresses.ts";
import { upperCase } from "../characters.ts";
import { COST, type Cost } from "../costs.ts";
import { IMMEDIATE, LAST_CHARACTER, LONGEST_NAME } from "../dictionary.ts";
import { Abort, ErrorCode } from "../errors.ts";
import type { HostWord, Kernel } from "../kernel.ts";
import { replaceWord } from "../relocate.ts";

/** What each unfinished structure keeps on top of the data stack while it is compiled. */
export const Marker = { begin: 1, if: 2, do: 3, while: 4, colon: 10, compiler: 11, definer: 12 } as const;

function createHeader(kernel: Kernel, code: number, cost?: Cost): void {
  const { memory, dictionary } = kernel;
  const name = kernel.readWord().map((character) => upperCase(character & ~LAST_CHARACTER));
  if (memory.hasBits(FLAGS, DEFINITION_OPEN)) throw new Abort(ErrorCode.definitionOpen);
  dictionary.closeNewest();
  if (name.length === 0 || name.length > LONGEST_NAME) throw new Abort(ErrorCode.name);
  name[name.length - 1] |= LAST_CHARACTER;
  kernel.charge(COST.header);
  kernel.charge(COST.headerPerCharacter, name.length);
  if (cost) kernel.charge(cost);
  const link = dictionary.newest;
  kernel.enclose([...name, 0, 0, link, link >> 8, name.length, code, code >> 8]);
  dictionary.newest = dictionary.here - 3;
  memory.setCell(DICT, dictionary.newest - 4);
}

function openDefinition(kernel: Kernel, code: number, cost: Cost): void {
  createHeader(kernel, code, cost);
  kernel.memory.setBits(FLAGS, DEFINITION_OPEN | COMPILING, true);
}

/** Leaves a cell for DOES> or RUNS> to fill with the address of the second part. */
function openTwoParts(kernel: Kernel, code: number, cost: Cost, marker: number): void {
  openDefinition(kernel, code, cost);
  kernel.pushAll(kernel.dictionary.here, marker);
  kernel.allot(2);
}

function makeImmediate(kernel: Kernel): void {
  kernel.charge(COST.immediate);
  kernel.memory.setBits(kernel.dictionary.newest, IMMEDIATE, true);
}

const withCell =
  (code: number): HostWord =>
  (kernel) => {
    createHeader(kernel, code, COST.variable);
    kernel.encloseCell(kernel.pop());
  };

/** The entry of the user's word that is named next. */
export function findOwnWord(kernel: Kernel, error: number, from?: number): number {
  const word = kernel.find(undefined, from);
  if (word < DICTIONARY) throw new Abort(error);
  return word - 1;
}

function forget(kernel: Kernel): void {
  const { memory } = kernel;
  if (memory.cell(CURRENT) !== memory.cell(CONTEXT)) throw new Abort(ErrorCode.redefineOrForget);
  // ABORT removes an open definition, and all above it.
  memory.setCell(DICT, findOwnWord(kernel, ErrorCode.notFound) - 4);
  memory.setBits(FLAGS, DEFINITION_OPEN, true);
  kernel.charge(COST.forget);
  throw new Abort();
}

function redefine(kernel: Kernel): void {
  const { dictionary } = kernel;
  dictionary.closeNewest();
  const old = findOwnWord(kernel, ErrorCode.redefineOrForget, dictionary.linkOf(dictionary.newest));
  const isLast = dictionary.endOf(dictionary.newest) === dictionary.here;
  if (!isLast || dictionary.endOf(old) > dictionary.newest) throw new Abort(ErrorCode.redefineOrForget);
  kernel.charge(COST.redefine);
  kernel.charge(COST.relocatePerByte, dictionary.here - DICTIONARY);
  replaceWord(kernel.memory, dictionary, old);
}

/** What a word made by DEFINER does. */
export const runDefiner: HostWord = (kernel, word) => {
  createHeader(kernel, kernel.memory.cell(word + 2), COST.definerRun);
  kernel.enter(word + 4);
};

export const runVocabulary: HostWord = (kernel, word) => {
  kernel.charge(COST.simple);
  kernel.memory.setCell(CONTEXT, word + 2);
};

export const DEFINING_WORDS: Record<string, HostWord> = {
  ":"(kernel) {
    openDefinition(kernel, CodeField.colon, COST.colon);
    kernel.push(Marker.colon);
  },
  DEFINER: (kernel) => openTwoParts(kernel, CodeField.definer, COST.definer, Marker.definer),
  COMPILER(kernel) {
    openTwoParts(kernel, CodeField.compiler, COST.definer, Marker.compiler);
    makeImmediate(kernel);
  },
  CREATE: (kernel) => createHeader(kernel, CodeField.create),
  VARIABLE: withCell(CodeField.variable),
  CONSTANT: withCell(CodeField.constant),
  VOCABULARY(kernel) {
    const { memory } = kernel;
    createHeader(kernel, CodeField.vocabulary, COST.vocabulary);
    // Its search goes on through the nameless entry in its parent's body.
    kernel.encloseCell(memory.cell(CURRENT) + 2);
    kernel.enclose([0]);
    kernel.encloseCell(memory.cell(VOCLNK));
    memory.setCell(VOCLNK, kernel.dictionary.here - 2);
  },
  DEFINITIONS(kernel) {
    kernel.charge(COST.simple);
    kernel.memory.setCell(CURRENT, kernel.memory.cell(CONTEXT));
  },
  IMMEDIATE: makeImmediate,
  ALLOT(kernel) {
    kernel.charge(COST.allot);
    kernel.allot(kernel.pop());
  },
  ","(kernel) {
    kernel.charge(COST.comma);
    kernel.encloseCell(kernel.pop());
  },
  "C,"(kernel) {
    kernel.charge(COST.byteComma);
    kernel.enclose([kernel.pop()]);
  },
  FORGET: forget,
  REDEFINE: redefine,
};
