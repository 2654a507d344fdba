import { pick, seeded, shuffled } from "../../../core/random.js";
import type { ActionRules } from "../../../evidence/adl/action-rules.js";
import { product } from "../../../evidence/rules/point.js";
import { compile, range } from "../../../evidence/rules/rule.js";
import type { Binding } from "../../../lifted/problem-instance.js";
import type { State } from "../../../lifted/state.js";

/** Of one action in one state. Past it, those that the rules allow are taken, with a sample of the others. */
const MOST_STEPS = 150;

/** The arguments with which to consider an action in a state. */
export function argumentsIn({ precondition, action }: ActionRules, state: State): Binding[] {
  const choices = action.parameters.map(({ type }) => state.instance.ofType(type).members);
  if (choices.reduce((count, { length }) => count * length, 1) <= MOST_STEPS) return product(choices);
  const random = seeded(state.key());
  const all = range(0, choices.length);
  const matches = precondition.rules.flatMap((one) =>
    compile(one, precondition.types, all).all(state, [], 4 * MOST_STEPS),
  );
  const allowed = shuffled(random, matches)
    .slice(0, MOST_STEPS / 3)
    .map((binding) => binding.slice(0, all.length));
  const facts = state.facts();
  // Arguments that atoms link are far likelier to work than those drawn one by one.
  const linked = (): Binding => {
    const chosen: number[] = [];
    for (const at of shuffled(random, all)) {
      const near = facts.flatMap(({ objects }) => (objects.some((object) => chosen.includes(object)) ? objects : []));
      const fitting = near.filter((object) => choices[at].includes(object) && !chosen.includes(object));
      chosen[at] = pick(random, fitting.length > 0 && random() < 0.9 ? fitting : choices[at]);
    }
    return chosen;
  };
  const near = allowed.map((binding) => {
    const at = pick(random, all);
    return binding.with(at, pick(random, choices[at]));
  });
  const lists = [...allowed, ...near, ...Array.from({ length: MOST_STEPS / 3 }, linked)];
  return [...new Map(lists.map((binding) => [`${binding}`, binding])).values()];
}
