import { proxy, type Remote } from "comlink";
import type { ReactiveControllerHost } from "lit";
import { parseSpeed } from "../../host/player/pacer.ts";
import type { Source } from "../../host/chassis/files/sources.ts";
import type { LoadMode } from "../../host/worker/last-load.ts";
import type { Page, Session } from "../../host/worker/session.ts";
import type { ModelFacts, Screen, View } from "../../host/worker/view.ts";
import type { Finding } from "../../roms/contracts/listing.ts";
import type { NamedBytes } from "../../roms/contracts/ports.ts";
import { Attempts } from "../shared/attempts.ts";
import { isClosedError } from "../shared/closed-error.ts";
import { Link } from "../shared/link.ts";
import { isMissingPart, prefetchModel } from "../shared/parts.ts";
import { leaseThread } from "../shared/threads.ts";
import { Visibility } from "../shared/visibility.ts";
import { fetchBeside } from "./fetch-file.ts";
import { inputsOf, readProgram, type Markup } from "./markup.ts";
import { Problems } from "./problems.ts";
import { Speaker, SAMPLE_RATE } from "./speaker.ts";

export type PlayerHost = HTMLElement & ReactiveControllerHost & Markup & { muted: boolean };
type Request<T> = (session: Remote<Session>) => Promise<T>;

/** Fired on a race when one of its lanes has been mended. */
export const MENDED = "retro-lane-mended";

/** Fired on a race when a lane that could not start is to be tried again. */
export const RETRIED = "retro-lane-retried";

/** Keeps one machine alive for an element, in step with its markup, and holds what there is to show of it. */
export class Player {
  facts: ModelFacts | undefined;
  view: View | undefined;
  screen: Screen | undefined;
  readonly problems: Problems;
  readonly attempts: Attempts<Link<Remote<Session>>>;
  /** It has made a sound, so a mute button is of use. */
  audible = false;
  /** With the button, or by dragging the timeline. */
  isPausedByReader = false;
  /** An editor that holds the program, and so takes over Reset and whatever the user pastes, drops or picks. */
  keeper: { restart(): void; offer(sources: Source[]): void } | undefined;
  /** A lane gets a new machine for each race, so its mended files are kept here, with the markup that they are for. */
  mended: { markup: string; files: NamedBytes[] } | undefined;
  private link: Link<Remote<Session>> | undefined;
  /** The view for which events were last fired. None are fired before `ready`. */
  private announced: View | undefined;
  private touched = false;
  private readonly speaker = new Speaker();
  private readonly visibility: Visibility;

  constructor(private readonly host: PlayerHost) {
    this.problems = new Problems(host);
    this.attempts = new Attempts(host, {
      inputs: () => [this.race, ...inputsOf(host)],
      start: (signal) => this.start(signal),
      fail: (error) => this.problems.fail(error, () => this.startAgain()),
      stop: () => this.stop(),
    });
    this.visibility = new Visibility(host, () => {
      this.attempts.follow(this.visibility.visible);
      this.act((session) => session.setResting(!this.visibility.visible));
    });
  }

  /** The race that drives this machine, if any. */
  get race(): Element | null {
    return this.host.closest("retro-race");
  }

  /** For scripts: waits for the machine that the markup now describes. */
  async call<T>(request: Request<T>): Promise<T> {
    return (await this.attempts.current).call(request).catch(this.showMissingPart(request));
  }

  /** Like `call`, and later calls wait for it. */
  async callAlone<T>(request: Request<T>): Promise<T> {
    return (await this.attempts.current).callAlone(request).catch(this.showMissingPart(request));
  }

  /** Like `call`, but clears the old problems first, and shows a failure as well as throwing it. */
  async load(request: Request<void>): Promise<void> {
    await this.loadInto(await this.attempts.current, request);
  }

  /** For the user's own actions: they go to the machine on show, and a failure is shown and not thrown. */
  act(request: Request<unknown>): void {
    this.link
      ?.call(request)
      .catch((error: Error) => isClosedError(error) || this.problems.fail(error, () => this.act(request)));
  }

  /** Loads what the user has pasted, dropped or picked, and checks it: damaged BASIC loads without an error. */
  offer(sources: Source[]): void {
    if (this.keeper) return this.keeper.offer(sources);
    this.loadUndoably((session) => session.offer(sources));
    this.problems.isAwaited = true;
    this.playOn();
  }

  /** Follows the reader's input, which a paused machine would swallow with no sign. A debugger stays where it is. */
  playOn(): void {
    if (this.isPausedByReader && !this.keeper) this.act(({ machine }) => machine.resume());
    this.isPausedByReader = false;
  }

  changeLoadMode(mode: LoadMode): void {
    this.loadUndoably((session) => session.changeLoadMode(mode));
  }

  undoLoad(): void {
    this.loadForUser((session) => session.undoLoad());
  }

  /** For scripts; see `restart`. */
  async reset(): Promise<void> {
    await this.load((session) => this.startOver(session)).catch(async (error: Error) => {
      if (!isMissingPart(error)) throw error;
      await this.attempts.renew();
    });
  }

  restart(): void {
    if (this.keeper) return this.keeper.restart();
    this.loadForUser((session) => this.startOver(session));
  }

  fix(findings: Finding[]): void {
    const { race } = this;
    if (!race) return this.loadUndoably((session) => session.fix(findings));
    this.loadForUser(async (session) => {
      const files = await session.fix(findings);
      this.mended = { markup: inputsOf(this.host).join(), files };
      race.dispatchEvent(new Event(MENDED));
    });
  }

  applySpeed(): void {
    this.act(async (session) => session.setSpeed(parseSpeed(this.host.speed ?? 1)));
  }

  /** Sound begins with the reader's first touch of the machine, and never by itself. */
  noteGesture(): void {
    this.problems.isAwaited = false;
    if (!this.host.muted && !this.race) this.speaker.wake();
    if (this.touched || this.race) return;
    this.touched = true;
    this.applySound();
  }

  applySound(): void {
    const listens = this.touched && !this.host.muted;
    if (listens) this.speaker.wake();
    else this.speaker.close();
    this.act((session) => session.listen(listens ? SAMPLE_RATE : undefined));
  }

  private async start(signal: AbortSignal): Promise<Link<Remote<Session>>> {
    const { host, race } = this;
    const { speed } = host;
    // The worker starts while the files are fetched.
    const headStart = leaseThread(race ?? host);
    prefetchModel(host.model);
    const link = await this.open(signal).finally(headStart.release);
    // The old machine goes only now, so that a mistake in an attribute leaves it running.
    this.link?.close();
    this.link = link;
    this.facts = await link.ask((session) => session.facts());
    this.announced = undefined;
    this.problems.clear();
    void link.watch((view) => this.show(view));
    if (this.touched) this.applySound();
    if (speed !== host.speed) this.applySpeed();
    await link.call((session) => session.setResting(!this.visibility.visible));
    await host.updateComplete;
    host.dispatchEvent(new Event("ready"));
    if (link === this.link) this.announce(undefined);
    return link;
  }

  private async open(signal: AbortSignal): Promise<Link<Remote<Session>>> {
    const { host, race } = this;
    const { model, src } = host;
    const program = { ...(await readProgram(host, signal)), raced: race !== null };
    if (this.mended?.markup === inputsOf(host).join()) program.files = this.mended.files;
    const page: Page = {
      readFile: (path) => fetchBeside({ model, src }, path),
      hear: (samples) => this.hear(samples),
    };
    return Link.open(race ?? host, signal, (api) => api.openSession(program, proxy(page)));
  }

  private async startOver(session: Remote<Session>): Promise<void> {
    await session.restart();
    this.host.dispatchEvent(new Event("reset"));
  }

  private startAgain(): void {
    if (this.race) this.race.dispatchEvent(new Event(RETRIED));
    else void this.attempts.renew();
  }

  /** A script's failure is its own affair, unless the reader can do something about it. */
  private showMissingPart(request: Request<unknown>): (error: Error) => never {
    return (error) => {
      if (isMissingPart(error)) this.problems.miss(error.message, () => this.act(request));
      throw error;
    };
  }

  private stop(): void {
    this.link?.close();
    this.speaker.close();
    this.link = this.view = this.announced = this.screen = this.facts = undefined;
    this.problems.clear();
  }

  private loadForUser(request: Request<void>): void {
    // The failure has been shown.
    if (this.link) this.loadInto(this.link, request).catch(() => undefined);
  }

  private loadUndoably(request: Request<unknown>): void {
    this.loadForUser(async (session) => {
      await request(session);
      this.problems.showLoad(await session.undoableLoad());
      this.findFaults();
    });
  }

  private async loadInto(link: Link<Remote<Session>>, request: Request<void>): Promise<void> {
    this.problems.clear();
    await link.callAlone(request).catch((error: Error) => {
      if (isClosedError(error)) throw error;
      this.problems.fail(error, () => this.loadForUser(request));
      if (!isMissingPart(error)) this.findFaults();
      throw error;
    });
  }

  /** Warnings are shown only beside an error. */
  private findFaults(): void {
    const { problems } = this;
    const { round } = problems;
    const show = (findings: Finding[]): void => {
      const faulty = problems.error !== undefined || findings.some(({ severity }) => severity === "error");
      if (faulty && problems.round === round) problems.showFindings(findings);
    };
    // Tapes and snapshots cannot be checked, which is no news.
    const miss = (error: Error): unknown =>
      isMissingPart(error) && problems.miss(error.message, () => this.findFaults());
    this.link?.ask((session) => session.check()).then(show, miss);
  }

  private hear(samples: Float32Array<ArrayBuffer>): void {
    if (!this.link || this.host.muted) return;
    this.speaker.play(samples);
    if (!this.audible) this.host.requestUpdate();
    this.audible = true;
  }

  private show(view: View): void {
    if (this.view?.paused && !view.paused) this.isPausedByReader = false;
    this.view = view;
    this.screen = view.screen ?? this.screen;
    this.host.requestUpdate();
    for (const message of view.messages) this.problems.report(message);
    if (view.missingPart)
      this.problems.miss(view.missingPart, () => this.act((session) => session.retryParts()));
    if (view.messages.some(({ severity, line }) => severity === "error" && line !== undefined))
      this.findFaults();
    if (this.announced) this.announce(this.announced);
  }

  /** Tells the page what has happened since `before`. */
  private announce(before: View | undefined): void {
    const view = (this.announced = this.view!);
    const fire = (type: string): boolean => this.host.dispatchEvent(new Event(type));
    if (view.seconds !== before?.seconds) fire("timeupdate");
    if (view.paused !== (before?.paused ?? false)) fire(view.paused ? "pause" : "play");
    if (view.waits !== (before?.waits ?? 0)) fire("waiting");
  }
}
