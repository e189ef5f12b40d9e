/** Every feature on every model, through the library and the CLI. `FEATURES=pattern` picks rows by name. */
import { RetroMachine } from "../../dist/library/library.js";
import { stockRoms } from "../support/stock-roms.ts";
import { DIALECTS } from "./features.ts";
import { printTable, saved, timeCli } from "./harness.ts";

const WANTED = new RegExp(process.env.FEATURES ?? "");
const RUN_CPU_SECONDS = 0.25;
const TYPED_COMMANDS = 300;
const SEEKS = 8;
const CASES = 50;

const cpuSeconds = () => Object.values(process.cpuUsage()).reduce((sum, part) => sum + part) / 1e6;

let fileCount = 0;
const put = (text, suffix = ".txt") => saved(`${fileCount++}${suffix}`, text);

async function cpuMs(work) {
  const before = cpuSeconds();
  await work();
  return (cpuSeconds() - before) * 1000;
}

/** Each model as it comes, and then with what changes how it works. */
function variants() {
  const plain = Object.keys(DIALECTS).map((model) => ({ name: model, model, args: [] }));
  const stock = ["trs80-basic", "jupiter-ace", "acorn-atom"].flatMap((model) => {
    const roms = stockRoms(model);
    const args = roms?.flatMap(({ path }) => ["--rom", path]);
    return roms ? { name: `${model}, stock ROM`, model, roms, args } : [];
  });
  const terminal = "tek4014";
  const tek = {
    name: `vax-forth, ${terminal}`,
    model: "vax-forth",
    terminal,
    args: ["--terminal", terminal],
  };
  return [...plain, tek, ...stock];
}

async function start(variant, listing, keys = "") {
  const machine = new RetroMachine(variant);
  await machine.ready;
  machine.load(listing);
  const { status, error } = await machine.untilWaiting();
  if (status !== "waiting") throw new Error(`${variant.name} is ${status}: ${error}`);
  machine.type(keys);
  return machine;
}

/** Runs an endless program for a while, and gives the processor time that took. */
async function runOn(machine) {
  const before = cpuSeconds();
  while (cpuSeconds() - before < RUN_CPU_SECONDS) {
    const { status, screen } = await machine.untilWaiting({ timeout: 0.05 });
    if (status !== "timeout") throw new Error(`The program ended:\n${screen.join("\n")}`);
  }
  machine.pause();
  return cpuSeconds() - before;
}

/** The CLI is asked for the period time that the library got through. */
async function timeProgram(variant, feature) {
  const { start: keys, programs } = DIALECTS[variant.model];
  const machine = await start(variant, programs[feature], keys);
  const loadedAt = machine.seconds;
  const library = await runOn(machine);
  const period = machine.seconds - loadedAt;
  machine.close();
  const args = ["run", put(programs[feature]), "--model", variant.model, ...variant.args, "--keys", keys];
  const cli = (seconds, ...more) => timeCli([...args, "--for", `${seconds}`, ...more]).cpuSeconds;
  const megahertz = (period * machine.model.clockHz) / library / 1e6;
  const withAudio = feature === "sound" ? cli(60, "--audio", put("", ".wav")) * 1000 : "";
  return [period / library, megahertz, period / cli(machine.seconds), withAudio];
}

async function timeTools(variant) {
  const { model, args } = variant;
  const { start: keys, programs, line, lines, command } = DIALECTS[model];
  const cliMs = (...more) => timeCli([...more, ...args]).cpuSeconds * 1000;
  const listing = Array.from({ length: lines }, (_, index) => line(index)).join("\n");
  const cases = Array.from({ length: CASES }, (_, index) =>
    JSON.stringify({ id: `${index}`, model, keys: [command], expect: { status: "waiting" } }),
  );
  const lane = ["--model", model, "--keys", command];

  const machine = await start(variant, programs.printing, keys);
  await runOn(machine);
  const { seconds } = machine;
  const seek = await cpuMs(async () => {
    for (let step = 1; step <= SEEKS; step++) await machine.seek(seconds * ((step * 0.618) % 1));
  });
  const snapshot = await cpuMs(() => machine.restore(machine.snapshot()));
  machine.close();
  const isPlain = args.length === 0;
  return [
    cliMs("run", put(line(0)), ...lane),
    cliMs("run", "--model", model, put(listing), "--json"),
    cliMs("run", "--model", model, "--keys", command.repeat(TYPED_COMMANDS)),
    snapshot,
    seek / SEEKS,
    isPlain ? cliMs("verify", put(cases.join("\n"), ".jsonl")) : "",
    isPlain ? cliMs("race", ...lane, ...lane) : "",
  ];
}

export default async function () {
  const [programs, tools] = [[], []];
  for (const variant of variants()) {
    for (const feature of Object.keys(DIALECTS[variant.model].programs)) {
      const name = `${variant.name}: ${feature}`;
      if (WANTED.test(name)) programs.push([name, ...(await timeProgram(variant, feature))]);
    }
    if (WANTED.test(`${variant.name}: tools`)) tools.push([variant.name, ...(await timeTools(variant))]);
  }
  printTable(
    `Multiples of period speed, by processor time, over the first ${RUN_CPU_SECONDS} s of a run`,
    ["", "library", "as MHz", "CLI, whole process", "a minute of --audio, ms"],
    programs,
  );
  printTable(
    "Processor time, ms: snapshot and seek in the library, the rest whole runs of the CLI",
    ["", "start", "long listing", `${TYPED_COMMANDS} commands`, "snapshot", "seek", `${CASES} cases`, "race"],
    tools,
  );
}
