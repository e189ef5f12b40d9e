import type { Ports } from "../../../roms/contracts/ports.ts";
import * as hp28 from "../../../roms/hp28/index.ts";
import type { Model, Setup } from "../../chassis/model.ts";
import { DEFAULT_SEED } from "../../chassis/setup.ts";
import type { Board, System } from "../../chassis/system.ts";
import { drawFrame } from "./display.ts"; // CLI part: frames
import { KEY_GUIDE, KEYPAD, LIVE_KEYS } from "./key-layout.ts";
import { type BoardState, savedState } from "./saved-state.ts"; // part: snapshots

/** The display is the only hardware here: there is no processor, and the firmware keeps the memory. */
function create(setup: Setup, ports: Ports): System {
  const lcd = new Uint8Array(hp28.LCD_BYTES);
  const rom = new hp28.Firmware(ports, lcd, setup.ram);
  if (setup.seed !== DEFAULT_SEED) rom.calc.seed = hp28.seedFrom(setup.seed + 1);
  const board: Board<BoardState> = {
    screenText: () => hp28.screenText(rom),
    frame: () => drawFrame(lcd, hp28.overlayOf(rom)),
    save: () => ({ lcd: lcd.slice() }),
    restore: (state) => lcd.set(state.lcd),
  };
  return {
    board,
    rom,
    inspector: hp28.inspect(rom.calc),
    loadListing: (listing) => rom.load(listing),
    details: () => hp28.detailsOf(rom.calc),
    exportListing: () => hp28.exportListing(rom.calc),
  };
}

export default {
  id: "hp28",
  title: "HP-28S calculator",
  onA: "an HP-28",
  clockHz: hp28.CLOCK_HZ,
  ramSizes: [32, 2],
  keyNames: hp28.KEY_NAMES,
  canType: hp28.canType,
  keypad: KEYPAD,
  liveKeys: LIVE_KEYS,
  keyGuide: KEY_GUIDE,
  unreadableText: /^Syntax Error$/,
  // A call to a program that is missing is taken for a name.
  listings: { language: "rpl", hidesFaults: true },
  isMedium: () => false,
  savedState,
  create,
} satisfies Model;
