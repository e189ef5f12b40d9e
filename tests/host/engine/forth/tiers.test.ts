import fc from "fast-check";
import { afterAll, describe, expect, test, vi } from "vitest";
import { Machine } from "../../../../host/chassis/machine.ts";
import { loadModel } from "../../../../host/machines/index.ts";
import { PATIENCE } from "../../../../host/engine/forth/create-engine.ts";
import { ForthTranslator } from "../../../../host/engine/forth/translator.ts";
import { textFile } from "../../../support/machines.ts";
import { GRAMMARS } from "./grammars.ts";
import { programs } from "./random-programs.ts";

const RUNS = Number(process.env.FORTH_RUNS ?? 25);
const SEED = Number(process.env.FORTH_SEED ?? 1982);
/** A program that goes astray may never end. */
const LONGEST_SECONDS = 6;

const usualPatience = { ...PATIENCE };
afterAll(() => void Object.assign(PATIENCE, usualPatience));

/** Loads each line and runs it out, in slices of the given lengths; `between` may swap the machine. */
function play(machine: Machine, lines: string[], slices: number[], between = (same: Machine) => same) {
  let turn = 0;
  return lines.map((line) => {
    machine.load([textFile(line)]);
    const end = machine.cycles + LONGEST_SECONDS * machine.model.clockHz;
    while (machine.runState === "running" && machine.cycles < end) {
      const slice = slices[turn++ % slices.length] * machine.model.clockHz;
      machine.run(Math.min(slice, end - machine.cycles));
      if (turn % 16 === 0 && turn < 100) machine = between(machine);
    }
    return {
      line,
      cycles: machine.cycles,
      screen: machine.system.board.screenText(),
      state: comparable(machine),
    };
  });
}

/** All saved state, which has every byte that a program can read. It is text, which Vitest compares a hundred times as fast. */
const comparable = ({ system }: Machine) =>
  JSON.stringify([system.board.save(), system.rom.save()], function (key, value) {
    const raw = this[key];
    return raw instanceof Uint8Array ? Buffer.from(raw).toString("hex") : value;
  });

describe.each(Object.keys(GRAMMARS))("%s", (name) => {
  const [id, dialect] = name.split(" ");
  test("random programs end the same on both tiers, at any slice length and across snapshots", async () => {
    const model = await loadModel(id);
    const installs = vi.spyOn(ForthTranslator.prototype as any, "install");
    const viaSnapshot = (machine: Machine) => {
      const copy = new Machine(model, { dialect });
      copy.restore(structuredClone(machine.save()));
      return copy;
    };
    const slices = fc.array(fc.constantFrom(1e-6, 1e-3, 0.011, 0.07, 0.3), { minLength: 1, maxLength: 4 });
    const property = fc.property(
      programs(GRAMMARS[name]),
      slices,
      fc.integer({ min: 1, max: 6 }),
      (lines, lengths, arrivals) => {
        Object.assign(PATIENCE, { arrivals, reports: 2, firstReports: 0, briefReports: 1 });
        const interpreted = play(new Machine(model, { dialect, translate: false }), lines, [Infinity]);
        expect(play(new Machine(model, { dialect }), lines, [Infinity])).toEqual(interpreted);
        expect(play(new Machine(model, { dialect }), lines, [...lengths, 0.05], viaSnapshot)).toEqual(
          interpreted,
        );
      },
    );
    fc.assert(property, { seed: SEED, numRuns: RUNS, endOnFailure: true });
    expect(installs.mock.calls.length).toBeGreaterThan(4 * RUNS);
    installs.mockRestore();
  });
});
