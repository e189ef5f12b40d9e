import { closest, distance } from "fastest-levenshtein";
import * as v from "valibot";
import { InputError, type Place } from "../../../roms/contracts/input-error.ts";
import type { NamedBytes } from "../../../roms/contracts/ports.ts";
import { linesOf } from "../../chassis/files/text.ts";
import { MODEL_IDS } from "../../machines/index.ts";

const texts = v.array(v.string());
const amount = v.pipe(v.number(), v.minValue(0));
const hexAddress = v.pipe(v.string(), v.regex(/^[\da-f]{1,8}$/i, "an address is hex digits"));
const hexBytes = v.pipe(v.string(), v.regex(/^([\da-f]{2})+$/i, "bytes are pairs of hex digits, unspaced"));

const errorText = v.pipe(v.string(), v.regex(/\S/, "an empty text stands in every message"));
const errorSchema = v.union(
  [
    v.null(),
    v.boolean(),
    errorText,
    v.strictObject({ message: v.optional(errorText), line: v.optional(amount) }),
  ],
  'it is true, false, null, part of the message, or { "message": …, "line": … }',
);

const searches = {
  contains: v.optional(v.array(v.pipe(v.string(), v.nonEmpty("an empty text stands in every row")))),
  lacks: v.optional(texts),
};
const transcriptSchema = v.union(
  [
    v.string(),
    v.pipe(
      v.strictObject(searches),
      v.check(({ contains = [], lacks = [] }) => contains.length + lacks.length > 0, "it checks nothing"),
    ),
  ],
  'it is the whole text, or { "contains": […], "lacks": […] }',
);

const expectationSchema = v.strictObject({
  screen: v.optional(texts),
  ...searches,
  transcript: v.optional(transcriptSchema),
  memory: v.optional(v.record(hexAddress, hexBytes)),
  stack: v.optional(texts),
  output: v.optional(v.string()),
  programBytes: v.optional(amount),
  status: v.optional(v.picklist(["waiting", "running", "stopped", "failed"])),
  programError: v.optional(errorSchema),
});

const caseSchema = v.object({
  id: v.pipe(v.string(), v.nonEmpty()),
  model: v.picklist(MODEL_IDS),
  ram: v.optional(amount),
  terminal: v.optional(v.string()),
  dialect: v.optional(v.string()),
  seed: v.optional(amount),
  load: v.optional(amount),
  start: v.optional(amount),
  until: v.optional(amount),
  files: v.optional(texts, []),
  listing: v.optional(v.string()),
  run: v.optional(v.boolean()),
  keys: v.optional(texts, []),
  for: v.optional(amount),
  allowRomRead: v.optional(v.boolean()),
  expect: v.optional(expectationSchema, {}),
  seconds: v.optional(amount),
  origin: v.optional(v.string()),
});
const FIELDS = Object.keys(caseSchema.entries);

export type Expectation = v.InferOutput<typeof expectationSchema>;

/** One check of `verify`: a set-up, files and keys, with the outcome that they must have. */
export type Case = v.InferOutput<typeof caseSchema> & {
  place: Required<Place>;
  /** An article is held to more: see `article-claims.ts`. */
  isArticle?: boolean;
  /** In an article's race. `race` is the same for all of its lanes. */
  lane?: { race: number; label?: string; published?: string };
};

/** Reads a file with one case, as a JSON object, on each line. */
export function readCases(file: NamedBytes): Case[] {
  const firstLines = new Map<string, number>();
  return linesOf(file).flatMap((text, index) => {
    if (/^[\s\cZ]*$/.test(text)) return [];
    const place = { file: file.name, line: index + 1 };
    const found = toCase(parseJson(text, place), place);
    const earlier = firstLines.get(found.id);
    if (earlier !== undefined)
      throw new InputError(`id: "${found.id}" is already used on line ${earlier}`, place);
    firstLines.set(found.id, place.line);
    return found;
  });
}

export function parseJson(text: string, place: Place): unknown {
  try {
    const value: unknown = JSON.parse(text);
    // What is read may be hashed or written back, which takes a stack frame for each level.
    JSON.stringify(value);
    return value;
  } catch (error) {
    if (error instanceof RangeError) throw new InputError("this JSON is nested too deeply", place);
    throw new InputError(`this is not JSON: ${(error as Error).message}`, place);
  }
}

export function toCase(value: unknown, place: Required<Place>): Case {
  const parsed = v.safeParse(caseSchema, value, { abortEarly: true });
  if (!parsed.success) throw new InputError(explain(parsed.issues[0]), place);
  // Authors may add fields of their own, but a misspelt one would switch off a check unnoticed.
  for (const field of Object.keys(value as object)) {
    if (Object.hasOwn(expectationSchema.entries, field))
      throw new InputError(`${field}: this belongs inside "expect"`, place);
    const near = closest(field.toLowerCase(), FIELDS);
    if (near === field || near === "origin" || distance(field.toLowerCase(), near) > near.length / 3)
      continue;
    throw new InputError(`${field}: there is no such field; did you mean "${near}"?`, place);
  }
  return { ...parsed.output, place };
}

export function expectsSomething({ expect, seconds }: Case): boolean {
  const { contains = [], lacks = [], memory = {}, ...single } = expect;
  const count = contains.length + lacks.length + Object.keys(memory).length + Object.keys(single).length;
  return count > 0 || seconds !== undefined;
}

function explain(issue: v.BaseIssue<unknown>): string {
  const field = v.getDotPath(issue);
  if (field === null) return "a case is a JSON object";
  if (issue.expected === "never") {
    return `${field}: there is no such field; "expect" takes ${Object.keys(expectationSchema.entries).join(", ")}`;
  }
  return issue.input === undefined ? `${field}: this field is missing` : `${field}: ${issue.message}`;
}
