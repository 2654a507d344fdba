/** From any state: tests an action's old rules, and learns only what the tests refute. */
import type { Misfit } from "../../../evidence/adl/action-rules.js";
import { mutantsOf, refutations } from "../../../evidence/adl/mutants.js";
import type { Concept } from "../../../evidence/rules/concept.js";
import { ActionLearner } from "../any-state/action-learner.js";
import type { Experiment, Experimenter } from "../any-state/experimenter.js";
import type { TestHistory } from "../any-state/tester.js";
import { unroll } from "../any-state/unroll.js";
import { decidingPoints } from "./deciding-points.js";

export class Retester extends ActionLearner {
  /** Whether the action has old rules that nothing has refuted. */
  private intact: boolean;
  private readonly supported = new Set<Concept>();

  constructor(experimenter: Experimenter, history: TestHistory, seed: string) {
    super(experimenter, history, seed);
    const { precondition, version } = experimenter.rules;
    this.intact = precondition.rules.length > 0 && version === 0;
    experimenter.pointsFor = function* (mutant) {
      yield* refutations(mutant);
      yield* decidingPoints(experimenter, mutant);
    };
  }

  override *run(searchLimit: number, thorough: () => boolean): Experiment {
    const { experimenter, tester } = this;
    const { rules, space } = experimenter;
    while (this.intact && space.conflicts.length === 0 && !rules.misfit()) {
      const plan = space.plans.find(
        (one) => one.observation.steps[0][0] === rules.action.name && !this.abandoned.has(one) && !space.fits(one),
      );
      if (!plan && !(yield* tester.next(false))) return;
      if (plan && !(yield* unroll(space, plan, () => experimenter))) this.abandoned.add(plan);
    }
    this.intact = false;
    yield* super.run(searchLimit, thorough);
  }

  /** Mending drops whatever no example needs, so the old literals first get the chance to show that they still matter. */
  protected override *mend(misfit: Misfit): Experiment {
    const { experimenter, tester } = this;
    const { concept } = misfit;
    if (this.supported.has(concept)) return yield* super.mend(misfit);
    const concepts = concept.kind === "precondition" ? [concept] : experimenter.rules.effectsOn(concept.predicate);
    for (const one of concepts) this.supported.add(one);
    for (const mutant of concepts.flatMap(mutantsOf)) {
      const target = tester.aims.targets.of(mutant);
      if (target) yield* experimenter.ask(target.point);
    }
  }
}
