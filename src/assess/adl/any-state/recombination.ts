/** Tests that are put together from the points at which several rules decide. */
import { type Random, shuffled } from "../../../core/random.js";
import { isConstant } from "../../../evidence/rules/point.js";
import { type Aim, grafted } from "./edits.js";
import type { Experimenter } from "./experimenter.js";
import type { Test } from "./scenes.js";
import type { Target } from "./targets.js";

const MOST_GRAFTS = 6;
const MOST_CROSSOVERS = 3;

/**
 * Where two objects decide together, each is replaced by one that plays a like part in another rule. If "a or b" and
 * "c or d" must both hold, the pairs that were found so lead to the one that was not.
 */
export function crossovers({ supply, rules }: Experimenter, targets: readonly Target[]): Target[] {
  const roles = targets.flatMap((target) => {
    const { point, concept } = target;
    const own = supply.objectsOf(point).filter((object) => !point.binding.includes(object));
    const term = (object: number, self: number): string =>
      object === self
        ? "it"
        : own.includes(object)
          ? "other"
          : isConstant(point.state.instance, object)
            ? `${object}`
            : `?${point.binding.indexOf(object)}`;
    return own.map((object) => {
      const facts = point.state.facts().filter(({ objects }) => objects.includes(object));
      const atoms = facts
        .map(({ predicate, objects }) => `${predicate} ${objects.map((one) => term(one, object))}`)
        .sort();
      return { target, concept, object, atoms, alone: own.length === 1 };
    });
  });
  const rarity = (atom: string): number => 1 / roles.filter(({ atoms }) => atoms.includes(atom)).length;
  return roles
    .filter(({ alone }) => !alone)
    .flatMap(({ target, concept, object, atoms }) => {
      const likeness = (other: (typeof roles)[number]): number =>
        Math.max(0, ...other.atoms.filter((atom) => atoms.includes(atom)).map(rarity));
      const others = new Map(
        roles
          .filter((other) => other.concept === concept && likeness(other) > 0)
          .map((other) => [`${other.atoms}`, other]),
      );
      others.delete(`${atoms}`);
      const likest = [...others.values()].sort((a, b) => likeness(b) - likeness(a)).slice(0, MOST_CROSSOVERS);
      return likest.flatMap((other) => {
        const point = grafted(
          supply,
          supply.without(target.point, [object]),
          other.target.point,
          [other.object],
          concept.arity,
        );
        const [value, fails] = [concept.holds(point), !rules.runs(point)];
        const aim: Aim = (at) => concept.holds(at) === value && rules.runs(at) !== fails;
        return { ...target, point, aim, fails, key: `${target.key} ${atoms} by ${other.atoms}` };
      });
    });
}

/**
 * With parts of the points at which other rules decide. So rules are met together.
 */
export function recombined(
  { supply }: Experimenter,
  { point: given, aim, fails, concept, maskable }: Target,
  donors: readonly Target[],
  random: Random,
): Test {
  const wholes = donors.filter(({ mutant }) => !mutant.atom);
  const parts = wholes.flatMap(({ point }) => {
    const own = supply.objectsOf(point).filter((object) => !point.binding.slice(0, concept.arity).includes(object));
    return [[], own, ...(own.length > 1 ? own.map((object) => [object]) : [])].map((objects) => ({ point, objects }));
  });
  let [point, count] = [given, 0];
  for (const part of shuffled(random, parts)) {
    const wider = count < MOST_GRAFTS && grafted(supply, point, part.point, part.objects, concept.arity);
    if (wider && aim(wider)) [point, count] = [wider, count + Number(part.objects.length > 0)];
  }
  return { point, aim, fails, maskable };
}
