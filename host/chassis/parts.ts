/**
 * Code that the lazy script and the CLI do without until it is needed. An import is put off by ending its line with
 * `// part: NAME`. Only the lazy script has to wait for it: to every other build, all parts are here from the start.
 * `// CLI part: NAME` is for what would not repay a page's request for it.
 */
import type { Folder } from "./files/folder.ts";

export type PartName =
  | "files"
  | "snapshots"
  | "machine-code"
  | "disk-basic"
  | "cpu-translator"
  | "forth-translator"
  | "basic-translator"
  | "results";

type Exports = Record<string, object>;

/** The imports of each part that are still to be made. */
const awaited = new Map<PartName, Set<() => Promise<void>>>();
const fetched = new Set<PartName>();
const arrivals = new Map<PartName, Promise<void>>();
/** Each lets a failed fetch be tried again. */
const retries: (() => void)[] = [];
export const failureListeners = new Set<(error: Error) => void>();

export function hasPart(name: PartName): boolean {
  return !awaited.get(name)?.size;
}

export async function fetchPart(name: PartName): Promise<void> {
  await importAll(name);
  fetched.add(name);
}

/** Call after loading a model: whoever has fetched a part counts on having that model's share of it too. */
export async function completeFetchedParts(): Promise<void> {
  await Promise.all([...fetched].map(importAll));
}

async function importAll(name: PartName): Promise<void> {
  // What arrives may put off imports of its own.
  while (!hasPart(name)) await Promise.all([...awaited.get(name)!].map((load) => load()));
}

/** For a running machine, which has nobody to throw to: a failure goes to the listeners, and it waits for a retry. */
function arrivalOf(name: PartName): Promise<void> {
  const persist = async (): Promise<void> => {
    try {
      await importAll(name);
      arrivals.delete(name);
    } catch (error) {
      for (const listener of failureListeners) listener(error as Error);
      await new Promise<void>((retry) => retries.push(retry));
      await persist();
    }
  };
  if (!arrivals.has(name)) arrivals.set(name, persist());
  return arrivals.get(name)!;
}

/** For what a machine can run without. True once the part is here; until then it is being fetched. */
export function wantPart(name: PartName): boolean {
  if (!hasPart(name)) void arrivalOf(name);
  return hasPart(name);
}

/** For what a machine cannot run without. If the part is not here, the machine is held until it is. */
export function hasPartOrHolds(name: PartName, folder: Folder): boolean {
  if (!hasPart(name)) folder.holdUntil(arrivalOf(name));
  return hasPart(name);
}

export function retryParts(): void {
  for (const retry of retries.splice(0)) retry();
}

/** The marked imports that one file makes of one part. */
interface PutOff<Loaded> {
  name: PartName;
  load(): Loaded;
  /** Gives the file the real things, which are quicker to use than their stand-ins. */
  replace(real: Exports): void;
}

/** What the lazy script has in place of marked imports. They throw until their part has been fetched. */
export function standIns({ name, load, replace }: PutOff<Promise<Exports>>): Exports {
  let arrived: Exports | undefined;
  const imports = awaited.get(name) ?? new Set();
  const arrive = async (): Promise<void> => {
    replace((arrived = await load()));
    imports.delete(arrive);
  };
  awaited.set(name, imports.add(arrive));
  return forwardedTo((key) => {
    if (!arrived) throw new Error(`${key} was used before the part "${name}" was fetched`);
    return arrived[key];
  });
}

/** What the CLI has in place of marked imports. They read their part when they are first used. */
export function standInsAtHand({ load, replace }: PutOff<Exports>): Exports {
  let loaded: Exports | undefined;
  return forwardedTo((key) => {
    if (!loaded) replace((loaded = load()));
    return loaded[key];
  });
}

/** Has a stand-in by every name, for a function, a class or an object. */
function forwardedTo(real: (key: string) => object): Exports {
  const standIn = (key: string): object =>
    new Proxy(function () {}, {
      apply: (_, self, args) => Reflect.apply(real(key) as never, self, args),
      construct: (_, args) => Reflect.construct(real(key) as never, args),
      get: (_, property) => Reflect.get(real(key), property),
    });
  return new Proxy({}, { get: (_, key: string) => standIn(key) });
}
