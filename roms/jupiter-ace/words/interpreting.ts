/** The outer interpreter, and the words that read the input buffer. */
import { BASE, COMPILING, FLAGS, INVISIBLE, PAD } from "../../../assembly/machines/jupiter-ace/map.ts";
import { Runtime, Thread, WORDS } from "../addresses.ts";
import { RETURN } from "../characters.ts";
import { COST } from "../costs.ts";
import { IMMEDIATE } from "../dictionary.ts";
import { Abort } from "../errors.ts";
import { clearBuffer, nextSpan, type Span, spanText } from "../input-buffer.ts";
import type { HostWord, Kernel } from "../kernel.ts";
import { digitValue, readNumber } from "../numbers.ts";

/** The cells of a number, deepest first. A token that is no number stays in the buffer. */
function takeNumber(kernel: Kernel, span: Span): number[] | undefined {
  const token = String.fromCharCode(...spanText(kernel.memory, span));
  const cells = token === "" ? undefined : readNumber(token, kernel.memory.byte(BASE));
  kernel.charge(COST.number);
  if (!cells) return undefined;
  kernel.charge(COST.numberPerDigit, token.replace(/-|\.\d*[Ee]?/g, "").length);
  kernel.charge(COST.numberPerCharacter, token.length);
  kernel.take(span);
  return cells;
}

export function compileNumber(kernel: Kernel, cells: readonly number[]): void {
  const isFloat = cells.length > 1;
  kernel.charge(isFloat ? COST.floatCompiled : COST.integerCompiled);
  for (const cell of [isFloat ? Runtime.float : Runtime.literal, ...cells]) kernel.encloseCell(cell);
}

/** The body of LINE: it deals with one token, and comes back to itself until there are none. */
export function interpretToken(kernel: Kernel): void {
  const { engine, memory } = kernel;
  kernel.checkStacks();
  const span = nextSpan(memory);
  engine.ip = Thread.afterExecute;
  if (span.start === span.end) {
    kernel.charge(COST.line);
    engine.ip = kernel.popReturn();
    return;
  }
  const word = kernel.find(span);
  if (word && kernel.isCompiling && !memory.hasBits(word - 1, IMMEDIATE)) {
    kernel.charge(COST.tokenCompiled);
    return kernel.encloseCell(word);
  }
  if (word) {
    kernel.charge(COST.tokenExecuted);
    return engine.execute(word);
  }
  const cells = takeNumber(kernel, span);
  if (!cells) {
    engine.ip = Thread.afterRetype;
    return kernel.refuseText();
  }
  if (kernel.isCompiling) return compileNumber(kernel, cells);
  kernel.charge(COST.numberStacked);
  kernel.pushAll(...cells);
}

export function endLine(kernel: Kernel): void {
  kernel.charge(COST.endLine);
  if (!kernel.memory.hasBits(FLAGS, COMPILING | INVISIBLE)) {
    kernel.printAll(" OK  ");
    kernel.print(RETURN);
  }
  kernel.engine.ip = Thread.quit;
}

function convert(kernel: Kernel): void {
  const { memory } = kernel;
  const base = memory.byte(BASE);
  let address = kernel.pop();
  let value = (kernel.pop() << 16) | kernel.pop();
  kernel.charge(COST.convert);
  // This ends even if all RAM is digits, since the address wraps round into the ROM.
  for (let digit; (digit = digitValue(String.fromCharCode(memory.byte(++address)), base)) !== undefined;) {
    value = (Math.imul(value, base) + digit) | 0;
    kernel.charge(COST.convertPerDigit);
  }
  kernel.pushAll(value, value >> 16, address);
}

const setFlag =
  (mask: number, on: boolean): HostWord =>
  (kernel) => {
    kernel.charge(COST.simple);
    kernel.memory.setBits(FLAGS, mask, on);
  };

const setFast =
  (isFast: boolean): HostWord =>
  (kernel) => {
    kernel.state.isFast = isFast;
    kernel.charge(COST.simple);
  };

export const INTERPRETING_WORDS: Record<string, HostWord> = {
  QUERY(kernel) {
    clearBuffer(kernel.memory);
    kernel.edit(false);
  },
  RETYPE: (kernel) => kernel.edit(true),
  WORD(kernel) {
    kernel.readWord(kernel.pop() & 0xff);
    kernel.push(PAD);
  },
  FIND: (kernel) => kernel.push(kernel.find()),
  NUMBER(kernel) {
    const cells = takeNumber(kernel, nextSpan(kernel.memory));
    if (!cells) kernel.push(0);
    else kernel.pushAll(...cells, cells.length > 1 ? Runtime.floatLiteral : WORDS.get("LITERAL")!);
  },
  CONVERT: convert,
  DECIMAL(kernel) {
    kernel.charge(COST.simple);
    kernel.memory.setByte(BASE, 10);
  },
  QUIT: (kernel) => kernel.quit(),
  ABORT() {
    throw new Abort();
  },
  "[": setFlag(COMPILING, false),
  "]": setFlag(COMPILING, true),
  VIS: setFlag(INVISIBLE, false),
  INVIS: setFlag(INVISIBLE, true),
  SLOW: setFast(false),
  FAST: setFast(true),
};
