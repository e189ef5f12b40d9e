import { slipsBetween } from "../../languages/slips.ts";
import { digitsFor, lettersFor, looksLike } from "../../languages/misreads.ts";
import { CATALOG } from "../catalog.ts";
import { is, type Name, partsIn, type RplObject, type Step } from "../objects.ts";
import { isNumberWord } from "../text/words.ts";
import type { CheckedListing, Mend } from "./checked-listing.ts";

/** What people write for keys whose signs they cannot type, and later calculators' names for the same commands. */
const OTHER_NAMES: Readonly<Record<string, string>> = {
  SQRT: "√",
  PI: "π",
  CHS: "NEG",
  LASTARG: "LAST",
  "!": "FACT",
  CLVAR: "CLUSR",
};
const LATER_COMMANDS = new Set(
  `CASE OBJ→ INPUT PROMPT TICKS TIME DATE FREEZE INCR DECR REPL SORT REVLIST HEAD TAIL SEQ DOLIST DOSUBS STREAM
  ΣLIST NIP PICK3 UNROT DUPDUP XROOT TRNC UPDIR DOERR →TAG DTAG ERASE PICT PVIEW PIXON LINE MSGBOX`.split(
    /\s+/,
  ),
);
/** Variables that the calculator makes, or that its algebra leaves free. */
const BUILT_IN_NAME = /^(EQ|PPAR|ΣDAT|ΣPAR|[sn]\d+)$/;
/** Shorter names are usually unknowns, or variables for the user to set. */
const SHORTEST_PROGRAM_NAME = 3;
const MISSING_PROGRAM =
  ": nothing here stores it, so calling it only puts its name on the stack. It may be in another listing";
const MOST_SUGGESTIONS = 3;
/** So many names at most are compared with all the others, which keeps the time linear. */
const MOST_COMPARED = 200;

const commandOf = (step: Step | undefined): string =>
  step && is("command", step.object) ? step.object.name : "";

function namesIn(object: RplObject): Name[] {
  if (is("name", object)) return [object];
  return is("algebraic", object) || is("list", object) ? partsIn(object).flatMap(namesIn) : [];
}

interface Mention {
  name: string;
  listing: CheckedListing;
  offset: number;
}

/** Gathers what the listings do with each name, then reports those that are read and never set. */
export class NameChecker {
  private readonly stores: Mention[] = [];
  private readonly reads: (Mention & { isCall: boolean })[] = [];
  /** Quoted, listed or in a string, so a program may well store into them. */
  private readonly maybeSet = new Set<string>();
  private readonly quoted: Mention[] = [];
  /** Names in lists that also hold numbers, where they may be misread numbers. */
  private readonly listed: Mention[] = [];
  private readonly used = new Set<string>();

  isKnown(name: string): boolean {
    return this.maybeSet.has(name);
  }

  add(listing: CheckedListing, steps: readonly Step[]): void {
    // Taken from the text, so that definitions with syntax errors count too.
    for (const [, name] of listing.posting.text.matchAll(/['"]([^'"\s]+)['"]/g)) this.maybeSet.add(name);
    this.addSteps(listing, steps, false);
  }

  private addSteps(listing: CheckedListing, steps: readonly Step[], isInProgram: boolean): void {
    steps.forEach((step, index) => {
      const { object, op } = step;
      const next = commandOf(steps[index + 1]);
      const mention = ({ name }: Name): Mention => ({
        name,
        listing,
        offset: listing.find(name, step.offset),
      });
      const names = namesIn(object);
      const globals = names.filter((name) => !name.local);
      if (op === "FOR" || op === "→" || (is("name", object) && op === "push" && /^(STO|CRDIR)$/.test(next))) {
        return void this.stores.push(...names.map(mention));
      }
      for (const { name } of names) this.used.add(name);
      if (is("program", object)) this.addProgram(listing, object.steps, next === "STEQ");
      else if (op === "evaluate" || op === "formula" || /^(EVAL|→NUM|RCL)$/.test(next)) {
        const isCall = isInProgram && op === "evaluate";
        this.reads.push(...globals.map((name) => ({ ...mention(name), isCall })));
      } else if (is("list", object) || is("name", object)) {
        for (const { name } of globals) this.maybeSet.add(name);
        this.quoted.push(...globals.map(mention));
      }
      if (is("list", object)) {
        if (object.items.some((item) => is("real", item))) this.listed.push(...globals.map(mention));
        for (const item of object.items) if (is("program", item)) this.addProgram(listing, item.steps, false);
      }
      if (is("algebraic", object) && op === "push" && /^(THEN|REPEAT|END DO)$/.test(steps[index + 1]?.op)) {
        listing.report(
          step.offset,
          "error",
          "on the HP-28 a test must be a number, so →NUM has to follow this",
        );
      }
      if (is("name", object) && object.local && op === "push" && /^(STO[-+*/]|SNEG|SINV|SCONJ)$/.test(next)) {
        listing.report(step.offset, "error", `on the HP-28 ${next} does not take a local variable`);
      }
    });
  }

  /** The names in an equation are the solver's unknowns. */
  private addProgram(listing: CheckedListing, steps: readonly Step[], isEquation: boolean): void {
    if (isEquation)
      for (const step of steps) for (const { name } of namesIn(step.object)) this.maybeSet.add(name);
    this.addSteps(listing, steps, true);
  }

  report(): void {
    const stored = new Set(this.stores.map(({ name }) => name));
    const known = [...stored, ...CATALOG];
    const advice = new Map<string, ReturnType<typeof adviceOn>>();
    const unset = this.reads.filter(({ name }) => !this.maybeSet.has(name) && !BUILT_IN_NAME.test(name));
    for (const { name, listing, offset, isCall } of unset) {
      if (!advice.has(name)) advice.set(name, adviceOn(name, advice.size < MOST_COMPARED ? known : []));
      const { hint, mend: guess } = advice.get(name)!;
      // If the suggested name is stored and never used, the misreading may be there and not here.
      const mend =
        guess && stored.has(guess.text) && !this.used.has(guess.text) ? { ...guess, sure: false } : guess;
      const isFault =
        mend?.sure || LATER_COMMANDS.has(name) || (isCall && name.length >= SHORTEST_PROGRAM_NAME);
      const isInPlace = listing.posting.text.startsWith(name, offset);
      const isMissingProgram = isCall && hint === "" && name.length >= SHORTEST_PROGRAM_NAME;
      listing.report(
        offset,
        isFault ? "error" : "warning",
        `${name} is not defined${isMissingProgram ? MISSING_PROGRAM : hint}`,
        // A bare l or O in a program is surely a misread digit. In an algebraic, l may well be a length.
        isInPlace ? mend && { ...mend, sure: mend.sure || (isCall && /^[lO]$/.test(name)) } : undefined,
      );
    }
    this.reportMisreadNumbers(stored);
    const strays = [...new Set([...advice.keys(), ...this.quoted.map(({ name }) => name)])].filter(
      (name) => !stored.has(name),
    );
    this.reportTwins(
      this.stores.filter(({ name }) => !this.used.has(name)),
      strays,
      "is never used",
    );
    this.reportTwins(
      this.quoted.filter(({ name }) => !stored.has(name)),
      [...stored],
      "is never stored",
    );
  }

  /** In a list, l0 is a name, and nothing would ever complain of it. */
  private reportMisreadNumbers(stored: Set<string>): void {
    for (const { name, listing, offset } of this.listed) {
      const digits = digitsFor(name);
      if (stored.has(name) || !/\d/.test(name) || !isNumberWord(digits)) continue;
      listing.report(offset, "warning", `${name} looks like a misread ${digits}`, {
        length: name.length,
        text: digits,
        sure: /^[l\d]/.test(name),
      });
    }
  }

  /** A misread name is often valid, so this looks for names that closely resemble another in the listing. */
  private reportTwins(mentions: Mention[], others: string[], fault: string): void {
    for (const { name, listing, offset } of mentions.slice(0, MOST_COMPARED)) {
      const twin = others.find((other) => looksLike(name, other)) ?? lettersFor(name);
      if (twin && name.length > 1)
        listing.report(offset, "warning", `${name} ${fault}, and looks like ${twin}`, {
          length: name.length,
          text: twin,
        });
    }
  }
}

function adviceOn(name: string, known: readonly string[]): { hint: string; mend?: Mend } {
  if (LATER_COMMANDS.has(name)) return { hint: ": it came with the HP 48, and the HP-28 lacks it" };
  if (known.includes(name)) return { hint: ": a local variable is seen only inside its own structure" };
  const capitals = name.toUpperCase();
  const asNumber = name.replace(/[lI|]/g, "1").replace(/[Oo]/g, "0");
  const likely = Object.hasOwn(OTHER_NAMES, capitals)
    ? [OTHER_NAMES[capitals]]
    : isNumberWord(asNumber)
      ? [asNumber]
      : known.filter((word) => word.toUpperCase() === capitals || looksLike(name, word));
  const near =
    name.length <= SHORTEST_PROGRAM_NAME ? [] : known.filter((word) => slipsBetween(name, word) === 1);
  const suggestions = (likely.length > 0 ? likely : near).slice(0, MOST_SUGGESTIONS);
  if (suggestions.length === 0) return { hint: "" };
  const hint = `; did you mean ${suggestions.join(" or ")}?`;
  const sure =
    likely.length === 1 && (name.length > 2 || !/^[A-Z]+$/.test(name + likely[0])) && name.length > 1;
  return { hint, mend: likely.length > 0 ? { length: name.length, text: likely[0], sure } : undefined };
}
