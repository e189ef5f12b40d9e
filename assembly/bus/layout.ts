/** Where the bus keeps its state, above the emulated 64 KiB. The host reads this file too. */

export const ADDRESSES = 0x10000;

/** A copy of byte 0, so that a 16-bit load at FFFF wraps round. */
export const WRAPPED_BYTE = 0x10000;

/** f64: the cycle at which the present burst ends. Between runs, the clock itself. */
export const CLOCK = 0x10100;
/** What is left of the burst: cycles above `CYCLE_SHIFT`, and below it a rising count of opcode fetches. */
export const BUDGET = 0x10108;
export const CYCLE_SHIFT = 15;
export const CYCLE = 1 << CYCLE_SHIFT;

/** Translated code passes no more cycles than about this between looks at its budget. */
export const LONGEST_STRETCH = 200;

/** Reasons to end the run. */
export const STOPS = 0x1010c;
export const STOP_TRAP = 1;
export const STOP_DEVICE = 2;
export const STOP_HALT = 4;
export const STOP_CODE_CHANGED = 8;
export const STOP_PROFILED = 16;
/** A Z80 has just run HALT, from which an interrupt may yet wake it. */
export const STOP_HALTING = 32;
export const STOP_PROBE = 64;

/** What needs looking at between instructions. */
export const LINES = 0x10110;
export const LINE_IRQ = 1;
export const LINE_NMI = 2;
export const LINE_HALTED = 4;

/** What the last instruction means for interrupts, which holds only at the cycle (f64) in `AFTERMATH_AT`. */
export const AFTERMATH = 0x10114;
export const AFTERMATH_AT = 0x10118;
export const INTERRUPT_BYTE = 0x10120;

export const FRAME_CYCLES = 0x1012c;
export const LINE_CYCLES = 0x10130;
export const BUSY_LINES = 0x10134;
export const BUSY_CYCLES = 0x10138;

/** How a region of translated code ended. */
export const OUTCOME = 0x1013c;
/** It branched to an address that it does not cover. */
export const LEFT = 0;
/** The next stretch might not fit in the budget. */
export const SPENT = 1;
/** It has not begun the instruction at `pc`, which needs the interpreter. */
export const BAILED = 2;
/** It jumped to a computed address that is none of its entries. */
export const MISSED = 3;

/** Instructions still to be profiled before the translator looks. At zero, nothing is profiled. */
export const PROFILE_COUNTDOWN = 0x10140;
export const WARM_COUNT = 0x10144;
export const WENT_SLOWLY = 0x1014c;
export const LAST_RUN_ENDED_AT = 0x10150;

/** Device addresses that read as one value before the cycle (f64) in `STEADY_UNTIL`. */
export const STEADY_START = 0x10154;
export const STEADY_LENGTH = 0x10158;
export const STEADY_VALUE = 0x1015c;
export const STEADY_UNTIL = 0x10160;

/** i64: a bit for each region whose code has been compared with `CODE_COPY` since the host last wrote to RAM. */
export const CHECKED_REGIONS = 0x10170;

/** f64: the cycle at which the host last answered a probe, and let the instruction run. */
export const PROBE_PASSED_AT = 0x10178;

/** How many more instructions are to be interpreted singly before the plain interpreter is worth compiling. */
export const WARM_UP = 0x10168;

/** An i32 for each register, in the order that its processor's description gives. */
export const REGISTERS = 0x10200;

/** An i32 for each page of 256 bytes: the address of the page that it stands for, and these bits. */
export const PAGES = 0x10400;
export const PAGE_READS_DEVICE = 1;
export const PAGE_WRITES_DEVICE = 2;
export const PAGE_READ_ONLY = 4;
export const PAGE_WAITS = 8;
/** Its device only stores what `STORED_VALUES` has for each value. */
export const PAGE_CHANGES_VALUES = 16;
export const STORED_VALUES = 0x10300;

/** An i32 for each region: how often it has ended other than by its budget. */
export const REGION_EXITS = 0x10800;
/** Two i32s for each region: the addresses at which its part of `CODE_GROUPS` begins and ends. */
export const REGION_GROUPS = 0x10900;
export const REGION_LIMIT = 64;

/** A hash table of `address << 16 | opcode` for opcodes that have been overwritten. */
export const FORMER_OPCODES = 0x11000;
export const FORMER_OPCODE_BITS = 10;

/** Four bytes for each opcode: its length, where its operands begin, its cycles and its fetches. */
export const OPCODES = 0x12000;

/** The plain interpreter has the opcodes below this, which are those with no prefix. */
export const PLAIN_OPCODES = 0x100;

/** A byte for each address, and a few beyond. Any bit takes a store off the fast path. */
export const FLAGS = 0x20000;
export const SLOW_READ = 1;
export const SLOW_WRITE = 2;
export const TRAPPED = 8;
/** A translation depends on this byte, whose value is in `CODE_COPY`. */
export const CODE = 16;
/** A debugger wants to look before the instruction here. */
export const PROBED = 32;
/** Only the interpreter runs an instruction at such an address, and singly. */
export const LOOKED_AT = TRAPPED | PROBED;

/** A byte for each address: what the profile has learnt. */
export const MARKS = 0x40000;
/** Control has come here by a way that cannot be read from the code. */
export const ARRIVAL = 1;
/** It may change unnoticed, so translations read it from memory. */
export const VOLATILE = 2;
/** The bits from here up count how often the instruction has left the fast path. */
export const SLOW_STEP = 64;

export const CODE_COPY = 0x50000;
/** u16 addresses that have `HEAT`, in order of first execution. */
export const WARM_ADDRESSES = 0x70000;

/** An i32 for each address: how often the interpreter has run the instruction there. */
export const HEAT = 0x90000;
/** An i32 for each address: the bytes of that instruction when last it ran. */
export const LAST_BYTES = 0xd0000;
/** An i32 for each address: `region << 16 | label` where translated code can be entered. Regions count from 1. */
export const ENTRIES = 0x110000;
/** u16 addresses of the groups of eight bytes that hold `CODE`, one region after another. */
export const CODE_GROUPS = 0x150000;
