import { InputError } from "../../../roms/contracts/input-error.ts";
import type { NamedBytes } from "../../../roms/contracts/ports.ts";
import { findFaults } from "../../tools/check/faults.ts";
import type { Model } from "../model.ts";
import { loadModel, MODEL_IDS } from "../../machines/index.ts";
import { outlineOf } from "../../machines/outlines.ts";
import { isWav } from "../recordings/read-wav.ts";
import { readRecording } from "../recordings/recording.ts";
import { isSnapshot } from "../snapshot/magic.ts";
import { isArchive, isZip } from "./archive.ts";
import { admit, isListing, membersOf, type Taker } from "./intake.ts";
import { languageOf } from "./language.ts";
import { fetchReaders } from "./readers.ts";
import { isPlainListing } from "./listing.ts";
import { kindAsNamed, soundKind } from "./media-kinds.ts";
import { isSource } from "./code-files.ts";

/** The one model that these files can be for, going by their content. It does not guess between two. */
export async function identifyModel(files: readonly NamedBytes[]): Promise<string> {
  if (files.length === 0) throw new InputError(`name a model; the models are ${MODEL_IDS.join(", ")}`);
  const snapshot = files.find(({ bytes }) => isSnapshot(bytes));
  if (snapshot) return (await import("../snapshot/snapshot.ts")).readSnapshot(snapshot).model;
  const recording = files.find(isWav);
  if (recording) return readRecording(recording).model;
  const owners = new Set(files.map((file) => kindAsNamed(file)?.model));
  const [owner] = owners;
  if (owner && owners.size === 1) return owner;
  const models = await modelsToTry(files);
  await fetchReaders();
  const anyModel: Taker = {
    listings: models[0].listings,
    isMedium: (file) => models.some((model) => model.isMedium(file)),
    keepsArchives: true,
  };
  const candidates = await candidatesFor(
    models,
    files.map((file) => admit(anyModel, file).file),
  );
  if (candidates.length === 1) return candidates[0].id;
  const ids = candidates.length > 0 ? candidates.map(({ id }) => id) : MODEL_IDS;
  throw new InputError(`the file does not settle the model; name one of ${ids.join(", ")}`, {
    file: files[0].name,
  });
}

/** A model takes long to load, so plain listings are shown only to those that know their language. */
async function modelsToTry(files: readonly NamedBytes[]): Promise<Model[]> {
  const load = async (ids: readonly string[]): Promise<Model[]> =>
    (await Promise.all(ids.map(loadModel))).filter(({ listings }) => listings);
  const arePlain = files.every((file) => isPlainListing(file) && !isArchive(file) && !soundKind(file));
  const language = arePlain ? languageOf(files) : undefined;
  if (!language) return load(MODEL_IDS);
  const readers = await load(MODEL_IDS.filter((id) => outlineOf(id).language === language));
  await fetchReaders();
  const hasSource = readers.some((model) => files.some((file) => isSource(model, file)));
  return hasSource ? load(MODEL_IDS) : readers;
}

async function candidatesFor(models: Model[], files: NamedBytes[]): Promise<Model[]> {
  const loose = files.filter((file) => !isZip(file));
  const zipped = files.filter(isZip).flatMap(membersOf);
  const owners = [...loose, ...zipped].map((file) => soundKind(file)?.model);
  if (owners.some(Boolean)) return models.filter(({ id }) => owners.includes(id));
  const takers = models.filter((model) => loose.some((file) => model.isMedium(file)));
  if (takers.length > 0) return takers;
  const assemblers = models.filter((model) => loose.every((file) => isSource(model, file)));
  if (zipped.length === 0 && assemblers.length > 0) return assemblers;
  if (zipped.length === 0) return bestReaders(models, loose);
  // A zip is a folder for the model that keeps archives, unless its one listing is clearly for another.
  const keepers = models.filter(({ keepsArchives }) => keepsArchives);
  const listings = zipped.filter(isListing);
  const isForth = listings.some((file) => languageOf([file]) === "forth");
  if (listings.length === 0 || (isForth && listings.length > 1)) return keepers;
  const readers = await bestReaders(models, [...listings, ...loose]);
  return readers.length === 0 || readers.some(({ keepsArchives }) => keepsArchives) ? keepers : readers;
}

/** The models whose languages make clearly the best sense of the text. */
async function bestReaders(models: Model[], files: readonly NamedBytes[]): Promise<Model[]> {
  const language = languageOf(files);
  const readers = models.filter(({ listings }) => listings?.language === language);
  if (readers.length === 1) return readers;
  const errors = await Promise.all(
    readers.map(
      async (model) => (await findFaults(model, files)).filter(({ severity }) => severity === "error").length,
    ),
  );
  const fewest = Math.min(...errors);
  return readers.filter((_, index) => errors[index] <= (fewest === 0 ? 0 : 2 * fewest + 1));
}
