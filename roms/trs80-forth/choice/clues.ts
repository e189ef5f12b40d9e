/** Reads a listing for the places where the dialects part. */
import type { Place } from "../../contracts/input-error.ts";
import { effectsIn } from "../effects.ts";
import { readNumber } from "../number.ts";
import { DIALECT_NAMES, type DialectName, dialectsWith, namesIn } from "../variants.ts";
import { type Cell, isAddress, isBetween, Sketch, UNKNOWN } from "./sketch.ts";
import type { SourceWord } from "./words.ts";

/** Something that makes sense only in some dialects. */
export interface Clue {
  readonly word: string;
  readonly text: string;
  readonly place: Place;
  readonly fits: readonly DialectName[];
  /** Elsewhere it would run, and do the wrong thing. */
  readonly isSilent?: boolean;
}

/** A word that makes sense in all dialects, but means another thing in `odd`. */
export interface Doubt extends SourceWord {
  readonly odd: DialectName;
}

/** A FILL or <# whose cells do not tell its dialect, though a caller's may. */
interface Question extends SourceWord {
  readonly cells: readonly Cell[];
  readonly state: { isAnswered: boolean };
}

interface Defined {
  value?: Cell;
  /** What it does with the word after it. */
  reads?: "name" | "definition" | "word";
  questions: Question[];
}

const DEFINERS = namesIn("VARIABLE 2VARIABLE CONSTANT 2CONSTANT CREATE <BUILDS VOCABULARY USER");
const PARSERS = namesIn("WORD FIND -FIND FORGET TEXT CHAR");
const IMMEDIATE_PARSERS = namesIn("' ['] ASCII [CHAR] % [COMPILE] COMPILE");
const BRANCHES = namesIn("IF WHILE UNTIL END DO OF EXIT NCASE ACASE");
const JOINS = namesIn("ELSE THEN ENDIF BEGIN REPEAT LOOP +LOOP");
const USES_ADDRESS = namesIn("COUNT NUMBER CONVERT DROP DUP C@ 1+ PAD SWAP");
const BASES = new Map([
  ["HEX", 16],
  ["DECIMAL", 10],
  ["OCTAL", 8],
]);
const MOST_QUESTIONS = 8;
const NOT_MMS1 = ["mms2", "fig"] as const;
const NOT_FIG = ["mms1", "mms2"] as const;

/** Whether the cells that FILL or <# finds are as `mms1` wants them; undefined if they do not tell. */
function suitsMms1({ name, cells: [first, second, third] }: Question): boolean | undefined {
  if (name === "<#") {
    if (first.kind === "high" || isBetween(first, 0, 0)) return false;
    return first.kind === "single" || first.kind === "number" ? true : undefined;
  }
  if (isAddress(second) || isBetween(first, 0, 255) || isBetween(third, 256, 0xff00)) return true;
  return isAddress(first) || second.kind === "number" ? false : undefined;
}

export class Clues {
  readonly clues: Clue[] = [];
  readonly doubts: Doubt[] = [];
  readonly defined = new Map<string, Defined>();
  private readonly questions: Question[] = [];
  private readonly outside = new Sketch("nothing");
  private definition?: { name: string; word: Defined; stack: Sketch; hasBranched: boolean };
  private isCompiling = false;
  private base = 10;
  private index = 0;

  /** `earlier` has the names that the machine has been given already. */
  constructor(
    private readonly words: readonly SourceWord[],
    private readonly earlier: ReadonlySet<string>,
  ) {
    while (this.index < words.length) this.read(words[this.index++]);
    for (const question of this.questions)
      if (!question.state.isAnswered) this.doubts.push({ ...question, odd: "mms1" });
  }

  private get stack(): Sketch {
    return this.isCompiling && this.definition ? this.definition.stack : this.outside;
  }

  private read(word: SourceWord): void {
    const { name } = word;
    const own = this.defined.get(name);
    const dialects = dialectsWith(name);
    const number = readNumber(name, this.base);
    if (!this.isCompiling && word.place.line !== this.words[this.index - 2]?.place.line)
      this.outside.floor = "nothing";
    if (this.isCompiling && name === this.definition?.name)
      this.readOwnName(word, this.definition.hasBranched);
    else if (own) this.readDefined(own);
    else if (this.earlier.has(name) || (dialects.length === 0 && !number)) this.readStranger();
    else if (dialects.length > 0) this.readBuiltIn(word, dialects);
    else if (number?.length === 1) this.stack.cells.push({ kind: "number", value: number[0] });
    else this.stack.cells.push(UNKNOWN, { kind: "high" });
  }

  private note(
    { name, place }: SourceWord,
    text: string,
    fits: readonly DialectName[],
    isSilent = false,
  ): void {
    this.clues.push({ word: name, text, place, fits, isSilent });
  }

  private readOwnName(word: SourceWord, mayRecurse: boolean): void {
    const { name } = word;
    const dialects = dialectsWith(name);
    const isOld = this.defined.has(name) || dialects.includes("mms1");
    if (isOld && mayRecurse) this.doubts.push({ ...word, odd: "mms1" });
    else if (isOld) this.note({ ...word, name: ":" }, `${name} calls the older word of its name`, NOT_MMS1);
    else if (!this.earlier.has(name))
      this.note({ ...word, name: ":" }, `${name} calls itself by name`, ["mms1", ...dialects]);
    this.stack.lose();
  }

  private readDefined({ value, reads, questions }: Defined): void {
    const { stack } = this;
    const isAlone = stack.cells.length < 2;
    for (const question of questions) {
      const cells = question.cells.map((cell) => (cell.kind === "argument" ? stack.peek(cell.value) : cell));
      // A caller's lone 0 may be the number itself, or the high cell of one.
      if (question.name !== "<#" || !isAlone || !isBetween(cells[0], 0, 0)) this.ask({ ...question, cells });
    }
    if (value) stack.cells.push(value);
    else stack.lose();
    if (reads) this.readNext(reads, { kind: "address" }, false);
  }

  /** It may be a defining word from another listing. */
  private readStranger(): void {
    this.stack.lose();
    const next = this.words.at(this.index)?.name ?? "";
    if (!this.isCompiling && dialectsWith(next).length % DIALECT_NAMES.length > 0)
      this.defined.set(next, { questions: [] });
  }

  private readNext(reads: NonNullable<Defined["reads"]>, value: Cell, isKnown = true): void {
    if (this.isCompiling) return void (this.definition && (this.definition.word.reads ??= reads));
    const name = this.words.at(this.index++)?.name ?? "";
    if (reads === "word") return;
    this.outside.floor = "nothing";
    if (reads === "name")
      return void this.defined.set(name, { value: isKnown ? value : undefined, questions: [] });
    this.definition = { name, word: { questions: [] }, stack: new Sketch("arguments"), hasBranched: false };
    this.isCompiling = true;
  }

  private readBuiltIn(word: SourceWord, dialects: DialectName[]): void {
    const { name } = word;
    const { stack, definition } = this;
    if (dialects.length < DIALECT_NAMES.length) this.note(word, `it uses ${name}`, dialects);
    if (!this.isCompiling) this.base = BASES.get(name) ?? this.base;
    if (definition && BRANCHES.has(name)) definition.hasBranched = true;
    this.compareMeanings(word);
    if (DEFINERS.has(name)) return this.readDefiner(name);
    stack.apply(name, effectsIn(dialects[0]).get(name)!);
    if (name === ":") this.readNext("definition", UNKNOWN);
    else if (PARSERS.has(name)) this.readNext("word", UNKNOWN);
    else if (IMMEDIATE_PARSERS.has(name)) this.index++;
    else if (name === "[" || name === "]") this.isCompiling = name === "]";
    else if (JOINS.has(name) || /^(FILL|#S?|#>|SIGN|LITERAL|DOES>|PICK|ROLL)$/.test(name)) stack.lose();
    if (!definition || (name !== ";" && name !== "SMUDGE")) return;
    this.defined.set(definition.name, definition.word);
    if (name === "SMUDGE") definition.name = "";
    else [this.definition, this.isCompiling] = [undefined, false];
  }

  private readDefiner(name: string): void {
    const { stack } = this;
    const [top = UNKNOWN] = /^2?(VARIABLE|CONSTANT)$|USER/.test(name)
      ? stack.take(name.startsWith("2") ? 2 : 1)
      : [];
    this.readNext(
      "name",
      name === "CONSTANT" ? top : { kind: "address" },
      !/2CONSTANT|VOCABULARY/.test(name),
    );
  }

  private compareMeanings(word: SourceWord): void {
    const { name } = word;
    const { stack } = this;
    const [previous, next] = [this.words[this.index - 2]?.name, this.words[this.index]?.name];
    if (name === "FILL" || name === "<#") {
      const cells = (name === "FILL" ? [2, 1, 0] : [0]).map((depth) => stack.peek(depth));
      const question = { ...word, cells, state: { isAnswered: false } };
      this.questions.push(question);
      this.ask(question);
    } else if (/^2?VARIABLE$/.test(name) && !this.isCompiling) {
      if (stack.cells.length > 0) this.note(word, `${name} is given a value`, ["mms1", "fig"], true);
      else if (stack.floor === "nothing") this.note(word, `${name} is given no value`, ["mms2"]);
    } else if (/^2?VARIABLE$/.test(name)) {
      if (stack.cells.at(-1)?.kind === "number")
        this.note(word, `${name} is given a value`, ["mms1", "fig"], true);
      else this.doubts.push({ ...word, odd: "mms2" });
    } else if (name === "SIGN") {
      const isUnder = /^(#S?|HOLD)$/.test(previous);
      this.note(
        word,
        `SIGN finds its number ${isUnder ? "under the digits" : "on top"}`,
        isUnder ? ["fig"] : NOT_FIG,
        true,
      );
    } else if (name === "WORD" && next === "HERE") this.note(word, "WORD gives no address", ["fig"]);
    else if (name === "WORD" && USES_ADDRESS.has(next))
      this.note(word, "WORD gives an address", NOT_FIG, true);
    else if (name === "WORD" || name === "M/") this.doubts.push({ ...word, odd: "fig" });
    else if (
      name === "+LOOP" &&
      (isBetween(stack.peek(0), 0x8000, 0xffff) || /^(MINUS|NEGATE)$/.test(previous))
    )
      this.doubts.push({ ...word, odd: "fig" });
  }

  private ask(question: Question): void {
    const isMms1 = suitsMms1(question);
    if (isMms1 === undefined) {
      const waiting = this.isCompiling ? this.definition?.word.questions : undefined;
      if (
        waiting &&
        waiting.length < MOST_QUESTIONS &&
        question.cells.some(({ kind }) => kind === "argument")
      )
        waiting.push(question);
    } else if (!question.state.isAnswered) {
      question.state.isAnswered = true;
      const text =
        question.name === "FILL"
          ? `FILL has its byte ${isMms1 ? "first" : "last"}`
          : `<# is given a ${isMms1 ? "single cell" : "double"}`;
      this.note(question, text, isMms1 ? ["mms1"] : NOT_MMS1, true);
    }
  }
}
