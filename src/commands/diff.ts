import { existsSync } from "node:fs";
import { join } from "node:path";
import { diffModels, type ModelDiff } from "../core/diff.js";
import { type Model, modelOf } from "../core/model.js";
import { FILES } from "../folder/layout.js";
import { loadSource, readDomain } from "../pddl/index.js";
import { bundled } from "./bundled.js";

export interface DiffOptions {
  /** Each is the path of a PDDL domain or an output folder, or the name of a bundled domain. */
  readonly before: string;
  readonly after: string;
  readonly signal?: AbortSignal;
}

/** Compares two models by behaviour: they are equal if every step applies in the same states, with the same result. */
export async function diff({ before, after, signal }: DiffOptions): Promise<ModelDiff> {
  const [earlier, later] = [await loadModel(before), await loadModel(after)];
  signal?.throwIfAborted();
  return diffModels(earlier, later);
}

async function loadModel(name: string): Promise<Model> {
  const inFolder = join(name, FILES.model);
  const path = existsSync(inFolder) ? inFolder : (bundled(name)?.domain ?? name);
  return modelOf(readDomain(await loadSource(path)), path);
}
