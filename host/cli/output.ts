import { describe, InputError, type Message } from "../../roms/contracts/input-error.ts";
import type { Status } from "../chassis/status.ts";
import { causeOf } from "./files.ts";
import { isTerminal, STDERR, STDOUT, write, type Descriptor } from "./standard-streams.ts";

export const ExitStatus = { ran: 0, failed: 1, badUsage: 2, timedOut: 3, programError: 4 } as const;

/** What can steer a terminal, or make it show text in another order than it has. `\p` would slow the start. */
// eslint-disable-next-line no-control-regex -- they are what is sought
const CONTROLS = /[\0-\b\v-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]/g;

let printsTo: Descriptor = STDOUT;
const broken = new Set<Descriptor>();

export function exitStatusOf(statuses: readonly (Status | undefined)[]): number {
  if (statuses.includes("failed")) return ExitStatus.failed;
  return statuses.includes("timeout") ? ExitStatus.timedOut : ExitStatus.ran;
}

/** Shows control characters as their pictures, so that text from a file cannot steer the terminal. */
export function inert(text: string): string {
  return text.replace(CONTROLS, (control) => {
    const code = control.charCodeAt(0);
    return code < 0x20 ? String.fromCharCode(0x2400 + code) : "\ufffd";
  });
}

/** Leaves standard output to a file that the user has sent there. */
export function printToStandardError(): void {
  printsTo = STDERR;
}

/** Prints the text as it is, control characters included. A stream that fails does not stop the command. */
export function printRaw(text: string, descriptor = printsTo): void {
  if (broken.has(descriptor)) return;
  try {
    write(descriptor, text);
  } catch (error) {
    broken.add(descriptor);
    if (descriptor === STDOUT) sayUnwritten(`cannot write to standard output: ${causeOf(error)}`);
  }
}

export function print(text: string): void {
  printRaw(`${inert(text)}\n`);
}

export function printJson(value: unknown): void {
  const escaped = (control: string): string => `\\u${control.charCodeAt(0).toString(16).padStart(4, "0")}`;
  printRaw(`${JSON.stringify(value, undefined, 2).replace(CONTROLS, escaped)}\n`);
}

/** To standard error. */
export function say(text: string): void {
  printRaw(`${inert(text)}\n`, STDERR);
}

/** For Commander's help and its messages, which quote the user's arguments. */
export const COMMANDER_OUTPUT = {
  writeOut: (text: string): void => printRaw(inert(text)),
  writeErr: (text: string): void => printRaw(inert(text), STDERR),
};

/** Writes one output, and tells whether that worked. A failure is said at once, and does not stop the others. */
export function tryWriting(work: () => void): boolean {
  try {
    work();
    return true;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    sayUnwritten(error.message);
    return false;
  }
}

function sayUnwritten(message: string): void {
  say(`retro-machine: ${message}`);
  // A lost output outranks whatever status the command goes on to set.
  if (!process.listeners("exit").includes(exitUnwritten)) process.on("exit", exitUnwritten);
}

function exitUnwritten(): void {
  process.exitCode = ExitStatus.badUsage;
}

export function sayMessage(message: Message): void {
  say(describe(message.severity === "notice" ? `notice: ${message.text}` : message.text, message));
}

/** One line on a terminal's standard error that is rewritten in place. An empty text wipes it. */
export function showProgress(text: string): void {
  if (isTerminal(STDERR)) printRaw(`\r${text}\x1b[K`, STDERR);
}
