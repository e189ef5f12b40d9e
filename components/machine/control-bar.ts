import { html, nothing, type TemplateResult } from "lit";
import { formatDuration } from "../../host/chassis/jobs/duration.ts";
import type { ModelFacts, View } from "../../host/worker/view.ts";
import { iconButton } from "../shared/icons.ts";
import { speedSelect } from "../shared/speed-select.ts";
import { renderFileDrawer } from "./files.ts";
import type { Player, PlayerHost } from "./player.ts";
import { TimelineSlider } from "./timeline.ts";

type Drawer = "files" | "guide";

/** The buttons, the period clock and the timeline under a screen. It takes its room before the machine starts. */
export class ControlBar {
  private drawer: Drawer | undefined;
  private readonly timeline: TimelineSlider;

  constructor(
    private readonly host: PlayerHost & { keypad: boolean },
    private readonly player: Player,
  ) {
    this.timeline = new TimelineSlider(player);
  }

  /** The `full` bar also has the timeline, files and full screen. */
  render(full: boolean, offersKeypad: boolean): TemplateResult {
    const { host, player } = this;
    const { view, facts, screen } = player;
    const { paused = false, fastForwarding = false } = view ?? {};
    const togglePause = (): void => {
      player.isPausedByReader = !paused;
      player.act(({ machine }) => (paused ? machine.resume() : machine.pause()));
    };
    const toggleHurry = (): void => player.act(({ machine }) => machine.fastForward(!fastForwarding));
    const classes = `${full ? "full" : ""} ${view ? "" : "unstarted"}`;
    return html`<div part="controls" class=${classes} role="group" aria-label="Controls">
      ${full ? this.timeline.render() : nothing}
      <div class="bar">
        ${iconButton(paused ? "play" : "pause", paused ? "Run" : "Pause", togglePause)}
        ${iconButton("reset", "Reset", () => player.restart())}
        ${iconButton("forward", "Fast-forward", toggleHurry, fastForwarding)}
        ${speedSelect(host.speed, (speed) => (host.speed = speed))}
        <span class="readout">${view && facts && renderReadout(view, facts)}</span>
        <span class="tools">${this.renderTools(full, offersKeypad)}</span>
      </div>
      ${full && this.drawer === "files" && screen ? renderFileDrawer(player, screen) : nothing}
      ${this.drawer === "guide" && facts ? renderKeyGuide(facts) : nothing}
    </div>`;
  }

  private renderTools(full: boolean, offersKeypad: boolean): unknown[] {
    const { host, player, drawer } = this;
    const toggle = (wanted: Drawer) => (): void => {
      this.drawer = drawer === wanted ? undefined : wanted;
      host.requestUpdate();
    };
    const toggleFullScreen = (): void =>
      void (host.matches(":fullscreen") ? document.exitFullscreen() : host.requestFullscreen());
    return [
      (full || player.audible || host.muted) &&
        iconButton(host.muted ? "muted" : "sound", "Mute", () => (host.muted = !host.muted), host.muted),
      iconButton("guide", "Key guide", toggle("guide"), drawer === "guide"),
      offersKeypad &&
        iconButton("keyboard", "Drawn keyboard", () => (host.keypad = !host.keypad), host.keypad),
      full && iconButton("files", "Files", toggle("files"), drawer === "files"),
      full && document.fullscreenEnabled && iconButton("fullScreen", "Full screen", toggleFullScreen),
    ].map((tool) => tool || nothing);
  }
}

/** The clock, and under it whatever bears on the result. */
function renderReadout(view: View, { onA }: ModelFacts): TemplateResult {
  const { programError, romRead, dialect } = view;
  const remarks = [
    programError && `Ended in ${programError}`,
    romRead && `Read the missing ROM at ${romRead}`,
    dialect && `Dialect: ${dialect}`,
  ].filter(Boolean);
  const remark = remarks.join(" \u00b7 ");
  return html`<span part="clock" role="timer" title="${formatDuration(view.lastSeconds)} since the last key">
      <b>${formatDuration(view.workedSeconds)}</b> on ${onA}, ${view.clock}
    </span>
    ${remark && html`<small class="remark ${programError ? "fault" : ""}" title=${remark}>${remark}</small>`}`;
}

function renderKeyGuide({ keyGuide = [] }: ModelFacts): TemplateResult {
  const rows = [...keyGuide, ["Ctrl-V", "Pastes a line or a listing"], ["Tab", "Leaves the machine"]];
  return html`<dl part="guide" class="drawer guide">
    ${rows.map(
      ([keys, meaning]) =>
        html`<dt>${keys}</dt>
          <dd>${meaning}</dd>`,
    )}
  </dl>`;
}
