import { expect, test } from "vitest";
import { loadModel, MODEL_IDS } from "../../../host/machines/index.ts";
import { outlineOf } from "../../../host/machines/outlines.ts";

test.each(MODEL_IDS)("the outline of %s names the model's own language", async (id) => {
  expect(outlineOf(id).language).toBe((await loadModel(id)).listings?.language);
});
