/** The probability of each precondition and effect, and the noise rates, from traces whose states may be wrong or partial. */
import { seeded } from "../../core/random.js";
import { literalFor } from "../../lifted/candidates.js";
import type { Histories } from "./histories.js";
import { type Confusion, PredicateModel, type Rates } from "./predicate-model.js";
import { SHARES } from "./roles.js";
import { leastSlip, type Marginals, Sampler } from "./sampler.js";

const MOST_CHAINS = 12;
const MOST_ROUNDS = 30;
/** For one sweep of all chains together: how many segments it may look at for each role, if there are several chains. */
const EFFORT = 2e6;
const NO_NOISE: Rates = { wronglyTrue: 1e-6, wronglyFalse: 1e-6 };
const FIRST_GUESS: Rates = { wronglyTrue: 0.1, wronglyFalse: 0.1 };
/** An added atom is false before nearly every step whether or not it has to be. So often it has to. */
const ADDED_IS_FORBIDDEN = 0.4;

export interface FitOptions {
  /** If not, what was observed is right. */
  readonly noisy: boolean;
  readonly positivePreconditions?: boolean;
  readonly seed?: number;
}

/** For each of the action's numbered literals. Those of equalities, and all of an action that never ran, are 0. */
export type Probabilities = Readonly<Record<"precondition" | "effect", Float64Array>>;

export interface Fit {
  readonly actions: ReadonlyMap<string, Probabilities>;
  readonly rates: Rates;
  /** For each predicate. */
  readonly confusions: readonly Confusion[];
  /** With each candidate in its most probable role. */
  readonly models: readonly PredicateModel[];
}

export function fitModel(histories: Histories, { noisy, positivePreconditions, seed = 0 }: FitOptions): Fit {
  histories.finish();
  const random = seeded(seed);
  const models = [...histories.predicates.values()].map((one) => new PredicateModel(one));
  const slip = leastSlip(histories.steps);
  const samplers = models.map((model) => new Sampler(model, random, slip));
  const chains = chainsOf(samplers);
  let estimate = estimated(models, noisy ? FIRST_GUESS : NO_NOISE, noisy, 0.1);
  let marginals: Marginals[][] = [];
  // The roles depend on the rates, and the rates on the roles.
  for (const share of [0.25, 1]) {
    for (const [sampler, count] of chains)
      for (let chain = 0; chain < share * count; chain++) sampler.runChain(estimate.rates, 1 / (1 + (chain % 3)));
    marginals = samplers.map((sampler) => sampler.result());
    estimate = estimated(models, estimate.rates, noisy, slip);
  }
  const actions = new Map<string, Probabilities>();
  for (const [name, { candidates }] of histories.actions) {
    const literals = 2 * candidates.atoms.length;
    actions.set(name, { precondition: new Float64Array(literals), effect: new Float64Array(literals) });
  }
  for (const [index, { unknowns }] of models.entries()) {
    for (const [at, { action, candidate }] of unknowns.entries()) {
      const { roles, shares } = marginals[index][at];
      const { precondition, effect } = actions.get(action.candidates.action.name) as Probabilities;
      const [free, required, deletedTrue, deleted, addedFalse, added, never] = roles;
      const kept = free + required + never;
      const [no, yes] = [0, 1].map((value) => literalFor(candidate, value));
      [effect[no], effect[yes]] = [deletedTrue + deleted, addedFalse + added];
      precondition[yes] = deletedTrue + kept * shares[SHARES.indexOf(1)];
      if (!positivePreconditions) precondition[no] = ADDED_IS_FORBIDDEN * addedFalse + kept * shares[SHARES.indexOf(0)];
    }
  }
  return { actions, models, ...estimate };
}

/** The predicates share the effort equally, and a cheap one leaves the rest of its share to the others. */
function chainsOf(samplers: readonly Sampler[]): Map<Sampler, number> {
  let left = EFFORT;
  return new Map(
    samplers
      .toSorted((a, b) => a.work - b.work)
      .map((sampler, at) => {
        const affordable = Math.floor(left / (samplers.length - at) / Math.max(1, sampler.work));
        const count = Math.max(1, Math.min(MOST_CHAINS, affordable));
        left -= count * sampler.work;
        return [sampler, count];
      }),
  );
}

/** Expectation maximisation, with the roles as they are. */
function estimated(
  models: readonly PredicateModel[],
  first: Rates,
  noisy: boolean,
  slip: number,
): Pick<Fit, "rates" | "confusions"> {
  for (let [rates, round] = [first, 0]; ; round++) {
    const all = models.map((model) => {
      model.configure(rates, { slip, credit: 0 });
      return model.confusion(rates);
    });
    const confusion = [0, 1, 2, 3].map((at) => all.reduce((sum, counts) => sum + counts[at], 0)) as Confusion;
    const next = noisy ? ratesOf(confusion) : rates;
    const moved = Math.abs(next.wronglyTrue - rates.wronglyTrue) + Math.abs(next.wronglyFalse - rates.wronglyFalse);
    if ((round > 1 && moved < 0.0005) || round === MOST_ROUNDS) return { rates: next, confusions: all };
    rates = next;
  }
}

/** Few atoms are true, so their rate is the less certain. Unless the counts tell the two rates apart, they are one. */
function ratesOf([rightlyFalse, wronglyTrue, wronglyFalse, rightlyTrue]: Confusion): Rates {
  const rate = (wrong: number, right: number): number => Math.min(0.49, (wrong + 0.1) / (wrong + right + 1));
  const fit = (wrong: number, right: number, share = rate(wrong, right)): number =>
    wrong * Math.log(share) + right * Math.log(1 - share);
  const [wrong, right] = [wronglyTrue + wronglyFalse, rightlyFalse + rightlyTrue];
  const gain = fit(wronglyTrue, rightlyFalse) + fit(wronglyFalse, rightlyTrue) - fit(wrong, right);
  // Twice the Bayesian information criterion, since inferred counts look surer than they are.
  return gain > Math.log(1 + wrong + right)
    ? { wronglyTrue: rate(wronglyTrue, rightlyFalse), wronglyFalse: rate(wronglyFalse, rightlyTrue) }
    : { wronglyTrue: rate(wrong, right), wronglyFalse: rate(wrong, right) };
}
