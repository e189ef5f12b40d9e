import { csvParse } from "d3-dsv";
import { expect, test } from "vitest";
import { raceChart, sweepChart } from "../../../../host/tools/race/charts.ts";
import { toLane } from "../../../../host/tools/race/entrant.ts";
import { Race } from "../../../../host/tools/race/race.ts";
import { parseSweep, sweep, withValue } from "../../../../host/tools/race/sweep.ts";
import { raceCsv, standingsTable, toMarkdown } from "../../../../host/tools/race/tables.ts";
import { cli, scratch } from "../../../support/cli.ts";
import { textFile } from "../../../support/machines.ts";

const NAP = ": NAP 0 DO LOOP ; : SPIN BEGIN 0 END ; 9000 NAP";
const entrant = (name, keys, listing = NAP) => ({
  name,
  job: { model: "trs80-forth", files: [textFile(listing)], keys: [keys] },
});
const raceOf = async (entrants, limits = {}) => new Race(await Promise.all(entrants.map(toLane)), limits);

test("the result is the same at any pace, and leaves out the set-up", async () => {
  const entrants = [entrant("short", "10000 NAP\n"), entrant("long", "30000 NAP\n")];
  const flatOut = await (await raceOf(entrants)).finish();
  const paced = await raceOf(entrants);
  while (!paced.isReady) paced.advance(Infinity, 0);
  paced.advance(Infinity, 2);
  expect(paced.standings().map(({ state, seconds }) => [state, Math.round(seconds)])).toEqual([
    ["finished", 1],
    ["running", 2],
  ]);
  for (let until = 2; paced.advance(Infinity, until);) until += 0.013;
  expect(paced.standings()).toEqual(flatOut);
  expect(flatOut[1].ratio).toBeCloseTo(3, 1);
});

test("lanes that fail or never finish are marked, and the others finish", async () => {
  const entrants = [
    entrant("spins", "SPIN\n"),
    entrant("broken", "\n", "FROB"),
    entrant("bad keys", "\\{X}"),
    entrant("fine", "1 NAP\n"),
  ];
  const standings = await (await raceOf(entrants, { timeout: 0.5 })).finish();
  expect(standings.map(({ state }) => state)).toEqual(["did not finish", "failed", "failed", "finished"]);
  expect(standings[1].error).toContain("FROB");
});

test("a lane's name stays text", async () => {
  const name = '=HYPERLINK("x"), <script>|*';
  const standings = await (await raceOf([entrant(name, "1 NAP\n")])).finish();
  expect(csvParse(raceCsv(standings))[0].lane).toBe(`'${name}`);
  expect(toMarkdown(standingsTable(standings))).toContain("\\<script\\>\\|\\*");
  for (const svg of [raceChart(standings), sweepChart([{ n: 1, standings }])]) {
    expect(svg).toContain("&#60;script&#62;");
    expect(svg).not.toContain("NaN");
  }
});

test("a sweep runs each value, and retires a lane that does not finish", async () => {
  const states = [];
  for await (const { n, standings } of sweep(
    [entrant("a", "{n}000 NAP\n"), entrant("b", "{n} NAP\n")],
    parseSweep("5..25:10"),
    { forSeconds: 1 },
  )) {
    states.push([n, ...standings.map(({ state }) => state)].join());
  }
  expect(states).toEqual(["5,finished,finished", "15,did not finish,finished", "25,did not finish,finished"]);
  expect(withValue("{n} \\{n} \\\\{n}", 3)).toBe("3 \\{n} \\\\3");
  expect(() => parseSweep("9..2")).toThrow(/rising range/);
  expect(() => parseSweep("1..999999999")).toThrow(/limit/);
});

test("the CLI gives each lane the result that run gives", () => {
  const lane = (count) => ["--model", "trs80-forth", "--keys", `: NAP ${count} 0 DO LOOP ; NAP\\n`];
  const { status, stdout } = cli(["race", ...lane(100), "--name", "few", "--json", ...lane(9000)]);
  const alone = (count) => JSON.parse(cli(["run", ...lane(count), "--json"]).stdout);
  expect(JSON.parse(stdout)).toMatchObject([{ name: "few", ...alone(100) }, alone(9000)]);
  expect(status).toBe(0);
});

test("an article's own race is run, or the one that is chosen", () => {
  const fence = (attributes, count) =>
    `\`\`\`forth model=trs80-forth ${attributes} keys="NAP\\n"\n: NAP ${count} 0 DO LOOP ;\n\`\`\`\n\n`;
  const first = fence('race label=Short published="2 s"', 1000) + fence("race", 3000);
  const cwd = scratch({
    "one.md": fence("", 1) + first,
    "two.md": `${first}And again.\n\n${fence("race label=Later", 1000)}${fence("race", 10)}`,
    "none.md": fence("", 1),
  });
  const lanes = (name) => JSON.parse(cli(["race", name, "--json"], { cwd }).stdout);
  expect(lanes("one.md")).toMatchObject([
    { name: "Short", published: 2, ratio: 1 },
    { name: "trs80-forth", ratio: expect.closeTo(3, 0) },
  ]);
  expect(lanes("two.md#2")).toMatchObject([{ name: "Later", state: "finished" }, { ratio: 1 }]);
  expect(cli(["race", "two.md"], { cwd }).stderr).toContain("choose one of its races: two.md#1, two.md#2");
  expect(cli(["race", "none.md"], { cwd }).stderr).toContain("there is no race in this article");
});

test("an RPL lane's misspelt command, which the calculator takes for a name, is pointed out", () => {
  const cwd = scratch({ "go.rpl": "« 1 2 SWPA + » 'GO' STO\n" });
  expect(cli(["race", "-m", "hp28", "go.rpl", "-k", "GO\\n"], { cwd }).stderr).toContain(
    "did you mean SWAP?",
  );
});
