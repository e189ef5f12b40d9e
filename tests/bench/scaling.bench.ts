/** Every feature through the CLI, the library and the page, at a usual size and at ten times that. */
import { join } from "node:path";
import { launchChromium, machineTag, serve, wholePage } from "../browser/browser.ts";
import { benchTag, editor, OPTIONS } from "../browser/workbench.ts";
import { PROJECT } from "../support/paths.ts";
import { printTable, timeCli } from "./harness.ts";
import { basic, RAM, WORK } from "./scaling-work.ts";

const SCALES = [1, 10];

async function millisecondsOf(act) {
  const started = performance.now();
  await act();
  return performance.now() - started;
}

async function inLibrary(library, work, input) {
  if (work.library) return millisecondsOf(() => work.library(library, input));
  if (!work.machine) return "";
  const machine = new library.RetroMachine({ model: work.model, ram: RAM[work.model] });
  await machine.ready;
  await work.prepare?.(machine, input);
  return millisecondsOf(() => work.machine(machine, input)).finally(() => machine.close());
}

async function inElement(open, work, input) {
  if (!work.machine || work.isInPage === false) return "";
  const ram = RAM[work.model] ? `ram="${RAM[work.model]}"` : "";
  const page = await open(wholePage(machineTag(`model="${work.model}" speed="max" ${ram}`)));
  const element = page.locator("retro-machine");
  await element.evaluate((machine) => machine.ready);
  if (work.prepare) await element.evaluate(work.prepare, input);
  return millisecondsOf(() => element.evaluate(work.machine, input)).finally(() => page.close());
}

/** Each until the page shows its result. A check waits 400 ms for the typing to stop. */
async function inWorkbench(open, scale) {
  const page = await open(
    wholePage(benchTag('model="trs80-basic" run speed="max"', basic(scale)), OPTIONS.head),
  );
  const press = (name) => page.getByRole("button", { name, exact: true }).click();
  const steps = {
    "opened and checked": () => page.getByText("No faults found.").waitFor(),
    "20 keys typed": () => editor(page).pressSequentially("5 REM TWENTY KEYS..\n"),
    "checked again": () => page.getByText("No faults found.").waitFor(),
    renumbered: () => press("Renumber").then(() => editor(page).getByText("10 REM TWENTY").waitFor()),
    shared: () => press("Copy share link").then(() => page.locator(".copied").waitFor()),
  };
  const times = {};
  for (const [name, step] of Object.entries(steps)) {
    if (name.endsWith("typed")) await editor(page).press("ControlOrMeta+Home");
    times[name] = await millisecondsOf(step);
  }
  await page.close();
  return times;
}

export default async function () {
  const library = await import(join(PROJECT, "dist/library/library.js"));
  const [browser, server] = await Promise.all([launchChromium(), serve()]);
  const open = async (html) => {
    const page = await browser.newPage({ permissions: OPTIONS.permissions, viewport: OPTIONS.viewport });
    await page.goto(server.put("/page.html", html));
    return page;
  };
  try {
    const rows = [];
    for (const [name, work] of Object.entries<any>(WORK)) {
      const inputs = await Promise.all(SCALES.map((scale) => work.input(scale, library)));
      const row = [name];
      const inCli = (input) =>
        work.cli ? 1000 * timeCli(work.cli(input), { anyStatus: name.startsWith("check") }).seconds : "";
      for (const input of inputs) row.push(inCli(input));
      for (const input of inputs) row.push(await inLibrary(library, work, input));
      for (const input of inputs) row.push(await inElement(open, work, input));
      rows.push(row);
    }
    const head = ["CLI", "library", "element"].flatMap((name) => [name, "x10"]);
    printTable("Milliseconds; the CLI's include its start", ["", ...head], rows);
    const [usual, large] = [await inWorkbench(open, 1), await inWorkbench(open, 10)];
    const steps = Object.keys(usual).map((name) => [name, usual[name], large[name]]);
    printTable("The workbench, in milliseconds", ["", "100 lines", "1,000 lines"], steps);
  } finally {
    await Promise.all([browser.close(), server.close()]);
  }
}
