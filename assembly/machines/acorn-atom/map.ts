/** What the Atom's stencils know of its memory. TypeScript reads this too, and has the rest in `workspace.ts`. */

/** BASIC reads its text at this pointer plus an offset. It stands just before the running statement. */
export const TEXT_POINTER = 0x05;
export const RANDOM_STATE = 0x08;
export const RANDOM_BITS = 32;
/** What a point routine is given: X, Y and an `Action`. */
export const POINT_X = 0x5a;
export const POINT_Y = 0x5c;
export const POINT_ACTION = 0x5e;
/** Where it leaves the address of the byte that it changed. */
export const POINT_ADDRESS = 0x5f;
export const LAST_X = 0x3c1;
export const LAST_Y = 0x3c3;
export const PEN_COLOUR = 0x3fd;
export const POINT_VECTOR = 0x3fe;
export const SCREEN = 0x8000;
export const FIRST_DEVICE = 0xb000;
export const DEVICES_END = 0xc000;

export const CR = 0x0d;
/** The Atom indexes strings and lines with one byte. */
export const LONGEST_STRING = 255;
export const REAL_BYTES = 5;
/** Cut to 32 bits. */
export const PI = 3.1415926534682512;

/** Multi-byte values lie in planes: all the low bytes together, then all the next. These are the first planes. */
export const enum Plane {
  ForVariables = 0x240,
  ForSteps = 0x24b,
  ForLimits = 0x277,
  ForStack = 0x2a3,
  DoStack = 0x2b9,
  GosubStack = 0x2cf,
  Arrays = 0x2eb,
  Variables = 0x321,
  RealArrays = 0x2887,
}

/** How many values each plane has. */
export const enum Count {
  Loops = 11,
  Gosubs = 14,
  Letters = 27,
}

/** Where each stack's depth is. */
export const enum Depth {
  Do = 0x13,
  Gosub = 0x14,
  For = 0x15,
}

export const enum Action {
  Move,
  Set,
  Invert,
  Clear,
}

/** The numbers of the errors that stencils raise. */
export const enum Fault {
  GosubsTooDeep = 2,
  DosTooDeep = 18,
  ReturnWithoutGosub = 31,
  BadFor = 111,
  OutOfDomain = 123,
  AngleTooBig = 128,
  DivisionByZero = 129,
  ArrayNotDimensioned = 134,
  RealOverflow = 169,
  LogOfNonPositive = 191,
  UntilWithoutDo = 198,
  NextWithoutFor = 230,
  ExponentTooBig = 238,
}

/** The firmware's own state, as offsets from the engine's `OWN_CELLS`. */
export const enum Own {
  /** A byte for each page and one beyond: 0 if it is RAM. */
  ForeignPages = 0,
  /** An i32 for each `LineField`. */
  Line = 0x110,
  /** For each way to plot, an i32 for each `ModeField`; and then a 0. */
  Modes = 0x140,
}

/** A line that is being drawn. */
export const enum LineField {
  X,
  Y,
  StepX,
  StepY,
  Width,
  Height,
  Error,
  PointsLeft,
  Action,
}

export const enum ModeField {
  Routine,
  Width,
  Height,
  BitsAPoint,
  Count,
}
