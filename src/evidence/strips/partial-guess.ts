/**
 * A guess at what partial traces leave open. Few sightings refute few preconditions and prove few effects, so the rule
 * for whole states, "required unless refuted, and no effect unless proved", errs on both sides. It proves nothing.
 */
import { candidateOf, signOf } from "../../lifted/candidates.js";
import { type Fit, fitModel, type Probabilities } from "../likelihood/fit.js";
import { type PredicateHistories, ROW } from "../likelihood/histories.js";
import type { PredicateModel } from "../likelihood/predicate-model.js";
import type { PartialTraces } from "../partial-traces.js";
import { PROVED } from "./preconditions.js";
import type { VersionSpace } from "./version-space.js";

/** Below a half, since a model that lacks a literal allows plans that fail. */
const LEAST_PROBABLE = { precondition: 0.2, effect: 0.3 };
/** A predicate is taken to be static once so many of its atoms were seen again with the same value, and none with another. */
const STATIC_AFTER = 10;

export interface Guess {
  readonly effects?: readonly number[];
  /** Whether a precondition that no step refutes is worth guessing. */
  supports?(literal: number): boolean;
}

export class PartialGuess {
  private fitted: Fit | undefined;
  private readonly staticPredicates = new Set<string>();
  /** For each action, the candidates that named an atom which was seen true at some time. */
  private readonly sighted = new Map<string, Set<number>>();

  constructor(
    private readonly traces: PartialTraces,
    private readonly positivePreconditions: boolean | undefined,
  ) {}

  of({ action: { name }, candidates, preconditions, allSuccesses }: VersionSpace): Guess {
    const counts = this.traces.histories.actions.get(name);
    if (!counts?.successes) return {};
    const { precondition, effect } = this.fit().actions.get(name) as Probabilities;
    const effects = [...effect.keys()].filter(
      (literal) =>
        effect[literal] > LEAST_PROBABLE.effect &&
        effect[literal] > effect[literal ^ 1] &&
        preconditions.status[literal] !== PROVED &&
        !this.staticPredicates.has(candidates.atoms[candidateOf(literal)][0]),
    );
    // A step with whole states has shown each open precondition to be true.
    if (allSuccesses > (this.traces.counts.get(name)?.[0] ?? 0)) return { effects };
    const supports = (literal: number): boolean => {
      const candidate = candidateOf(literal);
      if (counts.seen[4 * candidate + signOf(literal)] === counts.successes) return true;
      return precondition[literal] > LEAST_PROBABLE.precondition && !!this.sighted.get(name)?.has(candidate);
    };
    return { effects, supports };
  }

  /** Made only when it is asked for, since most spaces are never described. */
  private fit(): Fit {
    if (this.fitted) return this.fitted;
    this.fitted = fitModel(this.traces.histories, { noisy: false, positivePreconditions: this.positivePreconditions });
    for (const model of this.fitted.models) this.survey(model);
    return this.fitted;
  }

  private survey({ histories, unknowns }: PredicateModel): void {
    const seenTrue = new Set<number>();
    let [steady, changed] = [0, false];
    for (const [history, atom] of histories.atoms.entries()) {
      const [trues, falses] = sightings(histories, history);
      if (trues > 0) seenTrue.add(atom);
      if (trues > 0 && falses > 0) changed = true;
      else if (trues + falses > 1) steady++;
    }
    if (!changed && steady >= STATIC_AFTER)
      this.staticPredicates.add(this.traces.histories.table.atom(histories.atoms[0])[0]);
    for (const { action, candidate, histories: own } of unknowns) {
      const { name } = action.candidates.action;
      if (own.some((history) => seenTrue.has(histories.atoms[history])))
        this.sighted.set(name, (this.sighted.get(name) ?? new Set<number>()).add(candidate));
    }
  }
}

/** How often a history shows its atom true, and false. */
function sightings({ starts, rows }: PredicateHistories, history: number): [number, number] {
  const sums: [number, number] = [0, 0];
  for (let at = ROW * starts[history]; at < ROW * (starts[history + 1] ?? rows.length / ROW); at += ROW) {
    sums[0] += rows[at];
    sums[1] += rows[at + 1];
  }
  return sums;
}
