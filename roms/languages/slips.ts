import { distance } from "fastest-levenshtein";

/** The usual slip of a typist, which no scanner makes. */
export function hasSwappedPair(typed: string, word: string): boolean {
  if (typed.length !== word.length || typed === word) return false;
  let at = 0;
  while (typed[at] === word[at]) at++;
  return typed === word.slice(0, at) + word[at + 1] + word[at] + word.slice(at + 2);
}

/** How many letters are wrong, missing or extra. Two that have changed places are one slip. */
export function slipsBetween(typed: string, word: string): number {
  return hasSwappedPair(typed, word) ? 1 : distance(typed, word);
}
