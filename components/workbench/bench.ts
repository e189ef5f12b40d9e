import type { LitElement } from "lit";
import { toFiles, type Source } from "../../host/chassis/files/sources.ts";
import { loadLanguage } from "../../host/tools/check/languages.ts";
import type { ModelFacts } from "../../host/worker/view.ts";
import { InputError } from "../../roms/contracts/input-error.ts";
import type { Language, WordReference } from "../../roms/contracts/language.ts";
import { Debugging } from "./debug/debugging.ts";
import type { Draft } from "./draft.ts";
import { Editor } from "./editor.ts";
import { Mender } from "./mender.ts";
import { outline, type Section } from "./outline.ts";
import type { Desk } from "./programs/desk.ts";
import { blankDraft, programFromFiles } from "./programs/files.ts";
import { Tapes } from "./programs/tapes.ts";
import type { Program } from "./programs/program.ts";
import { Runner } from "./runner.ts";
import { isPicture } from "./scan/pictures.ts";
import { Reviewer } from "./scan/reviewer.ts";
import { Scanner } from "./scan/scanner.ts";
import { Vocabulary } from "./vocabulary.ts";
import type { Workspace } from "./workspace.ts";

/** What is in view where there is room for only one. */
export type Pane = "Listing" | "Screen" | "Findings" | "Files";

const MACHINE_SETTINGS = ["model", "ram", "terminal", "dialect", "seed"] as const;

/** The open program with its editor, checker, machine and debugger, kept in step. */
export class Bench implements Workspace {
  pane: Pane = "Listing";
  notice: string | undefined;
  word: WordReference | undefined;
  language: Language | undefined;
  sections: Section[] = [];
  lineStep = 10;
  /** The models are known, or cannot be. */
  hasStarted = false;
  /** Takes back the opening or deleting of a program, until anything else is done. */
  undoMove: (() => void) | undefined;
  /** The id of the deleted program that the user is being asked about. */
  erasing: string | undefined;
  /** As the editor and machine have it. */
  draft: Draft;
  readonly editor: Editor;
  readonly runner = new Runner();
  readonly tapes = new Tapes(this);
  readonly mender = new Mender(this);
  readonly debug = new Debugging(this);
  readonly scanner = new Scanner(this);
  readonly reviewer = new Reviewer(this);
  private vocabulary: Vocabulary | undefined;

  constructor(
    readonly host: LitElement,
    readonly desk: Desk,
  ) {
    this.draft = desk.program.draft;
    this.editor = new Editor(
      host.shadowRoot!,
      {
        edited: (draft, replacedAll) => this.noteTyping(draft, replacedAll),
        moved: (line, column) => {
          this.word = this.vocabulary?.wordAt(line, column);
          host.requestUpdate();
        },
        toggleBreakpoint: (line) => this.debug.toggleBreakpoint(line),
        run: () => void this.run(),
        undoFurther: () => this.undoMove?.(),
      },
      this.reviewer.extension,
    );
    this.editor.open(this.draft);
    const { machine } = this.runner;
    machine.player.keeper = {
      restart: () => void this.run(),
      offer: (sources) => void this.openFiles(sources),
    };
    machine.addController({ hostUpdated: () => this.noteMachine() });
    desk.library.listeners = {
      changed: () => this.noteLibrary(),
      tell: (notice) => this.tell(notice),
      isOpen: ({ id }) => id === desk.program.id,
    };
  }

  get facts(): ModelFacts | undefined {
    return this.runner.models.find(({ id }) => id === this.draft.model);
  }

  async start(): Promise<void> {
    this.runner.setUp(this.draft);
    this.update();
    await this.host.updateComplete;
    await this.runner.findModels(this.draft);
    this.hasStarted = true;
    await this.begin();
  }

  /** The one way to bring in a program: it joins the list, opens and runs, and overwrites nothing. */
  create(name: string, draft: Draft): void {
    this.open(this.desk.library.add(name, draft));
  }

  createBlank(facts = this.facts ?? this.runner.models[0]): void {
    this.create("Untitled", blankDraft(facts ?? { id: this.draft.model }));
  }

  open(program: Program): void {
    const { desk } = this;
    const before = desk.program.id;
    desk.open(program);
    this.editor.open(desk.program.draft);
    this.draft = desk.program.draft;
    this.undoMove = () => this.undoOpen(before);
    [this.notice, this.word, this.pane, this.mender.findings] = [undefined, undefined, "Listing", []];
    this.focusForUndo();
    void this.begin();
  }

  /** Listings make a program, and so does a tape of one. Anything else is for the machine, which says what it cannot load. */
  async openFiles(sources: Source[]): Promise<void> {
    const { runner } = this;
    const [files, present] = [toFiles(sources), this.facts ?? runner.models[0]];
    if (files.some(isPicture))
      return this.scanner.add(files.map(({ name, bytes }) => new File([new Uint8Array(bytes)], name)));
    const program = present && files.length > 0 && programFromFiles(files, runner.models, present);
    if (program) return this.create(program.name, program.draft);
    if (await this.tapes.open(files)) return;
    try {
      await runner.load(files);
      this.debug.forget();
      this.pane = "Screen";
      this.tell("That went into the machine, and your listing is as it was. Run puts the listing back.");
    } catch (error) {
      this.tell((error as Error).message);
    }
  }

  delete(program: Program): void {
    const { desk } = this;
    desk.library.change(program, { deleted: true });
    if (program.id === desk.program.id) this.open(desk.fallBack());
    this.undoMove = () => this.undoOpen(program.id);
    this.tell(`Deleted "${program.name}". Programs can bring it back.`);
  }

  async erase(program: Program): Promise<void> {
    const { desk } = this;
    if (program.id === desk.program.id) this.open(desk.fallBack());
    this.undoMove = this.erasing = undefined;
    this.reviewer.forget(program.id);
    await desk.library.erase(program).then(
      () => this.tell(`Erased "${program.name}".`),
      () => this.tell(`This browser would not erase "${program.name}".`),
    );
  }

  /** A small change of settings, which Undo passes over. */
  adjust(changes: Partial<Draft>): void {
    this.editor.set({ ...this.draft, ...changes }, false);
    this.keep();
  }

  /** A change that one Undo takes back, and whose `cause` the history names. */
  replace(draft: Draft, cause: string): void {
    this.editor.set(draft, true);
    this.keep(cause);
    this.mender.checkSoon(0);
    this.focusForUndo();
  }

  revert(): void {
    this.replace(this.desk.original, "Revert");
    this.tell(
      "This is the original. Undo brings back your edits, and so does Programs, also after a reload.",
    );
  }

  /** An untouched listing of the page's is of no use on another machine, and nor are its keys. */
  chooseModel(facts: ModelFacts): void {
    const { draft, desk } = this;
    if (desk.isSample && draft.listing === desk.original.listing && draft.listing !== "" && this.facts)
      return this.createBlank(facts);
    const keys = desk.isSample && draft.keys === desk.original.keys ? "" : draft.keys;
    this.replace(
      { ...blankDraft(facts), listing: draft.listing, keys, speed: draft.speed },
      "the change of model",
    );
  }

  renumber(): void {
    const { draft, lineStep: step } = this;
    try {
      const { text, numbers } = this.language!.renumber!(draft.listing, { first: step, step }, draft.dialect);
      const breakpoints = draft.breakpoints?.map((each) => numbers.get(Number(each))?.toString() ?? each);
      this.replace({ ...draft, listing: text, breakpoints }, "Renumber");
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      const { line } = error.place;
      const number = this.sections.find(({ from }) => from === line)?.location;
      const place =
        line === undefined ? "" : number ? ` because of line ${number}` : ` because of row ${line}`;
      this.tell(`Not renumbered${place}: ${error.reason}.`);
      if (line !== undefined) void this.reveal(line);
    }
  }

  /** Runs the program afresh, for a user who wants to see it. */
  async run(): Promise<void> {
    this.show("Screen");
    await this.restart();
  }

  async reveal(line: number, column?: number): Promise<void> {
    this.show("Listing");
    await this.host.updateComplete;
    this.editor.goTo(line, column);
  }

  show(pane: Pane): void {
    this.pane = pane;
    this.update();
    void this.host.updateComplete.then(() => this.host.scrollIntoView({ block: "nearest" }));
  }

  tell(notice: string | undefined): void {
    this.notice = notice;
    if (notice === undefined) this.tapes.forget();
    this.update();
  }

  update(): void {
    // CodeMirror forbids an update from inside its own update listener.
    queueMicrotask(() => this.editor.showMarks(this.debug.marks));
    this.host.requestUpdate();
  }

  private async begin(): Promise<void> {
    await Promise.all([this.setUp(), this.restart(), this.reviewer.resume()]);
  }

  private async restart(): Promise<void> {
    const { draft, debug } = this;
    const isBlank = draft.listing.trim() === "";
    const keys = (draft.run && !isBlank ? (this.facts?.runKeys ?? "") : "") + draft.keys;
    debug.forget();
    await this.runner.run(draft, keys, () => debug.arm()).catch((error: Error) => this.tell(error.message));
  }

  private async setUp(): Promise<void> {
    const { model } = this.draft;
    this.runner.setUp(this.draft);
    this.runner.listing = undefined;
    this.debug.forget();
    this.analyse(0);
    const family = this.facts?.language;
    if (!family && this.runner.models.length > 0)
      this.tell(`There is no model "${model}" for listings: choose one.`);
    const language = family && (await loadLanguage(model));
    if (model !== this.draft.model) return;
    this.language = language;
    this.vocabulary = family && language && new Vocabulary(family, language.words);
    this.editor.setVocabulary(this.vocabulary);
    this.update();
  }

  private analyse(delay?: number): void {
    const family = this.facts?.language;
    this.sections = family ? outline(this.draft.listing, family) : [];
    this.mender.checkSoon(delay);
    this.update();
  }

  /** Stores what the editor holds. */
  private keep(cause?: string): void {
    const { draft } = this.editor;
    this.desk.edit(draft, cause);
    this.undoMove = this.notice = undefined;
    this.tapes.forget();
    this.follow(draft);
  }

  private follow(draft: Draft): void {
    const before = this.draft;
    this.draft = draft;
    if (MACHINE_SETTINGS.some((name) => draft[name] !== before[name])) void this.setUp();
    else if (draft.listing !== before.listing) this.analyse();
    if (String(draft.breakpoints) !== String(before.breakpoints))
      void this.debug.arm().catch(() => undefined);
    this.runner.machine.speed = draft.speed;
    this.update();
  }

  private noteTyping(draft: Draft, replacedAll: boolean): void {
    const { desk } = this;
    this.keep(replacedAll ? "the whole listing was replaced" : undefined);
    // The keys of a page's own listing are no answer to another program's questions.
    if (replacedAll && desk.isSample && draft.keys !== "" && draft.keys === desk.original.keys)
      queueMicrotask(() => this.adjust({ keys: "" }));
  }

  private noteMachine(): void {
    const speed = this.runner.machine.speed?.toString();
    if (speed !== this.draft.speed) this.adjust({ speed });
    this.debug.follow();
  }

  private noteLibrary(): void {
    const { draft } = this.desk.program;
    if (draft !== this.draft) {
      this.editor.set(draft, false);
      this.follow(draft);
    }
    this.update();
  }

  /** Another tab may have erased the program meanwhile. */
  private undoOpen(id: string): void {
    const program = this.desk.library.get(id);
    if (program) this.open(program);
    this.undoMove = undefined;
  }

  /** Ctrl-Z must reach the editor. A phone has none, and its keyboard would cover the page. */
  private focusForUndo(): void {
    if (!matchMedia("(pointer: coarse)").matches) this.editor.focus();
  }
}
