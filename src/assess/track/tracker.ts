/**
 * A belief over models that drift. Events go in one at a time: `checks.ts` compiles each, a filter absorbs it, and
 * `changes.ts` looks for what has changed. Random numbers are seeded by the count of events, so the belief depends
 * on nothing but the settings and the events, and `arrays`, `counts` and `history` are all there is to save.
 */
import type { Atom, Step } from "../../core/atom.js";
import type { Problem } from "../../core/domain.js";
import { type Random, seeded } from "../../core/random.js";
import type { Observation, Reply, TrackEvent } from "../../formats/belief.js";
import type { Change, TrackSettings } from "../../formats/track.js";
import { Watch } from "./changes.js";
import { Compiler, type Findings } from "./checks.js";
import { Drift } from "./drift.js";
import type { Features } from "./features.js";
import type { Filter } from "./filters/filter.js";
import { MarshalFilter } from "./filters/marshal.js";
import { RepairFilter } from "./filters/repair.js";
import { type History, periodOf, recordChange } from "./history.js";
import { isReply, observationsIn } from "./observation.js";
import type { Runner } from "./particles/job.js";
import { Population } from "./particles/population.js";
import { IN_THREAD } from "./particles/shard.js";
import { Unexplained } from "./unexplained.js";

/** The observations for which "don't know" puts a question off. */
const REST = 200;

export class Tracker {
  counts = { events: 0, observations: 0, questions: 0, queries: 0, steps: 0, refusals: 0, asked: 0, changes: 0 };
  history: History = { span: 1, periods: [], changes: [] };
  readonly drift: Drift;
  readonly filter: Filter;
  readonly watch: Watch;
  readonly compiler: Compiler;
  /** For each feature, the first observation after which it may be asked about again. */
  readonly restUntil: Float64Array;
  /** For each action, the steps said or seen to work, and those said or seen to fail by themselves. */
  readonly successes: Float64Array;
  readonly failures: Float64Array;
  /** For each action, the plans of several steps that held it and failed. Last, all the plans that failed. */
  readonly failedPlans: Float64Array;
  private readonly names: readonly string[];
  private readonly unexplained: Unexplained;

  /** Call `ready` before use, and after filling `arrays` from a saved belief. */
  constructor(
    readonly features: Features,
    readonly problem: Pick<Problem, "objects" | "init">,
    readonly settings: TrackSettings,
    runner: Runner = IN_THREAD,
  ) {
    const { proposal, particles, noise } = settings;
    const population = new Population(particles, features.given, runner);
    this.drift = new Drift(features, settings.drift);
    this.filter =
      proposal === "repair"
        ? new RepairFilter(population, noise, this.drift)
        : new MarshalFilter(population, noise, features, proposal);
    this.watch = new Watch(features, this.drift);
    this.compiler = new Compiler(features, problem.init);
    this.restUntil = new Float64Array(features.width);
    this.names = [...features.actions.keys()];
    this.unexplained = new Unexplained(this.names, this.compiler, settings);
    [this.successes, this.failures] = [new Float64Array(this.names.length), new Float64Array(this.names.length)];
    this.failedPlans = new Float64Array(this.names.length + 1);
  }

  async ready(): Promise<this> {
    await this.filter.population.update({});
    return this;
  }

  /** With `counts` and `history`, the whole state. */
  arrays(): Record<string, Uint8Array | Int32Array | Float64Array> {
    const { restUntil, successes, failures, failedPlans } = this;
    const { bits, logWeights } = this.filter.population.store;
    const [{ accepted, unknown }, { doubts, confirmed, suspected, announced, learnedBy }] = [this.drift, this.watch];
    const belief = { bits, logWeights, chances: this.filter.chances, accepted, unknown };
    const erratic = { erraticSums: this.unexplained.sums, erraticCounts: this.unexplained.counts };
    return {
      ...belief,
      ...erratic,
      doubts,
      confirmed,
      suspected,
      announced,
      learnedBy,
      restUntil,
      successes,
      failures,
      failedPlans,
    };
  }

  random(purpose: string): Random {
    return seeded(`${this.settings.seed} ${this.counts.events} ${purpose}`);
  }

  /** The probability that a plan is valid from `state`, by default the problem's initial one. */
  validity(plan: readonly Step[], state?: readonly Atom[]): number {
    return this.filter.agreement(this.compiler.plan({ plan, state, valid: true }), this.random("validity"));
  }

  /** Gives the changes that the event makes probable. */
  async take(event: TrackEvent): Promise<Change[]> {
    const { counts, filter, history } = this;
    counts.events++;
    if (!isReply(event)) {
      [counts.observations, counts.asked] = [counts.observations + 1, 0];
      filter.advance();
    }
    const period = periodOf(history, counts.observations);
    const random = this.random("update");
    for (const observation of isReply(event) ? this.hear(event) : [event]) {
      if (observation.type === "edit") filter.edit(observation.feature, Number(observation.holds));
      else {
        const probability = await filter.absorb(this.findingsOf(observation), random);
        if (probability < 0.5) period.surprises++;
        if (observation.type === "plan") this.unexplained.weigh(observation.plan, probability);
        if (observation.type === "transition") this.unexplained.weigh([observation.action], probability);
      }
    }
    const changes = this.watch.look(filter, counts.observations, event.type === "edit" ? event.feature : undefined);
    for (const { action, first } of this.features.actions.values()) {
      const changed = changes.some(({ capability }) => capability === action.name);
      if (changed || counts.observations < this.watch.learnedBy[first]) this.unexplained.forgive(action.name);
    }
    changes.push(...this.unexplained.look(event, history, counts.observations));
    for (const change of changes) counts.changes += recordChange(history, change);
    period.questions += Number(isReply(event));
    period.uncertainty = Math.max(period.uncertainty, this.watch.uncertainty());
    return changes;
  }

  private hear(reply: Reply): Observation[] {
    const { counts } = this;
    counts.asked++;
    counts[reply.type === "told" ? "questions" : "queries"]++;
    if (reply.type === "told") {
      const { feature, holds } = reply;
      this.restUntil[feature] = counts.observations + (holds === null ? REST : 1);
      return holds === null ? [] : [{ type: "answer", feature, holds }];
    }
    if (reply.type === "executed") counts.steps += Math.min(reply.executed + 1, reply.plan.length);
    else counts.refusals++;
    return reply.type === "executed" ? observationsIn(reply) : [];
  }

  private findingsOf(observation: Observation): Findings {
    if (observation.type === "transition") {
      this.successes[this.names.indexOf(observation.action[0])]++;
      return this.compiler.transition(observation);
    }
    if (observation.type !== "plan") return { facts: [[observation.feature, observation.holds]] };
    const { plan, valid } = observation;
    if (valid) for (const [name] of plan) this.successes[this.names.indexOf(name)]++;
    else if (plan.length === 1) this.failures[this.names.indexOf(plan[0][0])]++;
    else for (const name of new Set(plan.map(([name]) => name))) this.failedPlans[this.names.indexOf(name)]++;
    if (!valid) this.failedPlans[this.names.length]++;
    return { facts: [], check: this.compiler.plan(valid ? observation : { ...observation, next: undefined }) };
  }
}
