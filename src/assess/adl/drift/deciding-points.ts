/**
 * A test of a literal starts from a state in which that literal decides the outcome. The old rules come without
 * examples, so such a state is worked out: it is one on which they differ from themselves without the literal.
 */
import type { Domain } from "../../../core/domain.js";
import type { Vocabulary } from "../../../core/vocabulary.js";
import { ActionRules } from "../../../evidence/adl/action-rules.js";
import { disagreements, type Mutant } from "../../../evidence/adl/mutants.js";
import { written } from "../../../evidence/adl/pddl/action.js";
import { pointOf } from "../../../evidence/adl/space.js";
import { Instances } from "../../../evidence/rules/examples.js";
import type { Point } from "../../../evidence/rules/point.js";
import { rule, type Union } from "../../../evidence/rules/rule.js";
import { type CompareOptions, compareDomains } from "../../../lifted/equivalence/index.js";
import { ProblemInstance } from "../../../lifted/problem-instance.js";
import { State } from "../../../lifted/state.js";
import type { Experimenter } from "../any-state/experimenter.js";
import { Pack } from "../any-state/pack.js";

const MOST_HEADS = 8;

/** Each point is among objects that the agent accepts, and has a head if the mutant is of an effect. */
export function* decidingPoints({ rules, supply }: Experimenter, mutant: Mutant): Generator<Point> {
  const { vocabulary } = rules;
  const domains = [mutant.concept.rules, mutant.rules].map((union) => domainWith(rules, mutant, union));
  const withHeads = (point: Point): Point[] =>
    disagreements(mutant, point, MOST_HEADS).map((binding) => ({ state: point.state, binding }));
  for (const scene of differences(vocabulary, domains, { objectTypes: supply.kinds })) {
    const [placed] = new Pack(supply, 0).with(scene, true)?.layout.points ?? [];
    if (placed) yield* withHeads(placed);
    else if (!supply.fixed) return;
    if (!supply.fixed) continue;
    // There are too few objects for that state, or a quantifier minds the others. So the solver is given these very ones.
    const { instance } = supply.empty.state;
    const closed = domains.map((domain) => ({ ...domain, constants: instance.objects }));
    for (const point of differences(vocabulary, closed, { objectTypes: [], objects: 0 }, instance))
      yield* withHeads(point);
  }
}

function differences(
  vocabulary: Vocabulary,
  [one, other]: readonly Domain[],
  options: CompareOptions,
  instance?: ProblemInstance,
): Point[] {
  return compareDomains(one, other, options).counterexamples.flatMap((found) => {
    const among = instance ?? new ProblemInstance(vocabulary, Object.entries(found.objects));
    return "step" in found ? pointOf(State.of(among, found.state), found.step) : [];
  });
}

/** The action with `union` as the rules of the mutant's concept, and with no effect that has no bearing on those. */
function domainWith(rules: ActionRules, { concept }: Mutant, union: Union): Domain {
  const { vocabulary, action, precondition } = rules;
  const copy = new ActionRules(vocabulary, action, new Instances(vocabulary));
  const [given, copies] = [rules, copy].map((one) => [
    one.precondition,
    ...(concept === precondition ? [] : one.effectsOn(concept.predicate)),
  ]);
  for (const [at, one] of given.entries()) copies[at].adopt(one === concept ? union : one.rules);
  // A precondition without rules cannot be written, so it gets one that never holds.
  const { arity } = precondition;
  if (copy.precondition.rules.length === 0) copy.precondition.adopt([rule(arity, arity, [], [rule(arity, arity, [])])]);
  return { ...vocabulary, actions: [written(copy).action] };
}
