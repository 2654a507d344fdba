/** Finds the single step behind a plan that the rules get wrong. */
import { atomText } from "../../../core/atom.js";
import { type Plan, pointOf, type RuleSpace } from "../../../evidence/adl/space.js";
import { citationText } from "../../../evidence/proof.js";
import type { Point } from "../../../evidence/rules/point.js";
import type { Experiment, Experimenter } from "./experimenter.js";

/** Afterwards some rules have a misfit, or an action is contradicted. Returns false if the agent refused. */
export function* unroll(
  space: RuleSpace,
  plan: Plan,
  experimenterOf: (action: string) => Experimenter,
): Experiment<boolean> {
  const { observation } = plan;
  const start = space.stateOf(observation, observation.before);
  const actual = observation.after && space.stateOf(observation, observation.after);
  const { steps, end } = space.simulate(start, observation.steps);
  const odd = end && actual ? end.changesTo(actual)[0]?.fact.objects : undefined;
  const nearness = ([rules, point]: (typeof steps)[number]): number => {
    const { state, binding } = experimenterOf(rules.action.name).supply.connected(point);
    const names = (odd ?? []).map((object) => start.instance.names[object]);
    const args = binding.map((object) => state.instance.names[object]);
    const spoken = new Set(state.atoms().flatMap((atom) => atom.slice(1)));
    return names.filter((name) => args.includes(name) || (spoken.has(name) && !space.vocabulary.constants.has(name)))
      .length;
  };
  const scores = end ? steps.map(nearness) : steps.map((_, at) => at);
  const [suspect, point] = steps[scores.indexOf(Math.max(...scores))];
  const experimenter = experimenterOf(suspect.action.name);
  const isWrong = (): boolean => steps.some(([rules]) => rules.misfit());
  const ask = (by: Experimenter, at: Point): ReturnType<Experimenter["ask"]> => by.ask(by.supply.accepted(at) ?? at);
  for (const attempt of [experimenter.supply.connected(point), point]) {
    yield* ask(experimenter, attempt);
    if (isWrong()) return true;
  }
  let state = start;
  for (const step of observation.steps) {
    const example = yield* ask(experimenterOf(step[0]), pointOf(state, step));
    if (!example) return false;
    if (space.rulesOf(step[0]).misfit()) return true;
    if (!example.after) break;
    state = space.stateOf(observation, example.after.atoms());
  }
  const step = observation.steps[scores.indexOf(Math.max(...scores))];
  space.contradict(step[0], {
    cause: "chance",
    explanation:
      `${atomText(step)} seems to behave differently in a plan (${citationText(observation.source)}) and alone. ` +
      "The cause is chance, or something that the predicates do not show.",
    evidence: [observation.source],
  });
  return true;
}
