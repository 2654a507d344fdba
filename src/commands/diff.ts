import { diffModels, type ModelDiff } from "../core/diff.js";
import { type Model, modelOf } from "../core/model.js";
import { readDomain } from "../pddl/index.js";
import { modelSource } from "./model-file.js";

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
  const source = await modelSource(name);
  return modelOf(readDomain(source), source.name);
}
