/**
 * The probability of each candidate's role, for one predicate, by Gibbs sampling: each candidate in turn draws its role,
 * given the roles of the others. Roles that make sense only together, such as an add and its delete, can trap a chain
 * of draws. So there are several chains, and each counts by how probable the roles are at which it arrives.
 */
import { type Random, shuffled } from "../../core/random.js";
import type { PredicateModel, Rates, Unknown } from "./predicate-model.js";
import { ROLES, rolePrior, SHARES, sharePrior } from "./roles.js";

/** How many segments one candidate's draw looks at. On a longer log that is a sample. */
const MOST_SEGMENTS = 4000;

/** While steps may often go against their roles, each is judged nearly alone, and no role is trapped by the others. */
const SLIPS = [0.5, 0.4, 0.3, 0.2, 0.15, 0.1, 0.05, 0.02, 0.01, 0.003];
/**
 * The slip at which roles are judged. Each slip that a log does not use counts for an effect that would undo it, such as
 * an add of a static fact. So the longer the log, the less there must be.
 */
export const leastSlip = (steps: number): number => Math.min(0.001, 0.5 / steps);
/** The last sweeps of a chain: those that undo what only the credit upheld, and those that count. */
const [BURN_IN, SAMPLES] = [2, 7];

/** The probability of each of the `ROLES` and, if the atom is left alone, of each of the `SHARES`. */
export interface Marginals {
  readonly roles: readonly number[];
  readonly shares: readonly number[];
}

/** One sweep's marginals, in the order of the model's unknowns. */
interface Draw {
  readonly marginals: readonly Marginals[];
  readonly logPosterior: number;
}

export class Sampler {
  /** How many segments a sweep looks at for each role. */
  readonly work: number;
  private readonly samples: (readonly number[])[];
  private readonly chains: Draw[][] = [];
  private readonly isSampled: boolean;

  constructor(
    readonly model: PredicateModel,
    private readonly random: Random,
    private readonly leastSlip: number,
  ) {
    this.samples = samplesOf(model, random);
    this.work = this.samples.flat().reduce((sum, history) => sum + model.lengthOf(history), 0);
    this.isSampled = model.unknowns.some(({ histories }, at) => this.samples[at].length < histories.length);
  }

  /** The `credit` finds effects that are seldom seen, but also invents some, so it fades. */
  runChain(rates: Rates, credit: number): void {
    const { model } = this;
    for (const one of model.unknowns) model.assign(one, 0);
    for (const [at, slip] of SLIPS.entries()) {
      model.configure(rates, { slip, credit: credit * (1 - at / SLIPS.length) });
      this.sweep();
    }
    model.configure(rates, { slip: this.leastSlip, credit: 0 });
    for (let sweep = 0; sweep < BURN_IN; sweep++) this.sweep();
    this.chains.push(Array.from({ length: SAMPLES }, () => this.sample()));
  }

  /** Gives each candidate's probabilities of the roles. */
  private sweep(): number[][] {
    const { unknowns } = this.model;
    const found: number[][] = [];
    for (const at of shuffled(this.random, unknowns.keys())) found[at] = this.draw(unknowns[at], this.samples[at]);
    return found;
  }

  private sample(): Draw {
    const { model } = this;
    const roles = this.sweep();
    const shares = this.isSampled ? undefined : this.shares();
    const logPrior = model.unknowns.reduce((sum, one) => sum + Math.log(rolePrior(one, model.usual)[one.role]), 0);
    return {
      marginals: roles.map((own, at) => ({ roles: own, shares: shares?.[at] ?? SHARES.map(() => 0) })),
      logPosterior: logPrior + model.logLikelihood([...new Set(this.samples.flat())]),
    };
  }

  /** Of the chains since the last call, in the order of the model's unknowns, each of which is left in its most probable role. */
  result(): Marginals[] {
    const [model, chains] = [this.model, this.chains.splice(0)];
    const weights = normalised(chains.map((draws) => Math.max(...draws.map(({ logPosterior }) => logPosterior))));
    const mean = (at: number, field: keyof Marginals): number[] =>
      (field === "roles" ? ROLES : SHARES).map((_, index) =>
        chains.reduce(
          (sum, draws, chain) =>
            sum +
            (weights[chain] * draws.reduce((own, { marginals }) => own + marginals[at][field][index], 0)) /
              draws.length,
          0,
        ),
      );
    const settle = (one: Unknown, roles: number[]): number[] => {
      model.assign(one, roles.indexOf(Math.max(...roles)));
      return roles;
    };
    const roles = model.unknowns.map((one, at) => settle(one, mean(at, "roles")));
    if (!this.isSampled) return roles.map((own, at) => ({ roles: own, shares: mean(at, "shares") }));
    // A sample may miss the few steps that speak against a role, so the whole log has the last word.
    const final = model.unknowns.map((one, at) => {
      const rivals = roles[at].map((share) => share > 1e-20);
      const isOpen = rivals.filter(Boolean).length > 1 && this.samples[at].length < one.histories.length;
      return isOpen ? settle(one, this.draw(one, one.histories, rivals)) : roles[at];
    });
    return this.shares().map((shares, at) => ({ roles: final[at], shares }));
  }

  /** Given the present effects. */
  private shares(): number[][] {
    const { model } = this;
    return [...model.credits()].map(([one, credits]) => {
      const prior = sharePrior(one, model.usual);
      return normalised(credits.map((credit, at) => credit + Math.log(prior[at])));
    });
  }

  private draw(one: Unknown, histories: readonly number[], allowed?: readonly boolean[]): number[] {
    const { model } = this;
    const shares = normalised(
      rolePrior(one, model.usual).map((prior, role) => {
        if (allowed?.[role] === false) return -Infinity;
        model.assign(one, role);
        return Math.log(prior) + model.logLikelihood(histories);
      }),
    );
    let left = this.random();
    const drawn = shares.findIndex((share) => {
      left -= share;
      return left < 0;
    });
    model.assign(one, Math.max(0, drawn));
    return shares;
  }
}

/**
 * For each unknown, some of its histories. Half of them are the rare ones: where a trace starts, or an action is taken
 * that seldom is. If a common action's sample missed those, it would take a role that they refute, and mislead the others.
 */
function samplesOf(model: PredicateModel, random: Random): number[][] {
  const { previous } = model.histories;
  const starts = previous.filter((earlier) => earlier === undefined).length;
  const peers = previous.map((earlier) => (earlier === undefined ? starts : previous.length));
  for (const { histories } of model.unknowns)
    for (const history of histories) peers[history] = Math.min(peers[history], histories.length);
  return model.unknowns.map(({ histories }) => {
    const [any, chosen] = [shuffled(random, histories), new Set<number>()];
    let segments = 0;
    const fill = (order: readonly number[], limit: number): void => {
      for (const history of order) {
        if (segments >= limit) return;
        if (chosen.size < chosen.add(history).size) segments += model.lengthOf(history);
      }
    };
    fill(
      any.toSorted((a, b) => peers[a] - peers[b]),
      MOST_SEGMENTS / 2,
    );
    fill(any, MOST_SEGMENTS);
    return [...chosen];
  });
}

function normalised(logs: readonly number[]): number[] {
  const best = Math.max(...logs);
  const weights = logs.map((log) => Math.exp(log - best));
  const total = weights.reduce((sum, weight) => sum + weight);
  return weights.map((weight) => weight / total);
}
