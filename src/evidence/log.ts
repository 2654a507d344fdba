/**
 * The log of one assessment, and the evidence that can be trusted in it. A capability that fits no model may have
 * disturbed any later step of a packed query, so setting one aside rebuilds the evidence without those steps.
 */
import type { Query } from "../agents/agent.js";
import type { Exchange } from "../agents/exchange.js";
import type { Vocabulary } from "../core/vocabulary.js";
import type { Contradiction } from "../formats/assessment.js";
import { Confirmation } from "./confirmation.js";
import { Distrust, oddSteps, originOf } from "./distrust.js";
import type { Assumptions, HypothesisSpace } from "./hypothesis-space.js";
import {
  type Failure,
  isDirect,
  isFailure,
  leftItsMark,
  type Observation,
  observationsOf,
  stepsOf,
  without,
} from "./observation.js";
import { type PartialStep, PartialTraces } from "./partial-traces.js";
import { type Citation, citationsOf, type Proof } from "./proof.js";
import { Repeats } from "./repeats.js";

export interface LogSettings extends Assumptions {
  /** How many times a failure must repeat before it counts. */
  readonly confirm: number;
}

export class ObservationLog<Space extends HypothesisSpace = HypothesisSpace> {
  evidence: Space;
  readonly exchanges = new Map<number, Exchange>();
  readonly contradicted = new Map<string, Contradiction>();
  /** The evidence as it stood when each contradicted capability was set aside: a best guess, and no proof. */
  readonly lastGuesses = new Map<string, Space>();
  traceSteps = 0;
  observations: Observation[] = [];
  readonly partial: PartialTraces;
  private readonly repeats = new Repeats();
  private readonly distrust: Distrust;
  /** Packed queries that have been asked again step by step. */
  private readonly replaced = new Set<number>();
  private readonly confirmation: Confirmation;
  private prior?(space: Space): void;
  private single: Space | undefined;
  private supposed: { readonly key: string; readonly evidence: Space } | undefined;

  /** `vocabulary` lists only the actions to assess. */
  constructor(
    readonly vocabulary: Vocabulary,
    readonly settings: LogSettings,
    private readonly newSpace: (vocabulary: Vocabulary, assumptions: Assumptions) => Space,
  ) {
    this.evidence = this.newSpace(vocabulary, settings);
    this.partial = new PartialTraces(vocabulary);
    this.distrust = new Distrust(this.partial);
    this.confirmation = new Confirmation(settings.confirm);
  }

  /** The evidence of single steps alone. A conflict in it is the fault of that step's action and of no other. */
  get direct(): Space {
    this.single ??= this.derive(isDirect, true);
    return this.single;
  }

  /** Why failures prove nothing for certain, if so. */
  get doubt(): string | undefined {
    const { confirm } = this.settings;
    if (confirm > 0) return `the agent is unreliable, and failed without it ${confirm + 1} times in a row`;
    return this.chance ? "the agent seems to fail by chance, and this rests on one failure; use --confirm" : undefined;
  }

  /** Whether some step has had two outcomes in one state. */
  get chance(): boolean {
    return [...this.contradicted.values()].some(({ cause }) => cause === "chance");
  }

  /** A copy of the evidence to which `suppose` has added, kept up to date while `key` stays. It proves nothing. */
  supposing(key: string, suppose: (copy: Space) => void): Space {
    if (this.supposed?.key !== key) {
      this.supposed = { key, evidence: this.derive((observation) => this.isKept(observation)) };
      suppose(this.supposed.evidence);
    }
    return this.supposed.evidence;
  }

  /** Has `prior` set the first guess of the evidence, now and whenever that is rebuilt. It must prove nothing. */
  startFrom(prior: (space: Space) => void): void {
    this.prior = prior;
    this.rebuild();
  }

  /** Takes in one step of a trace, before any query. Memory grows with what is learned, not with the trace. */
  witness(observation: Observation): void {
    const { evidence } = this;
    this.traceSteps++;
    const accepted = evidence.covers(stepsOf(observation)[0][0]) && this.admit(observation);
    if (!accepted) return;
    const { misfits } = evidence;
    if (this.feed(evidence, accepted)) this.observations.push(accepted);
    else if (!this.repeats.add(accepted) && evidence.misfits > misfits) this.distrust.suspect(accepted);
    this.reconsider();
  }

  /** The same for a step with a partial state. It shows nothing until `endTraces`. */
  witnessPartial(step: PartialStep): void {
    this.traceSteps++;
    // A step that is left out ends the stretch, so no value is carried past it.
    if (this.evidence.covers(step.step[0])) this.partial.add(step);
  }

  endTraces(): void {
    this.partial.close();
    this.feedPartial(this.evidence, false);
    this.reconsider();
  }

  /** Whether any of these steps has a partial state. */
  restsOnPartial(proof: Proof): boolean {
    return !this.partial.isEmpty && citationsOf(proof).some((one) => this.partial.timeOf(one) !== undefined);
  }

  /** The observation that has the cited step. */
  cited(citation: Citation): Observation | undefined {
    const has = (observation: Observation): boolean => {
      const offset = citation.step - observation.source.step;
      return originOf(observation.source) === originOf(citation) && offset >= 0 && offset < stepsOf(observation).length;
    };
    return this.observations.find(has) ?? this.repeats.kept.find(has);
  }

  /** Whether an observation can be taken at its word. */
  counts(observation: Observation): boolean {
    const unrepeated =
      this.settings.confirm > 0 && isFailure(observation) && !this.confirmation.isConfirmed(observation);
    return !unrepeated && !this.distrust.excludes(observation);
  }

  /** Whether any of these steps is a failure. Where failures are in `doubt`, so is all that they help to prove. */
  restsOnFailure(evidence: readonly Citation[]): boolean {
    return evidence.some((citation) => {
      if ("query" in citation) return this.exchanges.get(citation.query)?.answer?.executed === citation.step;
      const observation = this.cited(citation);
      return observation ? isFailure(observation) : this.partial.hasFailed(this.partial.timeOf(citation));
    });
  }

  absorb(exchange: Exchange): void {
    if (this.exchanges.has(exchange.id)) return;
    this.exchanges.set(exchange.id, exchange);
    for (const observation of observationsOf(exchange)) {
      const accepted = this.admit(observation);
      if (!accepted) continue;
      this.observations.push(accepted);
      this.feed(this.evidence, accepted);
      if (this.single && isDirect(accepted)) this.feed(this.single, accepted);
      if (this.supposed) this.feed(this.supposed.evidence, accepted);
      this.reconsider();
    }
  }

  /** Withdraws the failures of an unreliable agent that take part in a conflict, since they may have been chance. */
  reconsider(): void {
    while (this.settings.confirm > 0) {
      const failures = this.citedBy(this.evidence.conflicts.map(({ proof }) => proof)).filter(isFailure);
      const withdrawn = new Set<Observation>(
        failures.filter((one) => !leftItsMark(one) && this.confirmation.dispute(one)),
      );
      if (withdrawn.size === 0) return;
      this.observations = this.observations.filter((one) => !withdrawn.has(one));
      this.single = undefined;
      this.rebuild();
      // The failures that those explained were never repeated.
      const unexplained = new Set(this.observations.filter((one) => isFailure(one) && this.isUnconfirmed(one)));
      this.observations = this.observations.filter((one) => !unexplained.has(one));
      for (const failure of unexplained) {
        const accepted = this.admit(failure);
        if (accepted) this.observations.push(accepted);
        if (accepted) this.feed(this.evidence, accepted);
      }
    }
  }

  /** The queries that would confirm or dismiss the failures held back. */
  retries(): Query[] {
    const { evidence } = this;
    return this.confirmation
      .retries((failure) => this.isDecisive(failure), this.exchanges)
      .map((query) => {
        const end = query.plan.findIndex(([action]) => !evidence.covers(action));
        return end < 0 ? query : { ...query, plan: query.plan.slice(0, end) };
      });
  }

  setAside(action: string, contradiction: Contradiction): void {
    this.suspectStates(action, contradiction);
    this.contradicted.set(action, contradiction);
    this.lastGuesses.set(action, this.evidence);
    this.single = undefined;
    this.rebuild();
  }

  /** Drops what a packed query showed about its successful steps. */
  replace(query: number): void {
    this.replaced.add(query);
    this.rebuild();
  }

  /** Undefined while a failure is held back. Once it is confirmed, it is the first of its repeats. */
  private admit(observation: Observation): Observation | undefined {
    if (this.settings.confirm === 0) return observation;
    if (isFailure(observation))
      return this.isUnconfirmed(observation) ? this.confirmation.failed(observation) : observation;
    this.confirmation.succeeded(observation);
    return observation;
  }

  private isUnconfirmed(failure: Failure, evidence: Space = this.evidence): boolean {
    if (this.settings.confirm === 0 || this.confirmation.isConfirmed(failure)) return false;
    return this.isDecisive(failure, evidence) && !leftItsMark(failure);
  }

  /** Whether a failure would show something new. One that the evidence predicts needs no confirming. */
  private isDecisive({ step, state, objects }: Failure, evidence: Space = this.evidence): boolean {
    return evidence.covers(step[0]) && evidence.runs(step, state, objects) !== false;
  }

  private citedBy(proof: Proof): Observation[] {
    return [...new Set(citationsOf(proof).flatMap((citation) => this.cited(citation) ?? []))];
  }

  private suspectStates(action: string, { evidence }: Contradiction): void {
    const { distrust } = this;
    const isOwn = (observation: Observation): boolean => stepsOf(observation).some(([name]) => name === action);
    // A clash with a partial state may not come again once values are no longer carried past this action.
    const lasting = this.evidence.conflicts.filter(({ proof }) => !this.restsOnPartial(proof));
    const clashing = this.citedBy(lasting.map(({ proof }) => proof));
    for (const time of evidence.map((citation) => this.partial.timeOf(citation)))
      if (time !== undefined) distrust.suspectAt(time);
    for (const observation of clashing) distrust.keep(observation);
    const cited = [...new Set([...this.citedBy(evidence), ...clashing.filter(isDirect)])].filter(isOwn);
    const traced = [...this.observations, ...this.repeats.kept].filter((one) => "trace" in one.source && isOwn(one));
    const alone = { ...this.vocabulary, actions: this.vocabulary.actions.filter(({ name }) => name === action) };
    const odd =
      traced.length > 0 ? oddSteps(cited.filter(isDirect), traced, () => this.newSpace(alone, this.settings)) : [];
    for (const observation of [...cited, ...odd]) distrust.suspect(observation);
  }

  private rebuild(): void {
    this.evidence = this.derive((observation) => this.isKept(observation));
    this.supposed = undefined;
  }

  private isKept(observation: Observation): boolean {
    return isDirect(observation) || !("query" in observation.source && this.replaced.has(observation.source.query));
  }

  private derive(wanted: (observation: Observation) => boolean, apart = false): Space {
    const actions = this.vocabulary.actions.filter(({ name }) => !this.contradicted.has(name));
    const evidence = this.newSpace({ ...this.vocabulary, actions }, this.settings);
    this.prior?.(evidence);
    // What a distrusted step showed, the steps that only repeated it may show again.
    const { active } = this.distrust;
    for (const observation of active ? [...this.observations, ...this.repeats.kept] : this.observations)
      if (wanted(observation) && !this.distrust.excludes(observation)) this.feed(evidence, observation);
    this.repeats.countIn(evidence, !active);
    this.feedPartial(evidence, apart);
    return evidence;
  }

  private feedPartial(evidence: Space, apart: boolean): void {
    if (!this.partial.isEmpty)
      evidence.recordPartial?.(this.partial, { apart, failuresProve: this.doubt === undefined });
  }

  /** Returns whether it showed anything new. */
  private feed(evidence: Space, observation: Observation): boolean {
    const usable = without(observation, (action) => !evidence.covers(action));
    return !!usable && !(isFailure(usable) && this.isUnconfirmed(usable, evidence)) && evidence.record(usable);
  }
}
