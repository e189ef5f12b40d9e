/**
 * What the original took for each event, in T-states. They were measured as sums over whole statements.
 * Those that stencils charge are in `assembly/machines/trs80-basic/costs.ts`.
 */
export const COST = {
  statement: 1240,
  line: 19,
  space: 13,
  skippedByte: 64,
  remark: 142,
  if: 235,
  on: 534,
  jump: 512,
  gosub: 986,
  lineDigit: 377,
  linePassed: 180,
  for: 1290,
  onError: 2080,
  clear: 1390,
  letterTypes: 720,
  out: 300,

  variable: 811,
  nameCharacter: 135,
  sameTypePassed: 227,
  otherTypePassed: 190,
  newVariable: 1350,
  arrayByteMoved: 101,
  element: 1640,
  furtherSubscript: 1600,
  arrayPassed: 195,
  byteDimensioned: 82,
  /** These two are indexed by type. */
  read: [0, 0, 1180, 1290, 1370, 0, 0, 0, 1460],
  store: [0, 0, 347, 299, 507, 0, 0, 0, 757],

  brackets: 1360,
  negate: 875,
  not: 775,
  logic: 327,
  secondRelation: 200,

  pixel: 1220,
  clearScreen: 38_900,

  collectionPass: 1840,
  collectionLiveString: 161,
  collectionString: 159,
  collectionOther: 152,
  collectionByte: 103,
  dataItem: 306,
  dataLine: 217,

  print: 944,
  printAt: 171,
  semicolon: 312,
  tab: 690,
  using: 1200,
  usingNumber: 3100,
  usingCharacter: 240,
  listedLine: 5500,
  keywordPassed: 130,
  keyScan: 748,
  /** The driver's pause after each key. Of a typed line, only the last key is charged it, so that pasting is quick. */
  keyBounce: 91_200,
} as const;

/** What a function costs besides its arguments. One that is not here charges for itself, by its argument. */
// prettier-ignore
export const FUNCTION_COST: Readonly<Record<string, number>> = {
  "(": COST.brackets, "-": COST.negate, NOT: COST.not,
  SIN: 44_200, COS: 45_500, TAN: 96_300, ATN: 61_400, LOG: 36_100, EXP: 49_900, SQR: 89_500,
  ABS: 1550, SGN: 1880, PEEK: 1700, POINT: 2380, INKEY$: 2560,
  LEN: 1400, ASC: 1930, VAL: 1550, CHR$: 2930, STRING$: 1100, STR$: 6710,
  LEFT$: 3210, RIGHT$: 3210, MID$: 3270,
  CINT: 1710, CSNG: 1580, CDBL: 1550, FIX: 0, INP: 1680, POS: 1600, FRE: 2080, USR: 1400,
  MEM: 1780, ERR: 1200, ERL: 1530, VARPTR: 1390,
};

/** What these cost instead when their argument is zero. */
// prettier-ignore
export const COST_AT_ZERO: Readonly<Record<string, number>> = {
  SIN: 7000, COS: 37_200, TAN: 43_200, ATN: 6700, EXP: 42_400, SQR: 2050,
};
