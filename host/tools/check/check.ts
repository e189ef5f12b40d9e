import { misreadLineNumbers } from "../../../roms/languages/basic/misread-numbers.ts";
import type { Finding, Listing } from "../../../roms/contracts/listing.ts";
import type { NamedBytes } from "../../../roms/contracts/ports.ts";
import type { Model } from "../../chassis/model.ts";
import { resolveSetup } from "../../chassis/setup.ts";
import { admit } from "../../chassis/files/intake.ts";
import { type ExaminedListing, isBlank } from "../../chassis/files/listing.ts";
import { programsIn } from "../convert/programs.ts";
import { checkArchive, type Folder, isFolderOfFiles } from "./archives.ts";
import { inFiles } from "./in-files.ts";
import { readListings } from "./faults.ts";
import { loadChecker } from "./checkers.ts";
import { misreadTexts } from "./misread-texts.ts";
import { otherLanguageIn } from "./other-language.ts";
import { diagnose } from "./repair.ts";
import { assembleFile, isSource } from "../../chassis/files/code-files.ts";

export interface CheckOptions {
  /** KiB. */
  ram?: number;
  /** By default, the one that loading would take. */
  dialect?: string;
  /** Gives the files that a listing includes. */
  readFile?: (path: string) => Uint8Array | null;
}

/**
 * What is wrong with listings, given in load order, and how to mend it. Sound listings give an empty list.
 * The search for fixes ends when `performance.now()` reaches `deadline`.
 */
export async function checkFiles(
  model: Model,
  given: readonly NamedBytes[],
  options: CheckOptions & { deadline?: number } = {},
): Promise<Finding[]> {
  const { sets, notices } = await programsIn(model, given);
  const findings = notices.map(({ file, text }): Finding => ({
    file: file!,
    line: 1,
    column: 1,
    severity: "warning",
    message: text,
  }));
  for (const set of sets) findings.push(...(await checkTexts(model, set, options)));
  return findings;
}

async function checkTexts(
  model: Model,
  given: readonly NamedBytes[],
  options: CheckOptions & { deadline?: number },
): Promise<Finding[]> {
  const files = given.map((file) => (isBlank(file) ? file : admit(model, file).file));
  const archive = files.find((file) => isFolderOfFiles(model, file));
  if (archive) {
    const others = files.filter((file) => file !== archive);
    return checkArchive(model, archive, others, options.readFile, (listings, folder) =>
      checkListings(model, listings, { ...options, ...folder }),
    );
  }
  const sources = files.filter((file) => isSource(model, file));
  const others = files.filter((file) => !sources.includes(file));
  const order = files.map(({ name }) => name);
  return [
    ...sources.flatMap((file) => assembleFile(model, file).findings),
    ...(others.length > 0 || sources.length === 0 ? await checkListings(model, others, options) : []),
  ].sort((a, b) => order.indexOf(a.file) - order.indexOf(b.file) || a.line - b.line || a.column - b.column);
}

async function checkListings(
  model: Model,
  files: readonly NamedBytes[],
  options: CheckOptions & Partial<Folder> & { deadline?: number },
): Promise<Finding[]> {
  const { check, judge } = await loadChecker(model.id);
  const { ram, dialect } = resolveSetup(model, { ram: options.ram, dialect: options.dialect });
  const { read, refused } = readListings(model, files);
  const included = new Map<string, ExaminedListing | undefined>();
  const include = (path: string): Listing | undefined => {
    if (!included.has(path)) {
      const name = options.locate?.(path) ?? path;
      const bytes = options.readFile?.(name);
      const others = bytes && !model.isMedium({ name, bytes }) ? [{ name, bytes }] : [];
      included.set(path, readListings(model, others, { areIncluded: true }).read[0]);
    }
    return included.get(path)?.listing;
  };
  const { language } = model.listings!;
  const findings = diagnose(
    read.map(({ listing }) => listing),
    {
      language,
      check(trial) {
        const misnumbered = language === "basic" ? trial.flatMap(misreadLineNumbers) : [];
        return misnumbered.length > 0
          ? misnumbered
          : [...check(trial, ram, include, dialect), ...trial.flatMap(misreadTexts)];
      },
      judgeOf: judge && ((trial) => judge(trial, dialect)),
    },
    options.deadline,
  );
  const all = inFiles(findings, refused, read, [...included.values()]);
  const misplaced = all.some(({ severity }) => severity === "error") && otherLanguageIn(model, files);
  return misplaced ? [misplaced] : all;
}
