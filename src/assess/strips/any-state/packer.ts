/**
 * Packs one query. It runs until a step fails, so the steps most likely to succeed go first: each clears its
 * candidates for free, and the failure that ends the query proves a precondition.
 */
import type { Random } from "../../../core/random.js";
import { entropy } from "../../../core/statistics.js";
import { Belief, chanceOf } from "../../../evidence/strips/belief.js";
import { type Draft, MAX_ATOMS } from "../packing/draft.js";
import { agendaOf, widen } from "./agenda.js";
import {
  blocked,
  type CandidateExperiment,
  estimate,
  fit,
  mayBlock,
  type PackingRules,
  type Subject,
} from "./candidate-experiment.js";
import { attemptFirstSuccess, inSearchOrder, predictionOf } from "./first-attempt.js";
import { type Switch, setUp } from "./set-up.js";
import type { Trial } from "./trial.js";

/** Up to this many candidates, a test keeps the cleared ones true. One earlier success then differs from it in a single atom. */
const SMALL_ACTION = 64;
const CLOSING_STEPS = 2;
/** Once this many candidates have not fitted, the query counts as full. */
const MAX_MISFITS = 40;
/** Ranks a step after the long shots. */
const BLOCKING = 0.01;
/** What a proof and a shown effect are worth, in refuted literals. A proof needs a query of its own. */
const [PROOF, EFFECT] = [3, 0.3];

function candidatesOf(subject: Subject): CandidateExperiment[] {
  const { space, chances, booking } = subject;
  const belief = subject.belief?.copy() ?? new Belief(space, chances, booking.literals);
  const experiments = agendaOf(space).filter((experiment) => !booking.experiments.has(experiment));
  return experiments.map((experiment) => ({ subject, belief, experiment, floor: 0 }));
}

export class Packer {
  /** The steps before the closing ones, and the chance that they all succeed. */
  body = { steps: 0, survival: 1 };
  /** The entropy, in bits, of the step at which the query will end. */
  information = 0;
  /** The worth of all that it is expected to settle. */
  progress = 0;
  /** Whether some experiment did not fit. */
  isCrowded = false;
  private candidates: CandidateExperiment[];

  constructor(
    readonly draft: Draft,
    readonly subjects: readonly Subject[],
    private readonly rules: PackingRules,
  ) {
    this.candidates = subjects.filter(({ space }) => space.successes > 0).flatMap(candidatesOf);
  }

  /** Starts the query with a test of this subject's atoms, however risky. False if none fits. */
  lead(subject: Subject): boolean {
    return this.candidates.some((candidate) => {
      const { kind } = candidate.experiment;
      const wanted = candidate.subject === subject && (kind === "flip" || kind === "observe");
      const trial = wanted && fit(this.draft, candidate, this.rules, false);
      if (trial) this.place(candidate, trial);
      return trial;
    });
  }

  /** Takes on an action whose first success is expected of the draft's steps so far. */
  adopt(subject: Subject): void {
    this.candidates.push(...candidatesOf(subject));
  }

  /** Ends the query with a step that is likely to prove a precondition of a further subject. */
  closeWith(subject: Subject): void {
    this.close(candidatesOf(subject).filter(({ experiment }) => experiment.kind === "flip"));
  }

  pack(switches: readonly Switch[], random: Random): void {
    const { draft, rules } = this;
    const flips = this.candidates.filter(({ experiment }) => experiment.kind === "flip");
    const untried = this.subjects.filter(({ space, booking }) => space.successes + booking.experiments.size === 0);
    const reserve = rules.thrifty && flips.length > 0 ? Math.min(CLOSING_STEPS, rules.maxSteps >> 1) : 0;
    const attempt = (subject: Subject): boolean => attemptFirstSuccess(draft, subject, rules, random);
    // A prediction that follows a failure is the less sure, and must not hold up the others.
    const hopeful = untried.filter((subject) => subject.space.failures === 0 || predictionOf(draft, subject));
    hopeful.sort((a, b) => a.space.failures - b.space.failures);
    for (const subject of hopeful) {
      if (!this.hasRoom(reserve)) break;
      if (attempt(subject)) this.progress += 2 * PROOF;
      else this.isCrowded = true;
    }
    this.fill(reserve, switches);
    this.body = { steps: draft.plan.length, survival: draft.survival };
    if (rules.thrifty) this.close(flips);
    if (draft.survival > 0.5 && draft.plan.length < rules.maxSteps) {
      const searched = inSearchOrder(untried.filter((subject) => !hopeful.includes(subject)));
      searched.slice(0, draft.plan.length > 0 ? 1 : undefined).some(attempt);
    }
  }

  private hasRoom(reserve: number): boolean {
    const { draft, rules } = this;
    return draft.plan.length < rules.maxSteps - reserve && draft.size < MAX_ATOMS && draft.survival > rules.horizon;
  }

  /** Adds the safest step that fits, again and again. */
  private fill(reserve: number, switches: readonly Switch[]): void {
    const { draft, rules } = this;
    let stuck: CandidateExperiment[] = [];
    let [misfits, placed] = [0, draft.plan.length];
    while (this.hasRoom(reserve) && (misfits < MAX_MISFITS || draft.plan.length === 0)) {
      const candidate = this.safest();
      if (!candidate) {
        const helps = (): boolean => stuck.slice(0, MAX_MISFITS).some((one) => fit(draft, one, rules, false));
        // A step may have changed a shared atom so that another now fits.
        const changed = switches.length > 0 && placed < draft.plan.length;
        if (!changed && !(rules.thrifty && this.hasRoom(reserve + 1) && setUp(draft, switches, helps))) return;
        [this.candidates, stuck, placed] = [stuck, [], draft.plan.length];
      } else if (!rules.grouping.sharing && blocked(draft, candidate.belief, false)) {
        stuck.push(...this.withdraw(({ subject }) => subject === candidate.subject));
      } else if (!this.take(candidate)) {
        stuck.push(...this.withdraw((other) => other === candidate));
        misfits++;
        this.isCrowded = true;
      }
    }
  }

  /** Places the candidate's step, or ranks it again if it turns out riskier than expected. False if it does not fit. */
  private take(candidate: CandidateExperiment): boolean {
    const { draft, rules } = this;
    const { kind } = candidate.experiment;
    const expected = estimate(candidate, rules);
    const widens = kind === "re-add" || (kind === "merge" && !(rules.thrifty && expected >= rules.grouping.threshold));
    const siblings = widens ? this.candidates.filter(({ subject }) => subject === candidate.subject) : [];
    let { experiment, covered } = widen(
      candidate.experiment,
      siblings.map((one) => one.experiment),
      candidate.belief,
      rules.grouping,
    );
    let trial = fit(draft, { ...candidate, experiment }, rules, false);
    if (!trial && covered.length > 1) [trial, covered] = [fit(draft, candidate, rules, false), [candidate.experiment]];
    if (!trial) return false;
    const { sharing, limit } = rules.grouping;
    const allowed = sharing ? Math.max(expected, limit) : trial.violated.length === 1 ? expected : Infinity;
    if (trial.hazard > allowed + 0.1) candidate.floor = trial.hazard;
    else {
      this.place(candidate, trial);
      const done =
        kind === "flip" || kind === "observe" ? [] : this.withdraw((one) => covered.includes(one.experiment));
      for (const { experiment } of done) candidate.subject.booking.experiments.add(experiment);
    }
    return true;
  }

  private withdraw(chosen: (candidate: CandidateExperiment) => boolean): CandidateExperiment[] {
    const withdrawn = this.candidates.filter(chosen);
    this.candidates = this.candidates.filter((candidate) => !chosen(candidate));
    return withdrawn;
  }

  private safest(): CandidateExperiment | undefined {
    let best: CandidateExperiment | undefined;
    let lowest = Infinity;
    for (const candidate of this.candidates) {
      const hazard = estimate(candidate, this.rules) + (this.rules.sharedLast && mayBlock(candidate) ? BLOCKING : 0);
      if (hazard >= lowest) continue;
      best = candidate;
      lowest = hazard;
    }
    return best;
  }

  /** Ends the plan with the steps most likely to fail, so that the query proves something. */
  private close(flips: readonly CandidateExperiment[]): void {
    const { draft, rules } = this;
    for (const candidate of flips.toSorted((a, b) => b.belief.highest - a.belief.highest)) {
      while (
        draft.plan.length < rules.maxSteps &&
        draft.survival > rules.horizon ** 2 &&
        candidate.belief.highest >= 0.2
      ) {
        const trial = fit(draft, candidate, rules, true);
        if (!trial || trial.hazard < 0.2) break;
        this.place(candidate, trial);
      }
    }
  }

  private place({ subject, belief }: CandidateExperiment, { grounding, values, violated, hazard, shows }: Trial): void {
    const { draft } = this;
    const proves = violated.length === 1 ? chanceOf(hazard) * PROOF : 0;
    this.progress += draft.survival * (proves + (1 - chanceOf(hazard)) * (violated.length + EFFECT * shows.length));
    this.information += draft.survival * entropy(chanceOf(hazard));
    draft.add(grounding, values, chanceOf(hazard));
    if (subject.space.candidates.count <= SMALL_ACTION) draft.keepTrue(grounding, values);
    belief.clear(violated);
    for (const literal of violated) subject.booking.literals.add(literal);
    for (const effect of shows) subject.booking.effects.add(effect);
  }
}
