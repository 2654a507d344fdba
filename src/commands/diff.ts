import { matchedByEffects } from "../assess/discover/matching.js";
import { diffModels } from "../core/diff.js";
import { UnsupportedError } from "../core/errors.js";
import { isStrips, modelOf } from "../core/model.js";
import { isDiscovered } from "../formats/model-header.js";
import { type DomainDiff, diffDomains } from "../lifted/equivalence/diff.js";
import { readDomain } from "../pddl/index.js";
import { modelSource } from "./model-file.js";

export interface DiffOptions {
  /** Each is the path of a PDDL domain or an output folder, or the name of a bundled domain. */
  readonly before: string;
  readonly after: string;
  readonly signal?: AbortSignal;
  readonly onWarning?: (message: string) => void;
}

/**
 * Compares two models by behaviour: they are equal if every step applies in the same states, with the same result.
 * If either is a discovered one, capabilities are matched by their effects, and not by their names.
 */
export async function diff({ before, after, signal, onWarning }: DiffOptions): Promise<DomainDiff> {
  const sources = [await modelSource(before, onWarning), await modelSource(after, onWarning)];
  const first = readDomain(sources[0]);
  const domains = [first, readDomain(sources[1], first)];
  signal?.throwIfAborted();
  if (!sources.some(isDiscovered)) return diffDomains(domains[0], domains[1], { signal });
  const [earlier, later] = domains.map((domain, at) => {
    if (isStrips(domain)) return modelOf(domain, sources[at].name);
    throw new UnsupportedError(
      `${sources[at].name}: this model is outside STRIPS, and the capabilities of a discovered model can be paired ` +
        "only with those of a STRIPS model",
    );
  });
  return diffModels(...matchedByEffects(earlier, later));
}
