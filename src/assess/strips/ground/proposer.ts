/**
 * The strategy for a domain with many shared atoms, which name no parameter. New objects cannot keep the steps of a query
 * apart there, so it takes the actions in turn:
 *
 * 1. Each action runs once with all atoms true, which shows what it deletes.
 * 2. One action after another is group-tested until it is known, so that it can inform the prior of the next.
 * 3. What is left is packed as in any other domain.
 *
 * That a deleted atom is required needs a failure but no search, so those proofs end the queries of the first two stages.
 */
import type { Query } from "../../../agents/agent.js";
import type { Random } from "../../../core/random.js";
import type { Evidence } from "../../../evidence/strips/evidence.js";
import type { Allowance, StrategySettings } from "../../strategy/strategy.js";
import { needsWork, proposeFromAnyState } from "../any-state/any-state.js";
import { Batch, widthOf } from "./batch.js";
import type { ResemblancePrior } from "./prior.js";

/** With fewer shared atoms, steps that take turns with them still fill a query. */
const MANY_SHARED = 8;

export function hasManySharedAtoms({ spaces }: Evidence): boolean {
  const [first] = spaces.values();
  return spaces.size > 1 && first.sharedAtoms.length >= MANY_SHARED;
}

export function proposeForGroundActions(
  evidence: Evidence,
  prior: ResemblancePrior,
  settings: StrategySettings,
  allowance: Allowance,
  random: Random,
): Query[] {
  prior.update();
  const batch = new Batch(evidence, prior, settings, random);
  const queries: Query[] = [];
  for (let { steps } = allowance; queries.length < allowance.queries && steps > 0; ) {
    const draft = batch.next(Math.min(settings.maxPlanLength, steps));
    if (!draft) break;
    queries.push(draft.query());
    steps -= draft.plan.length;
  }
  // The ordinary packer weighs every subject for every step, so it gets a few at a time.
  const spaces = queries.length > 0 ? [] : [...evidence.spaces.values()].filter((space) => needsWork(space, settings));
  const width = widthOf(evidence);
  for (let from = 0; queries.length === 0 && from < spaces.length; from += width) {
    const some = spaces.slice(from, from + width);
    queries.push(...proposeFromAnyState(evidence, prior, settings, allowance, random, some));
  }
  return queries;
}
