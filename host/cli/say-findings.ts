import type { NamedBytes } from "../../roms/contracts/ports.ts";
import type { Machine } from "../chassis/machine.ts";
import type { CheckOptions } from "../tools/check/check.ts";
import { say } from "./output.ts";

const MOST_FINDINGS = 10;

/** A listing that did not load or run is shown with all its faults, since a scan seldom has only one. */
export async function sayFindings(
  { model, setup }: Machine,
  { files: given, readFile }: { files: readonly NamedBytes[] } & Pick<CheckOptions, "readFile">,
  deadline: number,
): Promise<void> {
  const files = (await import("../chassis/files/intake.ts")).listingsOf(model, given);
  if (!files?.length || !(await import("../tools/check/checkers.ts")).hasChecker(model.id)) return;
  const [{ unpackFolders }, { checkFiles }, { formatFindings }] = await Promise.all([
    import("../tools/check/archives.ts"),
    import("../tools/check/check.ts"),
    import("./findings.ts"),
  ]);
  const findings = await checkFiles(model, files, {
    ram: setup.ram,
    dialect: setup.dialect,
    readFile,
    deadline,
  });
  const errors = findings.filter(({ severity }) => severity === "error");
  if (errors.length === 0) return;
  say(`\n${formatFindings(errors.slice(0, MOST_FINDINGS), unpackFolders(model, files))}\n`);
  say("retro-machine check lists every finding; with --fix it prints the listing with the sure fixes made");
}
