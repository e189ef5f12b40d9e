import { expect, test } from "vitest";
import { CORES, eagerPace, poke } from "./support.ts";

/** Each is at 02FB, so that a longer one crosses a page, and takes its count from A. */
const LOOPS = [
  ["z80", "DJNZ", "47 10 fe"],
  ["z80", "NOP and DJNZ", "47 00 00 10 fc"],
  ["z80", "DEC E, JR", "5f 1d 20 fd"],
  ["z80", "INC H, JP", "67 24 c2 fc 02"],
  ["z80", "DEC BC, JR", "4f 0b 78 b1 20 fb 06 07"],
  ["z80", "INC DE, JP", "5f 13 7b b2 c2 fc 02 16 f9"],
  ["z80", "DEC BC, testing another pair", "4f 0b 78 b3 20 fb 04"],
  ["z80", "one loop in another", "47 10 fe 0d 20 fb 0e 03"],
  ["6502", "DEX", "aa ca d0 fd"],
  ["6502", "NOP and INY across a page", "a8 ea ea c8 d0 fb"],
  ["6502", "one loop in another", "aa ca d0 fd 88 d0 fa a0 03"],
];
/** Adds 37 to the byte at 1000, leaves it in A, and starts again. */
const ENDINGS = { z80: "3a 00 10 c6 25 32 00 10 c3 fb 02", "6502": "ad 00 10 18 69 25 8d 00 10 4c fb 02" };

test.each(LOOPS)("%s: a delay by %s leaves the same on both tiers, wherever a run ends", (name, _, loop) => {
  const [reference, cpu] = [false, true].map((translate) => {
    const core = new CORES[name]({ translate, pace: eagerPace(500) });
    poke(core, { 0x2fb: `${loop} ${ENDINGS[name]}` });
    core.registers.pc = 0x2fb;
    return core;
  });
  for (let run = 1, until = 0; run <= 400; run++) {
    until += run % 10 === 0 ? 70_001 : (run * 7919) % 3001;
    for (const core of [reference, cpu]) core.run(until);
    expect([cpu.clock.cycles, cpu.save()]).toEqual([reference.clock.cycles, reference.save()]);
  }
  expect(cpu.bus.bytes[0x1000]).toBe(reference.bus.bytes[0x1000]);
  expect(cpu.translator.statistics.translated).toBeGreaterThan(0);
});
