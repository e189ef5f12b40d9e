import { describe, expect, test } from "vitest";
import { machineTag } from "./browser.ts";
import {
  button,
  CLIPBOARD,
  downloaded,
  eventually,
  expectOnScreen,
  onMachine,
  paste,
  screenOf,
  settledScreen,
  useBrowser,
} from "./fixture.ts";

const BASIC = 'model="trs80-basic" speed="max"';

const web = useBrowser();
const clock = (page) => page.getByRole("timer").textContent();

async function open(page, name, buffer) {
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    button(page, "Open a file").click(),
  ]);
  await chooser.setFiles({ name, buffer, mimeType: "application/octet-stream" });
}

describe("what a reader brings", () => {
  test("is mended in place of the damaged text, and findings go by BASIC's line numbers", async () => {
    const page = await web.focused(machineTag(BASIC), CLIPBOARD);
    await paste(page, '10 PRINT "SQ"\n2O FOR I=1 TO 10\n30 PRlNT I*I;\n40 NEXT I\n');
    await button(page, "Apply fix: Line 20").click();
    await button(page, "Apply fix: Line 20").waitFor({ state: "detached" });
    await button(page, "Apply fix: Line 30").click();
    await button(page, "Undo").waitFor();
    await page.keyboard.type("RUN\n");
    await expectOnScreen(page, "81  100");
  });

  test("has its findings brought into view, and mending by keyboard keeps the focus", async () => {
    const page = await web.focused(machineTag(BASIC), {
      ...CLIPBOARD,
      viewport: { width: 800, height: 660 },
    });
    await paste(page, "10 PRlNT 6*7\n20 END");
    const fix = button(page, "Apply fix: Line 10");
    await eventually(() => fix.evaluate((each) => each.getBoundingClientRect().bottom <= innerHeight)).toBe(
      true,
    );
    await fix.press("Enter");
    await fix.waitFor({ state: "detached" });
    await page.keyboard.type("RUN\n");
    await expectOnScreen(page, "42");
  });

  test("replaces the old program, unless it is merged or undone", async () => {
    const page = await web.focused(machineTag(BASIC, '10 PRINT "A";\n50 PRINT "Z"'), CLIPBOARD);
    const run = async () => {
      await page.keyboard.type("CLS:RUN\n");
      await expectOnScreen(page, "READY");
      return (await settledScreen(page)).split("\n")[0];
    };
    await paste(page, '10 PRINT "B";\n20 PRINT "C";');
    await button(page, "Merge instead").waitFor();
    expect(await run()).toBe("BC");
    await button(page, "Merge instead").click();
    await button(page, "Replace instead").waitFor();
    expect(await run()).toBe("BCZ");
    await button(page, "Undo").click();
    expect(await run()).toBe("AZ");
  });

  test("opens with no complaint if it is a snapshot, and with one if it is refused", async () => {
    const page = await web.open(machineTag(`${BASIC} controls`));
    await button(page, "Files").click();
    const { name, bytes } = await downloaded(page, () => button(page, "Save snapshot").click());
    await open(page, name, bytes);
    await button(page, "Undo").waitFor();
    await page.keyboard.type("? 6*7\n");
    await expectOnScreen(page, "42");
    expect(await page.locator("[role=alert], .finding").count()).toBe(0);
    await open(page, "high.bas", Buffer.from("10 PRINT\n99999 PRINT"));
    const [, cause] = (await page.getByRole("alert").textContent()).split(/:2: /);
    await onMachine(page, (machine) => machine.check());
    expect((await page.locator("[part=message]").textContent()).split(cause)).toHaveLength(2);
  });
});

describe("the timeline and the clock", () => {
  test("typing ends the reader's own pause, and not a script's", async () => {
    const page = await web.focused(machineTag(`${BASIC} controls`));
    await button(page, "Pause").click();
    await button(page, "Run").waitFor();
    await onMachine(page, (machine) => machine.focus());
    await page.keyboard.type("? 6*7\n");
    await expectOnScreen(page, "42");
    await onMachine(page, (machine) => machine.pause());
    await page.keyboard.type("X");
    expect(await onMachine(page, async (machine) => (await machine.snapshot(), machine.paused))).toBe(true);
  });

  test("a key that was down in the past comes up, also in a snapshot", async () => {
    const watcher = '10 PRINT@0,"KEYS";PEEK(14400);"  ":N=N+1:GOTO 10';
    const page = await web.focused(machineTag('model="trs80-basic" run controls', watcher));
    await page.keyboard.down("ArrowRight");
    await expectOnScreen(page, "KEYS 64");
    await button(page, "Pause").click();
    await page.keyboard.up("ArrowRight");
    const { width } = await page.getByLabel("Timeline").boundingBox();
    await page.getByLabel("Timeline").click({ position: { x: width - 8, y: 12 } });
    await onMachine(page, async (machine) => {
      await machine.seek(machine.seconds - 0.001);
      window.kept = await machine.snapshot();
    });
    await page.keyboard.press("a");
    await expectOnScreen(page, "KEYS 0");
    await onMachine(page, (machine) => machine.restore(kept));
    await expectOnScreen(page, "KEYS 0");
  });

  test("Shift alone keeps the rest of the run, and any other key takes over", async () => {
    const page = await web.open(
      machineTag('model="acorn-atom" run controls speed="max"', "10 FOR I=1 TO 9999;NEXT;END"),
    );
    await settledScreen(page);
    const timeline = page.getByLabel("Timeline");
    const end = async () => (await timeline.getAttribute("aria-valuetext")).split(" of ")[1];
    const before = await end();
    await timeline.click();
    await button(page, "Run").waitFor();
    await page.keyboard.press("Shift");
    await onMachine(page, (machine) => machine.screenText());
    expect([await end(), await button(page, "Run").count()]).toEqual([before, 1]);
    await page.keyboard.type("p.6*7\n");
    await expectOnScreen(page, "42");
  });

  test("the clock stops with the program, and an error or a read of the ROM is shown", async () => {
    const listing = '10 FOR I=1 TO 999:NEXT:PRINT "DONE"\n20 IF INKEY$="" THEN 20\n30 PRINT PEEK(4660)/0';
    const page = await web.focused(machineTag('model="trs80-basic" run speed="1000"', listing));
    await eventually(() => onMachine(page, (machine) => machine.seconds)).toBeGreaterThan(120);
    expect(await clock(page)).toMatch(/^\s*[23](\.\d+)? s/);
    await page.keyboard.press("x");
    await eventually(() => page.locator(".remark").textContent()).toMatch(
      /Ended in \?\/0 ERROR IN 30.*missing ROM/,
    );
    expect(await clock(page)).toMatch(/^\s*[23](\.\d+)? s/);
  });
});

describe("keys", () => {
  test("go back to the machine after a click on any control, and so does a paste", async () => {
    const page = await web.open(machineTag(`${BASIC} controls keypad`), CLIPBOARD);
    const hasKeys = () => onMachine(page, (machine) => machine.shadowRoot.activeElement?.localName);
    for (const name of [
      "Pause",
      "Run",
      "Reset",
      "Mute",
      "Key guide",
      "Full screen",
      "Full screen",
      "SPACE",
    ]) {
      await page.evaluate(() => document.activeElement.blur());
      await button(page, name).click();
      expect([name, await hasKeys()]).toEqual([name, "textarea"]);
    }
    await paste(page, "? 6*7\n");
    await expectOnScreen(page, "42");
    expect(await page.locator("[part=guide]").textContent()).toMatch(/Home\s*CLEAR/);
  });

  test("act on the HP-28 as its own do, and text stays text", async () => {
    const page = await web.focused(machineTag('model="hp28" speed="max"'), CLIPBOARD);
    const stack = () => onMachine(page, async (machine) => (await machine.untilWaiting()).stack);
    await page.keyboard.type("12\n30+2^");
    await eventually(stack).toEqual(["1764"]);
    await page.keyboard.type("CLEAR 1E-2 { -1 } 'A+B' << -1 * >> 1 2 R->C\n");
    await eventually(stack).toEqual([".01", "{ -1 }", "'A+B'", "« -1 * »", "(1,2)"]);
    await paste(page, "CLEAR 5 -3 'X*X=Y' STEQ\n");
    await eventually(stack).toEqual(["5", "-3"]);
    await page.keyboard.type("CLEAR 24 MENU 3 9\n");
    for (const key of ["F2", "F1"]) await page.keyboard.press(key);
    // Keys wait for a busy calculator as they do for a paused one.
    await onMachine(page, (machine) => machine.pause());
    await page.keyboard.type("16");
    for (const key of ["F2", "Shift+F1"]) await page.keyboard.press(key);
    await onMachine(page, (machine) => machine.resume());
    await eventually(stack).toEqual(["4"]);
    await page.keyboard.type("25");
    await page.keyboard.press("F2");
    await button(page, "INS").click({ modifiers: ["Shift"] });
    await eventually(stack).toEqual(["4", "5"]);
    for (const key of ["F7", "F1"]) await page.keyboard.press(key);
    await eventually(stack).toEqual(["4", "5", "5"]);
  });

  test.each([
    ["acorn-atom", "Control+x", "PRINT 6*7\n"],
    ["vax-forth", "Control+u", "6 7 * .\n"],
  ])("on %s, %s cancels the line", async (model, chord, line) => {
    const page = await web.focused(machineTag(`model="${model}" speed="max"`));
    await page.keyboard.type("oops");
    await page.keyboard.press(chord);
    await page.keyboard.type(line);
    await expectOnScreen(page, "42");
  });

  test("Escape leaves the Atom's graphics for a clean screen", async () => {
    const page = await web.focused(machineTag('model="acorn-atom" run', "10 CLEAR 4;DRAW 99,99\n20 GOTO 20"));
    await eventually(() => onMachine(page, (machine) => machine.lastSeconds)).toBeGreaterThan(0.5);
    await page.keyboard.press("Escape");
    await expectOnScreen(page, ">");
    expect(await screenOf(page).textContent()).not.toContain("@@@");
  });

  test("the audio device is opened by the click, long before any sound", async () => {
    const before = () => {
      window.AudioContext = class extends AudioContext {
        constructor(options) {
          super(options);
          window.openedIn = navigator.userActivation.isActive;
        }
      };
    };
    const page = await web.open(machineTag(BASIC), { before, hasTouch: true });
    await screenOf(page).tap();
    expect(await page.evaluate(() => openedIn)).toBe(true);
  });
});
