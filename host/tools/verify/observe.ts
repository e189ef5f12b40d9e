import { InputError } from "../../../roms/contracts/input-error.ts";
import type { NamedBytes, ProgramError } from "../../../roms/contracts/ports.ts";
import { isPlainListing } from "../../chassis/files/listing.ts";
import { linesOf } from "../../chassis/files/text.ts";
import { type Job, startJob } from "../../chassis/jobs/job.ts";
import { hexBytes, peekRanges } from "../../chassis/jobs/memory-ranges.ts";
import type { Model } from "../../chassis/model.ts";
import { runToWait } from "../../chassis/jobs/run-to-wait.ts";
import { toFiles } from "../../chassis/files/sources.ts";
import type { Result } from "../../chassis/status.ts";
import type { Case } from "./case.ts";

/** A run that dies more often than this has shown enough. */
const MOST_DEATHS = 100;

/** What came of running a case. */
export interface Observation extends Result {
  /** The screen's memory, in hex. */
  screenBytes?: string;
  /** Files that the program read by itself, besides those that the case names. */
  filesRead: string[];
  /** In an article: the listings' lines, on a model that echoes them as it loads. */
  echoedLines?: string[];
  /** The errors that ended a running program, even if later keys cleared them. Records of release 0.1.0 lack it. */
  deaths?: ProgramError[];
}

/** A case that could not be started has a reason in place of an observation. */
export type Outcome = Observation | { unstarted: string };

/** What a case's paths lead to. */
export interface CaseFiles {
  files: NamedBytes[];
  readFile?: (path: string) => Uint8Array | null;
}

export interface ObserveOptions {
  roms?: readonly NamedBytes[];
  translate?: boolean;
  /** Real seconds. */
  timeout?: number;
}

export async function observe(
  subject: Case,
  open: (subject: Case) => CaseFiles,
  options: ObserveOptions,
): Promise<Outcome> {
  try {
    const job = jobOf(subject, open(subject));
    const machine = await startJob({ ...job, ...options });
    const { screenMemory, echoesByWord } = machine.model;
    const hasEchoedListings = echoesByWord && subject.isArticle;
    if (hasEchoedListings || subject.expect.transcript !== undefined) machine.keepTranscript();
    const deaths: ProgramError[] = [];
    machine.onProgramError = (error) => {
      if (deaths.length < MOST_DEATHS && endsProgram(error, machine.model)) deaths.push(error);
    };
    const status = runToWait(machine, { forSeconds: subject.for, timeout: options.timeout });
    const ranges = Object.entries(subject.expect.memory ?? {}).map(([address, bytes]) => ({
      address: parseInt(address, 16),
      length: bytes.length / 2,
    }));
    return {
      ...machine.result(),
      status,
      memory: peekRanges(machine, ranges),
      screenBytes: screenMemory && hexBytes(machine.peek(screenMemory.address, screenMemory.length)),
      filesRead: machine.folder.save().map(([path]) => path),
      deaths,
      ...(hasEchoedListings && {
        echoedLines: job.files.filter(isPlainListing).flatMap(linesOf),
      }),
    };
  } catch (error) {
    return unstartedBy(error);
  }
}

/** As against a slip at the prompt. Only the BASICs say where an error arose; the others, that a word is unknown. */
function endsProgram({ message, line }: ProgramError, { listings, unreadableText }: Model): boolean {
  return listings?.language === "basic" ? line !== undefined : !unreadableText?.test(message);
}

/** A fault in one case's files or set-up fails that case alone. */
export function unstartedBy(error: unknown): Outcome {
  if (error instanceof InputError) return { unstarted: error.message };
  throw error;
}

export function jobOf(subject: Case, { files, readFile }: CaseFiles): Job {
  const listing = subject.listing?.trim() ? toFiles(subject.listing) : [];
  return { ...subject, files: [...files, ...listing], readFile };
}
