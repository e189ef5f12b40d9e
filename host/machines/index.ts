import { InputError } from "../../roms/contracts/input-error.ts";
import type { Model } from "../chassis/model.ts";
import { completeFetchedParts } from "../chassis/parts.ts";

// A model is a folder here, named for its id, with a `model.ts`. Each is loaded only when asked for.
const modelFiles = import.meta.glob<Model>("./*/model.ts", { import: "default" });

export const MODEL_IDS: readonly string[] = Object.keys(modelFiles).map((path) => path.split("/")[1]);

export async function loadModel(id: string): Promise<Model> {
  const load = modelFiles[`./${id.trim().toLowerCase()}/model.ts`];
  if (!load) throw new InputError(`unknown model "${id}"; the models are ${MODEL_IDS.join(", ")}`);
  const model = await load();
  await completeFetchedParts();
  return Object.freeze(model);
}
