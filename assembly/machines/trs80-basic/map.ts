/** How Level II lays things out in memory. TypeScript and AssemblyScript both read this. */

/** Level II's system variables, at their real addresses. Those of the video driver are in `../trs80/map.ts`. */
export const enum At {
  UsrAddress = 0x408e,
  LastKey = 0x4099,
  ErrorCode = 0x409a,
  PrinterColumn = 0x409b,
  OutputDevice = 0x409c,
  LineWidth = 0x409d,
  LastZone = 0x409e,
  StringsBottom = 0x40a0,
  CurrentLine = 0x40a2,
  ProgramStart = 0x40a4,
  Column = 0x40a6,
  BufferPointer = 0x40a7,
  Seed = 0x40aa,
  ResultType = 0x40af,
  StringsTop = 0x40b1,
  NextTemporary = 0x40b3,
  Temporaries = 0x40b5,
  /** Behind the temporaries stands the descriptor of a string that machine code is building. */
  TemporariesEnd = 0x40d3,
  StringsFree = 0x40d6,
  DataLine = 0x40da,
  SystemEntry = 0x40df,
  AutoOn = 0x40e1,
  AutoLine = 0x40e2,
  AutoStep = 0x40e4,
  Statement = 0x40e6,
  ErrorLine = 0x40ea,
  DotLine = 0x40ec,
  ErrorStatement = 0x40ee,
  ErrorHandler = 0x40f0,
  InHandler = 0x40f2,
  StoppedLine = 0x40f5,
  StoppedStatement = 0x40f7,
  Variables = 0x40f9,
  Arrays = 0x40fb,
  ArraysEnd = 0x40fd,
  DataPointer = 0x40ff,
  LetterTypes = 0x4101,
  Tracing = 0x411b,
  DoubleResult = 0x411d,
  Result = 0x4121,
  SecondResult = 0x4127,
  NumberText = 0x4130,
  /** A command is tokenised to here, behind a colon. */
  Command = 0x41e5,
  Buffer = 0x41e8,
  /** SYSTEM keeps its stack in the input buffer. */
  SystemStack = 0x4288,
  FirstProgram = 0x42e9,
}

/** The screen's control block: the transfers that it allows, and its driver's address. */
export const SCREEN_BLOCK = 0x401d;
export const OUTPUT_TRANSFER = 2;
export const SCREEN_DRIVER = 0x0458;

/** In `At.OutputDevice`. */
export const enum Device {
  Screen = 0,
  Printer = 1,
  /** Disk BASIC's `PRINT#`. */
  File = 2,
  Tape = 0xff,
}

/** Each type's code is also the size of its values in bytes. */
export const enum Type {
  Integer = 2,
  String = 3,
  Single = 4,
  Double = 8,
}

/** The stored exponent of numbers from 0.5 up to 1. */
export const EXPONENT_BIAS = 128;
/** Taken from a single's bits, to set it apart from the integers: see `conversions.ts`. */
export const EITHER_OFFSET = 0x8000;
export const SINGLE_DIGITS = 6;
export const DOUBLE_DIGITS = 16;
export const LONGEST_STRING = 255;

/** An array's type, name and size. Its count of dimensions follows, and then their lengths in reverse order. */
export const ARRAY_HEADER = 5;

/** The original keeps about this much free between the arrays and the stack. */
export const STACK_MARGIN = 60;

/** Offsets in a FOR's frame, which starts with its token. */
export const enum Loop {
  Variable = 1,
  Direction = 3,
  Type = 4,
  Step = 5,
  Limit = 9,
  Line = 13,
  Body = 15,
  Size = 17,
}

/** Offsets in a GOSUB's frame, which starts with its token. */
export const enum Return {
  Line = 1,
  Statement = 3,
  Size = 5,
}

/** Offsets in the record of a number that is being read or spelt, which starts with its value as that is stored. */
export const enum Numeral {
  Type = 8,
  /** What the original took over it. */
  Cycles = 12,
  /** Of the text's next byte, and of its end. */
  Position = 16,
  Limit = 20,
  /** The number is the value times ten to this power. */
  Exponent = 24,
}

export const enum Char {
  Tab = 9,
  LineFeed = 10,
  Enter = 13,
  Space = 32,
  SingleSign = 33,
  Quote = 34,
  DoubleSign = 35,
  IntegerSign = 37,
  Plus = 43,
  Comma = 44,
  Minus = 45,
  Point = 46,
  Zero = 48,
  Colon = 58,
  D = 68,
  E = 69,
}

/** The keywords that an exponent's sign becomes in a program. */
export const enum Token {
  Plus = 0xcd,
  Minus = 0xce,
}

/** The codes of the errors that stencils raise. */
export const enum Fault {
  NF = 1,
  SN = 2,
  RG = 3,
  FC = 5,
  OV = 6,
  OM = 7,
  UL = 8,
  BS = 9,
  DivisionByZero = 11,
  TM = 13,
  OS = 14,
  LS = 15,
  ST = 16,
}

/** The firmware's own state, as offsets from the engine's `OWN_CELLS`. */
export const enum Own {
  StackPointer = 0,
  /** Where the stack pointer stands when no FOR or GOSUB is open. */
  StackBase = 4,
  /** A record of `Numeral` fields. */
  Numeral = 8,
  /** Up to 64 characters on their way out, and then a line's end. */
  Text = 40,
}
