/** The stencils that both processors share. */
export * from "./access";
export { budgetInMemory, countFetchesInMemory, tickInMemory } from "./clock";
export * from "./delay";
export * from "./operands";
export { noteSlowPath } from "./profile";
export * from "./run";
