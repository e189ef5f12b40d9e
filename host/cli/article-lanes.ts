/** Reads the lanes of `race` from a race in an article. */
import { atPlace, InputError } from "../../roms/contracts/input-error.ts";
import type { Entrant } from "../tools/race/entrant.ts";
import { parsePublished } from "../tools/race/published.ts";
import { readArticle } from "../tools/verify/article.ts";
import type { Case } from "../tools/verify/case.ts";
import { jobOf } from "../tools/verify/observe.ts";
import { filesOf } from "./case-files.ts";
import { readFile } from "./files.ts";

/** `chosen` counts the article's races from 1. */
export async function readArticleEntrants(path: string, chosen: string | undefined): Promise<Entrant[]> {
  const { cases } = await readArticle(readFile(path));
  const races = [...new Set(cases.flatMap(({ lane }) => lane?.race ?? []))];
  if (races.length === 0) throw new InputError("there is no race in this article", { file: path });
  const race = chosen === undefined && races.length > 1 ? undefined : races[Number(chosen ?? 1) - 1];
  if (race === undefined) {
    const names = races.map((_, index) => `${path}#${index + 1}`).join(", ");
    throw new InputError(`choose one of its races: ${names}`, { file: path });
  }
  return cases.filter(({ lane }) => lane?.race === race).map(entrantOf);
}

function entrantOf(subject: Case): Entrant {
  const { label, published } = subject.lane!;
  return {
    name: label || subject.model,
    published: published?.trim() ? atPlace(subject.place, () => parsePublished(published)) : undefined,
    job: jobOf(subject, filesOf(subject, undefined)),
  };
}
