/** The MC6847: text with six-piece blocks, and eight graphics modes. */
import { characterCode, COLUMNS, Control, ROWS, SCREEN, screenCode } from "../../../roms/acorn-atom/index.ts";
import { blockGlyph, drawGlyph, sextant, type Canvas } from "../../../roms/contracts/glyphs.ts";
import type { Frame } from "../../chassis/frame.ts";
import { GLYPHS } from "./font.ts"; // CLI part: frames

const WIDTH = 256;
const HEIGHT = 192;
const CELL_WIDTH = 8;
const CELL_HEIGHT = 12;

/** Black; then green, yellow, blue, red; then the second set: buff, cyan, magenta, orange. */
const PALETTE = [0x000000, 0x30d530, 0xf0e840, 0x3838e8, 0xc82828, 0xf0f0e0, 0x30d8b0, 0xe840e8, 0xf08820];
const BLACK = 0;
const GREEN = 1;
const BUFF = 5;
const ORANGE = 8;

const GRAPHICS = 0x10;
const INVERSE = 0x80;
const BLOCKS = 0x40;
const FULL_CELL = blockGlyph(0x3f, 3, CELL_WIDTH, CELL_HEIGHT);

/** Width, height and bits a point, by the top three bits of port A. */
const GRAPHICS_MODES = [
  [64, 64, 2],
  [128, 64, 1],
  [128, 64, 2],
  [128, 96, 1],
  [128, 96, 2],
  [128, 192, 1],
  [128, 192, 2],
  [256, 192, 1],
];

/** The chip has the top left piece in bit 5; `roms/contracts/glyphs.ts` has it in bit 0. */
const piecesOf = (cell: number): number =>
  [0, 1, 2, 3, 4, 5].reduce((bits, bit) => (bits << 1) | ((cell >> bit) & 1), 0);

const cellText = (cell: number): string =>
  cell & BLOCKS ? sextant(piecesOf(cell)) : String.fromCharCode(characterCode(cell & 0x3f));

export function spell(code: number): string {
  if (code === Control.RubOut) return "\b";
  return code === Control.Down ? "\n" : code < 0x20 ? "" : cellText(screenCode(code));
}

/** A graphics mode shows no text. */
export function screenText(memory: Uint8Array, portA: number): string[] {
  return Array.from({ length: ROWS }, (_, row) => {
    const cells = memory.subarray(SCREEN + row * COLUMNS, SCREEN + (row + 1) * COLUMNS);
    return portA & GRAPHICS ? "" : Array.from(cells, cellText).join("").trimEnd();
  });
}

function drawText(canvas: Canvas, memory: Uint8Array, secondSet: boolean): void {
  const ink = secondSet ? ORANGE : GREEN;
  for (let index = 0; index < COLUMNS * ROWS; index++) {
    const cell = memory[SCREEN + index];
    const left = (index % COLUMNS) * CELL_WIDTH;
    const top = Math.floor(index / COLUMNS) * CELL_HEIGHT;
    if (cell & BLOCKS) {
      const colour = (secondSet ? BUFF : GREEN) + (cell >> 6);
      drawGlyph(canvas, blockGlyph(piecesOf(cell), 3, CELL_WIDTH, CELL_HEIGHT), left, top, colour);
      continue;
    }
    if (cell & INVERSE) drawGlyph(canvas, FULL_CELL, left, top, ink);
    drawGlyph(canvas, GLYPHS[cell & 0x3f], left + 2, top + 2, cell & INVERSE ? BLACK : ink);
  }
}

function drawGraphics({ pixels }: Canvas, memory: Uint8Array, mode: number, secondSet: boolean): void {
  const [width, height, bitsAPoint] = GRAPHICS_MODES[mode];
  const firstColour = secondSet ? BUFF : GREEN;
  for (let y = 0; y < HEIGHT; y++) {
    const rowStart = Math.floor((y * height) / HEIGHT) * width;
    for (let x = 0; x < WIDTH; x++) {
      const bit = (rowStart + ((x * width) >> 8)) * bitsAPoint;
      const value = ((memory[SCREEN + (bit >> 3)] << (bit & 7)) & 0xff) >> (8 - bitsAPoint);
      pixels[y * WIDTH + x] = bitsAPoint === 1 ? value * firstColour : firstColour + value;
    }
  }
}

export function drawFrame(memory: Uint8Array, portA: number, secondSet: boolean): Frame {
  const pixels = new Uint8Array(WIDTH * HEIGHT);
  const frame = {
    width: WIDTH,
    height: HEIGHT,
    aspect: 4 / 3,
    palette: PALETTE,
    pixels,
    text: { columns: COLUMNS },
  };
  if (portA & GRAPHICS) drawGraphics(frame, memory, portA >> 5, secondSet);
  else drawText(frame, memory, secondSet);
  return frame;
}
