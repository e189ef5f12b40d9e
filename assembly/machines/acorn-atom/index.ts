export * from "../../basic/index";
export * from "./flow";
export * from "./functions";
export * from "./graphics";
export * from "./memory";
export * from "./operators";
export { addExactly, multiplyExactly } from "./reals";
