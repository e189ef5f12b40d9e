import { InputError } from "../../../roms/contracts/input-error.ts";
import { formatDuration } from "../../chassis/jobs/duration.ts";
import { startJob } from "../../chassis/jobs/job.ts";
import type { Machine } from "../../chassis/machine.ts";
import { peekRanges, type MemoryRange } from "../../chassis/jobs/memory-ranges.ts";
import { Profiler, type ProfileRow } from "../../player/profiler.ts";
import { DEFAULT_TIMEOUT_SECONDS, runToWait } from "../../chassis/jobs/run-to-wait.ts";
import type { SetupOptions } from "../../chassis/setup.ts";
import { Slicer } from "../../chassis/jobs/slicer.ts";
import type { Result } from "../../chassis/status.ts";
import { isFolder, openPaths, readFile } from "../files.ts";
import type { KeepsakeOptions, Keepsakes } from "../keepsakes.ts";
import { ExitStatus, exitStatusOf, print, printJson, say, sayMessage, showProgress } from "../output.ts";
import { sayFindings } from "../say-findings.ts";
import { isTerminal, STDERR, STDOUT } from "../standard-streams.ts";

const PROFILE_ROWS = 20;

export interface RunOptions extends Omit<SetupOptions, "roms">, KeepsakeOptions {
  model?: string;
  keys?: string[];
  run?: boolean;
  rom?: string[];
  for?: number;
  timeout?: number;
  peek?: MemoryRange[];
  profile?: boolean;
  speed?: string;
  json?: boolean;
}

type FileJob = ReturnType<typeof openPaths>;

export async function run(paths: string[], options: RunOptions): Promise<void> {
  const job = { ...options, ...openPaths(paths), keys: options.keys ?? [], roms: options.rom?.map(readFile) };
  const machine = await startJob(job);
  const folder = paths.find(isFolder);
  if (folder && !machine.model.terminals) {
    throw new InputError(`this is a folder, and ${machine.model.id} loads only files`, { file: folder });
  }
  // A range outside memory is bad usage, better found before a long run than after it.
  peekRanges(machine, options.peek ?? []);
  const keepsakes = await planKeepsakes(machine, options);
  let ended = machine;
  if (isInteractive(machine, options)) {
    ended = await (await import("../interactive.ts")).interact(machine, options.speed ?? "1");
  } else await runToEnd(machine, job, options, keepsakes);
  await keepsakes?.save(ended);
  const { names } = ended.savedFiles;
  if (options.saveFiles === undefined && names.length > 0)
    say(`notice: the program saved ${names.join(", ")}; --save-files FOLDER keeps such files`);
}

/** Most runs keep nothing, and need not load the writers. */
async function planKeepsakes(machine: Machine, options: KeepsakeOptions): Promise<Keepsakes | undefined> {
  const { save, saveFiles, screenshot, audio, transcript, video, videoLength } = options;
  const wanted =
    save ?? saveFiles ?? options.export ?? screenshot ?? audio ?? transcript ?? video ?? videoLength;
  return wanted === undefined ? undefined : new (await import("../keepsakes.ts")).Keepsakes(machine, options);
}

function isInteractive(machine: Machine, options: RunOptions): boolean {
  const { keys, json, peek, audio, transcript, video, profile } = options;
  const asksForResult = keys ?? json ?? peek ?? audio ?? transcript ?? video ?? profile ?? options.for;
  const hasKeyboard = machine.model.listings !== undefined;
  return (
    asksForResult === undefined &&
    isTerminal(STDOUT) &&
    process.stdin.isTTY &&
    hasKeyboard &&
    machine.status !== "failed"
  );
}

async function runToEnd(
  machine: Machine,
  job: FileJob,
  options: RunOptions,
  keepsakes?: Keepsakes,
): Promise<void> {
  const { timeout = DEFAULT_TIMEOUT_SECONDS } = options;
  const deadline = performance.now() + timeout * 1000;
  const profiler = options.profile ? new Profiler(machine) : undefined;
  const runner = profiler ?? new Slicer(machine);
  const onProgress = (): void => showProgress(`${formatDuration(machine.seconds)} on ${machine.model.onA}…`);
  const status = runToWait(
    machine,
    { forSeconds: options.for, timeout, onProgress },
    keepsakes?.recording(machine, runner) ?? runner,
  );
  showProgress("");

  const memory = options.peek && peekRanges(machine, options.peek);
  const result: Result = { ...machine.result(), status, memory };
  if (options.json) printJson({ ...result, profile: profiler?.rows });
  else printPlain(result, profiler?.rows);
  machine.takeMessages().forEach(sayMessage);
  if (status === "timeout") say(`retro-machine: still running after ${timeout} s; --timeout allows more`);
  if (isTerminal(STDERR) && !options.json) {
    say(`${formatDuration(result.seconds)} on ${machine.model.onA}, ${result.clock}`);
  }
  const mayHaveFaults = result.programError !== undefined || machine.model.listings?.hidesFaults;
  if (status === "failed" || mayHaveFaults) await sayFindings(machine, job, deadline);
  process.exitCode = exitStatusOf([status]);
  if (result.programError && process.exitCode === ExitStatus.ran) {
    say(`retro-machine: the program ended in an error: ${result.programError.message}`);
    process.exitCode = ExitStatus.programError;
  }
}

function printPlain(result: Result, profile: ProfileRow[] | undefined): void {
  if (result.screen.length > 0) print(result.screen.join("\n"));
  for (const [address, bytes] of Object.entries(result.memory ?? {})) print(`${address}: ${bytes}`);
  if (!profile) return;
  print("\n share  period time  where");
  for (const { location, seconds, share } of profile.slice(0, PROFILE_ROWS)) {
    print(`${(share * 100).toFixed(1).padStart(5)}%  ${formatDuration(seconds).padStart(11)}  ${location}`);
  }
}
