/** The changes to a line of BASIC that would undo a scanner's slip, each with a cost that says how rare the slip is. */
import { distance } from "fastest-levenshtein";
import { hasOpenQuote } from "../../../../roms/languages/basic/quotes.ts";
import {
  digitsFor,
  isCommonMisread,
  lookalikesOf,
  startsCount,
} from "../../../../roms/languages/misreads.ts";
import { hasSwappedPair } from "../../../../roms/languages/slips.ts";
import { lostMarks, spoilsWord } from "../guesses.ts";
import { type Lexicon, TEXT, WORD } from "./lexicon.ts";

export const Cost = {
  evident: 0.5,
  common: 1,
  doubled: 1.2,
  fair: 1.4,
  far: 2,
  speck: 2.3,
  lost: 3,
} as const;
/** Columns searched before and after a fault. */
const REACH_BACK = 32;
const REACH_ON = 8;

/** Pairs of what was seen and what was meant, beyond those that the languages share. */
const COMMON = new Set("{( }) ¢( C( >) @0 ØO ¥Y #* i1 Z2 S$ §$ €( ©0".split(" "));
const FAR =
  '[( ]) <( J) 3; s; s: s, 2: 3: ~- %* x* «. °" \'" `" *" G0 Q0 e0 £# ¢C §5 IT TI PF _- *+ 2? $% 3% 4# !\' *\' "\''.split(
    " ",
  );
/** In doubt between two readings, a scanner may give both. */
const DOUBLED = new Set(
  "S$ 0O C( ¢( ¥Y ¥y 1l )> )} ({ ., 2Z 6G 8B 5S ?2 Cc Oo Ss Uu Vv Ww Xx Yy Zz"
    .split(" ")
    .flatMap((pair) => [pair, pair[1] + pair[0]]),
).add('""');
const SPECKS = /(?<=\S) +(?=(?:(?:[^\w\s"]{1,3}|[a-z]{1,2})(?: +|$)){1,8}$)/g;

export interface Edit {
  at: number;
  seen: string;
  meant: string;
  cost: number;
  reason: string;
}

export const edited = (text: string, { at, seen, meant }: Edit): string =>
  text.slice(0, at) + meant + text.slice(at + seen.length);

const misread = (at: number, seen: string, meant: string, cost: number): Edit => ({
  at,
  seen,
  meant,
  cost,
  reason:
    seen.toUpperCase() === meant ? `${seen} should be ${meant}` : `${seen} looks like a misread ${meant}`,
});

const isCommon = (seen: string, meant: string): boolean =>
  isCommonMisread(seen, meant) || COMMON.has(seen + meant);

const others = new Map<string, string[]>();

function othersOf(seen: string): string[] {
  if (!others.has(seen)) {
    const own = [...COMMON, ...FAR].flatMap((pair) => (pair[0] === seen ? pair[1] : []));
    others.set(seen, [...new Set([...lookalikesOf(seen), ...own])]);
  }
  return others.get(seen)!;
}

/** What a reader would see to be wrong with no parser's help: 1OO, G0T0, a brace, a sign that no machine had. */
export function evidentEdits(text: string, lexicon: Lexicon): Edit[] {
  const masked = lexicon.mask(text);
  return evidentAmong(keywordEdits(text, masked, 0, text.length, lexicon), masked);
}

function evidentAmong(keywords: Edit[], masked: string): Edit[] {
  const words = keywords.filter(({ cost }) => cost === Cost.evident);
  const isFree = (at: number): boolean =>
    !words.some((word) => at >= word.at && at < word.at + word.seen.length);
  const numbers = lettersInNumbers(masked).filter(({ at }) => isFree(at));
  const signs = [...masked.matchAll(/[{}]|(?<![C(])¢(?![C(])|(?<![Yy])¥(?![Yy])|(?<![\dOol|@Øø®])[Øø®]/g)]
    // Nobody misreads both brackets of a pair, so those are meant.
    .filter(({ 0: sign, index }) => isFree(index) && !(/[{}]/.test(sign) && /\{.*\}/.test(masked)))
    .map(({ 0: sign, index }) => misread(index, sign, "()(Y000"["{}¢¥Øø®".indexOf(sign)], Cost.evident));
  return [...words, ...numbers, ...signs].sort((a, b) => a.at - b.at);
}

export function lettersInNumbers(masked: string): Edit[] {
  return [...masked.matchAll(/(?<![A-Za-z\d$#])[\dl|][\dOol|@Øø®]+(?![A-Za-z$]|(?<=@)=)/g)]
    .filter(({ 0: run }) => /\D/.test(run) && /\d|^lO+$/.test(run))
    .map(({ 0: run, index }) =>
      misread(index, run, digitsFor(run.replaceAll("@", "0")).replace(/^00$/, "0"), Cost.evident),
    );
}

/** All that may have gone wrong near a fault. */
export function editsNear(text: string, fault: number, lexicon: Lexicon): Edit[] {
  const masked = lexicon.mask(text);
  const isNear = ({ at }: Edit): boolean => at >= fault - REACH_BACK && at <= fault + REACH_ON;
  const from = Math.max(0, fault - REACH_BACK);
  const places = Array.from(masked.slice(from, fault + REACH_ON), (_, index) => from + index);
  const keywords = keywordEdits(text, masked, from, fault + REACH_ON, lexicon);
  return [
    ...evidentAmong(keywords, masked).filter(isNear),
    ...keywords,
    ...numberEdits(masked).filter(isNear),
    ...places.flatMap((at) => [...doubledEdits(text, masked, at), ...editsAt(text, masked, at, lexicon)]),
    ...speckEdits(text, masked),
    ...lostMarkEdits(text, fault),
  ];
}

function keywordEdits(text: string, masked: string, from: number, to: number, lexicon: Lexicon): Edit[] {
  const edits: Edit[] = [];
  const bodyStart = text.search(/[^\s>\d]/);
  for (let at = Math.max(from, bodyStart); at < Math.min(to, text.length); at++) {
    const startsWord =
      !/[A-Za-z]/.test(masked[at - 1]) &&
      (masked[at] !== WORD || masked[at - 1] !== WORD || at === bodyStart);
    const run = /^[\w|Ø$]{2,}\(?/.exec(text.slice(at, at + 12))?.[0];
    if (!run || masked[at] === TEXT || !startsWord) continue;
    for (const word of lexicon.keywords) {
      const seen = text.slice(at, at + word.length);
      if (seen === word) break;
      const cost = likenessCost(seen, word, text[at + word.length] ?? " ", text[at - 1]);
      if (cost !== undefined) edits.push(misread(at, seen, word, cost));
      else if (word.length > 3 && run.length > 3 && Math.abs(run.length - word.length) <= 2)
        edits.push(...nearMiss(text, at, run, word, masked));
    }
  }
  return edits;
}

/** For a word that differs from a keyword only by look-alikes. */
function likenessCost(seen: string, word: string, after: string, before: string): number | undefined {
  if (seen.length < word.length) return undefined;
  let [differing, far] = [0, 0];
  for (let at = 0; at < word.length; at++) {
    if (seen[at] === word[at]) continue;
    differing++;
    if (seen[at].toUpperCase() === word[at]) continue;
    if (!othersOf(seen[at]).includes(word[at]) || (!isCommon(seen[at], word[at]) && ++far > 1))
      return undefined;
  }
  if (differing > Math.ceil(word.length / 2)) return undefined;
  if (far > 0) return word.length > 3 ? Cost.fair : Cost.far;
  // T0 and 1F may be a variable and a number.
  const isApart = before === " " && after === " ";
  return word.length > 2 && /[^A-Z$(]/.test(seen) && (word.length > 3 || !/^\d/.test(seen))
    ? Cost.evident
    : isApart
      ? Cost.common - 0.3
      : Cost.common;
}

/** For a word with a letter too many, too few or wrong. */
function nearMiss(text: string, at: number, run: string, word: string, masked: string): Edit[] {
  const seen = word.endsWith("(") ? run : run.replace(/\($/, "");
  // A word in small letters was typed by hand, so its slip is no scanner's.
  const isTyped = /^[A-Za-z][a-z]+[$(]?$/.test(seen);
  const spelt = isTyped ? seen.toUpperCase() : seen;
  if (hasSwappedPair(spelt, word))
    return [{ at, seen, meant: word, cost: Cost.far, reason: `${seen} may be a mistyped ${word}` }];
  if (distance(spelt, word) !== 1 || (spelt.startsWith(word) && !word.endsWith("$"))) return [];
  // A keyword is never a misread of another.
  if (masked.slice(at, at + seen.length) === WORD.repeat(seen.length)) return [];
  // PAINT is another BASIC's word, and no misread PRINT.
  const isDoubtful =
    isTyped || word.length < 5 || seen.length === word.length || /^[\w$]* *=/.test(text.slice(at));
  return [misread(at, seen, word, isDoubtful ? Cost.far : Cost.fair)];
}

function numberEdits(masked: string): Edit[] {
  return [...masked.matchAll(/(?<![A-Za-z\d])[\dOolI|SBZG@]{2,}/g)].flatMap(({ 0: run, index }) => {
    const digits = digitsFor(run.replaceAll("@", "0"));
    if (digits === run || !/\d/.test(run)) return [];
    return misread(index, run, digits, run.includes("G") ? Cost.far : Cost.common + 0.1);
  });
}

function doubledEdits(text: string, masked: string, at: number): Edit[] {
  const pair = text.slice(at, at + 2);
  const isCode =
    pair === '""' || ![...masked.slice(at, at + 2)].some((each) => each === TEXT || each === WORD);
  if (!DOUBLED.has(pair) || !isCode) return [];
  return [...new Set(pair.replaceAll("¥", "Y").replace(/[a-z¢{}]/g, ""))].map((meant) =>
    misread(at, pair, meant, /[a-z¥]/.test(pair) ? Cost.common - 0.3 : Cost.doubled),
  );
}

function editsAt(text: string, masked: string, at: number, lexicon: Lexicon): Edit[] {
  const { isInCapitals } = lexicon;
  const seen = text[at];
  const isForeign = seen > "~";
  if (masked[at] === WORD || (masked[at] === TEXT && !isForeign && !/['`]/.test(seen))) return [];
  const isLabel = !isInCapitals && /(GOTO|GOSUB|G\.|GOS\.|^\s*\d+) *$/.test(text.slice(0, at));
  const isAmongLetters = /^[A-Z].[A-Z]$/.test(masked.slice(at - 1, at + 2));
  const edits = othersOf(seen)
    .filter((meant) => !spoilsWord(text, at, meant) || (meant === "0" && !/[A-Z]/.test(seen)))
    // No scanner takes a small letter for a capital, or a sign that starts a remark for another.
    .filter((meant) => (/[a-z]/.test(meant) ? isLabel : /[ -~]/.test(meant) && !/[`|{}]/.test(meant)))
    .filter((meant) => meant !== "'" || !lexicon.mask("'A").includes(TEXT))
    .filter((meant) => meant !== ":" || at < text.trimEnd().length - 1)
    .filter((meant) => !(/\d/.test(meant) && /^\s*\d+$/.test(text.slice(0, at))))
    .filter((meant) => seen !== "(" || meant !== "C")
    .filter((meant) => !(isAmongLetters && meant === "$"))
    .map((meant) => {
      const isUnusual = (meant === "I" && startsCount(text, at)) || (meant === ":" && !isInCapitals);
      const isLikely = isCommon(seen, meant) && !isUnusual;
      return misread(at, seen, meant, isLikely ? Cost.common : Cost.far);
    });
  const capital = seen.toUpperCase();
  if (capital !== seen && !isInCapitals && !isLabel)
    edits.push(misread(at, seen, capital, lookalikesOf(seen).length > 0 ? Cost.fair : Cost.common));
  if (/\W/.test(seen)) {
    const reason = seen === " " ? "a space may be stray" : `the ${seen} may be stray`;
    edits.push({ at, seen, meant: "", cost: seen === "(" ? Cost.lost + 0.1 : Cost.speck, reason });
  }
  if (seen !== " " && text[at - 1] !== " " && !isInCapitals)
    edits.push({ at, seen: "", meant: " ", cost: Cost.lost, reason: "a space may be lost" });
  return edits;
}

/** Marks on the paper to the right of the line. An operator alone is more likely to have lost what follows it. */
export function speckEdits(text: string, masked: string): Edit[] {
  const end = Math.max(0, text.length - 60);
  return [...text.slice(end).matchAll(SPECKS)].flatMap(({ index }, order) => {
    const [at, seen] = [end + index, text.slice(end + index)];
    if (masked[at] === TEXT && text[at - 1] !== '"') return [];
    const followsJump = /(GOTO|GOSUB|THEN|ELSE) *\d+$/.test(text.slice(0, at));
    const isLikely = !/^ +[-+*/=<>(),:;]+ *$/.test(seen) || followsJump;
    const isInText = hasOpenQuote(text.slice(0, at));
    if (isInText || /[-+*/=<>(,] *$/.test(text.slice(0, at).replace(/PRINT.*[,]$/, ""))) return [];
    const cost = (isLikely ? Cost.common : Cost.speck) + order / 2 + (/^ +[;,] +\S/.test(seen) ? 0.4 : 0);
    return { at, seen, meant: "", cost, reason: `"${seen.trim()}" looks like marks on the paper` };
  });
}

function lostMarkEdits(text: string, fault: number): Edit[] {
  return lostMarks(text, fault).map(({ mark, spot, reason }) => ({
    at: spot,
    seen: "",
    meant: mark,
    cost: Cost.lost,
    reason,
  }));
}
