/** Random STRIPS domains behind `demonstrate` and `reach`. Their actions overlap, and many effects hold already. */
import { errors, randomHidden, run } from "../../test/assess/discover/support.js";

/** The reachable states, nearest first, in which the models are compared with the domain. */
const STATES = 100;

export interface RandomRun {
  readonly queries: number;
  /** Whether `model.pddl` gives each state exactly its true successors. */
  readonly matches: boolean;
  /** Whether `model.safe.pddl` allows a step that the domain does not. */
  readonly unsafe: boolean;
  /** The share of the true steps that it allows. */
  readonly safeRecall: number;
}

export async function discoverRandom(seed: number): Promise<RandomRun> {
  const agent = randomHidden(seed);
  const { record, model, safeModel } = await run(agent, agent.domain, { seed });
  const states = agent.reachable(STATES);
  const [reduced, safe] = [model, safeModel].map((one) => errors(one, agent, states));
  return {
    queries: record.cost.queries,
    matches: reduced.lacking + reduced.invented === 0,
    unsafe: safe.invented > 0,
    safeRecall: 1 - safe.lacking / safe.steps,
  };
}
