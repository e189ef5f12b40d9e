import {
  CHIP_BYTES,
  FRAMES,
  GLYPHS,
  KEYCOD,
  RAM,
  SCREEN,
  STATIN,
  XCOORD,
} from "../../../assembly/machines/jupiter-ace/map.ts";
import { clamp } from "../../../roms/contracts/clamp.ts";
import type { Memory } from "../../../roms/jupiter-ace/index.ts";

const MOST_GAPS = 64;

/** The memory that a program leaves alone while it waits for a key: all but the timers and the unused stack. */
export class LiveMemory {
  regions: Uint8Array[] = [];
  private gap: number | undefined;
  private readonly regionsByGap = new Map<number, Uint8Array[]>();

  constructor(private readonly memory: Memory) {}

  /** Sets which stretch is unused stack. A loop polls at the same few depths, so the regions for each are cached. */
  leaveOut(start: number, end: number): void {
    const { regionsByGap } = this;
    const gap = (start << 16) | (end & 0xffff);
    if (gap === this.gap) return;
    if (regionsByGap.size > MOST_GAPS) regionsByGap.clear();
    if (!regionsByGap.has(gap)) regionsByGap.set(gap, this.regionsAround(start, end));
    this.regions = regionsByGap.get(gap)!;
    this.gap = gap;
  }

  private regionsAround(start: number, end: number): Uint8Array[] {
    const { bytes, end: ramEnd } = this.memory;
    const above = clamp(end, XCOORD, ramEnd);
    return [
      bytes.subarray(SCREEN, SCREEN + CHIP_BYTES),
      bytes.subarray(GLYPHS, GLYPHS + CHIP_BYTES),
      bytes.subarray(RAM, KEYCOD),
      bytes.subarray(STATIN, FRAMES),
      bytes.subarray(XCOORD, Math.min(start, above)),
      bytes.subarray(above, ramEnd),
    ];
  }
}
