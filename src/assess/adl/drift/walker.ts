/**
 * For an agent that can only be reset. The old rules show the way to a step in which each of their literals decides the
 * outcome. What is left of the allowance goes to steps of varied kinds, as in learning.
 */
import type { Query } from "../../../agents/agent.js";
import { stepsAttempted } from "../../../agents/exchange.js";
import type { Random } from "../../../core/random.js";
import type { ActionRules } from "../../../evidence/adl/action-rules.js";
import { disagreements, type Mutant, mutantsOf } from "../../../evidence/adl/mutants.js";
import type { RuleSpace } from "../../../evidence/adl/space.js";
import type { ObservationLog } from "../../../evidence/log.js";
import type { Example } from "../../../evidence/rules/examples.js";
import type { Point } from "../../../evidence/rules/point.js";
import type { Round, StrategySettings } from "../../strategy/strategy.js";
import type { VisitedStates } from "../../strategy/visited-states.js";
import type { Candidate } from "../reachable/novelty.js";
import { ReachableStrategy } from "../reachable/strategy.js";
import { wrongExamples } from "./differences.js";
import type { OldRules } from "./old-rules.js";

/** The allowance, as a share of the steps that learning took: while nothing has changed, and once something has. */
const SHARES = { intact: 0.2, refuted: 0.24 };
/** Where it is not known what learning took, it is put at so many steps for each literal and rule. */
const LEARNING_STEPS_A_PART = 30;
/** What a step is worth for each literal that it tests. No step is worth as much for its kind alone. */
const AIM = 50;
/** Once an action has changed, a step of any other is worth only this share. */
const ASIDE = 0.1;
/** Of the steps that refute an action's old rules, so many are asked again, so that chance is told from a change. */
const REPEATS = 2;
const MOST_HEADS = 4;

export class Walker extends ReachableStrategy {
  private readonly learningSteps: number;
  /** The literals and rules that no step has tested yet. */
  private untested = new Map<ActionRules, Mutant[]>();
  private readonly refuted = new Set<string>();
  private readonly repeated = new Set<Example>();
  private readonly verdicts = new WeakMap<Point, Map<Mutant, boolean>>();
  private aiming = false;
  /** The versions of the rules for which no way was left to an untested literal. */
  private exhausted?: string;
  private spent = 0;

  constructor(
    log: ObservationLog<RuleSpace>,
    private readonly limits: StrategySettings,
    visited: VisitedStates,
    private readonly old: OldRules,
    learningSteps: number | undefined,
  ) {
    super(log, limits, visited);
    this.learningSteps = learningSteps ?? LEARNING_STEPS_A_PART * [...old.rules.values()].flatMap(partsOf).length;
  }

  override learn(round: Round): Query[] {
    this.spent = round.exchanges.reduce((sum, exchange) => sum + stepsAttempted(exchange), 0);
    return super.learn(round);
  }

  protected override explore(space: RuleSpace, maxSteps: number, random: Random): Query | undefined {
    this.takeStock(space);
    const versions = [...space.actions]
      .map(([name, { version, surprises }]) => `${name} ${version} ${surprises.size}`)
      .join();
    const isDue = ([{ surprises, passed }, parts]: [ActionRules, Mutant[]]): boolean =>
      parts.length + surprises.size > 0 || passed.successes.length === 0;
    // A search that finds nothing is the slowest.
    this.aiming = this.exhausted !== versions && [...this.untested].some(isDue);
    const aimed = this.aiming ? super.explore(space, maxSteps, random) : undefined;
    if (aimed) return aimed;
    [this.aiming, this.exhausted] = [false, versions];
    // An action that the old model did not know takes as long to learn as ever.
    const known = [...space.actions.keys()].every((name) => this.old.rules.has(name));
    const share = SHARES[this.refuted.size > 0 ? "refuted" : "intact"];
    const left = known ? Math.floor(share * this.learningSteps) + 10 * (this.limits.audit ?? 0) - this.spent : Infinity;
    return left > 0 ? super.explore(space, Math.min(maxSteps, left), random) : undefined;
  }

  protected override worth(candidate: Candidate, usual: number, taken: ReadonlySet<Candidate>): number {
    const { known, after, novelty } = candidate;
    const { rules } = novelty;
    const { name } = rules.action;
    if (!this.aiming)
      return this.refuted.size === 0 || this.refuted.has(name) || !this.old.rules.has(name) ? usual : ASIDE * usual;
    if (known) {
      // The repeats that only look for chance must keep within the allowance.
      const isSurprise = rules.surprises.has(rules.examples.find(candidate) as Example);
      const isOnlyTest = after && rules.passed.successes.length === 0 && !rules.misfit();
      return (isSurprise && usual > 0) || isOnlyTest ? AIM : 0;
    }
    const isNews = (mutant: Mutant): boolean =>
      this.tests(candidate, mutant, !!after) &&
      ![...taken].some((other) => other.novelty === novelty && this.tests(other, mutant, !!other.after));
    const count = this.untested.get(rules)?.filter(isNews).length ?? 0;
    return count > 0 ? AIM * count + usual : 0;
  }

  private takeStock(space: RuleSpace): void {
    this.untested = new Map();
    for (const [name, rules] of space.actions) {
      const { examples, passed, surprises } = rules;
      const old = this.old.rules.get(name);
      const wrong = old ? wrongExamples(old, rules) : [];
      if (wrong.length > 0) this.refuted.add(name);
      const asked = wrong.filter((example) => this.repeated.has(example)).length;
      for (const example of wrong.filter((one) => !this.repeated.has(one)).slice(0, Math.max(0, REPEATS - asked))) {
        this.repeated.add(example);
        surprises.add(example);
      }
      const isFresh = (mutant: Mutant): boolean =>
        !passed.successes.some((point) => this.tests(point, mutant, true)) &&
        !passed.failures.some((point) => this.tests(point, mutant, false));
      // Mending drops the old literals that no example has needed so far, so those are still to be tested.
      const dropped = old && rules.version > 0 ? partsOf(old) : [];
      const isUntried = (mutant: Mutant): boolean => !examples.all.some((one) => this.tests(one, mutant, !!one.after));
      this.untested.set(rules, old ? [...partsOf(rules).filter(isFresh), ...dropped.filter(isUntried)] : []);
    }
  }

  /** Whether the step's outcome shows if the rules or the mutant are right. */
  private tests(step: Point, mutant: Mutant, runs: boolean): boolean {
    const { concept } = mutant;
    if (!runs && concept.kind !== "precondition") return false;
    const known = this.verdicts.get(step) ?? new Map<Mutant, boolean>();
    const verdict =
      known.get(mutant) ??
      disagreements(mutant, step, MOST_HEADS).some((binding) => concept.isVisible({ state: step.state, binding }));
    this.verdicts.set(step, known.set(mutant, verdict));
    return verdict;
  }
}

function partsOf({ concepts }: ActionRules): Mutant[] {
  return concepts.flatMap(mutantsOf);
}
