import { GIFEncoder } from "gifenc/dist/gifenc.esm.js";
import { channelsOf } from "../../player/enlarge.ts";

const UNCHANGED = 0;
const KEEP_FOR_NEXT_FRAME = 1;

/** A picture to draw on, and the GIF that is made of it. Each frame holds only the pixels that changed. */
export class Gif {
  readonly pixels: Uint8Array;
  private readonly shown: Uint8Array;
  private readonly changes: Uint8Array;
  /** The first stands for `UNCHANGED`. */
  private readonly colours = [0];
  private readonly encoder = GIFEncoder();
  /** How many colours the first frame had. They serve any later one that needs no more. */
  private sharedColours = 0;

  constructor(
    readonly width: number,
    readonly height: number,
  ) {
    const length = width * height;
    const wholeWords = (): ArrayBuffer => new ArrayBuffer(4 * Math.ceil(length / 4));
    [this.pixels, this.shown, this.changes] = [0, 1, 2].map(() => new Uint8Array(wholeWords(), 0, length));
  }

  /** The index that stands for a colour in `pixels`. All the displays together have few. */
  inkOf(colour: number): number {
    const known = this.colours.indexOf(colour, 1);
    return known < 0 ? this.colours.push(colour) - 1 : known;
  }

  addFrame(milliseconds: number): void {
    this.noteChanges();
    this.encoder.writeFrame(this.changes, this.width, this.height, {
      palette: this.colours.length > this.sharedColours ? this.colours.map(channelsOf) : undefined,
      delay: milliseconds,
      transparent: this.sharedColours > 0,
      dispose: KEEP_FOR_NEXT_FRAME,
    });
    this.sharedColours ||= this.colours.length;
  }

  finish(): Uint8Array<ArrayBuffer> {
    this.encoder.finish();
    return this.encoder.bytes();
  }

  /** Few pixels change, so they are compared four at a time. */
  private noteChanges(): void {
    const { pixels, shown, changes } = this;
    const [drawnWords, shownWords] = [pixels, shown].map(({ buffer }) => new Int32Array(buffer));
    changes.fill(UNCHANGED);
    for (let word = 0; word < drawnWords.length; word++) {
      if (drawnWords[word] === shownWords[word]) continue;
      for (let index = 4 * word; index < 4 * word + 4; index++)
        if (pixels[index] !== shown[index]) changes[index] = pixels[index];
    }
    shown.set(pixels);
  }
}
