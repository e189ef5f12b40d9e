/** Immediate words, which lay down threads. */
import { COMPILING, DEFINITION_OPEN, FLAGS, PAD } from "../../../assembly/machines/jupiter-ace/map.ts";
import { CodeField, DOES_CALL, Runtime, Step } from "../addresses.ts";
import { COST } from "../costs.ts";
import { Abort, ErrorCode } from "../errors.ts";
import { nextSpan } from "../input-buffer.ts";
import type { HostWord, Kernel } from "../kernel.ts";
import { offsetTo } from "../threads.ts";
import { Marker } from "./defining.ts";
import { compileNumber } from "./interpreting.ts";

function needCompiling(kernel: Kernel): void {
  if (!kernel.isCompiling) throw new Abort(ErrorCode.notCompiling);
}

function compile(kernel: Kernel, word: number): void {
  needCompiling(kernel);
  kernel.charge(COST.compile);
  kernel.encloseCell(word);
}

function expect(kernel: Kernel, marker: number): void {
  kernel.charge(COST.marker);
  if (kernel.pop() !== marker) throw new Abort(ErrorCode.structure);
}

/** Leaves room for an offset, and its address on the stack. */
function branchForwards(kernel: Kernel, marker: number): void {
  kernel.charge(COST.markForwards);
  kernel.pushAll(kernel.dictionary.here, marker);
  kernel.allot(2);
}

function resolve(kernel: Kernel, operand: number, target = kernel.dictionary.here): void {
  kernel.charge(COST.resolve);
  kernel.memory.setCell(operand, offsetTo(target, operand));
}

function pointBackTo(kernel: Kernel, target: number): void {
  kernel.charge(COST.pointBack);
  kernel.encloseCell(offsetTo(target, kernel.dictionary.here));
}

const opensLoop =
  (word: number, marker: number): HostWord =>
  (kernel) => {
    compile(kernel, word);
    kernel.charge(COST.marker);
    kernel.pushAll(kernel.dictionary.here, marker);
  };

const closesLoop =
  (word: number, marker: number): HostWord =>
  (kernel) => {
    compile(kernel, word);
    expect(kernel, marker);
    pointBackTo(kernel, kernel.pop());
  };

/** Ends the first part of a DEFINER or COMPILER word. `operandBytes` go before the pointer to its name. */
function startSecondPart(kernel: Kernel, operandBytes: () => number[], code: readonly number[]): void {
  const { dictionary } = kernel;
  const firstCell = kernel.pop();
  kernel.charge(COST.secondPart);
  kernel.enclose(operandBytes());
  pointBackTo(kernel, dictionary.nameStart(dictionary.newest));
  kernel.memory.setCell(firstCell, dictionary.here);
  kernel.enclose(code);
  kernel.push(Marker.colon);
}

/** Compiles text up to a delimiter. If there is none, it asks for the line to be mended and tries again. */
const textUpTo =
  (delimiter: string): HostWord =>
  (kernel, step) => {
    const span = nextSpan(kernel.memory, delimiter.charCodeAt(0));
    if (kernel.memory.byte(span.end) === 0) {
      kernel.engine.execute(step);
      return kernel.refuseText();
    }
    const text = kernel.take(span);
    kernel.charge(COST.text);
    kernel.encloseCell(text.length);
    kernel.enclose(text);
  };

export const compileComment = textUpTo(")");
export const compileString = textUpTo('"');

export const compileFloat: HostWord = (kernel) => {
  needCompiling(kernel);
  compileNumber(kernel, [kernel.pop(), kernel.pop()].reverse());
};

/** What a word made by COMPILER does. */
export const runCompiler: HostWord = (kernel, word) => {
  compile(kernel, kernel.memory.cell(word + 2));
  kernel.enter(word + 4);
};

export const COMPILING_WORDS: Record<string, HostWord> = {
  ";"(kernel) {
    compile(kernel, Runtime.end);
    expect(kernel, Marker.colon);
    kernel.memory.setBits(FLAGS, DEFINITION_OPEN | COMPILING, false);
  },
  IF(kernel) {
    compile(kernel, Runtime.if);
    branchForwards(kernel, Marker.if);
  },
  ELSE(kernel) {
    compile(kernel, Runtime.else);
    expect(kernel, Marker.if);
    resolve(kernel, kernel.pop(), kernel.dictionary.here + 2);
    branchForwards(kernel, Marker.if);
  },
  THEN(kernel) {
    compile(kernel, Runtime.then);
    expect(kernel, Marker.if);
    resolve(kernel, kernel.pop());
  },
  BEGIN: opensLoop(Runtime.begin, Marker.begin),
  UNTIL: closesLoop(Runtime.until, Marker.begin),
  WHILE(kernel) {
    compile(kernel, Runtime.while);
    expect(kernel, Marker.begin);
    branchForwards(kernel, Marker.while);
  },
  REPEAT(kernel) {
    compile(kernel, Runtime.repeat);
    expect(kernel, Marker.while);
    const exit = kernel.pop();
    pointBackTo(kernel, kernel.pop());
    resolve(kernel, exit);
  },
  DO: opensLoop(Runtime.do, Marker.do),
  LOOP: closesLoop(Runtime.loop, Marker.do),
  "+LOOP": closesLoop(Runtime.plusLoop, Marker.do),
  "DOES>"(kernel) {
    compile(kernel, Runtime.does);
    expect(kernel, Marker.definer);
    startSecondPart(kernel, () => [], DOES_CALL);
  },
  "RUNS>"(kernel) {
    compile(kernel, Runtime.runs);
    expect(kernel, Marker.compiler);
    startSecondPart(kernel, () => [kernel.popChecked()], [CodeField.runs, CodeField.runs >> 8]);
  },
  LITERAL(kernel) {
    needCompiling(kernel);
    compileNumber(kernel, [kernel.pop()]);
  },
  ASCII(kernel) {
    kernel.readWord();
    kernel.charge(COST.ascii);
    const code = kernel.memory.byte(PAD + 1);
    if (!kernel.isCompiling) return kernel.push(code);
    compile(kernel, Runtime.ascii);
    kernel.enclose([code]);
  },
  "("(kernel) {
    compile(kernel, Runtime.comment);
    kernel.engine.execute(Step.comment);
  },
  '."'(kernel) {
    compile(kernel, Runtime.string);
    kernel.engine.execute(Step.string);
  },
};
