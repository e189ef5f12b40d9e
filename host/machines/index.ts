import { InputError } from "../../roms/contracts/input-error.ts";
import type { ListingRules, Model } from "../chassis/model.ts";
import { completeFetchedParts } from "../chassis/parts.ts";

// A model is a folder here, named for its id, with a `model.ts`. Each is loaded only when asked for.
const modelFiles = import.meta.glob<Model>("./*/model.ts", { import: "default" });

export const MODEL_IDS: readonly string[] = Object.keys(modelFiles).map((path) => path.split("/")[1]);

const languages = import.meta.glob<ListingRules["language"] | undefined>("./*/listing-language.ts", {
  import: "default",
  eager: true,
});

/** Without loading the model. False only if its folder names another language, or none. */
export function mayRead(id: string, language: ListingRules["language"]): boolean {
  const path = `./${id}/listing-language.ts`;
  return !(path in languages) || languages[path] === language;
}

export async function loadModel(id: string): Promise<Model> {
  const load = modelFiles[`./${id.trim().toLowerCase()}/model.ts`];
  if (!load) throw new InputError(`unknown model "${id}"; the models are ${MODEL_IDS.join(", ")}`);
  const model = await load();
  await completeFetchedParts();
  return Object.freeze(model);
}
