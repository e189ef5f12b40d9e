/**
 * What a Forth stencil may ask for. None of these is a real function: the splicer puts memory accesses in their
 * place for the interpreter, and locals, constants and branches for translated code.
 *
 * The optimiser thinks that every import returns. Those that do not are called as `return bail()`.
 */

/** The top cell as a signed number. */
export declare function pop(): i32;
export declare function popUnsigned(): i32;
/** The top cell with anything in the bits above its width: the cheapest, for sums and shuffles. */
export declare function popBits(): i32;
/** Keeps as many low bits as a cell has. */
export declare function push(value: i32): void;
/** Pushes the dialect's true, or zero. */
export declare function pushFlag(condition: bool): void;

/**
 * For PICK and ROLL. `count` must be the one cell that the stencil has popped, unchanged and within the stack:
 * after a literal, translated code then has no need of the real stack.
 */
export declare function copyToTop(count: i32): void;
export declare function moveToTop(count: i32): void;

export declare function popReturn(): i32;
/** `cell` must be within a cell's signed range, as whatever `pop` gives is. */
export declare function pushReturn(cell: i32): void;
/** Counted from 0 at the top. `index` must be a constant. */
export declare function returnCell(index: i32): i32;

/** The pointers as they stand now. Memory at them may be out of date. */
export declare function stackPointer(): i32;
export declare function returnPointer(): i32;

/** What the token's form found: see `forms.ts`. */
export declare function operand(): i32;

/** Goes on at the form's target. Does not return. */
export declare function branch(): void;
/** Calls the thread at the form's target. Does not return. */
export declare function enter(): void;
/** Goes on at the address on the return stack. Does not return. */
export declare function exit(): void;
/** Runs this word next, in place of one from the thread. Does not return. */
export declare function execute(word: i32): void;

/** Leaves the whole token to the host. Does not return; nothing but pops and reads may come before it. */
export declare function bail(): void;
/** Drops the translations made from these bytes, and then starts the token again. Placed as `bail` is. */
export declare function releaseCode(address: i32, length: i32): void;

/**
 * Starts a path that most uses of the token never take. Where a use has not taken it so far, its translation
 * leaves here, which keeps the path out of the loop. Placed as `bail` is.
 */
export declare function seldom(): void;

/** The guard bits (see `work-area.ts`) of the byte at an address, and of all the bytes of a cell there. */
export declare function guardOfByte(address: i32): i32;
export declare function guardOfCell(address: i32): i32;
/** The address of the guard bits of address 0. */
export declare function guardMap(): i32;

/** Charges cycles on top of the token's own cost. */
export declare function tick(cycles: i32): void;
/** The period clock at the start of this token, plus its ticks so far. */
export declare function now(): f64;
