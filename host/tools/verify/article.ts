import { defaultTreeAdapter, parse, type DefaultTreeAdapterTypes as Html } from "parse5";
import { atPlace, InputError, type Message } from "../../../roms/contracts/input-error.ts";
import type { NamedBytes } from "../../../roms/contracts/ports.ts";
import { addresses } from "../../chassis/files/sources.ts";
import { linesOf } from "../../chassis/files/text.ts";
import { parsePublished } from "../race/published.ts";
import { parseSweep, withValue } from "../race/sweep.ts";
import { parseJson, toCase, type Case } from "./case.ts";

/** Browsers stop nesting at 512, and the parser's time grows with the square of the depth. */
const DEEPEST_HTML = 1000;
const LINE_ATTRIBUTE = "data-source-line";
const DAMAGE_WARNING =
  "Markdown changes this element's listing, so the page runs other text than was written; make it a fence with model=";

/** A case for each machine in an HTML or Markdown file. One with no `expect` or `seconds` expects nothing. */
export async function readArticle(file: NamedBytes): Promise<{ cases: Case[]; warnings: Message[] }> {
  const text = linesOf(file).join("\n");
  const machinesIn = (html: string): Html.Element[] =>
    elementsIn(parseHtml(html, file.name)).filter(({ tagName }) => tagName === "retro-machine");
  if (/\.html?$/i.test(file.name))
    return { cases: machinesIn(text).map((each) => caseOf(each, file.name)), warnings: [] };
  const { html, written } = (await import("./built-page.ts")).buildPage(text, file.name, LINE_ATTRIBUTE);
  const cases = machinesIn(html).map((element) => caseOf(element, file.name));
  const squeezed = (listing = ""): string =>
    listing
      .replace(/^[ \t>]+/gm, "")
      .replace(/\n+/g, "\n")
      .trim();
  const damaged = cases.filter(({ place, listing }) => {
    const [raw] = machinesIn(written.get(place.line) ?? "");
    return raw && squeezed(listingOf(raw)) !== squeezed(listing);
  });
  return {
    cases,
    warnings: damaged.map(({ place }) => ({ severity: "notice", text: DAMAGE_WARNING, ...place })),
  };
}

function parseHtml(html: string, file: string): Html.Document {
  let depth = 0;
  const treeAdapter: typeof defaultTreeAdapter = {
    ...defaultTreeAdapter,
    onItemPop: () => void depth--,
    onItemPush({ sourceCodeLocation }) {
      if (++depth <= DEEPEST_HTML) return;
      const place = { file, line: sourceCodeLocation?.startLine };
      throw new InputError(`the elements here are nested more than ${DEEPEST_HTML} deep`, place);
    },
  };
  return parse(html, { sourceCodeLocationInfo: true, treeAdapter });
}

function elementsIn(root: Html.ParentNode): Html.Element[] {
  const elements: Html.Element[] = [];
  for (const pending = root.childNodes.toReversed(); pending.length > 0;) {
    const node = pending.pop()!;
    if (!("tagName" in node)) continue;
    elements.push(node);
    for (const child of node.childNodes.toReversed()) pending.push(child);
  }
  return elements;
}

function textOf(node: Html.ChildNode): string {
  return "value" in node ? node.value : "childNodes" in node ? node.childNodes.map(textOf).join("") : "";
}

function attributesOf(element: Html.Element): Partial<Record<string, string>> {
  return Object.fromEntries(element.attrs.map(({ name, value }) => [name, value]));
}

function listingOf(element: Html.Element): string | undefined {
  const inline = element.childNodes.filter((child) => {
    if (!("attrs" in child)) return false;
    const { slot = "listing", type } = attributesOf(child);
    return child.tagName === "pre" ? slot === "listing" : child.tagName === "script" && type === "text/plain";
  });
  return inline.length > 0 ? inline.map(textOf).join("\n") : undefined;
}

function caseOf(element: Html.Element, file: string): Case {
  const attributes = attributesOf(element);
  const place = {
    file,
    line: Number(attributes[LINE_ATTRIBUTE] ?? element.sourceCodeLocation?.startLine ?? 1),
  };
  const { id, model, src, keys, ram, terminal, dialect, seed, run, expect, seconds, label, published } =
    attributes;
  const printed = attributes["expect-transcript"];
  const files = addresses(src);
  const remote =
    (expect ?? printed ?? seconds) !== undefined && files.find((path) => /^(\w+:)?\/\//.test(path));
  if (remote) throw new InputError(`src: ${remote} is not a local file, and nothing is fetched`, place);
  const fields = {
    id: id || `line ${place.line}`,
    model: model?.trim().toLowerCase(),
    ram: ram ? Number(ram) : undefined,
    terminal,
    dialect: dialect || undefined,
    seed: seed && seed !== "random" ? Number(seed) : undefined,
    files: files.map((path) => unescapePath(path.replace(/[?#].*/, ""))),
    listing: listingOf(element),
    run: run !== undefined,
    allowRomRead: [element, raceOf(element)].some((each) => each && "allow-rom-read" in attributesOf(each)),
    keys: keys === undefined ? [] : [asLastRaced(keys, element)],
    seconds: seconds === undefined ? undefined : claimedSeconds(seconds, place),
    expect: {
      ...(expect !== undefined && expectationOf(expect, place)),
      ...(printed !== undefined && { transcript: searchOf(printed, "expect-transcript", place) }),
    },
  };
  const race = raceOf(element)?.sourceCodeLocation?.startOffset;
  const lane = race === undefined ? undefined : { race, label, published };
  return { ...toCase(fields, place), isArticle: true, lane };
}

function raceOf({ parentNode }: Html.Element): Html.Element | undefined {
  return parentNode && "tagName" in parentNode && parentNode.tagName === "retro-race"
    ? parentNode
    : undefined;
}

function claimedSeconds(text: string, place: Case["place"]): number {
  return atPlace(place, () => parsePublished(text, "seconds"));
}

/** A lane of a sweep is left showing its run with the last value. */
function asLastRaced(keys: string, element: Html.Element): string {
  const race = raceOf(element);
  const sweep = race && attributesOf(race).sweep;
  return sweep ? withValue(keys, parseSweep(sweep).at(-1)!) : keys;
}

function unescapePath(path: string): string {
  return new URLSearchParams(`path=${path.replace(/[+&]/g, encodeURIComponent)}`).get("path") ?? path;
}

/** JSON as in a case file, or lines (also parted by `\n`) that must each stand in some row. */
function expectationOf(expect: string, place: Case["place"]): object {
  return /^\s*\{\s*"/.test(expect) ? (parseJson(expect, place) as object) : searchOf(expect, "expect", place);
}

function searchOf(lines: string, attribute: string, place: Case["place"]): { contains: string[] } {
  const contains = lines
    .split(/\n|\\n/)
    .map((line) => line.trim())
    .filter(Boolean);
  if (contains.length === 0)
    throw new InputError(`${attribute}: it is empty, so it would check nothing`, place);
  return { contains };
}
