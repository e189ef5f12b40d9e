import { originsIn } from "../../../host/tools/scan/origins.ts";
import type { PrintedPlace, Scan, ScannedCharacter, ScannedRow } from "../../../host/tools/scan/result.ts";

/** A printed character, as the listing has it now. */
export interface Glyph {
  readonly printed: ScannedCharacter;
  readonly row: ScannedRow;
  /** What the scan gave for it. */
  readonly read: string;
  /** In the listing, unless it has been deleted. */
  position: number | undefined;
  character: string;
  /** The user has looked at it and gone on. */
  isPassed: boolean;
}

/** After a correction: the glyphs that are printed like it, and were read as it was. */
export interface Offer {
  corrected: Glyph;
  lookAlikes: Glyph[];
  chosen: Set<Glyph>;
}

/**
 * Which character of a changing listing is printed where, and which are still in doubt. It compares the listing with
 * the scan afresh, so it holds through Undo, fixes and Renumber.
 */
export class Review {
  offer: Offer | undefined;
  /** In the listing's order, with those that have been settled. */
  readonly doubts: Glyph[];
  private readonly inScan: (Glyph | undefined)[];
  private readonly glyphs = new Map<ScannedCharacter, Glyph>();
  private inListing: (Glyph | undefined)[] = [];
  private listing: string | undefined;

  constructor(
    private readonly scan: Scan,
    passed: readonly number[] = [],
  ) {
    this.inScan = scan.lines.flatMap(({ text, printed }) => [
      ...printed.map((place, at) => (place ? this.makeGlyph(place, text[at]) : undefined)),
      undefined,
    ]);
    this.doubts = [...this.glyphs.values()].filter(({ printed }) => printed.doubt);
    for (const place of passed) this.doubts[place].isPassed = true;
    this.follow(scan.listing);
  }

  /** The places in `doubts` of those that the user has looked at. */
  get passed(): number[] {
    return this.doubts.flatMap(({ isPassed }, place) => (isPassed ? [place] : []));
  }

  get openDoubts(): Glyph[] {
    return this.doubts.filter((glyph) => isAsRead(glyph) && !glyph.isPassed);
  }

  follow(listing: string): void {
    if (listing === this.listing) return;
    this.listing = listing;
    this.inListing = originsIn(this.scan.listing, listing).map((origin) => this.inScan[origin]);
    for (const glyph of this.glyphs.values()) glyph.position = undefined;
    const changed: Glyph[] = [];
    this.inListing.forEach((glyph, position) => {
      if (!glyph) return;
      if (glyph.character !== listing[position]) changed.push(glyph);
      [glyph.position, glyph.character] = [position, listing[position]];
    });
    this.offer = changed.length === 1 ? this.offerAfter(changed[0]) : undefined;
  }

  glyphAt(position: number): Glyph | undefined {
    return this.inListing[position];
  }

  glyphsIn({ characters }: ScannedRow): Glyph[] {
    return characters.flatMap((printed) => this.glyphs.get(printed) ?? []);
  }

  /** The one at `position`, or else the nearest from `from` up to `to`. */
  glyphNear(position: number, from: number, to: number): Glyph | undefined {
    const { inListing } = this;
    return (
      inListing[position] ??
      inListing.slice(from, position).findLast(Boolean) ??
      inListing.slice(position, to).find(Boolean)
    );
  }

  /** The first open doubt from `position` on, or else from the start. */
  doubtFrom(position: number): Glyph | undefined {
    const { openDoubts } = this;
    return openDoubts.find((glyph) => glyph.position! >= position) ?? openDoubts[0];
  }

  /** Also one that has been settled, for second thoughts. */
  doubtBefore(position: number): Glyph | undefined {
    return this.doubts.findLast((glyph) => glyph.position !== undefined && glyph.position < position);
  }

  private makeGlyph(place: PrintedPlace, read: string): Glyph {
    const [printed, row] = [this.printedAt(place), this.scan.rows[place.row]];
    const glyph = { printed, row, read, position: undefined, character: read, isPassed: false };
    this.glyphs.set(printed, glyph);
    return glyph;
  }

  private printedAt({ row, index }: PrintedPlace): ScannedCharacter {
    return this.scan.rows[row].characters[index];
  }

  private offerAfter(corrected: Glyph): Offer | undefined {
    if (isAsRead(corrected) || corrected.character === "\n") return undefined;
    const lookAlikes = corrected.printed.lookAlikes
      .flatMap((place) => this.glyphs.get(this.printedAt(place)) ?? [])
      .filter((glyph) => glyph.read === corrected.read && isAsRead(glyph));
    // A smudged B is most like true 8s, so doubts alone are chosen beforehand. A sure misreading is the face's, and recurs.
    const isLikely = ({ printed, isPassed }: Glyph): boolean =>
      !isPassed && (printed.doubt !== undefined || corrected.printed.doubt === undefined);
    return lookAlikes.length > 0
      ? { corrected, lookAlikes, chosen: new Set(lookAlikes.filter(isLikely)) }
      : undefined;
  }
}

const isAsRead = ({ position, character, read }: Glyph): boolean =>
  position !== undefined && character === read;

/** What the scan gave, and then the rest, the likeliest first. */
export function readingsOf({ read, printed }: Glyph): string[] {
  return [...new Set([read, printed.character, ...printed.alternatives.map(({ character }) => character)])];
}
