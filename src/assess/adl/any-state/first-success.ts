/** The search for a state in which an action runs. Most need few atoms to be false, so it starts from all true. */
import { pick, type Random } from "../../../core/random.js";
import type { ActionRules } from "../../../evidence/adl/action-rules.js";
import { pointOf, type RuleSpace } from "../../../evidence/adl/space.js";
import { isConstant, mapped, type Point, withFacts } from "../../../evidence/rules/point.js";
import { pathsIn, range } from "../../../evidence/rules/rule.js";
import { filled } from "./edits.js";
import type { Experimenter } from "./experimenter.js";

/** The first attempts keep the arguments apart, and have no other objects. */
const PLAIN_ATTEMPTS = 4;
/** After so many, it is unlikely that whole predicates must be true or false. */
const MANY_ATTEMPTS = 120;

/** Undefined if some parameter has no object. */
export function attemptAt(experimenter: Experimenter, attempt: number, random: Random): Point | undefined {
  const { space, supply } = experimenter;
  const plain = attempt < PLAIN_ATTEMPTS || random() < 0.4;
  const [merging, constants] = plain ? [0, 0] : [pick(random, [0, 0.3, 0.6, 1]), pick(random, [0, 0.3, 1])];
  const base = argumentsAt(experimenter, merging, constants, random);
  if (!base) return undefined;
  const more = attempt < PLAIN_ATTEMPTS ? 0 : pick(random, attempt > MANY_ATTEMPTS ? [0, 1, 1, 2] : [0, 0, 0, 1, 1]);
  const { point, added } = supply.extended(base, Array(more).fill(supply.kinds).flat());
  const objects = [...new Set([...range(0, space.vocabulary.constants.size), ...point.binding, ...added])];
  const signs = signsIn(space);
  const unknown = attempt === 0 ? 0 : pick(random, [1, 2, 3]) / (space.vocabulary.predicates.length + 2);
  const trusting = attempt < PLAIN_ATTEMPTS || random() < 0.7;
  const even =
    attempt > 2 * PLAIN_ATTEMPTS && random() < (attempt > MANY_ATTEMPTS ? 0.6 : 0.3)
      ? pick(random, attempt > MANY_ATTEMPTS ? [0.35, 0.5, 0.65] : [0.5, 0.7, 0.85])
      : undefined;
  const density = (predicate: number): number => {
    if (even) return even;
    const [needed, forbidden] = trusting ? (signs.get(predicate) ?? [false, false]) : [false, false];
    const chance = forbidden ? (needed ? 0.4 : 0.85) : needed ? unknown / 3 : unknown;
    return attempt === 0 || random() >= chance ? 1 : random() < (needed ? 0.8 : attempt < 12 ? 0 : 0.3) ? 0.5 : 0;
  };
  const full = filled(point, objects, density, () => true, random);
  return attempt > MANY_ATTEMPTS / 2 && random() < 0.3 ? withoutSlices(full, objects, random) : full;
}

/** A `forall` may want no atom of a predicate about some object, while an `exists` wants one about another. */
function withoutSlices(point: Point, objects: readonly number[], random: Random): Point {
  const slices = point.state.instance.vocabulary.predicates.flatMap(({ parameters }, predicate) => {
    const object = pick(random, random() < 0.7 ? point.binding : objects);
    const emptied = parameters.length > 1 && random() < 0.5;
    return point.state.factsOf(predicate).filter((fact) => emptied && fact.objects.includes(object));
  });
  return withFacts(point, slices, false);
}

/** Each argument repeats an earlier one, or is a constant, with the given chances. */
function argumentsAt(
  { rules, supply }: Experimenter,
  merging: number,
  constants: number,
  random: Random,
): Point | undefined {
  let point = supply.empty;
  for (const { type } of rules.action.parameters) {
    const { instance } = point.state;
    const earlier = point.binding.filter((object) => instance.ofType(type).flags[object]);
    const named = instance.ofType(type).members.filter((object) => isConstant(instance, object));
    const kinds = supply.kindsOf(type);
    const fresh = supply.extended(point, kinds.length > 0 ? [pick(random, kinds)] : []);
    const reused = [...(random() < constants ? named : []), ...(random() < merging ? earlier : [])];
    const old = pick(random, reused.length > 0 || fresh.added.length > 0 ? reused : [...named, ...earlier]);
    if (old === undefined && fresh.added.length === 0) return undefined;
    point = {
      state: (old === undefined ? fresh.point : point).state,
      binding: [...point.binding, old ?? fresh.added[0]],
    };
  }
  return point;
}

/** For each predicate, whether the other actions need atoms of it to be true, and whether false. */
function signsIn({ actions }: RuleSpace): Map<number, [boolean, boolean]> {
  const signs = new Map<number, [boolean, boolean]>();
  for (const { precondition } of actions.values()) {
    for (const path of pathsIn(precondition.rules)) {
      for (const { predicate } of path[path.length - 1].atoms) {
        const sign = signs.get(predicate) ?? [false, false];
        sign[(path.length + 1) % 2] = true;
        signs.set(predicate, sign);
      }
    }
  }
  return signs;
}

/**
 * What all the steps that ran in longer plans had in common, as far as the plans' first states show. So a run that
 * began in another model class starts close to the precondition.
 */
export function commonGround(space: RuleSpace, rules: ActionRules): Point | undefined {
  let common: Point | undefined;
  for (const { observation } of space.plans) {
    const steps = observation.steps.filter(([name]) => name === rules.action.name);
    if (steps.length === 0) continue;
    const state = space.stateOf(observation, observation.before);
    for (const step of steps) {
      const { binding } = pointOf(state, step);
      const { instance } = state;
      const isOwn = (object: number): boolean => binding.includes(object) || isConstant(instance, object);
      const own = state.facts().filter(({ objects }) => objects.every(isOwn));
      if (!common) {
        const distinct = binding.every((object, at) => binding.indexOf(object) === at && !isConstant(instance, object));
        if (distinct) common = { state: mapped(own, instance, range(0, instance.names.length)), binding };
        continue;
      }
      const first: Point = common;
      const numbers = first.state.instance.names.map((_, object) => binding[first.binding.indexOf(object)] ?? object);
      const lost = first.state
        .facts()
        .filter((fact) => !state.has(instance.find(fact.predicate, fact.objects, numbers)));
      common = { ...first, state: first.state.with(lost.map((fact) => ({ fact, positive: false }))) };
    }
  }
  return common;
}
