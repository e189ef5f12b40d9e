/**
 * Cycles that the stock ROMs take, fitted on published programs. A program's total is close; single items are rougher.
 * Those that stencils charge are in `assembly/machines/acorn-atom/costs.ts`.
 */

export const TEXT_COST = { nextLine: 100, space: 19, rem: 340, skipped: 13, emptyStatement: 1900 } as const;

/** Looking for a line or label, from the start of the text. */
export const SEARCH_COST = { line: 76, character: 10 } as const;

export const ASSIGN_COST = {
  variable: 470,
  "?": 710,
  "!": 720,
  /** On top of `?` or `!`, for `A?B=`. */
  offset: 25,
  element: 1000,
  string: 910,
  real: 1700,
} as const;

export const FLOW_COST = {
  IF: 680,
  GOTO: 480,
  GOSUB: 610,
  RETURN: 430,
  FOR: 1400,
  STEP: 290,
  NEXT: 440,
  nextVariable: 55,
  DO: 390,
  UNTIL: 810,
  LINK: 550,
  dimItem: 1000,
  WAIT: 1100,
  realTest: 2100,
  /** Statements that do next to nothing themselves, such as SHUT. */
  other: 800,
} as const;

export const FACTOR_COST = {
  variable: 200,
  decimal: 250,
  decimalDigit: 150,
  hex: 410,
  hexDigit: 130,
  brackets: 840,
  minus: 51,
  "?": 380,
  "!": 410,
  element: 710,
  RND: 1500,
  ABS: 640,
  LEN: 530,
  CH: 730,
  other: 580,
} as const;

export const OPERATOR_COST = {
  sum: 290,
  "&": 220,
  "?": 210,
  "!": 250,
  comparison: 400,
  logic: 510,
  "*": 330,
  "/": 1300,
  "%": 1300,
} as const;

export const STRING_COST = { comparison: 460, literalCharacter: 16 } as const;

export const PRINT_COST = {
  /** Once, and again for each comma. */
  statement: 600,
  text: 85,
  newline: 10,
  string: 460,
  number: 1200,
  /** Each digit is found by repeated subtraction. */
  digitUnit: 66,
  character: 36,
  real: 6400,
} as const;

export const GRAPHICS_COST = {
  MOVE: 1100,
  PLOT: 970,
  clearText: 3950,
  clearByte: 11,
  COLOUR: 1800,
} as const;

export const ASSEMBLER_COST = 1200;

export const REAL_COST = {
  variable: 800,
  element: 895,
  fromInteger: 2500,
  toInteger: 2100,
  literal: 1500,
  VAL: 2750,
  brackets: 1100,
  "+": 860,
  "-": 860,
  "*": 400,
  "/": 500,
  "^": 400,
  ABS: 1200,
  SGN: 1200,
  PI: 1200,
  DEG: 5800,
  RAD: 5800,
  SQR: 1400,
  LOG: 1200,
  EXP: 1200,
  HTN: 52000,
  ATN: 800,
  SIN: 1200,
  COS: 1200,
  ASN: 92000,
  ACS: 92000,
  TAN: 120000,
} as const;

/** On top of `REAL_COST`, where the operands call for it. Measured on single statements with random operands. */
export const REAL_WORK = {
  digit: 410,
  timesTen: 340,
  overTen: 1100,
  printZero: 14300,
} as const;

/** The screen driver touches the screen only in flyback: once to take the cursor off, and once to put it back. */
export const SCREEN_COST = { entry: 110, change: 130, exit: 50, clear: 4000, scrollFrames: 3 } as const;

export const KEYBOARD_COST = { scan: 1340, scanKey: 22, debounceFrames: 6, lineCharacter: 60 } as const;

/** Estimates. */
export const ERROR_COST = { entry: 400, report: 6000 } as const;

/** Routines that machine code calls. */
export const CALL_COST = {
  small: 14,
  move: 44,
  randomBit: 44,
  skippedSpace: 11,
  hexDigit: 120,
  cursor: 45,
  fillCell: 11,
  /** A half period of a tone, and each of the turns of its delay. */
  toneEdge: 9,
  toneTurn: 5,
} as const;

/** The jump or return with which each of the kernel's routines ends. */
export const ROUTINE_COST = 6;

export const TAPE_BYTE_COST = 33700;
