import { type Code, op } from "../../languages/basic/code.ts";
import { Type } from "../numbers/types.ts";
import { EITHER, type Typed } from "./operands.ts";

/** Leaves a number's characters at `Own.Text`, for PRINT and STR$, and gives their count. */
export function spelling({ type, code }: Typed): Code {
  if (type === Type.Double) return op("spellFloat", code, type);
  return op(type === EITHER ? "spellEither" : type === Type.Single ? "spellSingle" : "spellInteger", code);
}
