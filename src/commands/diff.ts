import { matchedByEffects } from "../assess/discover/matching.js";
import { diffModels, type ModelDiff } from "../core/diff.js";
import { modelOf } from "../core/model.js";
import { isDiscovered } from "../formats/model-header.js";
import { readDomain } from "../pddl/index.js";
import { modelSource } from "./model-file.js";

export interface DiffOptions {
  /** Each is the path of a PDDL domain or an output folder, or the name of a bundled domain. */
  readonly before: string;
  readonly after: string;
  readonly signal?: AbortSignal;
}

/**
 * Compares two models by behaviour: they are equal if every step applies in the same states, with the same result.
 * If either is a discovered one, capabilities are matched by their effects, and not by their names.
 */
export async function diff({ before, after, signal }: DiffOptions): Promise<ModelDiff> {
  const sources = [await modelSource(before), await modelSource(after)];
  const [earlier, later] = sources.map((source) => modelOf(readDomain(source), source.name));
  signal?.throwIfAborted();
  return sources.some(isDiscovered) ? diffModels(...matchedByEffects(earlier, later)) : diffModels(earlier, later);
}
