/** What Level II's stencils leave to TypeScript. */

/** Packs the live strings at the top of string space. */
export declare function collectStrings(): void;
/** Sends bytes to any device but the screen with the ROM's driver. */
export declare function sendSlowly(start: i32, length: i32): void;
/** The column of the file that Disk BASIC prints to. */
export declare function fileColumn(): i32;
