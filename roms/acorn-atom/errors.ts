import { Fault } from "../../assembly/machines/acorn-atom/map.ts";
import type { ProgramError } from "../contracts/ports.ts";
import { DEFAULT_FIELD_WIDTH } from "./workspace.ts";

/** The numbers that the Atom prints after ERROR. */
export const ERROR = {
  gosubsTooDeep: Fault.GosubsTooDeep,
  dosTooDeep: Fault.DosTooDeep,
  badFactor: 29,
  noRoomForDim: 30,
  returnWithoutGosub: Fault.ReturnWithoutGosub,
  badList: 39,
  unknownCommand: 48,
  badFdim: 69,
  badAssemblerLabel: 76,
  noHexDigit: 91,
  badStatement: 94,
  badRealExpression: 95,
  numberTooBig: 109,
  badFor: Fault.BadFor,
  badFileName: 118,
  noSuchLine: 127,
  divisionByZero: Fault.DivisionByZero,
  clearOverText: 129,
  arrayNotDimensioned: Fault.ArrayNotDimensioned,
  commandSyntax: 135,
  nothingToComeBackTo: 152,
  badAddressMode: 156,
  noSuchLabel: 157,
  openQuoteInPrint: 159,
  realOverflow: Fault.RealOverflow,
  missingSymbol: 174,
  untilWithoutDo: Fault.UntilWithoutDo,
  openQuote: 200,
  badMnemonic: 208,
  badDim: 216,
  nextWithoutFor: Fault.NextWithoutFor,
  noRoomForLine: 248,
} as const;

/** An error of the running program. Programs trap these in loops, so it is no `Error`: that would record a stack. */
export class BasicError {
  constructor(readonly number: number) {}
}

/** What the Atom prints for an error. A command's line is 0. */
export function programError(number: number, line: number): ProgramError {
  const message = `ERROR ${number}`;
  if (line === 0) return { message };
  return { message: `${message} LINE${String(line).padStart(DEFAULT_FIELD_WIDTH)}`, line };
}

export function fail(number: number): never {
  throw new BasicError(number);
}
