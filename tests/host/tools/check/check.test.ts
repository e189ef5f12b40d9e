import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { applyFixes } from "../../../../host/tools/check/fixes.ts";
import { check } from "../../../../host/library.ts";
import { cli, scratch } from "../../../support/cli.ts";
import { diskFile, lacksShared, textFile } from "../../../support/machines.ts";
import { SHARED } from "../../../support/paths.ts";

const mended = async (model, text) =>
  applyFixes(
    textFile(text),
    (await check(text, { model })).filter(({ sure }) => sure),
  );

describe("Forth", () => {
  test.each([
    [": A 1O . ;", ": A 10 . ;"],
    [": A 1 DUP + .\n: B A ;", ": A 1 DUP + . ;\n: B A ;"],
    ["A 1 . ;", ": A 1 . ;"],
    ["; A 1 . ;", ": A 1 . ;"],
    [": A 1 . :\n: B A ;", ": A 1 . ;\n: B A ;"],
    [": A 1 2 SWAPDROP . ;", ": A 1 2 SWAP DROP . ;"],
    [": A 1 . ; ( SEE (TEXT) )", ": A 1 . ; ( SEE (TEXT)"],
    [": DRAW1T ;\n: A DRAWIT DRAWIT ;", ": DRAWIT ;\n: A DRAWIT DRAWIT ;"],
    [": A 5 0 DO l . LOOP ;", ": A 5 0 DO l . LOOP ;"],
    ["    : A\r\n      2O . ;\r\n", "    : A\r\n      20 . ;\r\n"],
  ])("%j is mended to %j", async (text, sound) => expect(await mended("jupiter-ace", text)).toBe(sound));

  test.each([
    [": A IF 1 ;", "error", /IF is still open/],
    [": A 1 THEN ;", "error", /THEN has no IF/],
    [": A BEGIN 1 REPEAT ;", "error", /no WHILE/],
    [': A ." HI ;', "error", /no closing quote/],
    [": A DRIP ;", "error", /nearest known is DROP/],
    [": A B ; : B ;", "error", /defined only on line 1/],
    ["CREATE A 30000 ALLOT", "error", /too big/],
    ["VARIABLE A", "warning", /takes 1 cell/],
    [": A IF DROP THEN ;", "warning", /differ by 1 cell/],
    [": A BEGIN 5 INKEY UNTIL ;", "warning", /each round .* leaves 1 cell/],
    [": A ( a b -- c ) DUP + ;", "warning", /comment says 2 and 1/],
    [": A >R ;", "warning", /return stack/],
    [": A DUP IF DUP 1- A THEN DROP DROP ;", "warning", /differ by 1 cell/],
  ])("%j gets one %s", async (text, severity, message) => {
    expect(await check(text, { model: "jupiter-ace" })).toMatchObject([
      { severity, message: expect.stringMatching(message) },
    ]);
  });

  test.each([
    ": GCD BEGIN ?DUP IF SWAP OVER MOD 0 ELSE 1 THEN UNTIL ;",
    ": FIB ( n -- f ) DUP 1 > IF DUP 1- FIB SWAP 2- FIB + THEN ;",
    ": FIND-IT DUP IF 1 ELSE DROP 0 THEN ;",
    ": HEX 16 BASE C! ; HEX FF . DECIMAL",
    "DEFINER ARRAY 2 * ALLOT DOES> SWAP 2 * + ; 5 ARRAY A 1 A @ .",
    ": VAR 0 VARIABLE ; VAR A A @ .",
  ])("%j is sound", async (text) => expect(await check(text, { model: "jupiter-ace" })).toEqual([]));
});

test("faults behind run-together lines are found and mended too", async () => {
  expect(await mended("acorn-atom", "10 A=1 20 B=l 30 PRINT A+B\n4O END\n")).toBe(
    "10 A=1\n20 B=1\n30 PRINT A+B\n40 END\n",
  );
});

test.each(["trs80-forth", "jupiter-ace", "vax-forth"])(
  "any words give findings inside the listing on %s",
  async (model) => {
    const words = fc.constantFrom(
      ...'\n \n : ; if else then do loop begin while ( ) ." " [ ] a 1 variable does> \\ input exit'.split(
        " ",
      ),
    );
    await fc.assert(
      fc.asyncProperty(fc.array(words, { maxLength: 25 }), async (parts) => {
        const lines = parts.join(" ").split("\n");
        for (const { line, column } of await check(lines.join("\n"), { model })) {
          expect(column).toBeLessThanOrEqual(lines[line - 1].length + 3);
        }
      }),
      { seed: 1982, numRuns: 150 },
    );
  },
);

test("the CLI changes its input only when asked", () => {
  const cwd = scratch({ "a.fth": ": A 1O . ;\n" });
  const run = (...args) => cli(["check", "a.fth", "--model", "jupiter-ace", ...args], { cwd });
  const read = () => readFileSync(join(cwd, "a.fth"), "utf8");
  expect(JSON.parse(run("--json").stdout)).toMatchObject([
    { file: "a.fth", line: 1, column: 5, severity: "error", fix: ": A 10 . ;", sure: true },
  ]);
  expect([run().status, run("--fix").stdout, read()]).toEqual([1, ": A 10 . ;\n", ": A 1O . ;\n"]);
  run("--write");
  expect([read(), run("--json").stdout]).toEqual([": A 10 . ;\n", "[]\n"]);
});

describe.skipIf(lacksShared("the period listings"))("period listings", () => {
  const at = (path) => join(SHARED, "listings", path);

  test("the scanned Hanoi is flagged where it was repaired", async () => {
    const findings = await check(diskFile(at("trs80-forth/hanoi.as-scanned.txt")), { model: "trs80-forth" });
    expect(findings.map(({ line }) => line)).toEqual([46, 50, 63, 71, 72, 85, 88, 97]);
  });

  test("the repaired ones get no error", async () => {
    const each = (model, pattern) =>
      readdirSync(at(model))
        .filter((name) => pattern.test(name))
        .map((name) => [model, name]);
    for (const [model, ...names] of [
      ...each("trs80-forth", /fth$/),
      ...each("trs80-basic", /bas$/),
      ...each("acorn-atom", /bas$/),
      ...each("vax-forth", /^load/),
      ["hp28", "backwords.rpl"],
      ["jupiter-ace", "routines.fth", "room.fth", "show.fth"],
    ]) {
      const readFile = (path) => readFileSync(at(`${model}/${path}`));
      const findings = await check(
        names.map((name) => diskFile(at(`${model}/${name}`))),
        { model, readFile },
      );
      expect(findings.filter(({ severity }) => severity === "error")).toEqual([]);
    }
  });
});

describe("a typist's mistakes", () => {
  test.each([
    ["trs80-basic", "10 PRNIT 1", "10 PRINT 1"],
    ["acorn-atom", "10 PRNIT 1;END", "10 PRINT 1;END"],
    ["jupiter-ace", ": A 1 2 SWPA . . ;", ": A 1 2 SWAP . . ;"],
  ])("%s offers to swap back the letters in %j", async (model, text, fix) =>
    expect(await check(text, { model })).toMatchObject([{ fix, sure: false }]),
  );

  test.each([
    ["trs80-forth", "SQUARES\n\n10 FOR I=1 TO 3\n20 PRINT I*I\n30 NEXT", "BASIC"],
    ["hp28", "10 FOR I=1 TO 3\n20 NEXT", "BASIC"],
    ["acorn-atom", ": SQUARE DUP * ;\n3 SQUARE .", "Forth"],
    ["jupiter-ace", "<< DUP * >> 'SQ2' STO", "RPL"],
  ])("%s gives one finding, and no fix, for %j", async (model, text, language) => {
    const [finding, ...others] = await check(text, { model });
    expect(finding.message).toContain(`this looks like ${language}`);
    expect([finding.fix, others]).toEqual([undefined, []]);
  });

  test("Forth that starts its lines with numbers is not taken for BASIC", async () => {
    const findings = await check("10 CONSTANT TEN\n20 CONSTNAT SCORE", { model: "jupiter-ace" });
    expect(findings[0].fix).toBe("20 CONSTANT SCORE");
  });
});
