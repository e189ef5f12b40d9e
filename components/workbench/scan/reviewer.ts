import { isolateHistory } from "@codemirror/commands";
import { StateEffect, StateField, type EditorState, type Extension, type Range } from "@codemirror/state";
import { Decoration, EditorView, keymap, type DecorationSet } from "@codemirror/view";
import type { Scan } from "../../../host/tools/scan/result.ts";
import type { Workspace } from "../workspace.ts";
import { KeptReviews } from "./kept-reviews.ts";
import { Painter } from "./pictures.ts";
import { readingsOf, Review, type Glyph } from "./review.ts";

const [DOUBT, LOOK_ALIKE, IN_VIEW] = ["doubt", "look-alike", "in-view"].map((name) =>
  Decoration.mark({ class: name }),
);
const markAgain = StateEffect.define<null>();

/** The review of scanned programs in the editor: its marks, its keys and what they do. */
export class Reviewer {
  readonly painter = new Painter();
  readonly extension: Extension = [
    StateField.define<DecorationSet>({
      create: (state) => this.marksIn(state),
      update: (marks, { docChanged, selection, effects, newDoc, newSelection }) =>
        docChanged || selection || effects.some((effect) => effect.is(markAgain))
          ? this.marksIn({ doc: newDoc, selection: newSelection })
          : marks,
      provide: (field) => EditorView.decorations.from(field),
    }),
    keymap.of([
      {
        key: "F8",
        run: () => this.ifOpen(() => this.next()),
        shift: () => this.ifOpen(() => this.previous()),
      },
      {
        key: "F2",
        run: () => this.ifOpen(() => this.pickNext()),
        shift: () => this.ifOpen(() => this.takeOffer()),
      },
    ]),
  ];
  /** By program. */
  private readonly scans = new Map<string, { review: Review; pictures: Blob[] }>();
  private readonly kept = new KeptReviews();
  private keeping: Promise<void> = Promise.resolve();

  constructor(private readonly bench: Workspace) {}

  /** Of the open program. */
  get review(): Review | undefined {
    return this.scans.get(this.bench.desk.program.id)?.review;
  }

  /** The one at the cursor. */
  get glyph(): Glyph | undefined {
    return this.glyphIn(this.view.state);
  }

  private get view(): EditorView {
    return this.bench.editor.view;
  }

  pictureOf({ row }: Glyph): Blob {
    return this.scans.get(this.bench.desk.program.id)!.pictures[row.page];
  }

  /** For the program that has just been made from the scan. */
  begin(scan: Scan, pictures: Blob[]): void {
    const review = new Review(scan);
    const { id } = this.bench.desk.program;
    this.scans.set(id, { review, pictures });
    this.keep(() => this.kept.begin(id, scan, pictures));
    // The dialog keeps the focus until it has gone.
    void this.bench.host.updateComplete.then(() => this.goTo(review.doubtFrom(0)));
  }

  /** Takes up any review of the open program that was left unfinished. */
  async resume(): Promise<void> {
    const { id } = this.bench.desk.program;
    if (this.scans.has(id)) return;
    await this.keeping;
    const kept = await this.kept.read(id).catch(() => undefined);
    if (!kept || this.scans.has(id)) return;
    this.scans.set(id, { review: new Review(kept.scan, kept.passed), pictures: kept.pictures });
    this.view.dispatch({ effects: markAgain.of(null) });
    this.bench.update();
  }

  end(): void {
    this.forget(this.bench.desk.program.id);
    this.goTo(undefined);
  }

  forget(id: string): void {
    this.scans.delete(id);
    this.keep(() => this.kept.erase(id));
  }

  /** Takes a selected doubt to be right as it stands. */
  next(): void {
    const { from, to } = this.view.state.selection.main;
    const selected = to === from + 1 ? this.review!.glyphAt(from) : undefined;
    if (selected) selected.isPassed = true;
    const [{ id }, { passed }] = [this.bench.desk.program, this.review!];
    this.keep(() => this.kept.notePassed(id, passed));
    this.review!.offer = undefined;
    this.goTo(this.review!.doubtFrom(from));
  }

  previous(): void {
    this.goTo(this.review!.doubtBefore(this.view.state.selection.main.from));
  }

  goTo(glyph: Glyph | undefined): void {
    const at = glyph?.position;
    this.view.dispatch({
      selection: at === undefined ? undefined : { anchor: at, head: at + 1 },
      effects: at === undefined ? markAgain.of(null) : EditorView.scrollIntoView(at, { yMargin: 48 }),
    });
    this.finish();
  }

  pick({ position }: Glyph, insert: string): void {
    const [from, to] = [position!, position! + 1];
    this.view.dispatch({
      changes: { from, to, insert },
      selection: { anchor: from, head: to },
      annotations: isolateHistory.of("full"),
    });
    this.finish();
  }

  toggle(lookAlike: Glyph): void {
    const { chosen } = this.review!.offer!;
    if (!chosen.delete(lookAlike)) chosen.add(lookAlike);
    this.goTo(undefined);
  }

  takeOffer(): void {
    const { offer } = this.review!;
    if (!offer || offer.chosen.size === 0) return;
    const insert = offer.corrected.character;
    const changes = [...offer.chosen].map(({ position }) => ({ from: position!, to: position! + 1, insert }));
    this.view.dispatch({ changes, annotations: isolateHistory.of("full") });
    this.review!.offer = undefined;
    this.goTo(undefined);
  }

  /** In turn, so that nothing is stored after it has been erased. */
  private keep(write: () => Promise<void>): void {
    const trouble =
      "This browser will not keep the scan's marks: finish the review before you close the page.";
    this.keeping = this.keeping.then(write).catch(() => void (this.review && this.bench.tell(trouble)));
  }

  private pickNext(): void {
    const { glyph } = this;
    if (!glyph) return;
    const readings = readingsOf(glyph);
    this.pick(glyph, readings[(readings.indexOf(glyph.character) + 1) % readings.length]);
  }

  private ifOpen(act: () => void): boolean {
    if (this.review) act();
    return this.review !== undefined;
  }

  /** On a phone, the keyboard would cover the printed row. */
  private finish(): void {
    if (!matchMedia("(pointer: coarse)").matches) this.view.focus();
    this.bench.update();
  }

  private glyphIn({ doc, selection }: Pick<EditorState, "doc" | "selection">): Glyph | undefined {
    const { from, empty } = selection.main;
    const line = doc.lineAt(from);
    // The cursor stands after a character that has just been typed.
    const before = empty ? this.review?.glyphAt(from - 1) : undefined;
    return before && before.character !== before.read
      ? before
      : this.review?.glyphNear(from, line.from, line.to);
  }

  private marksIn(state: Pick<EditorState, "doc" | "selection">): DecorationSet {
    const { review } = this;
    if (!review) return Decoration.none;
    review.follow(state.doc.toString());
    const mark = (decoration: Decoration, glyphs: Iterable<Glyph>): Range<Decoration>[] =>
      [...glyphs].map(({ position }) => decoration.range(position!, position! + 1));
    const inView = this.glyphIn(state);
    return Decoration.set(
      [
        ...mark(DOUBT, review.openDoubts),
        ...mark(LOOK_ALIKE, review.offer?.chosen ?? []),
        ...mark(IN_VIEW, inView ? [inView] : []),
      ],
      true,
    );
  }
}
