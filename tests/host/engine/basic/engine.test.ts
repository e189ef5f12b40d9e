import { afterEach, expect, test, vi } from "vitest";
import { WORK_AREA } from "../../../../assembly/basic/work-area.ts";
import { BasicTranslator } from "../../../../host/engine/basic/translator.ts";
import { BUS_MEMORY_BYTES } from "../../../../roms/contracts/cpu.ts";
import { Engine } from "../../../../roms/languages/basic/engine.ts";
import { level2, usrAt30000 } from "../../../roms/trs80-basic/level2.ts";
import { boot } from "../../../support/machines.ts";

afterEach(() => vi.restoreAllMocks());

async function run(listing, options = {}) {
  const trs80 = await level2(options);
  trs80.load(listing);
  return trs80.enter("RUN");
}

test("the engine's memory lies above the bus's", () => {
  expect(WORK_AREA).toBeGreaterThanOrEqual(BUS_MEMORY_BYTES);
});

test("a translated loop obeys a POKE into its own text", async () => {
  const translate = vi.spyOn(BasicTranslator.prototype, "translate");
  // Each keyword is stored as one byte.
  const digit = 0x42e9 + 4 + "F I=1 T 60000:S=S+".length;
  const listing = `10 FOR I=1 TO 60000:S=S+1:IF I=50000 THEN POKE ${digit},51\n20 NEXT:PRINT S`;
  expect(await run(listing)).toBe(" 80000");
  expect(translate).toHaveBeenCalled();
});

test("so does the Atom's", async () => {
  const translate = vi.spyOn(BasicTranslator.prototype, "translate");
  const atom = await boot("acorn-atom");
  atom.load("10 S=0;FOR I=1 TO 60000;S=S+1;IF I=50000;?#291D=51\n20 NEXT;PRINT S';END");
  expect(atom.type("RUN\n")).toMatch(/ 80000\n>/);
  expect(translate).toHaveBeenCalled();
});

test("a variable that a POKE has renamed goes by its new name at once", async () => {
  const listing = "10 A=7:FOR I=1 TO 2:PRINT A;Z;:IF I=1 THEN POKE VARPTR(A)-1,90\n20 NEXT";
  expect(await run(listing)).toBe(" 7  0  0  7");
});

test("a USR that jumps into BASIC's text goes on from there", async () => {
  // LD HL,(30100); JP 1D1E
  const start = usrAt30000([0x2a, 0x94, 0x75, 0xc3, 0x1e, 0x1d]);
  const listing = `${start}10 A$="":P=PEEK(VARPTR(A$)+1)+256*PEEK(VARPTR(A$)+2):GOTO 30
20 PRINT "THERE":END
30 P=P+1:IF PEEK(P) THEN 30
40 POKE 30100,P AND 255:POKE 30101,P/256:X=USR(0):PRINT "BACK"`;
  expect(await run(listing)).toBe("THERE");
});

test("functions that fan out into more code than the engine holds still give their value", async () => {
  const forget = vi.spyOn(Engine.prototype, "forget");
  const letters = [..."ABCDEFGHIJK"];
  const definitions = letters.map((letter, index) => {
    const calls = index === 0 ? "1" : `FN${letters[index - 1]}(X)+FN${letters[index - 1]}(X)`;
    return `${index + 1} DEF FN${letter}(X)=${"X-X+".repeat(20)}${calls}`;
  });
  const trs80 = await level2({ dialect: "disk" });
  trs80.load([...definitions, "20 PRINT FNK(1):PRINT FNB(1)"].join("\n"));
  expect(trs80.enter("RUN")).toBe(" 1024\n 2");
  expect(forget).toHaveBeenCalled();
});
