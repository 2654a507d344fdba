/**
 * The log of one assessment, and the evidence that can be trusted in it. A capability that fits no model may have
 * disturbed any later step of a packed query, so setting one aside rebuilds the evidence without those steps.
 */
import type { Query } from "../agents/agent.js";
import type { Exchange } from "../agents/exchange.js";
import type { Vocabulary } from "../core/vocabulary.js";
import type { Contradiction } from "../formats/assessment.js";
import { Confirmation } from "./confirmation.js";
import { isDirect, isFailure, observationsOf, without } from "./observation.js";
import type { Citation } from "./proof.js";
import { type Assumptions, Evidence, type Failure, type Observation, type Success } from "./strips/evidence.js";
import type { VersionSpace } from "./strips/version-space.js";

export interface LogSettings extends Assumptions {
  /** How many times a failure must repeat before it counts. */
  readonly confirm: number;
}

const SUPPOSITION: Citation = { trace: "", step: 0 };

export class ObservationLog {
  evidence: Evidence;
  readonly exchanges = new Map<number, Exchange>();
  readonly contradicted = new Map<string, Contradiction>();
  /** The version space of each contradicted capability when it was set aside: a best guess, and no proof. */
  readonly lastGuesses = new Map<string, VersionSpace>();
  traceSteps = 0;
  private readonly observations: Observation[] = [];
  /** For each action, how many steps of the traces showed nothing new and so are not in the log. */
  private readonly repeats = new Map<string, number>();
  /** Packed queries that have been asked again step by step. */
  private readonly replaced = new Set<number>();
  private readonly confirmation: Confirmation;
  private single: Evidence | undefined;
  private supposed: { readonly key: string; readonly evidence: Evidence } | undefined;

  /** `vocabulary` lists only the actions to assess. */
  constructor(
    readonly vocabulary: Vocabulary,
    readonly settings: LogSettings,
  ) {
    this.evidence = new Evidence(vocabulary, settings);
    this.confirmation = new Confirmation(settings.confirm);
  }

  /** The evidence of single steps alone. A conflict in it is the fault of that step's action and of no other. */
  get direct(): Evidence {
    this.single ??= this.derive(isDirect);
    return this.single;
  }

  /** A copy of the evidence in which these unrefuted preconditions of each action count as proved. It proves nothing. */
  supposing(preconditions: readonly (readonly [action: string, literals: readonly number[]])[]): Evidence {
    const key = preconditions.join(" ");
    if (this.supposed?.key === key) return this.supposed.evidence;
    const evidence = this.derive((observation) => this.isKept(observation));
    for (const [action, literals] of preconditions) {
      const space = evidence.space(action);
      for (const literal of literals) space.preconditions.fail(Int32Array.of(literal), SUPPOSITION);
      space.propagate();
    }
    this.supposed = { key, evidence };
    return evidence;
  }

  /** Takes in one step of a trace, before any query. Memory grows with what is learned, not with the trace. */
  witness(observation: Success): void {
    const { evidence } = this;
    const [action] = observation.steps[0];
    this.traceSteps++;
    if (!evidence.spaces.has(action)) return;
    const space = evidence.space(action);
    const [revision, conflicts] = [space.revision, evidence.conflicts.length];
    evidence.record(observation);
    const news = space.successes === 1 || space.revision > revision || evidence.conflicts.length > conflicts;
    if (news) this.observations.push(observation);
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
        const end = query.plan.findIndex(([action]) => !evidence.spaces.has(action));
        return end < 0 ? query : { ...query, plan: query.plan.slice(0, end) };
      });
  }

  setAside(action: string, contradiction: Contradiction): void {
    this.contradicted.set(action, contradiction);
    this.lastGuesses.set(action, this.evidence.space(action));
    this.single = undefined;
    this.rebuild();
  }

  /** Drops what a packed query showed about its successful steps. */
  replace(query: number): void {
    this.replaced.add(query);
    this.rebuild();
  }

  /** Whether a failure would show something new. One that the evidence predicts needs no confirming. */
  private isDecisive({ step, state }: Failure): boolean {
    const { evidence } = this;
    const space = evidence.spaces.get(step[0]);
    return space !== undefined && !space.preconditions.mustFail(evidence.suspects(step, evidence.table.ids(state)));
  }

  private rebuild(): void {
    this.evidence = this.derive((observation) => this.isKept(observation));
    this.supposed = undefined;
  }

  private isKept(observation: Observation): boolean {
    return isDirect(observation) || !("query" in observation.source && this.replaced.has(observation.source.query));
  }

  private derive(wanted: (observation: Observation) => boolean): Evidence {
    const actions = this.vocabulary.actions.filter(({ name }) => !this.contradicted.has(name));
    const evidence = new Evidence({ ...this.vocabulary, actions }, this.settings);
    for (const observation of this.observations) if (wanted(observation)) this.feed(evidence, observation);
    for (const [action, space] of evidence.spaces) space.successes += this.repeats.get(action) ?? 0;
    return evidence;
  }

  private feed(evidence: Evidence, observation: Observation): void {
    const usable = without(observation, (action) => !evidence.spaces.has(action));
    if (usable) evidence.record(usable);
  }
}
