import { emitKeypressEvents, type Key as Keypress } from "node:readline";
import { describe } from "../../roms/contracts/input-error.ts";
import type { Key } from "../../roms/contracts/ports.ts";
import { formatDuration } from "../chassis/jobs/duration.ts";
import type { Machine } from "../chassis/machine.ts";
import type { Model } from "../chassis/model.ts";
import { parseSpeed } from "../player/pacer.ts";
import { machineKey } from "../player/pc-keys.ts";
import { RetroMachine } from "../player/retro-machine.ts";
import { inert, print } from "./output.ts";

const DRAW_EVERY_MS = 33;
/** A terminal does not tell when a key comes up, so it is taken to be down until its repeats stop. */
const HOLD_MS = 120;
const HELP = "^C break  ^F fast-forward  ^P pause  ^R reset  ^D quit";
const ENTER_SCREEN = "\x1b[?1049h\x1b[?25l\x1b[?7l";
const LEAVE_SCREEN = "\x1b[?7h\x1b[?25h\x1b[?1049l";
const ENDING_SIGNALS = ["SIGTERM", "SIGINT"];

/** What browsers call the keys that `readline` names. */
const PC_NAMES: Record<string, string | undefined> = {
  return: "Enter",
  enter: "Enter",
  backspace: "Backspace",
  escape: "Escape",
  home: "Home",
  delete: "Delete",
  insert: "Insert",
  up: "ArrowUp",
  down: "ArrowDown",
  left: "ArrowLeft",
  right: "ArrowRight",
};

/** Puts the machine on the terminal until the user quits, and gives the machine as it then is. */
export async function interact(started: Machine, speed: string): Promise<Machine> {
  const retro = new RetroMachine(
    { model: started.model.id, speed: parseSpeed(speed), transcript: false },
    started,
  );
  await retro.ready;
  const { stdin, stdout } = process;
  const releases = new Map<Key, NodeJS.Timeout>();
  let message = "";
  let drawing: NodeJS.Timeout | undefined;
  retro.onMessage = (each) => (message = describe(each.text, each));
  retro.onChange = () => {
    drawing ??= setTimeout(() => {
      drawing = undefined;
      stdout.write(picture(retro, message));
    }, DRAW_EVERY_MS);
  };

  const press = (key: Key | undefined): void => {
    if (key === undefined) return;
    // A paste looks like repeats, and none of it may be dropped.
    retro.keyUp(key);
    retro.keyDown(key);
    clearTimeout(releases.get(key));
    releases.set(
      key,
      setTimeout(() => retro.keyUp(key), HOLD_MS),
    );
  };

  stdout.write(ENTER_SCREEN);
  emitKeypressEvents(stdin);
  stdin.setRawMode(true);
  await new Promise<void>((quit) => {
    const commands: Record<string, () => void> = {
      c: () => retro.interrupt(),
      f: () => retro.fastForward(!retro.fastForwarding),
      p: () => (retro.paused ? retro.resume() : retro.pause()),
      r: () => retro.reset(),
      d: quit,
    };
    // Quitting in order gives the terminal back, and still saves what the run was asked to.
    for (const signal of ENDING_SIGNALS) process.once(signal, () => quit());
    stdin.on("end", quit).on("keypress", (character: string | undefined, { name = "", ctrl }: Keypress) => {
      if (ctrl && name in commands) commands[name]();
      else press(keyOfKeypress(retro.model, name, character));
    });
  });

  retro.close();
  for (const timer of [drawing, ...releases.values()]) clearTimeout(timer);
  stdin.setRawMode(false).pause();
  stdout.write(LEAVE_SCREEN);
  print(retro.screenText().join("\n"));
  return retro.machine;
}

function keyOfKeypress(model: Model, name: string, character: string | undefined): Key | undefined {
  // Ctrl-C is always at hand for BREAK here, so Escape is left to a machine that has the key.
  if (name === "escape" && model.keyNames.includes("ESC")) return "{ESC}";
  const named = PC_NAMES[name] && machineKey(PC_NAMES[name], model.keyNames);
  if (named) return named;
  return model.shiftGivesLowerCase && character ? otherCase(character) : character;
}

function otherCase(character: string): string {
  return character === character.toUpperCase() ? character.toLowerCase() : character.toUpperCase();
}

function picture(retro: RetroMachine, message: string): string {
  const { system } = retro.machine;
  const state = retro.paused ? "paused" : retro.fastForwarding ? "fast-forward" : retro.status;
  const clock = `${formatDuration(retro.seconds)} on ${retro.model.onA}, ${system.rom.clockBasis}`;
  const rows = [
    ...system.board.screenText().map(inert),
    `\x1b[7m ${clock} · ${state} \x1b[m`,
    HELP,
    inert(message),
  ];
  return `\x1b[H${rows.slice(0, process.stdout.rows).join("\x1b[K\r\n")}\x1b[J`;
}
