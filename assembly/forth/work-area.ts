/** The engine's own memory, as offsets from a dialect's `workArea`. TypeScript and AssemblyScript both read this. */

/** The registers between runs, an `i32` each. */
export const IP = 0;
export const SP = 4;
export const RP = 8;
export const BUDGET = 12;
/** The word (compilation address) that ran last, or that runs next if `WORD_IS_PENDING`. */
export const WORD = 16;
export const WORD_IS_PENDING = 20;
/** What `decode` found, besides the next `IP` and the `WORD`. */
export const OPERAND = 24;
export const TARGET = 28;
/** The bytes that a stencil gave to `releaseCode`. */
export const RELEASED_ADDRESS = 32;
export const RELEASED_LENGTH = 36;
/** The interpreter reports an address to the translator after this many arrivals there. */
export const WARM_COUNT = 40;
/** The return pointer when translated code was entered, from which it tells how deep its own calls are. */
export const RP_ON_ENTRY = 44;
/** An `f64`: the period clock when the budget is 0. */
export const BUDGET_END = 48;
/** For translated code. */
export const SCRATCH = 56;
/** The place in `EXECUTED` that was written last. */
export const LAST_EXECUTED = 60;

/** Two `i32`s a token: its cost, and its cost when it branches. */
export const COSTS = 64;
export const MOST_TOKENS = 256;

/** How many spans of threads a debugger watches; and each as two `i32`s, its first address and its length. */
export const WATCHED_COUNT = 2112;
export const WATCHED_SPANS = 2120;
export const MOST_WATCHED = 100;

/** While the translations' source is in doubt: how many more arrivals pass them by, before the run ends as `DOUBTED`. */
export const DOUBTFUL_ARRIVALS = 3060;
/** How often translated code has left at `seldom`. */
export const SURPRISES = 3064;

/** Not 0 during a run for which nobody keeps a transcript, so that printing need not call the host. */
export const SKIPS_TRANSCRIPT = 3068;

/** A ring of the latest words given to EXECUTE, each an `i32` after the `IP` of that moment. */
export const EXECUTED = 3072;
export const EXECUTED_BYTES = 1024;

/** A byte for each `IP`, modulo their count, which is set once the token before it has reached `seldom`. */
export const SELDOM_MARKS = 4096;
export const SELDOM_MARK_COUNT = 4096;

/**
 * A byte of guard bits for each address. A store goes straight ahead where they are 0. All bits but this one
 * are the dialect's, for ROM, screens and mirrors.
 */
export const GUARDS = 8192;
export const TRANSLATED = 1;

/**
 * After the guards comes a `u16` for each address: how often a call or a loop has arrived there, or from this
 * value up, an index into the table of translations.
 */
export const FIRST_ENTRY = 0x8000;
export const NEVER_TRANSLATED = 0xffff;

/** How a token ends. The first two go straight on; the interpreter returns any other. */
export const WENT_ON = 0;
export const ARRIVED = 1;
export const FOR_HOST = 2;
export const RELEASING = 3;
export const STACKS_UNSOUND = 4;
export const WARM = 5;
export const SPENT = 6;
export const WATCHED = 7;
export const DOUBTED = 8;
