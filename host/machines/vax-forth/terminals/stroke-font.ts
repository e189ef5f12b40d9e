/**
 * The terminals' letters, from `!` to `~`, as pen strokes, so that one drawing serves every text size and SVG.
 * A point is two hex digits: across (0 to 6), then down (0 at the top of a capital, 8 on the baseline, a at
 * the foot of a tail). A comma lifts the pen. At one dot a step they come out as a 7 x 9 dot matrix.
 */
// prettier-ignore
const GLYPHS = [
  /* ! " # */ "30 35,37 38", "10 12,50 52", "21 27,41 47,03 63,05 65",
  /* $ % & */ "61 11 02 03 14 54 65 66 57 07,30 38", "61 07,00 10 11 01 00,57 67 68 58 57", "68 13 11 20 30 41 42 06 07 18 38 65",
  /* ' ( ) */ "30 32", "40 22 26 48", "20 42 46 28",
  /* * + , */ "31 37,02 66,62 06", "31 37,04 64", "38 28 27 37 39 2a",
  /* - . / */ "04 64", "27 37 38 28 27", "61 07",
  /* 0 1 2 */ "10 50 61 67 58 18 07 01 10,61 07", "12 30 38,18 58", "01 10 50 61 63 54 24 06 08 68",
  /* 3 4 5 */ "01 10 50 61 63 54 24,54 65 67 58 18 07", "58 50 05 06 66", "60 00 03 53 64 67 58 18 07",
  /* 6 7 8 */ "50 20 02 07 18 58 67 65 54 04", "00 60 61 25 28", "14 03 01 10 50 61 63 54 14 05 07 18 58 67 65 54",
  /* 9 : ; */ "64 14 03 01 10 50 61 66 48 18", "22 32 33 23 22,27 37 38 28 27", "22 32 33 23 22,38 28 27 37 39 2a",
  /* < = > */ "50 14 58", "03 63,05 65", "10 54 18",
  /* ? @ A */ "01 10 50 61 62 35 36,38", "58 18 07 01 10 50 61 65 56 36 25 23 32 42 46", "08 02 20 40 62 68,05 65",
  /* B C D */ "54 63 61 50 00 08 58 67 65 54 04", "61 50 20 02 06 28 58 67", "00 40 62 66 48 08 00",
  /* E F G */ "60 00 08 68,04 44", "60 00 08,04 44", "61 50 20 02 06 28 58 67 65 35",
  /* H I J */ "00 08,60 68,04 64", "10 50,30 38,18 58", "30 60,50 57 48 18 07 06",
  /* K L M */ "00 08,50 05,24 68", "00 08 68", "08 00 33 60 68,33 34",
  /* N O P */ "08 00,01 67,68 60", "20 40 62 66 48 28 06 02 20", "08 00 50 61 63 54 04",
  /* Q R S */ "20 40 62 66 48 28 06 02 20,35 68", "08 00 50 61 63 54 04,24 68", "61 50 10 01 03 14 54 65 67 58 18 07",
  /* T U V */ "00 60,30 38", "00 07 18 58 67 60", "00 03 38 63 60",
  /* W X Y */ "00 08 35 68 60,34 35", "00 01 67 68,60 61 07 08", "00 01 34 61 60,34 38",
  /* Z [ \ */ "00 60 61 07 08 68", "50 20 28 58", "01 67",
  /* ] ^ _ */ "10 40 48 18", "03 30 63", "09 69",
  /* ` a b */ "20 42", "13 43 54 57 68,55 15 06 07 18 48 57", "00 08 58 67 64 53 03",
  /* c d e */ "64 53 13 04 07 18 58 67", "60 68 18 07 04 13 63", "05 65 64 53 13 04 07 18 58",
  /* f g h */ "61 50 30 21 28,04 44", "67 17 06 04 13 63 69 5a 1a", "00 08,03 53 64 68",
  /* i j k */ "30 31,23 33 38,18 58", "50 51,43 53 59 4a 2a 19", "00 08,43 16 06,25 58",
  /* l m n */ "20 30 38,18 58", "08 03 23 34 38,34 43 53 64 68", "03 08,05 23 53 64 68",
  /* o p q */ "13 53 64 67 58 18 07 04 13", "0a 03 53 64 67 58 08", "6a 63 13 04 07 18 68",
  /* r s t */ "03 08,05 23 53 64", "63 13 04 15 55 66 67 58 08", "21 27 38 58 67,03 53",
  /* u v w */ "03 07 18 48 66,63 68", "03 05 38 65 63", "03 07 18 28 37 35,37 48 58 67 63",
  /* x y z */ "03 58,53 08", "03 06 17 67,63 69 5a 1a", "03 53 08 58",
  /* { | } */ "50 40 31 33 24 14,24 35 37 48 58", "30 39", "10 20 31 33 44 54,44 35 37 28 18",
  /* ~     */ "02 11 21 43 53 62",
];

const FIRST_CODE = 0x21;
export const BASELINE = 8;

type Point = [x: number, y: number];

const segmentsOf = (glyph: string | undefined): number[][] =>
  (glyph?.split(",") ?? []).flatMap((stroke) => {
    const points = stroke.split(" ").map(([x, y]): Point => [parseInt(x, 16), parseInt(y, 16)]);
    const ends = points.length > 1 ? points.slice(1) : points;
    return ends.map((end, index) => [...points[index], ...end]);
  });

/** Each glyph is read when it is first drawn. */
const segmentsByCode: number[][][] = [];

export type DrawLine = (x1: number, y1: number, x2: number, y2: number) => void;

/** Draws a character with its top left at `left`, `top`, and a step of the design `across` by `down`. */
export function drawGlyph(
  code: number,
  left: number,
  top: number,
  [across, down]: readonly [number, number],
  line: DrawLine,
): void {
  for (const segment of (segmentsByCode[code] ??= segmentsOf(GLYPHS[code - FIRST_CODE]))) {
    line(
      Math.round(left + segment[0] * across),
      Math.round(top + segment[1] * down),
      Math.round(left + segment[2] * across),
      Math.round(top + segment[3] * down),
    );
  }
}
