export * from "../../basic/index";
export * from "./conversions";
export {
  absoluteDouble,
  addDoubles,
  compareDoubles,
  divideDoubles,
  floorDouble,
  multiplyDoubles,
  negateDouble,
  signOfDouble,
  widenSingle,
} from "./double";
export * from "./flow";
export * from "./functions";
export * from "./hardware";
export * from "./items";
export { readNumeral } from "./numerals";
export * from "./operators";
export * from "./output";
export * from "./series";
export { absoluteSingle, divideSingles, negateSingle, rankOfSingle } from "./single";
export * from "./stack";
export * from "./strings";
export * from "./variables";
