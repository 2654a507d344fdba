import { diffModels, type ModelDiff, signatureChanges } from "../../core/diff.js";
import type { Domain } from "../../core/domain.js";
import { isStrips, modelOf } from "../../core/model.js";
import { type CompareOptions, type Comparison, type Coverage, compareDomains } from "./index.js";

/** `counterexamples` and `coverage` are there, and `changes` is empty, if either model is outside STRIPS. */
export interface DomainDiff extends ModelDiff, Partial<Comparison> {
  /** The predicates that follow from rules in one model, and are ordinary ones in the other. */
  readonly derivedInOne?: readonly string[];
  /** No difference was found, but the search gave up too early to call the models equal. */
  readonly inconclusive?: true;
}

/** With fewer further objects, even `forall` and `exists` can hardly be told apart. */
const LEAST_OBJECTS = 2;

/** Compares any two domains by behaviour: exactly if both are STRIPS, and otherwise by a bounded search. */
export function diffDomains(before: Domain, after: Domain, options: CompareOptions = {}): DomainDiff {
  if (isStrips(before) && isStrips(after)) return diffModels(modelOf(before, before.name), modelOf(after, after.name));
  const hasRules = new Set([before, after].flatMap(({ axioms = [] }) => axioms.map(({ name }) => name)));
  // A predicate that only one model has is no difference if its rules make it an abbreviation.
  const signatures = signatureChanges(before, after).filter(
    ({ kind, name, change }) => kind === "capability" || change === "parameters" || !hasRules.has(name),
  );
  const derivedInOne = [...before.predicates, ...after.predicates].flatMap(({ name, derived }) =>
    !derived && hasRules.has(name) ? name : [],
  );
  const comparison = compareDomains(before, after, options);
  const least = Math.min(LEAST_OBJECTS, options.objects ?? Infinity);
  const isThin = ({ objects }: Coverage): boolean => objects !== "any" && (objects === "none" || objects < least);
  const differ = signatures.length + derivedInOne.length + comparison.counterexamples.length > 0;
  const inconclusive = !differ && comparison.coverage.some(isThin);
  return {
    equal: !differ && !inconclusive,
    ...(inconclusive && { inconclusive }),
    changes: [],
    signatures,
    ...(derivedInOne.length > 0 && { derivedInOne }),
    ...comparison,
  };
}
