/** `BASIC_SEED` and `BASIC_RUNS` in the environment widen the search. */
import fc from "fast-check";
import { afterEach, describe, expect, test, vi } from "vitest";
import { openSnapshot, readSnapshot, writeSnapshot } from "../../../../host/chassis/snapshot/snapshot.ts";
import { PATIENCE } from "../../../../host/engine/basic/instantiate.ts";
import { BasicTranslator } from "../../../../host/engine/basic/translator.ts";
import { boot } from "../../../support/machines.ts";
import { atomPrograms } from "./atom-programs.ts";
import { level2Programs } from "./level2-programs.ts";

const SEED = Number(process.env.BASIC_SEED ?? 1);
const RUNS = Number(process.env.BASIC_RUNS ?? 12);
const USUAL_PATIENCE = { ...PATIENCE };

const BASICS = [
  { name: "Level II", model: "trs80-basic", dialect: "level2", programs: level2Programs(false), cycles: 2e7 },
  { name: "Disk BASIC", model: "trs80-basic", dialect: "disk", programs: level2Programs(true), cycles: 2e7 },
  { name: "Atom BASIC", model: "acorn-atom", programs: atomPrograms, cycles: 1e7 },
];

afterEach(() => {
  Object.assign(PATIENCE, USUAL_PATIENCE);
  vi.restoreAllMocks();
});

const goesOn = (state) => state === "running" || state === "polling";

async function started(model, options, program) {
  const { machine, load } = await boot(model, options);
  load(program);
  machine.type("RUN\n");
  return machine;
}

/** The engine's memory is only a cache, so all that counts is in a snapshot. */
function stateOf(machine) {
  const { board, rom, clock } = machine.save();
  const memory = Buffer.from(machine.peek(0, 0x1_0000)).toString("hex");
  return { clock, rom, cpu: board.cpu, result: machine.result(), memory };
}

describe.each(BASICS)("$name", ({ model, dialect, programs, cycles }) => {
  test("random programs agree on both tiers, at any slice length and across a snapshot", async () => {
    const translate = vi.spyOn(BasicTranslator.prototype, "translate");
    const slices = fc.array(fc.noBias(fc.integer({ min: 1, max: cycles / 40 })), {
      minLength: 2,
      maxLength: 5,
    });
    await fc.assert(
      fc.asyncProperty(programs, slices, async (program, lengths) => {
        const whole = await started(model, { dialect, translate: false }, program);
        const end = whole.clock.cycles + cycles;
        while (whole.clock.cycles < end && goesOn(whole.run(end - whole.clock.cycles)));

        Object.assign(PATIENCE, { heat: 4, steps: 60, firstSteps: 60 });
        let cut = await started(model, { dialect }, program);
        for (let count = 0; cut.clock.cycles < end; count++) {
          const length = count % 7 === 6 ? 1 : lengths[count % lengths.length];
          if (!goesOn(cut.run(Math.min(length, end - cut.clock.cycles)))) break;
          if (count === 30)
            cut = openSnapshot(readSnapshot({ name: "", bytes: writeSnapshot(cut) }), cut.model, true);
        }
        expect(stateOf(cut)).toEqual(stateOf(whole));
      }),
      { seed: SEED, numRuns: RUNS, endOnFailure: true },
    );
    expect(translate.mock.calls.length).toBeGreaterThan(RUNS);
  });
});
