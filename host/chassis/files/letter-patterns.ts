/**
 * Patterns with `\p{L}`, `\p{Lu}` or `\p{Ll}`. An engine builds those classes anew each time that it reads one, even in
 * code that never runs, and that took a tenth of a short run. So they are text until used, and ASCII gets ASCII's.
 */
const ASCII_LETTERS: Record<string, string> = { L: "A-Za-z", Lu: "A-Z", Ll: "a-z" };
const CLASS = /\[(\\.|[^\]])*\]|\\p\{\w+\}/g;

export interface LetterPattern {
  test(text: string): boolean;
  /** The pattern as it suits this text. */
  on(text: string): RegExp;
}

export function letterPattern(source: string, flags = ""): LetterPattern {
  let ascii: RegExp | undefined;
  let full: RegExp | undefined;
  const on = (text: string): RegExp =>
    /[\x80-\uffff]/.test(text)
      ? (full ??= new RegExp(source, `${flags}u`))
      : (ascii ??= new RegExp(source.replace(CLASS, inAscii), flags));
  return { on, test: (text) => on(text).test(text) };
}

function inAscii(letters: string): string {
  const ranges = letters.replace(/\\p\{(\w+)\}/g, (_, name: string) => ASCII_LETTERS[name]);
  return letters.startsWith("[") ? ranges : `[${ranges}]`;
}

export const LETTER = letterPattern(String.raw`\p{L}`);
