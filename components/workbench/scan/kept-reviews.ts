import { createStore, delMany, getMany, set, type UseStore } from "idb-keyval";
import type { Scan } from "../../../host/tools/scan/result.ts";

/** The format is in docs/workbench.md. */
const VERSION = 1;

export interface KeptReview {
  scan: Scan;
  pictures: Blob[];
  /** See `Review.passed`. */
  passed: number[];
}

/** As bytes, since Safari's private windows store no Blob. */
type Pages = { version: number; scan: Scan; pictures: ArrayBuffer[] };

/** Unfinished reviews, by program. A phone closes a tab whenever it likes, and a doubt that is lost stays a mistake. */
export class KeptReviews {
  private readonly store: UseStore = createStore("retro-workbench-scans", "reviews");

  async read(id: string): Promise<KeptReview | undefined> {
    const [pages, passed = []] = (await getMany(keysOf(id), this.store)) as [Pages?, number[]?];
    if (pages?.version !== VERSION) return undefined;
    return { scan: pages.scan, pictures: pages.pictures.map((bytes) => new Blob([bytes])), passed };
  }

  async begin(id: string, scan: Scan, pictures: Blob[]): Promise<void> {
    const bytes = await Promise.all(pictures.map((picture) => picture.arrayBuffer()));
    await set(keysOf(id)[0], { version: VERSION, scan, pictures: bytes } satisfies Pages, this.store);
  }

  async notePassed(id: string, passed: number[]): Promise<void> {
    await set(keysOf(id)[1], passed, this.store);
  }

  async erase(id: string): Promise<void> {
    await delMany(keysOf(id), this.store);
  }
}

const keysOf = (id: string): string[] => [id, `${id}:passed`];
