/** The stencils that TypeScript calls by name. */
// prettier-ignore
export const ROUTINES = [
  "demand", "describe", "release", "allocate", "repeated", "slice", "firstCode", "writeString", "draw", "cursorColumn",
  "outputColumn", "numberItem", "stringItem", "endOfItem",
] as const;
