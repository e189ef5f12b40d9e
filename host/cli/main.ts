import { CommanderError } from "commander";
import { InputError } from "../../roms/contracts/input-error.ts";
import { ExitStatus, say } from "./output.ts";
import { makeProgram } from "./program.ts";

// A thread of `verify` is told so in its arguments: asking `node:worker_threads` would slow every start.
if (process.argv[2] === "--thread") void import("./verify-worker.ts");
else makeProgram().parseAsync().catch(fail);

function fail(error: unknown): void {
  if (error instanceof InputError) say(`retro-machine: ${error.message}`);
  else if (!(error instanceof CommanderError)) throw error;
  process.exitCode =
    error instanceof CommanderError && error.exitCode === 0 ? ExitStatus.ran : ExitStatus.badUsage;
}
