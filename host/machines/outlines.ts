import type { Outline } from "../chassis/model.ts";

const outlineFiles = import.meta.glob<Outline>("./*/outline.ts", { import: "default", eager: true });

/** Empty for a bare processor, or an unknown model. */
export function outlineOf(id: string | null | undefined): Outline {
  return outlineFiles[`./${id?.trim().toLowerCase()}/outline.ts`] ?? {};
}
