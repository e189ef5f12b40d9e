import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { stripVTControlCharacters } from "node:util";
import { expect, onTestFinished } from "vitest";
import { CLI, PROJECT } from "./paths.ts";

const CURSOR_HOME = "\x1b[H";

/** For `skipIf`. Node has no pseudo-terminals of its own. */
export function lacksTerminal(subject) {
  if (spawnSync("script", ["--version"]).status === 0) return false;
  console.warn(`Skipping ${subject}: util-linux's "script" is needed to make a pseudo-terminal.`);
  return true;
}

/** Starts the built CLI in a pseudo-terminal, and waits for its first picture. Arguments are shell words. */
export async function inTerminal(args) {
  const command = `stty rows 40 cols 100; stty -g; sh -c 'echo process $$; exec "$@"' sh "$NODE" "$CLI" ${args}; echo "status $?"; stty -g`;
  const child = spawn("script", ["--quiet", "--flush", "--command", command, "/dev/null"], {
    cwd: PROJECT,
    env: { ...process.env, SHELL: "/bin/sh", NODE: process.execPath, CLI },
  });
  onTestFinished(() => void child.kill());
  const closed = once(child, "close");
  let output = "";
  child.stdout.setEncoding("utf8").on("data", (text) => (output += text));

  const picture = () => stripVTControlCharacters(output.split(CURSOR_HOME).at(-1));
  const terminal = {
    type: (keys) => void child.stdin.write(keys),
    /** Waits until the latest picture matches. */
    shows: (pattern) => expect.poll(picture, { timeout: 15_000, interval: 20 }).toMatch(pattern),
    /** Presses Ctrl-D, or sends a signal. Gives all that was written, and the terminal's modes before and after. */
    async quit(signal?) {
      if (signal) process.kill(Number(/^process (\d+)/m.exec(output)[1]), signal);
      else terminal.type("\x04");
      await closed;
      const lines = output.trimEnd().split("\r\n");
      return { output, modesBefore: lines[0], modesAfter: lines.at(-1), status: lines.at(-2) };
    },
  };
  await terminal.shows("^D quit");
  return terminal;
}
