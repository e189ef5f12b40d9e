import { InputError } from "../../../roms/contracts/input-error.ts";
import { formatDuration } from "../../chassis/jobs/duration.ts";
import { Machine } from "../../chassis/machine.ts";
import type { Status } from "../../chassis/status.ts";
import { toLane, type Entrant } from "../../tools/race/entrant.ts";
import { raceEachProgram, type ProgramRace, type TableLane } from "../../tools/race/programs.ts";
import { Race, type Lane, type RaceLimits, type Standing } from "../../tools/race/race.ts";
import { programsReport, raceReport, type Report, sweepReport } from "../../tools/race/report.ts";
import { parseSweep, sweep, type Heat } from "../../tools/race/sweep.ts";
import { toColumns, toMarkdown } from "../../tools/race/tables.ts";
import { readEntrants, readTableLanes } from "../lanes.ts";
import { OutputFile } from "../output-file.ts";
import { PNG, SVG } from "../output-kinds.ts";
import { exitStatusOf, print, printJson, say, showProgress, tryWriting } from "../output.ts";
import { sayFindings } from "../say-findings.ts";
import { VideoFile, type VideoFileOptions } from "../video-file.ts";

export interface RaceOptions extends VideoFileOptions {
  for?: number;
  timeout?: number;
  allowRomRead?: boolean;
  sweep?: string;
  table?: boolean;
  json?: boolean;
  csv?: boolean;
  markdown?: boolean;
  svg?: string | true;
  png?: string;
}

interface Outcome {
  json: unknown;
  report: Report;
  standings: Standing[];
}

export async function race(words: string[], options: RaceOptions): Promise<void> {
  const limits = { timeout: options.timeout, forSeconds: options.for, allowRomRead: options.allowRomRead };
  const run = await plan(words, limits, options);
  const svg = OutputFile.of(options.svg === true ? undefined : options.svg, SVG);
  const png = OutputFile.of(options.png, PNG);
  const { json, report, standings } = await run();
  showProgress("");
  const picture = png && (await (await import("../chart-png.ts")).chartToPng(report.svg()));
  tryWriting(() => svg?.write(report.svg()));
  tryWriting(() => picture && png.write(picture));
  show(json, report, options);
  process.exitCode = exitStatusOf(standings.map((standing) => statusOf(standing, limits)));
}

/** Reads the inputs, and gives the work that is to be done. */
async function plan(
  words: string[],
  limits: RaceLimits,
  options: RaceOptions,
): Promise<() => Promise<Outcome>> {
  const { table, sweep: range } = options;
  if (table && range !== undefined) throw new InputError("a race is a --table or a --sweep, and not both");
  if ((table || range !== undefined) && options.video !== undefined)
    throw new InputError("--video shows one race, so it does not go with --table or --sweep");
  if (table) {
    const lanes = await readTableLanes(words);
    return () => runTable(lanes, limits);
  }
  const entrants = await readEntrants(words);
  const video = VideoFile.of(options, entrants.length);
  return () =>
    range === undefined ? runOnce(entrants, limits, video) : runSweep(entrants, parseSweep(range), limits);
}

async function runOnce(entrants: Entrant[], limits: RaceLimits, video?: VideoFile): Promise<Outcome> {
  const lanes = await Promise.all(entrants.map(toLane));
  for (const { machine } of lanes) if (machine instanceof Machine) video?.follow(machine);
  const contest = new Race(lanes, limits);
  const standings = await contest.finish(() =>
    showProgress(`${formatDuration(contest.seconds())} of period time…`),
  );
  await video?.save(standings.filter((_, index) => lanes[index].machine instanceof Machine));
  for (const [index, { machine }] of lanes.entries()) {
    const { job } = entrants[index];
    // Such a listing may finish in good time, having done none of its work. No fix is sought.
    if (machine instanceof Machine && machine.model.listings?.hidesFaults && "files" in job)
      await sayFindings(machine, { files: job.files }, 0);
  }
  const json = lanes.map((lane, index) => laneResult(lane, entrants[index], standings[index], limits));
  return { json, report: raceReport(standings), standings };
}

async function runSweep(entrants: Entrant[], values: number[], limits: RaceLimits): Promise<Outcome> {
  const heats: Heat[] = [];
  for await (const heat of sweep(entrants, values, limits)) {
    heats.push(heat);
    showProgress(`${heats.length} of ${values.length} races…`);
  }
  return { json: heats, report: sweepReport(heats), standings: heats.flatMap(({ standings }) => standings) };
}

async function runTable(lanes: TableLane[], limits: RaceLimits): Promise<Outcome> {
  const rows: ProgramRace[] = [];
  for await (const row of raceEachProgram(lanes, limits)) {
    rows.push(row);
    showProgress(`${row.program} is done…`);
  }
  const standings = rows.flatMap((row) => row.standings).filter((each) => each !== null);
  return { json: rows, report: programsReport(rows), standings };
}

function statusOf({ state }: Standing, limits: RaceLimits): Status | undefined {
  if (state === "did not finish") return limits.forSeconds === undefined ? "timeout" : "running";
  return state === "failed" || state === "never started" ? "failed" : undefined;
}

/** What `run --json` prints for the lane, with its place in the race. */
function laneResult({ machine }: Lane, { job }: Entrant, standing: Standing, limits: RaceLimits): object {
  const { name, state, ratio, published, error, programError, notice } = standing;
  const result =
    machine instanceof Machine
      ? machine.result()
      : { model: "model" in job ? job.model : undefined, status: "failed", screen: [] };
  const status = statusOf(standing, limits) ?? result.status;
  return { name, ...result, status, state, error, programError, notice, ratio, published };
}

function show(json: unknown, report: Report, options: RaceOptions): void {
  if (options.json) printJson(json);
  else if (options.svg === true) print(report.svg().trimEnd());
  else if (options.csv) print(report.csv().trimEnd());
  else print((options.markdown ? toMarkdown : toColumns)(report.table()).trimEnd());
  for (const { text } of report.remarks()) say(text);
}
