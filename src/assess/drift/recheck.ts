/**
 * Where a model falls short, then or today, the answers can still be compared. So once today's model is learned, the
 * old queries about such capabilities are asked again, unless today's evidence already gives their old answers.
 */
import type { Query } from "../../agents/agent.js";
import type { Exchange, Interview, Purpose } from "../../agents/exchange.js";
import type { Step } from "../../core/atom.js";
import type { ObservationLog } from "../../evidence/log.js";
import { attemptKey, isFailure, type Observation, observationsOf, stepsOf } from "../../evidence/observation.js";
import type { Ending } from "../../formats/assessment.js";
import type { Mismatch } from "../../formats/drift.js";
import type { DriftQuestion } from "./comparison.js";
import { Replay } from "./replay.js";

/** The capabilities that were not known in full then, or that today are contradicted or have never worked. */
function withoutModel({ vocabulary, observations, contradicted }: ObservationLog, { old }: DriftQuestion): Set<string> {
  const worked = new Set(observations.flatMap((one) => (isFailure(one) ? [] : one.steps.map(([name]) => name))));
  const names = vocabulary.actions.map(({ name }) => name);
  return new Set(names.filter((name) => old.gaps.has(name) || contradicted.has(name) || !worked.has(name)));
}

export class Recheck {
  private readonly replay: Replay;
  private readonly involved: ReadonlySet<string>;

  /** Whether there is anything to compare. The answers of an agent that acts by chance differ without a change. */
  static isDue(log: ObservationLog, question: DriftQuestion): boolean {
    return !question.old.unreliable && log.doubt === undefined && withoutModel(log, question).size > 0;
  }

  /** `accepts` tells whether today's options allow a query. */
  constructor(
    readonly journal: readonly Exchange[],
    private readonly log: ObservationLog,
    private readonly question: DriftQuestion,
    accepts: (query: Query) => boolean,
  ) {
    this.involved = withoutModel(log, question);
    this.replay = new Replay(journal, log.vocabulary, { accepts, purpose: "isolate" });
  }

  /** A refusal or the end of an episode may come of today's options, or of the way to a state. */
  get mismatches(): Mismatch[] {
    return this.replay.record.mismatches.filter(
      ({ steps, before, now }) =>
        [before, now].every((result) => result === "runs" || result === "fails") && this.involves(steps),
    );
  }

  run(interview: Interview, onRound: (purpose: Purpose) => void): Promise<Ending> {
    const isOpen = (one: Observation): boolean => this.involves(stepsOf(one)) && !this.isPredicted(one);
    return this.replay.run(interview, onRound, (exchange) => observationsOf(exchange).some(isOpen));
  }

  private involves(steps: readonly Step[]): boolean {
    return steps.some(([name]) => this.involved.has(name));
  }

  private isPredicted(observation: Observation): boolean {
    const { evidence } = this.log;
    const { objects } = observation;
    if (!stepsOf(observation).every(([name]) => evidence.covers(name))) return false;
    if (isFailure(observation)) {
      // That scope leaves dropped preconditions unchecked.
      return !(evidence.runs(observation.step, observation.state, objects) ?? this.question.scope !== "suspects");
    }
    let state = observation.before;
    for (const step of observation.steps) {
      if (!evidence.runs(step, state, objects)) return false;
      state = evidence.successor(state, [step], objects);
    }
    return attemptKey([], state) === attemptKey([], observation.after ?? state);
  }
}
