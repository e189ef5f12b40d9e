import { afterEach, expect, test, vi } from "vitest";
import { PATIENCE } from "../../../../host/engine/forth/create-engine.ts";
import { ForthTranslator } from "../../../../host/engine/forth/translator.ts";
import { boot } from "../../../support/machines.ts";

PATIENCE.firstReports = 0;
afterEach(() => vi.restoreAllMocks());

/** Runs a program on both tiers, which must agree. Gives the screen, and how many modules were made. */
async function run(program: string) {
  const installs = vi.spyOn(ForthTranslator.prototype as any, "install");
  const results = [];
  for (const translate of [false, true]) {
    const forth = await boot("trs80-forth", { translate });
    results.push({ screen: forth.load(`CLS ${program}`), cycles: forth.machine.cycles });
    if (!translate) expect(installs).not.toHaveBeenCalled();
  }
  expect(results[1]).toEqual(results[0]);
  expect(installs).toHaveBeenCalled();
  return { screen: results[1].screen, modules: installs.mock.calls.length };
}

test("recursion deeper than JavaScript's stack loses no cell", async () => {
  const { screen } = await run(": SUM DUP IF DUP 1- SUM + THEN ; : T 3 0 DO 16000 SUM U. LOOP ; T");
  expect(screen).toBe(`${`${((16000 * 16001) / 2) % 65536} `.repeat(3)}OK`);
});

test("a hot word sees a store into its own code", async () => {
  const { screen } = await run(`: STEP 1+ ; : T 0 20000 0 DO STEP I 15000 = IF
    [ FIND 1- ] LITERAL ' STEP ! THEN LOOP . ; T`);
  expect(screen).toBe("10002 OK");
});

test("a new word in a forgotten one's place is not mistaken for it", async () => {
  const loop = (step) => `: T 0 20000 0 DO ${step} LOOP . ; T FORGET T`;
  expect((await run(`${loop("1+")} ${loop("1-")}`)).screen).toBe("20000 -20000 OK");
});

test("a constant used as a variable is soon read from memory, not translated again and again", async () => {
  const { screen, modules } = await run("0 CONSTANT K : T 30 0 DO 30000 0 DO K 1+ ' K ! LOOP LOOP K U. ; T");
  expect(screen).toBe(`${900000 % 65536} OK`);
  expect(modules).toBeLessThanOrEqual(4);
});

test("EXECUTE still runs a word that it had not run before", async () => {
  const { screen } = await run(`: UP 1+ ; : DOWN 1- ; FIND UP VARIABLE ACT
    : T 0 20000 0 DO ACT @ EXECUTE LOOP . ; T FIND DOWN ACT ! T FIND 2+ ACT ! T`);
  expect(screen).toBe("20000 -20000 -25536 OK");
});

test("a program far larger than one function runs", async () => {
  const words = Array.from(
    { length: 400 },
    (_, index) => `: W${index + 1} 1+ DUP DUP XOR + 0 OR W${index} ;`,
  );
  const { screen } = await run(`: W0 ;\n${words.join("\n")}\n: T 0 20000 0 DO W400 W400 LOOP U. ; T`);
  expect(screen).toBe(`${(400 * 40_000) % 65536} OK`);
});

test("a store that turns to the screen only later is translated again, once", async () => {
  const fill = ": T 400 0 DO 1000 0 DO 65 OVER I + C! LOOP LOOP DROP ; 30000 T";
  const reconsiderings = vi.spyOn(ForthTranslator.prototype, "reconsider");
  const { screen } = await run(`${fill} 15360 T 15360 T 15360 T`);
  expect(screen).toContain("A".repeat(64));
  expect(reconsiderings).toHaveBeenCalledOnce();
});

test("a large hot word on the Ace sees machine code's store into its code", async () => {
  const installs = vi.spyOn(ForthTranslator.prototype as any, "install");
  const ace = await boot("jupiter-ace");
  const screen = ace.load(`: STEP 1 + ${"DUP DROP ".repeat(70)};
    CREATE PATCH 62 C, 3 C, 50 C, FIND STEP 4 + , 253 C, 233 C,
    : T 0 20000 0 DO STEP I 15000 = IF PATCH CALL THEN LOOP . ; CLS T`);
  expect(installs).toHaveBeenCalled();
  expect(screen).toContain(`${15001 + 3 * 4999}`);
});
