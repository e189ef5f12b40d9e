/** Long runs in Chromium beside the same in the CLI, with and without a breakpoint that is never reached. */
import { launchChromium, machineTag, serve, wholePage } from "../browser/browser.ts";
import { printTable, saved, timeCli } from "./harness.ts";

const FORTH = `: NEVER 0 ; : GCD BEGIN DUP WHILE SWAP OVER MOD REPEAT DROP ;
: ROW 3000 1 DO DUP I GCD DROP LOOP DROP ; : GO 6000 1 DO I ROW LOOP ;`;
const Z80 = ` org 7000h
start: ld de,40000
frame: ld hl,6000h
draw: ld a,(hl)
 add a,l
 ld (hl),a
 inc hl
 ld a,h
 cp 70h
 jr nz,draw
 dec de
 ld a,d
 or e
 jr nz,frame
 jp 1a19h
 end start`;

/** The browser goes on working for a while after it has opened a page. That is start-up too. */
const SETTLING_MS = 1500;

/** Model, listing, keys and breakpoint. */
const WORK = {
  Forth: ["trs80-forth", FORTH, "GO\n", "NEVER"],
  "Ace Forth": ["jupiter-ace", FORTH, "GO\n", "NEVER"],
  BASIC: ["trs80-basic", "10 FOR J=1 TO 9000:FOR I=1 TO 999:X=X/2+I:NEXT:NEXT:END\n20 STOP", "RUN\n", "20"],
  "machine code": ["trs80-basic", Z80, "SYSTEM\n/28672\n", "7FFF"],
  RPL: ["hp28", "« 0 1 3000000 FOR i i + NEXT » 'GO' STO", "GO\n", "NEVER"],
};

/** In the page: the run's real time, and the longest that the page stood still. */
async function run([keys, breakpoints]) {
  const machine = document.querySelector("retro-machine");
  await machine.untilWaiting();
  await machine.setBreakpoints(breakpoints);
  const started = performance.now();
  let [tick, stall] = [started, 0];
  setInterval(() => {
    stall = Math.max(stall, performance.now() - tick);
    tick = performance.now();
  });
  await machine.type(keys);
  await machine.untilWaiting();
  return { seconds: (performance.now() - started) / 1000, stall };
}

export default async function () {
  const [browser, server] = await Promise.all([launchChromium(), serve()]);
  const inPage = async (model, listing, keys, breakpoints) => {
    const page = await browser.newPage();
    await page.goto(server.put("/page.html", wholePage(machineTag(`model="${model}" speed="max"`, listing))));
    await page.waitForTimeout(SETTLING_MS);
    const timing = await page.evaluate(run, [keys, breakpoints]);
    await page.close();
    return timing;
  };
  try {
    const rows = [];
    for (const [name, [model, listing, keys, breakpoint]] of Object.entries(WORK)) {
      const cli = (typed) =>
        timeCli(["run", saved("work.txt", listing), "--model", model, "--keys", typed]).seconds;
      const alone = cli(keys) - cli("");
      const [plain, watched] = [
        await inPage(model, listing, keys, []),
        await inPage(model, listing, keys, [breakpoint]),
      ];
      rows.push([
        name,
        alone,
        plain.seconds / alone,
        watched.seconds / alone,
        Math.max(plain.stall, watched.stall),
      ]);
    }
    printTable(
      "Fast-forward, start-up subtracted",
      ["", "CLI, s", "page, times as long", "with a breakpoint", "longest stall, ms"],
      rows,
    );
  } finally {
    await browser.close();
    server.close();
  }
}
