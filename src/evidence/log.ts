/**
 * The log of one assessment, and the evidence that can be trusted in it. A capability that fits no model may have
 * disturbed any later step of a packed query, so setting one aside rebuilds the evidence without those steps.
 */
import type { Query } from "../agents/agent.js";
import type { Exchange } from "../agents/exchange.js";
import type { Vocabulary } from "../core/vocabulary.js";
import type { Contradiction } from "../formats/assessment.js";
import { Confirmation } from "./confirmation.js";
import type { Assumptions, HypothesisSpace } from "./hypothesis-space.js";
import {
  type Failure,
  isDirect,
  isFailure,
  type Observation,
  observationsOf,
  type Success,
  without,
} from "./observation.js";
import type { Citation } from "./proof.js";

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
  readonly observations: Observation[] = [];
  /** For each action, how many steps of the traces showed nothing new and so are not in the log. */
  private readonly repeats = new Map<string, number>();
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
    this.confirmation = new Confirmation(settings.confirm);
  }

  /** The evidence of single steps alone. A conflict in it is the fault of that step's action and of no other. */
  get direct(): Space {
    this.single ??= this.derive(isDirect);
    return this.single;
  }

  /** Why failures prove nothing for certain, if so. */
  get doubt(): string | undefined {
    const { confirm } = this.settings;
    if (confirm > 0) return `the agent is unreliable, and failed without it ${confirm + 1} times in a row`;
    const chance = [...this.contradicted.values()].some(({ cause }) => cause === "chance");
    return chance ? "the agent seems to fail by chance, and this rests on one failure; use --confirm" : undefined;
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
  witness(observation: Success): void {
    const { evidence } = this;
    const [action] = observation.steps[0];
    this.traceSteps++;
    if (!evidence.covers(action)) return;
    if (evidence.record(observation)) this.observations.push(observation);
    else this.repeats.set(action, (this.repeats.get(action) ?? 0) + 1);
  }

  traced(citation: Citation): Success | undefined {
    const cited = ({ source }: Observation): boolean =>
      "trace" in source && "trace" in citation && source.trace === citation.trace && source.step === citation.step;
    return this.observations.find((observation): observation is Success => cited(observation));
  }

  absorb(exchange: Exchange): void {
    if (this.exchanges.has(exchange.id)) return;
    this.exchanges.set(exchange.id, exchange);
    for (const observation of observationsOf(exchange)) {
      if (!isFailure(observation)) this.confirmation.succeeded(observation.steps[0], observation.before);
      const held = isFailure(observation) && this.settings.confirm > 0 && this.isDecisive(observation);
      const accepted = held ? this.confirmation.failed(observation, exchange) : observation;
      if (!accepted) continue;
      this.observations.push(accepted);
      this.feed(this.evidence, accepted);
      if (this.single && isDirect(accepted)) this.feed(this.single, accepted);
      if (this.supposed) this.feed(this.supposed.evidence, accepted);
    }
  }

  /** The queries that would confirm or dismiss the failures held back. */
  retries(): Query[] {
    const { evidence } = this;
    return this.confirmation
      .retries((failure) => this.isDecisive(failure))
      .map((query) => {
        const end = query.plan.findIndex(([action]) => !evidence.covers(action));
        return end < 0 ? query : { ...query, plan: query.plan.slice(0, end) };
      });
  }

  setAside(action: string, contradiction: Contradiction): void {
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

  /** Whether a failure would show something new. One that the evidence predicts needs no confirming. */
  private isDecisive({ step, state, objects }: Failure): boolean {
    return this.evidence.covers(step[0]) && this.evidence.runs(step, state, objects) !== false;
  }

  private rebuild(): void {
    this.evidence = this.derive((observation) => this.isKept(observation));
    this.supposed = undefined;
  }

  private isKept(observation: Observation): boolean {
    return isDirect(observation) || !("query" in observation.source && this.replaced.has(observation.source.query));
  }

  private derive(wanted: (observation: Observation) => boolean): Space {
    const actions = this.vocabulary.actions.filter(({ name }) => !this.contradicted.has(name));
    const evidence = this.newSpace({ ...this.vocabulary, actions }, this.settings);
    this.prior?.(evidence);
    for (const observation of this.observations) if (wanted(observation)) this.feed(evidence, observation);
    for (const [action, count] of this.repeats) if (evidence.covers(action)) evidence.countRepeats(action, count);
    return evidence;
  }

  private feed(evidence: Space, observation: Observation): void {
    const usable = without(observation, (action) => !evidence.covers(action));
    if (usable) evidence.record(usable);
  }
}
