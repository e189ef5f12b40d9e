import { html, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { formatDuration } from "../../host/chassis/jobs/duration.ts";
import type { Player } from "./player.ts";
import { unlessScrolling } from "./touch.ts";

const STEPS = 1000;

/** The slider that goes to any moment of the run. */
export class TimelineSlider {
  /** Where the user has dragged it to, until the machine has got there. */
  private wantedSeconds: number | undefined;
  /** Set while a finger on it may only be scrolling the page. */
  private doubtful: { seconds?: number } | undefined;

  constructor(private readonly player: Player) {}

  render(): TemplateResult {
    const { seconds = 0, seekable: { from, to } = { from: 0, to: 0 } } = this.player.view ?? {};
    const shown = this.wantedSeconds ?? seconds;
    const share = to > from ? (shown - from) / (to - from) : 0;
    const onInput = (event: Event): void => {
      const slider = event.target as HTMLInputElement;
      const wanted = from + (slider.valueAsNumber / STEPS) * (to - from);
      if (!this.doubtful) return this.seek(wanted);
      this.doubtful.seconds = wanted;
      slider.valueAsNumber = share * STEPS;
    };
    return html`<input
      part="timeline"
      type="range"
      aria-label="Timeline"
      aria-valuetext="${formatDuration(shown)} of ${formatDuration(to)}"
      max=${STEPS}
      .style=${`--played:${share * 100}%`}
      .value=${live(String(Math.round(share * STEPS)))}
      @pointerdown=${this.onPointerDown}
      @keydown=${() => (this.doubtful = undefined)}
      @input=${onInput}
    />`;
  }

  private readonly onPointerDown = (event: PointerEvent): void => {
    this.doubtful = {};
    unlessScrolling(event, "slider", () => {
      if (this.doubtful?.seconds !== undefined) this.seek(this.doubtful.seconds);
      this.doubtful = undefined;
    });
  };

  /** Pauses first, or the machine would run straight on. While dragging, only one seek is in flight at a time. */
  private seek(seconds: number): void {
    const underWay = this.wantedSeconds !== undefined;
    this.wantedSeconds = seconds;
    this.player.isPausedByReader = true;
    if (underWay) return;
    this.player.act(async ({ machine }) => {
      try {
        await machine.pause();
        for (let reached; reached !== this.wantedSeconds;)
          await machine.seek((reached = this.wantedSeconds!));
      } finally {
        this.wantedSeconds = undefined;
      }
    });
  }
}
