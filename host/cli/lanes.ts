/** Reads the lanes of `race` from its arguments. */
import { basename } from "node:path";
import { Command } from "commander";
import { InputError } from "../../roms/contracts/input-error.ts";
import type { Job } from "../chassis/jobs/job.ts";
import { parseKeys } from "../chassis/keys/key-script.ts";
import { resolveSetup, type SetupOptions } from "../chassis/setup.ts";
import { loadModel } from "../machines/index.ts";
import type { Entrant } from "../tools/race/entrant.ts";
import type { TableLane } from "../tools/race/programs.ts";
import { parsePublished } from "../tools/race/published.ts";
import { isArticleName, openPaths, readFile } from "./files.ts";
import { addLaneOptions } from "./machine-options.ts";

interface LaneOptions extends Omit<SetupOptions, "roms"> {
  model: string;
  keys?: string[];
  run?: boolean;
  rom?: string[];
  name?: string;
  published?: string[];
}

interface WrittenLane {
  name?: string;
  published: string[];
  lastPath?: string;
  job: Job & { model: string };
}

export async function readEntrants(words: string[]): Promise<Entrant[]> {
  const [path, chosen] = words.length === 1 ? words[0].split(/#(?=\d+$)/) : [""];
  if (isArticleName(path)) return (await import("./article-lanes.ts")).readArticleEntrants(path, chosen);
  const lanes = await Promise.all(splitLanes(words).map(readLane));
  const names = lanes.map(({ name, lastPath, job }) => name ?? basename(lastPath ?? job.model));
  return lanes.map(({ published, job }, index) => {
    const name = names[index];
    // One file may race itself on two models.
    const isShared = names.indexOf(name) !== names.lastIndexOf(name);
    const seconds = published.map((time) => parsePublished(time)).at(-1);
    return { name: isShared ? `${job.model} ${name}` : name, published: seconds, job };
  });
}

export async function readTableLanes(words: string[]): Promise<TableLane[]> {
  const lanes = await Promise.all(splitLanes(words).map(readLane));
  const names = lanes.map(({ name, job }) => name ?? job.model);
  return lanes.map(({ published, job }, index) => {
    const namesakes = names.slice(0, index + 1).filter((name) => name === names[index]).length;
    const name = namesakes > 1 ? `${names[index]} ${namesakes}` : names[index];
    return { name, published: new Map(published.map(programAndTime)), job };
  });
}

function programAndTime(text: string): [string, number] {
  const at = text.lastIndexOf("=");
  if (at < 1) throw new InputError(`in a table, --published takes PROGRAM=TIME, not "${text}"`);
  return [text.slice(0, at), parsePublished(text.slice(at + 1))];
}

/** Each `--model` starts a lane. */
function splitLanes(words: string[]): string[][] {
  const takesValue = (word: string): boolean =>
    addLaneOptions(new Command()).options.some(
      ({ long, short, required }) => required && (word === long || word === short),
    );
  const lanes: string[][] = [];
  for (let at = 0; at < words.length;) {
    if (/^(--model(=|$)|-m)/.test(words[at])) lanes.push([]);
    if (lanes.length === 0)
      throw new InputError(`each lane starts with --model, and "${words[at]}" comes before any`);
    const count = takesValue(words[at]) ? 2 : 1;
    lanes.at(-1)!.push(...words.slice(at, at + count));
    at += count;
  }
  if (lanes.length === 0)
    throw new InputError("a race needs lanes: --model MODEL FILE [--keys TEXT], for each");
  return lanes;
}

async function readLane(words: string[]): Promise<WrittenLane> {
  const command = addLaneOptions(new Command().argument("[files...]").exitOverride()).parse(words, {
    from: "user",
  });
  const { name, published = [], rom, keys = [], ...setup } = command.opts<LaneOptions>();
  const model = await loadModel(setup.model);
  const job = { ...setup, ...openPaths(command.args), keys, roms: rom?.map(readFile) };
  // In a page a bad set-up only marks its lane; here it is bad usage.
  resolveSetup(model, job);
  for (const script of keys) parseKeys(script.replace(/(?<!\\)\{(n|name)\}/g, "1"), model);
  return { name, published, lastPath: command.args.at(-1), job };
}
