/** The experiments on one action: find a step that the rules get wrong, shrink it, mend the rules, and test again. */
import { seeded } from "../../../core/random.js";
import type { Misfit } from "../../../evidence/adl/action-rules.js";
import { mutantsOf } from "../../../evidence/adl/mutants.js";
import { noRules, type Plan } from "../../../evidence/adl/space.js";
import { neighbours, witnessOf } from "../../../evidence/adl/witnesses.js";
import type { Experiment, Experimenter } from "./experimenter.js";
import { attemptAt, commonGround } from "./first-success.js";
import { Shrinker } from "./shrink.js";
import { Tester, type TestHistory } from "./tester.js";
import { unroll } from "./unroll.js";

/** Rules that need more repairs than this are fitting something that they cannot say, such as a count. */
const MOST_REPAIRS = 300;
/** One in so many of the steps that rules are read from is asked again, so that no rule is made of chance. */
const REPEAT_EVERY = 4;
/** The missing half of a witness is asked for only if the half in the log is this small. */
const MOST_WITNESS_ATOMS = 40;

export class ActionLearner {
  readonly tester: Tester;
  /** The plans that the agent would not take apart. */
  readonly abandoned = new Set<Plan>();
  private attempts = 0;
  private repairs = 0;
  private close = false;
  private witnessed = -1;

  constructor(
    readonly experimenter: Experimenter,
    history: TestHistory,
    private readonly seed: string,
  ) {
    this.tester = new Tester(experimenter, history, seed);
  }

  /** `searchLimit` is how many attempts may fail before the first success. `thorough` is asked before each test. */
  *run(searchLimit: number, thorough: () => boolean): Experiment {
    const { experimenter, tester } = this;
    const { rules, space } = experimenter;
    while (space.conflicts.length === 0) {
      const misfit = rules.misfit();
      const plan = misfit || rules.examples.successes.length === 0 ? undefined : this.wrongPlan();
      if (misfit) yield* this.mend(misfit);
      else if (rules.examples.successes.length === 0) {
        if (this.attempts >= searchLimit) return;
        yield* this.search();
      } else if (plan) {
        if (!(yield* unroll(space, plan, () => experimenter))) this.abandoned.add(plan);
      } else if (!(yield* tester.next(thorough()))) {
        if (this.witnessed === rules.version) return;
        this.witnessed = rules.version;
        yield* this.findWitnesses();
      }
    }
  }

  private *search(): Experiment {
    const { experimenter } = this;
    const { space, rules, supply } = experimenter;
    const ground = this.attempts === 0 ? commonGround(space, rules) : undefined;
    const guess = ground && supply.accepted(supply.connected(ground));
    this.close = guess !== undefined && (yield* experimenter.ask(guess))?.after !== undefined;
    if (this.close) return;
    const point = attemptAt(experimenter, this.attempts, seeded(`${this.seed} ${this.attempts++}`));
    if (point) yield* experimenter.ask(point);
  }

  protected *mend(misfit: Misfit): Experiment {
    const { experimenter } = this;
    const { rules, space } = experimenter;
    const item = yield* new Shrinker(experimenter, misfit).run(this.close);
    this.close = false;
    if (!item) return;
    const conditional = item.example.after === undefined || misfit.concept.rules.length > 0;
    if (conditional && ++this.repairs % REPEAT_EVERY === 0) yield* experimenter.repeat(item.example);
    if (
      this.repairs <= MOST_REPAIRS &&
      (rules.repair({ ...misfit, item }, experimenter.supply.fixed) || rules.fit(false))
    )
      return;
    space.contradict(rules.action.name, noRules(item.example.source));
  }

  /** Plans that once fitted are looked at again only at the end, since that is slow. */
  private wrongPlan(): Plan | undefined {
    const { space, rules } = this.experimenter;
    return space.plans.findLast(
      (plan) =>
        (plan.version < 0 || !plan.fits) &&
        !this.abandoned.has(plan) &&
        plan.observation.steps.every(([name]) => name === rules.action.name) &&
        !space.fits(plan),
    );
  }

  private *findWitnesses(): Experiment {
    const { experimenter, tester } = this;
    const { rules, supply } = experimenter;
    for (const mutant of rules.concepts.flatMap(mutantsOf)) {
      if (rules.misfit()) return;
      if (!mutant.atom || witnessOf(rules, mutant)) continue;
      const [known] = neighbours(mutant);
      const target = tester.aims.targets.of(mutant);
      if (target && (!known || known.missed.state.facts().length > MOST_WITNESS_ATOMS))
        yield* experimenter.ask(target.point);
      const [neighbour] = witnessOf(rules, mutant) ? [] : neighbours(mutant);
      const met = neighbour && supply.accepted(neighbour.met);
      if (met) yield* experimenter.ask(met);
    }
  }
}
