import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { cli, scratch } from "../../support/cli.ts";
import { inTerminal, lacksTerminal } from "../../support/terminal.ts";

const [CTRL_C, CTRL_F, CTRL_P, CTRL_R, BACKSPACE] = "\x03\x06\x10\x12\x7f";

describe.skipIf(lacksTerminal("the interactive terminal"))("the interactive terminal", () => {
  const forth = (args = "") => inTerminal(`run --model trs80-forth ${args}`);

  test("a pasted line arrives whole, with its repeated keys and its corrections", async () => {
    const terminal = await forth();
    terminal.type(`1100 119${BACKSPACE} + .\r`);
    await terminal.shows("1100 11 + . 1111 OK");
  });

  test("Ctrl-C stops an endless loop, and the machine goes on", async () => {
    const terminal = await forth();
    terminal.type(": SPIN 3 4 * . BEGIN 0 UNTIL ; SPIN\r");
    await terminal.shows(/SPIN 12[^]*running/);
    terminal.type(CTRL_C);
    await terminal.shows("waiting");
    terminal.type("6 7 * .\r");
    await terminal.shows("42 OK");
  });

  test("Ctrl-P pauses, Ctrl-F hurries through minutes of work, and Ctrl-R resets", async () => {
    const terminal = await forth();
    terminal.type(": LONG 3 4 * . 1000 0 DO 10000 0 DO LOOP LOOP 6 7 * . ; LONG\r");
    await terminal.shows(/LONG 12[^]*running/);
    terminal.type(CTRL_P);
    await terminal.shows("paused");
    terminal.type(CTRL_F);
    await terminal.shows(/42 OK[^]* min .*waiting/);
    terminal.type(CTRL_R);
    await terminal.shows(/^(?![^]*LONG)[^]*\^D quit/);
  });

  test.each([
    ["Ctrl-D", undefined],
    ["SIGTERM", "SIGTERM"],
  ])("%s restores the terminal, prints the last screen, and saves the machine", async (_, signal) => {
    const snapshot = join(scratch(), "left.snapshot");
    const terminal = await forth(`--save "${snapshot}"`);
    terminal.type(": ANSWER 6 7 * . ; ANSWER\r");
    await terminal.shows("42 OK");
    const { output, modesBefore, modesAfter, status } = await terminal.quit(signal);
    expect(status).toBe("status 0");
    expect(modesBefore).toMatch(/^[\da-f]+(:[\da-f]+)+$/);
    expect(modesAfter).toBe(modesBefore);
    // Line wrapping, the cursor and the main screen.
    const [, afterLeaving] = output.split("\x1b[?7h\x1b[?25h\x1b[?1049l");
    expect(afterLeaving).toContain("ANSWER 42 OK");
    expect(afterLeaving).not.toContain("\x1b");
    expect(cli(["run", snapshot, "--keys", "CLS ANSWER\\n"]).lastLine).toBe("42 OK");
  });

  test("Ctrl-D also quits while a program runs", async () => {
    const terminal = await forth("--speed max");
    terminal.type(": SPIN 3 4 * . BEGIN 0 UNTIL ; SPIN\r");
    await terminal.shows(/SPIN 12[^]*running/);
    expect((await terminal.quit()).status).toBe("status 0");
  });
});
