import { readdirSync, readFileSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import { version } from "../../../package.json";
import { InputError } from "../../../roms/contracts/input-error.ts";
import type { NamedBytes } from "../../../roms/contracts/ports.ts";
import { romReadFault } from "../../tools/rom-read.ts";
import { annotation } from "../../tools/verify/annotation.ts";
import { expectsSomething, readCases, type Case } from "../../tools/verify/case.ts";
import { judge, type Verdict } from "../../tools/verify/judge.ts";
import { toJunit } from "../../tools/verify/junit.ts";
import { unstartedBy, type Observation, type Outcome } from "../../tools/verify/observe.ts";
import {
  hash,
  readRecord,
  recall,
  toEntry,
  writeRecord,
  type RecordEntry,
} from "../../tools/verify/record.ts";
import { rewriteCases, updated } from "../../tools/verify/update.ts";
import { filesOf } from "../case-files.ts";
import { runCases } from "../case-runner.ts";
import { isArticleName, readFile } from "../files.ts";
import { OutputFile } from "../output-file.ts";
import { JUNIT, RECORD } from "../output-kinds.ts";
import { ExitStatus, print, say, tryWriting } from "../output.ts";
import { refuseUnrewritable, rewriteText } from "../rewrite-text.ts";

export interface VerifyOptions {
  root?: string;
  only?: string;
  shard?: { index: number; count: number };
  tolerance: number;
  allowRomRead?: boolean;
  timeout?: number;
  rom?: string[];
  translate: boolean;
  junit?: string;
  update?: boolean;
  record?: string;
  records?: string;
}

export async function verify(paths: string[], options: VerifyOptions): Promise<void> {
  if (options.records !== undefined && (options.update || options.record !== undefined)) {
    throw new InputError("--records runs nothing, so it cannot go with --update or --record");
  }
  const files = paths.map(readFile);
  const read = await Promise.all(files.map((file) => casesIn(file, options))).catch((error: unknown) => {
    if (error instanceof InputError) annotate("error", error.place, error.reason);
    throw error;
  });
  let cases = choose(read.flat(), options);
  if (cases.length === 0) {
    say("retro-machine: there are no cases to run, and that is not a pass");
    print("0 passed, 0 failed");
    process.exitCode = ExitStatus.failed;
    return;
  }
  if (options.allowRomRead) cases = cases.map((subject) => ({ ...subject, allowRomRead: true }));
  const { root, translate, timeout } = options;
  const roms = options.rom?.map(readFile);
  const records = options.records === undefined ? undefined : readFile(options.records);
  const [record, junit] = [OutputFile.of(options.record, RECORD), OutputFile.of(options.junit, JUNIT)];
  if (options.update) files.filter(({ name }) => !isArticleName(name)).forEach(refuseUnrewritable);
  const outcomes = records
    ? recallCases(cases, records, root)
    : await runCases(cases, { root, roms, translate, timeout }, launcherFile());
  if (options.update) cases = update(files, cases, outcomes);
  tryWriting(() => record?.write(makeRecord(cases, outcomes, roms ?? [], root)));
  const verdicts = await Promise.all(
    cases.map((subject, index) => judge(subject, outcomes[index], options.tolerance)),
  );
  tryWriting(() => junit?.write(toJunit(verdicts)));
  report(verdicts);
}

async function casesIn(file: NamedBytes, options: VerifyOptions): Promise<Case[]> {
  if (!isArticleName(file.name)) {
    const cases = readCases(file);
    const idle = cases.find((subject) => !expectsSomething(subject));
    if (idle && !options.update)
      throw new InputError("expect: the case expects nothing; --update fills it in", idle.place);
    return cases;
  }
  const { cases, warnings } = await (await import("../../tools/verify/article.ts")).readArticle(file);
  for (const warning of warnings) {
    say(`${file.name}:${warning.line}: warning: ${warning.text}`);
    annotate("warning", warning, warning.text);
  }
  for (const { place } of cases.filter((subject) => !expectsSomething(subject))) {
    say(`${place.file}:${place.line}: notice: this machine has no expect attribute, so it is not checked`);
  }
  return cases.filter(expectsSomething);
}

function choose(cases: Case[], { only = "", shard = { index: 1, count: 1 } }: VerifyOptions): Case[] {
  return cases
    .filter(({ id }) => id.includes(only))
    .filter((_, index) => index % shard.count === shard.index - 1);
}

function launcherFile(): string {
  return realpathSync(process.argv[1]);
}

function ran(outcome: Outcome): outcome is Observation {
  return !("unstarted" in outcome) && outcome.status !== "timeout";
}

function update(files: NamedBytes[], cases: Case[], outcomes: Outcome[]): Case[] {
  const fresh = cases.map((subject, index) => {
    const seen = outcomes[index];
    const usable =
      ran(seen) &&
      !romReadFault(seen, subject) &&
      (seen.status !== "failed" || subject.expect.status === "failed");
    return usable && !subject.isArticle ? updated(subject, seen) : subject;
  });
  const changed = fresh.filter((subject, index) => JSON.stringify(subject) !== JSON.stringify(cases[index]));
  for (const file of files) {
    const own = changed.filter(({ place }) => place.file === file.name);
    if (own.length === 0) continue;
    if (tryWriting(() => rewriteText(file, rewriteCases(file, own))))
      say(`${file.name}: updated ${own.length} of its cases`);
  }
  return fresh;
}

function makeRecord(
  cases: Case[],
  outcomes: Outcome[],
  roms: NamedBytes[],
  root: string | undefined,
): string {
  const folder = dirname(launcherFile());
  const code = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((name) =>
    name.endsWith(".js"),
  );
  const firmware = hash(Buffer.concat(code.sort().map((name) => readFileSync(join(folder, name)))));
  const entries = cases.flatMap((subject, index) => {
    const seen = outcomes[index];
    return ran(seen) ? toEntry(subject, filesOf(subject, root), seen) : [];
  });
  return writeRecord({ release: version, firmware, roms: roms.map(({ bytes }) => hash(bytes)) }, entries);
}

function recallCases(cases: Case[], file: NamedBytes, root: string | undefined): Outcome[] {
  const entries = readRecord(file);
  if (!entries) {
    say(`${file.name}: the record has been altered: its digest does not match its content`);
    return cases.map(() => ({ unstarted: "the record has been altered" }));
  }
  const byId = new Map<string, RecordEntry[]>();
  for (const entry of entries) byId.set(entry.id, [...(byId.get(entry.id) ?? []), entry]);
  return cases.map((subject) => {
    try {
      return recall(subject, filesOf(subject, root), byId.get(subject.id) ?? []);
    } catch (error) {
      return unstartedBy(error);
    }
  });
}

function annotate(...message: Parameters<typeof annotation>): void {
  if (process.env.GITHUB_ACTIONS === "true") print(annotation(...message));
}

function report(verdicts: Verdict[]): void {
  const failed = verdicts.filter(({ faults }) => faults.length > 0);
  for (const { subject, faults } of failed) {
    print(`FAIL ${subject.id} (${subject.place.file}:${subject.place.line})`);
    print(`${faults.join("\n").replace(/^/gm, "  ")}\n`);
    annotate("error", subject.place, faults.join("\n"));
  }
  print(`${verdicts.length - failed.length} passed, ${failed.length} failed`);
  if (failed.length > 0) process.exitCode = ExitStatus.failed;
}
