/** Bytes, 16-bit words with the low byte first, and how they read as text. */

const CODE_UNITS = new TextDecoder("utf-16le");

/** In capitals. A negative value shows as its 32 bits. */
export const hex = (value: number, digits: number): string =>
  (value >>> 0).toString(16).toUpperCase().padStart(digits, "0");

export const signedByte = (value: number): number => (value << 24) >> 24;

export const signedWord = (value: number): number => (value << 16) >> 16;

export const readWord = (bytes: ArrayLike<number>, offset: number): number =>
  bytes[offset] | (bytes[offset + 1] << 8);

export function writeWord(bytes: Uint8Array, offset: number, word: number): void {
  bytes[offset] = word;
  bytes[offset + 1] = word >> 8;
}

export const bytesOfWord = (word: number): number[] => [word & 0xff, (word >> 8) & 0xff];

/** A character for each byte, for a line or a name: every code is an argument of one call. */
export const textOf = (codes: Iterable<number>): string => String.fromCharCode(...codes);

/** The same for a whole file. TextDecoder's "latin1" is really Windows-1252, which would change 27 of the codes. */
export const charactersOf = (bytes: Uint8Array): string => CODE_UNITS.decode(new Uint16Array(bytes));

/** The inverse of `charactersOf`. */
export const bytesOf = (text: string): Uint8Array =>
  new Uint8Array(text.length).map((_, index) => text.charCodeAt(index));

export const codesOf = (text: string): number[] => Array.from(text, (character) => character.charCodeAt(0));

export const isSameBytes = (a: Uint8Array, b: Uint8Array): boolean =>
  a.length === b.length && a.every((byte, at) => byte === b[at]);
