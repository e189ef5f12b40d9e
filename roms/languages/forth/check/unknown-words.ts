import { slipsBetween } from "../../slips.ts";
import { digitsFor, isCommonMisread, looksLike } from "../../misreads.ts";
import type { Word } from "./glossary.ts";
import { endOf, type Token } from "./reader.ts";
import { replacing, type Fix, type Report } from "./report.ts";
import { reportSpacing } from "./spacing.ts";
import type { ForthSyntax } from "./syntax.ts";

/** Past this many different unknown words the listing is for another Forth, and suggestions would be noise. */
const MOST_EXPLAINED = 100;

export interface UnknownWord {
  token: Token;
  base: number;
  /** A loop or the return stack would give I a meaning here. */
  hasIndex: boolean;
}

/** Reports words that are neither defined nor numbers, once the whole listing has shown what they may have been. */
export function reportUnknownWords(
  unknown: readonly UnknownWord[],
  words: ReadonlyMap<string, Word>,
  syntax: ForthSyntax,
  report: Report,
): void {
  const uses = new Map<string, number>();
  for (const { token } of unknown) uses.set(token.name, (uses.get(token.name) ?? 0) + 1);
  const likenesses = new Map<string, Likeness>();
  const tokens = unknown.map(({ token }) => token);
  const isExplained = reportSpacing(tokens, words, syntax, report);
  const unexplained = unknown.filter(({ token }) => !isExplained(token));
  for (const [index, { token, base, hasIndex }] of unexplained.entries()) {
    const isValid = (text: string): boolean =>
      words.has(syntax.fold(text)) || isPlainNumber(text, base, syntax);
    const isFirst = !likenesses.has(token.name);
    if (isFirst && likenesses.size < MOST_EXPLAINED)
      likenesses.set(token.name, likenessOf(token, words, isValid));
    const { twins: alike, near } = likenesses.get(token.name) ?? { twins: [], near: [] };
    const twins = hasIndex || alike.length < 2 ? alike : alike.filter((twin) => !/^i$/i.test(twin));
    const idleTwin = twins.length === 1 ? words.get(twins[0]) : undefined;
    const suspect = idleTwin && !idleTwin.isUsed ? idleTwin.definedAt : undefined;
    if (suspect && isFirst) {
      const message = `${suspect.text} is never used, and ${token.text}, which looks like it, is never defined`;
      const sure = uses.get(token.name)! > 1;
      report[sure ? "error" : "warn"](suspect, message, replacing(suspect, token.text, sure));
    }
    // The fault may lie in the words that were to set the base.
    const mayBeHex = /^[\dA-F]+$/i.test(token.text);
    // Among other unknown words, as in a title, a short word may resemble a known one by chance.
    const mayBeChance =
      token.text.length <= 3 &&
      !/\d/.test(token.text) &&
      [unexplained[index - 1], unexplained[index + 1]].some(
        (other) => other && areNeighbours(token, other.token),
      );
    // A word that comes again and again may well be another Forth's, or another listing's.
    const mayBeMeant =
      uses.get(token.name)! > 1 &&
      ![...token.text].every(
        (seen, at) =>
          seen.toUpperCase() === twins[0]?.[at]?.toUpperCase() ||
          isCommonMisread(seen, twins[0]?.[at]?.toUpperCase()),
      );
    const later = words.get(token.name)?.definedAt;
    const [reason, fix] = later
      ? [
          `it is defined only on line ${later.line.fileLine ?? later.line.number}${later.file === token.file ? "" : ` of ${later.file}`}`,
        ]
      : twins.length > 0
        ? [
            `it looks like a misread ${twins.join(" or ")}`,
            replacing(token, twins[0], twins.length === 1 && !suspect && !mayBeHex && !mayBeChance),
          ]
        : explain(token, near, isValid, syntax);
    const repair = { ...fix, ...(mayBeMeant && fix && { sure: false }), isFinal: later !== undefined };
    report.error(token, `unknown word ${token.text}${reason && `; ${reason}`}`, repair);
  }
}

function areNeighbours(one: Token, other: Token): boolean {
  return one.line === other.line && (one.start === endOf(other) + 1 || other.start === endOf(one) + 1);
}

interface Likeness {
  /** Words and numbers that a scanner could have turned into it. */
  twins: string[];
  near: string[];
}

function likenessOf(
  { text, name }: Token,
  words: ReadonlyMap<string, Word>,
  isValid: (text: string) => boolean,
): Likeness {
  const names = [...words.keys()].filter((other) => Math.abs(other.length - name.length) <= 2);
  // Where case is folded, only the letters that were not misread may be taken in either case.
  // Length and first letter rule out nearly every word cheaply.
  const alike = (other: string): boolean =>
    other.length === text.length &&
    (name[0] === other[0] || text[0] === other[0] || looksLike(text[0], other[0])) &&
    looksLike(
      text.replace(/./g, (each, at) => (name[at] === other[at] ? other[at] : each)),
      other,
    );
  const twins = names.filter(
    (other) => alike(other) || looksLike(text, words.get(other)?.definedAt?.text ?? ""),
  );
  const number = digitsFor(text);
  if (
    /^-?[\d.]+(E-?\d+)?$/.test(number) &&
    /\d|^[lIOØ]+$/.test(text) &&
    isValid(number) &&
    !twins.includes(number)
  )
    twins.unshift(number);
  const changes = (other: string): number => slipsBetween(other, name);
  const rarity = (other: string): number =>
    [...other].filter((each, at) => each !== name[at] && !isCommonMisread(text[at], each)).length;
  const unlikeness = (other: string): number => changes(other) + rarity(other) / 2;
  const least = Math.min(...twins.map(unlikeness));
  const near = names.filter((other) => changes(other) <= (name.length > 4 ? 2 : 1) && name.length > 1);
  return {
    twins: twins.filter((other) => unlikeness(other) === least),
    near: near.sort((a, b) => changes(a) - changes(b)).slice(0, 3),
  };
}

function explain(
  token: Token,
  near: string[],
  isValid: (text: string) => boolean,
  syntax: ForthSyntax,
): [string, Fix?] {
  const { text, line, start } = token;
  const advice = syntax.adviceOn?.(text);
  if (advice) return [advice];
  const before = /(\S+) $/.exec(line.text.slice(Math.max(line.start, start - 40), start))?.[1];
  const after = /^ (\S+)/.exec(line.text.slice(endOf(token)))?.[1];
  const isWord = (joined: string): boolean => isValid(joined) && !/^-?\d+$/.test(joined);
  if (after && isWord(text + after))
    return [
      `the space in ${text} ${after} may be stray`,
      replacing({ ...token, text: `${text} ${after}` }, text + after),
    ];
  if (before && isWord(before + text)) {
    return [
      `the space in ${before} ${text} may be stray`,
      replacing({ ...token, start: start - before.length - 1, text: `${before} ${text}` }, before + text),
    ];
  }
  const cuts = Array.from({ length: Math.min(text.length - 1, 64) }, (_, index) => index + 1).filter((cut) =>
    /^(\(|\.?"|:)$/.test(text.slice(0, cut))
      ? isValid(text.slice(0, cut))
      : isValid(text.slice(0, cut)) && isValid(text.slice(cut)),
  );
  if (cuts.length > 0) {
    const parted = `${text.slice(0, cuts[0])} ${text.slice(cuts[0])}`;
    return [
      `a space may be lost from ${parted}`,
      // Names such as (LOOP) and >= are usual in other Forths.
      replacing(token, parted, cuts.length === 1 && near.length === 0 && !/^\(.*\)$|^\W+$/.test(text)),
    ];
  }
  return near.length > 0
    ? [`the nearest known ${near.length > 1 ? "are" : "is"} ${near.join("  ")}`, replacing(token, near[0])]
    : [""];
}

function isPlainNumber(text: string, base: number, syntax: ForthSyntax): boolean {
  const reading = syntax.readNumber(text, base);
  return reading !== undefined && reading.doubt === undefined;
}
