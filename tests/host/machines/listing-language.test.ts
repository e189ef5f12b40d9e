import { expect, test } from "vitest";
import { loadModel, mayRead, MODEL_IDS } from "../../../host/machines/index.ts";

test.each(MODEL_IDS)("the folder of %s names the language of its listings, and no other", async (id) => {
  const { listings } = await loadModel(id);
  const named = (["basic", "forth", "rpl"] as const).filter((language) => mayRead(id, language));
  expect(named).toEqual(listings ? [listings.language] : []);
});
