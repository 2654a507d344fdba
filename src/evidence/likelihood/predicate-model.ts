/**
 * How probable one predicate's histories are, given a role for each candidate: a hidden Markov model whose two states
 * are an atom's real values. No role bears on the atoms of another predicate, so each predicate has a model of its own.
 */
import type { Bit } from "../../lifted/candidates.js";
import { type ActionCounts, END, type PredicateHistories, ROW } from "./histories.js";
import { ROLES, SHARES, type Subject } from "./roles.js";

/** How often a false atom is logged as true, and a true one as false. */
export interface Rates {
  readonly wronglyTrue: number;
  readonly wronglyFalse: number;
}

/** Observations, each weighted by the probability of the real value: false and seen false, false and seen true, and so on. */
export type Confusion = [number, number, number, number];

/** One candidate of one action. */
export interface Unknown extends Subject {
  readonly action: ActionCounts;
  unseen: boolean;
  /** The touches and the histories in which it takes part. */
  readonly touches: number[];
  readonly histories: number[];
  /** An index in `ROLES`. */
  role: number;
}

/** How far the search departs from the real model, so that it is not trapped. */
export interface Leniency {
  /** How often a step may go against its role. */
  readonly slip: number;
  /** From 0 to 1: how much a step gains each time that it finds the value which its role needs, if that is rare. */
  readonly credit: number;
}

/** No segment is surer of its value than this, so one change that no model explains cannot outweigh a whole log. */
const SUREST = 1e-9;

export class PredicateModel {
  readonly unknowns: Unknown[] = [];
  /** How often an atom of this predicate is true. */
  usual = 0.5;
  /** The same where a trace starts. In a long one, an atom that is only ever added is soon true for good. */
  private atStart = 0.5;
  private rates?: Rates;
  private slip = 0.5;
  private credit = 0;
  private readonly members: Unknown[][];
  /** For each touch, the weight of going from false to false, false to true, true to false and true to true. */
  private readonly weights: Float64Array;
  /** For each touch, whether it may change the atom, and then how probable it is that the atom was true, if it tells. */
  private readonly changes: boolean[] = [];
  private readonly needs: (number | undefined)[] = [];
  /** For each segment, the probability that its atom is true, by its own observations alone. */
  private readonly evidence: Float64Array;
  /** For each history, the probability that its atom ends true, as `confusion` last found it. */
  private readonly ends: number[] = [];

  constructor(readonly histories: PredicateHistories) {
    const known = new Map<ActionCounts, Unknown[]>();
    this.members = histories.touches.map(({ action, group }, touch) => {
      const own = known.get(action) ?? [];
      known.set(action, own);
      return group.map((candidate) => {
        own[candidate] ??= { action, candidate, touches: [], histories: [], role: 0, unseen: true };
        if (own[candidate].touches.push(touch) === 1) this.unknowns.push(own[candidate]);
        return own[candidate];
      });
    });
    const { starts, rows } = histories;
    for (const [history, start] of starts.entries()) {
      let [at, seen] = [ROW * start, 0];
      const met: Unknown[] = [];
      for (; ; at += ROW) {
        seen += rows[at] + rows[at + 1];
        if (rows[at + 2] === END) break;
        for (const one of this.members[rows[at + 2]]) {
          if (one.histories.at(-1) === history) continue;
          one.histories.push(history);
          met.push(one);
        }
      }
      for (const one of met) one.unseen &&= seen === 0;
    }
    this.weights = new Float64Array(4 * this.members.length);
    this.evidence = new Float64Array(rows.length / ROW);
  }

  configure(rates: Rates, { slip, credit }: Leniency): void {
    const { rows } = this.histories;
    const chanceOfTrue = judge(rates);
    for (let at = 0; at < (rates === this.rates ? 0 : this.evidence.length); at++)
      this.evidence[at] = chanceOfTrue(rows[ROW * at], rows[ROW * at + 1]);
    [this.rates, this.slip, this.credit] = [rates, slip, credit];
    for (const touch of this.members.keys()) this.weigh(touch);
  }

  assign(unknown: Unknown, role: number): void {
    unknown.role = role;
    for (const touch of unknown.touches) this.weigh(touch);
  }

  /** How many segments a history has. */
  lengthOf(history: number): number {
    const { starts } = this.histories;
    return (starts[history + 1] ?? this.evidence.length) - starts[history];
  }

  /** Up to a constant that no role changes. */
  logLikelihood(histories: readonly number[]): number {
    const { weights, evidence } = this;
    const { starts, rows } = this.histories;
    let [log, product] = [0, 1];
    for (const history of histories) {
      let yes = product * this.initial(history, this.atStart);
      let no = product - yes;
      for (let at = starts[history]; ; at++) {
        no *= 1 - evidence[at];
        yes *= evidence[at];
        product = no + yes;
        if (product < 1e-150 || product > 1e150) {
          log += Math.log(product);
          no /= product;
          yes /= product;
          product = 1;
        }
        const touch = 4 * rows[ROW * at + 2];
        if (touch < 0) break;
        const next = no * weights[touch] + yes * weights[touch + 2];
        yes = no * weights[touch + 1] + yes * weights[touch + 3];
        no = next;
      }
    }
    return log + Math.log(product);
  }

  /** The probability that the atom is true in each segment of a history, by the forward-backward algorithm. */
  values(history: number, prior = this.atStart): number[] {
    const { weights, evidence } = this;
    const { starts, rows } = this.histories;
    const [start, length] = [starts[history], this.lengthOf(history)];
    const share = (no: number, yes: number): number => yes / (no + yes);
    const values: number[] = [];
    let belief = this.initial(history, prior);
    for (let at = start; at < start + length; at++) {
      const value = share((1 - belief) * (1 - evidence[at]), belief * evidence[at]);
      values.push(value);
      const touch = 4 * rows[ROW * at + 2];
      if (touch < 0) break;
      belief = share(
        (1 - value) * weights[touch] + value * weights[touch + 2],
        (1 - value) * weights[touch + 1] + value * weights[touch + 3],
      );
    }
    let later = 0.5;
    for (let at = start + length - 1; at > start; at--) {
      const [no, yes] = [(1 - later) * (1 - evidence[at]), later * evidence[at]];
      const touch = 4 * rows[ROW * (at - 1) + 2];
      later = share(no * weights[touch] + yes * weights[touch + 1], no * weights[touch + 2] + yes * weights[touch + 3]);
      const value = values[at - 1 - start];
      values[at - 1 - start] = share((1 - value) * (1 - later), value * later);
    }
    return values;
  }

  /** Compares the observations with the values that the model infers, and sets `usual` by those. */
  confusion(rates: Rates): Confusion {
    const { starts, rows, steady, previous } = this.histories;
    const counts: Confusion = [0, 0, 0, 0];
    const first = { trues: 0.5, atoms: 1 };
    const add = (value: number, trues: number, falses: number): void => {
      counts[0] += (1 - value) * falses;
      counts[1] += (1 - value) * trues;
      counts[2] += value * falses;
      counts[3] += value * trues;
    };
    for (const [history, start] of starts.entries()) {
      const values = this.values(history);
      if (previous[history] === undefined) [first.trues, first.atoms] = [first.trues + values[0], first.atoms + 1];
      this.ends[history] = values[values.length - 1];
      for (let at = 0; at < values.length; at++)
        add(values[at], rows[ROW * (start + at)], rows[ROW * (start + at) + 1]);
    }
    for (const [seen, all] of steady.entries()) {
      for (const [times, atoms] of all) {
        const own = judge(rates)(seen * times, (1 - seen) * times);
        const value = (own * this.usual) / (own * this.usual + (1 - own) * (1 - this.usual));
        add(value, atoms * seen * times, atoms * (1 - seen) * times);
        [first.trues, first.atoms] = [first.trues + value * atoms, first.atoms + atoms];
      }
    }
    this.usual = (counts[2] + counts[3] + 0.5) / (counts[0] + counts[1] + counts[2] + counts[3] + 1);
    this.atStart = first.trues / first.atoms;
    return counts;
  }

  /**
   * For each candidate, the log likelihood of each of the `SHARES` against the usual one. So a precondition earns credit
   * only where its atom holds more often than such atoms do. Steps that meet one atom with no change between count once.
   */
  credits(): Map<Unknown, number[]> {
    // The values must not follow from the very preconditions that they are to judge.
    const roles = this.unknowns.map(({ role }) => role);
    for (const one of this.unknowns) if (ROLES[one.role].effect === undefined) this.assign(one, 0);
    const {
      usual,
      histories: { starts, rows },
    } = this;
    const credits = new Map(this.unknowns.map((one) => [one, SHARES.map(() => 0)]));
    const counted = new Set<Unknown>();
    for (const history of starts.keys()) {
      counted.clear();
      // An atom of which nothing is known must earn no credit.
      for (const [at, value] of this.values(history, usual).slice(0, -1).entries()) {
        const touch = rows[ROW * (starts[history] + at) + 2];
        for (const one of this.members[touch]) {
          if (counted.size === counted.add(one).size) continue;
          const sums = credits.get(one) as number[];
          for (const [index, share = usual] of SHARES.entries())
            sums[index] += Math.log((share * value) / usual + ((1 - share) * (1 - value)) / (1 - usual) + this.slip);
        }
        if (this.changes[touch]) counted.clear();
      }
    }
    for (const [at, one] of this.unknowns.entries()) if (one.role !== roles[at]) this.assign(one, roles[at]);
    return credits;
  }

  /** A trace starts in a state that suits its steps, so the first touch that changes an atom tells its first value. */
  private initial(history: number, prior: number): number {
    const { starts, rows, previous } = this.histories;
    // If the roles chose this for each piece, they would gain with the length of the log.
    const earlier = previous[history];
    if (earlier !== undefined) return Math.min(1 - SUREST, Math.max(SUREST, this.ends[earlier]));
    for (let at = ROW * starts[history] + 2; rows[at] !== END; at += ROW)
      if (this.changes[rows[at]] || this.needs[rows[at]] !== undefined) return this.needs[rows[at]] ?? prior;
    return prior;
  }

  private weigh(touch: number): void {
    const { slip, weights } = this;
    const roles = this.members[touch].map(({ role }) => ROLES[role]);
    const has = (effect: Bit): boolean => roles.some((role) => role.effect === effect);
    const needs = (value: number): boolean => roles.some(({ before }) => before === value);
    const [no, yes] = [1 - this.usual, this.usual].map((usual, value) =>
      needs(1 - value) ? slip : needs(value) ? usual ** -this.credit : 1,
    );
    const [fromFalse, fromTrue] = [has(1), has(1) || !has(0)].map((value) => (value ? 1 - slip / 2 : slip / 2));
    weights.set([no * (1 - fromFalse), no * fromFalse, yes * (1 - fromTrue), yes * fromTrue], 4 * touch);
    this.changes[touch] = has(0) || has(1);
    this.needs[touch] = needs(0) === needs(1) ? undefined : needs(1) ? 1 - slip / 2 : slip / 2;
  }
}

/** Gives the probability that an atom is true which was seen true and false so often, if both were as probable before. */
function judge({ wronglyTrue, wronglyFalse }: Rates): (trues: number, falses: number) => number {
  const [ofTrue, ofFalse] = [Math.log(wronglyTrue / (1 - wronglyFalse)), Math.log((1 - wronglyTrue) / wronglyFalse)];
  return (trues, falses) =>
    Math.min(1 - SUREST, Math.max(SUREST, 1 / (1 + Math.exp(trues * ofTrue + falses * ofFalse))));
}
