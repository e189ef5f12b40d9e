/** Where the BASIC engine keeps its state, above the bus's memory. The host reads this file too. */

export const WORK_AREA = 0x200000;

/** The cycles left in this run. A step begins only while there are some. */
export const BUDGET = WORK_AREA;
/** The place of the step that runs, or runs next. */
export const PLACE = WORK_AREA + 4;
/** How many more steps are interpreted before the host looks for hot ones. */
export const COUNTDOWN = WORK_AREA + 8;
export const GUARDED_GROUP_COUNT = WORK_AREA + 12;
/** Eight bytes each: the value of an expression, one that nobody wants, and two that the host hands to a thread. */
export const RESULT = WORK_AREA + 16;
export const UNWANTED = WORK_AREA + 24;
export const HELD = WORK_AREA + 32;
/** Not 0 during a run for which nobody keeps a transcript, so that printing need not call the host. */
export const SKIPS_TRANSCRIPT = WORK_AREA + 48;

/** For each BASIC's own use. */
export const OWN_CELLS = WORK_AREA + 0x100;
export const TABLES = WORK_AREA + 0x400;

/** A byte for each address: FF if compiled code depends on it. Its value then is in `GUARDED_COPY`. */
export const GUARDS = WORK_AREA + 0x1000;
export const GUARDED_COPY = GUARDS + 0x10100;
/** u16 addresses of the groups of eight bytes that have a guard. */
export const GUARDED_GROUPS = GUARDED_COPY + 0x10100;

/** A record for each step. A statement's place is its address, and other steps are numbered from there up. */
export const PLACES = WORK_AREA + 0x28000;
export const PLACE_SHIFT = 4;
export const FIRST_INNER_PLACE = 0x10000;
export const PLACE_COUNT = 0x18000;
/** The address of its thread; 0 until the host has found that the thread agrees with memory. */
export const THREAD = 0;
/** `region << 16 | label` if it is translated. Regions count from 1. */
export const ENTRY = 4;
/** How often it has been interpreted. */
export const HEAT = 8;

export const THREADS = PLACES + (PLACE_COUNT << PLACE_SHIFT);
export const WORK_AREA_END = THREADS + 0x300000;

/** An instruction in a thread starts with its opcode, and the cycles to charge before it. */
export const CYCLES = 4;
/** Where its result goes, which is an operand of a later instruction; or the place that it may branch to. */
export const DESTINATION = 8;
export const OPERANDS = 12;
export const OPERAND_BYTES = 8;
