/** Learns rules from an agent that starts in any state. Each action has its own experiments, so replicas share them out. */
import type { Query } from "../../../agents/agent.js";
import type { Exchange, Purpose, Request } from "../../../agents/exchange.js";
import type { RuleSpace } from "../../../evidence/adl/space.js";
import type { ObservationLog } from "../../../evidence/log.js";
import type { Round, Strategy, StrategySettings } from "../../strategy/strategy.js";
import { ActionLearner } from "./action-learner.js";
import { type Experiment, Experimenter } from "./experimenter.js";
import { ObjectSupply } from "./objects.js";
import type { TestHistory } from "./tester.js";
import { unroll } from "./unroll.js";

/** An action that has not run after so many attempts waits for the others, whose rules hint at its own. */
const SEARCH_STAGES = [2, 20];

interface Running {
  readonly experiment: Experiment;
  request?: Request;
  exchange?: Exchange;
}

export class AnyStateStrategy implements Strategy {
  /** An answer from the journal shows nothing new, and yet it moves an experiment on. */
  readonly underWay = true;
  private readonly supply: ObjectSupply;
  private readonly histories = new Map<string, TestHistory>();
  private space?: RuleSpace;
  private stages?: Generator<Experiment[]>;
  private running: Running[] = [];
  private asked: Running[] = [];
  private maxSteps = 1;

  constructor(
    private readonly log: ObservationLog<RuleSpace>,
    private readonly settings: StrategySettings,
    private readonly Learner: typeof ActionLearner = ActionLearner,
  ) {
    this.supply = new ObjectSupply(settings.pools[0]);
    for (const shortage of this.supply.shortages(log.vocabulary.actions)) settings.onWarning?.(shortage);
  }

  learn({ allowance }: Round): Query[] {
    const { evidence } = this.log;
    // Setting an action aside rebuilds the space. The experiments then begin again, and find their answers in the log.
    if (this.space !== evidence) [this.space, this.stages, this.running] = [evidence, this.stagesFor(evidence), []];
    const width = Math.min(allowance.queries, allowance.steps);
    this.maxSteps = Math.min(this.settings.maxPlanLength, Math.floor(allowance.steps / width));
    for (this.asked = []; this.asked.length === 0 && evidence.conflicts.length === 0; ) {
      if (this.running.length === 0) {
        const stage = this.stages?.next();
        if (!stage || stage.done) break;
        this.running = stage.value.map((experiment) => ({ experiment }));
      }
      this.running = this.running.filter((one) => {
        if (this.asked.length >= width) return true;
        one.request ??= one.experiment.next(one.exchange as Exchange).value ?? undefined;
        return one.request && this.asked.push(one);
      });
    }
    return this.asked.map(({ request }) => (request as Request).query);
  }

  purposeOf(query: Query): Purpose | undefined {
    return this.asked.find(({ request }) => request?.query === query)?.request?.purpose;
  }

  answered(exchanges: readonly Exchange[]): void {
    for (const [at, one] of this.asked.entries()) [one.request, one.exchange] = [undefined, exchanges[at]];
  }

  /** The tests are a part of learning here. */
  audit(): Query[] {
    return [];
  }

  /** The experiments of one stage do not depend on each other. */
  private *stagesFor(space: RuleSpace): Generator<Experiment[]> {
    const { searchLimit, audit = 0, seed } = this.settings;
    const learners = new Map<string, ActionLearner>();
    for (const [name, rules] of space.actions) {
      const finished = this.settings.tested?.has(name) === true && rules.passed.successes.length > 0;
      const resumed = { ...rules.tests, finished };
      const history = this.histories.get(name) ?? { done: new Set(), resumed, rounds: 0 };
      const experimenter = new Experimenter(space, rules, this.supply, () => this.maxSteps);
      this.histories.set(name, history);
      learners.set(name, new this.Learner(experimenter, history, `${seed} ${name}`));
    }
    const all = [...learners.values()];
    let beyond = false;
    const thorough = (): boolean => {
      beyond ||= all.some(({ tester }) => tester.aims.beyondStrips);
      return beyond;
    };
    const stage = (limit: number): Experiment[] => all.map((one) => one.run(Math.min(limit, searchLimit), thorough));
    for (const limit of SEARCH_STAGES) yield stage(limit);
    for (let extra = audit; ; ) {
      yield stage(searchLimit);
      yield stage(searchLimit);
      const learnerOf = (name: string): ActionLearner => learners.get(name) as ActionLearner;
      const wrong = space.plans.find((plan) => !all.some(({ abandoned }) => abandoned.has(plan)) && !space.fits(plan));
      if (wrong) {
        yield [
          (function* (): Experiment {
            if (!(yield* unroll(space, wrong, (name) => learnerOf(name).experimenter))) all[0].abandoned.add(wrong);
          })(),
        ];
      } else if (extra-- > 0 && all.length > 0) {
        yield [
          (function* (): Experiment {
            yield* all[extra % all.length].tester.next(thorough(), true);
          })(),
        ];
      } else return;
    }
  }
}
