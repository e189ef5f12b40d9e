/** The TRS-80's screen as text and as a picture, from the machine's 64 KiB of memory. */
import {
  COLUMNS,
  CURSOR_ADDRESS,
  CURSOR_SHAPE,
  FIRST_SPACE_RUN,
  PORT_LATCH,
  ROWS,
  UNDER_CURSOR,
  VIDEO,
  WIDE_MODE,
} from "../../../assembly/machines/trs80/map.ts";
import { readWord } from "../../../roms/contracts/binary.ts";
import { blockGlyph, drawGlyph, sextant } from "../../../roms/contracts/glyphs.ts";
import { TEXT_GLYPHS } from "../../../roms/contracts/text-font.ts"; // CLI part: frames
import { Code, ENTER_CODE } from "../../../roms/trs80/index.ts";
import type { Frame } from "../../chassis/frame.ts";

const CELL_WIDTH = 6;
const CELL_HEIGHT = 12;
const BLOCK = 0x80;
const PALETTE = [0x0b0d10, 0xe4ecf7];
const BLOCK_GLYPHS = Array.from({ length: 64 }, (_, bits) => blockGlyph(bits, 3, CELL_WIDTH, CELL_HEIGHT));

/** Six bits choose a text cell's shape. This counts the shapes from the space. */
const shapeOf = (code: number): number => (code ^ 0x20) & 0x3f;
const cellStep = (memory: Uint8Array): number => (memory[PORT_LATCH] & WIDE_MODE ? 2 : 1);

const cellText = (code: number): string =>
  code & BLOCK ? sextant(code & 0x3f) : String.fromCharCode(32 + shapeOf(code));

export function spell(code: number): string {
  if (code >= FIRST_SPACE_RUN) return " ".repeat(code - FIRST_SPACE_RUN);
  if (code >= Code.Space) return cellText(code >= 96 && code < BLOCK ? code - 32 : code);
  return code === Code.Backspace ? "\b" : code >= Code.LineFeed && code <= ENTER_CODE ? "\n" : "";
}

export function screenText(memory: Uint8Array): string[] {
  const cursor = memory[UNDER_CURSOR] ? readWord(memory, CURSOR_ADDRESS) : -1;
  const step = cellStep(memory);
  return Array.from({ length: ROWS }, (_, row) => {
    let text = "";
    for (let column = 0; column < COLUMNS; column += step) {
      const cell = VIDEO + row * COLUMNS + column;
      const code = memory[cell === cursor && memory[cell] === CURSOR_SHAPE ? UNDER_CURSOR : cell];
      text += cellText(code);
    }
    return text.trimEnd();
  });
}

export function drawFrame(memory: Uint8Array): Frame {
  const [width, height] = [COLUMNS * CELL_WIDTH, ROWS * CELL_HEIGHT];
  const pixels = new Uint8Array(width * height);
  const step = cellStep(memory);
  const frame = { width, height, aspect: 4 / 3, palette: PALETTE, pixels, text: { columns: COLUMNS / step } };
  for (let cell = 0; cell < ROWS * COLUMNS; cell += step) {
    const code = memory[VIDEO + cell];
    const left = (cell % COLUMNS) * CELL_WIDTH;
    const top = Math.floor(cell / COLUMNS) * CELL_HEIGHT;
    if (code & BLOCK) drawGlyph(frame, BLOCK_GLYPHS[code & 0x3f], left, top, 1, step);
    else drawGlyph(frame, TEXT_GLYPHS[shapeOf(code)], left, top + 1, 1, step);
  }
  return frame;
}
