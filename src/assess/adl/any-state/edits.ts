/** Edits of a point that need no answer, since the rules alone say whether it still serves its aim. */
import { pick, type Random, shuffled } from "../../../core/random.js";
import { factOf, isConstant, isWellTyped, type Point, product, withFacts } from "../../../evidence/rules/point.js";
import { range } from "../../../evidence/rules/rule.js";
import type { Fact, ProblemInstance } from "../../../lifted/problem-instance.js";
import type { ObjectSupply } from "./objects.js";

export type Aim = (point: Point) => boolean;

/** Of one predicate, in one scene. */
const MOST_ATOMS = 500;

/** As many of the units as can be taken, in their order, while `accepts` holds for those taken. */
export function greedily<T>(units: readonly T[], accepts: (taken: readonly T[]) => boolean): T[] {
  let taken: T[] = [];
  const take = (some: readonly T[]): void => {
    const more = [...taken, ...some];
    if (accepts(more)) taken = more;
    else if (some.length > 1)
      for (const half of [some.slice(0, some.length >> 1), some.slice(some.length >> 1)]) take(half);
  };
  if (units.length > 0) take(units);
  return taken;
}

/** Without every object and atom that the aim can do without. */
export function minimal(supply: ObjectSupply, given: Point, aim: Aim): Point {
  for (let point = given; ; ) {
    const from = point;
    const others = supply.objectsOf(from).filter((object) => !from.binding.includes(object));
    const objects = greedily(others, (some) => aim(supply.without(from, some)));
    const fewer = supply.without(from, objects);
    const facts = greedily(fewer.state.facts(), (some) => aim(withFacts(fewer, some, false)));
    point = withFacts(fewer, facts, false);
    if (facts.length === 0) return point;
  }
}

/** Makes each atom over the objects true with the chance that `density` gives its predicate, unless it spoils the aim. */
export function filled(
  point: Point,
  objects: readonly number[],
  density: (predicate: number) => number,
  aim: Aim,
  random: Random,
): Point {
  const { instance } = point.state;
  const wanted = instance.vocabulary.predicates.flatMap(({ derived }, predicate) => {
    const chance = derived ? 0 : density(predicate);
    return chance > 0 ? factsOver(instance, predicate, objects, random).filter(() => random() < chance) : [];
  });
  // An atom that spoils the aim by itself may not once another is true, as with "whatever is required is committed".
  return [0, 1].reduce((from) => {
    const left = wanted.filter((fact) => !from.state.has(fact));
    const added = greedily(shuffled(random, left), (some) => aim(withFacts(from, some, true)));
    return withFacts(from, added, true);
  }, point);
}

function factsOver(instance: ProblemInstance, predicate: number, objects: readonly number[], random: Random): Fact[] {
  const { parameters } = instance.vocabulary.predicates[predicate];
  const choices = parameters.map(({ type }) => objects.filter((object) => instance.ofType(type).flags[object]));
  const count = choices.reduce((all, { length }) => all * length, 1);
  const lists =
    count <= MOST_ATOMS
      ? product(choices)
      : Array.from({ length: MOST_ATOMS }, () => choices.map((some) => pick(random, some)));
  return lists.map((list) => factOf(instance, predicate, list));
}

/** The point with a new object that has all the atoms of `original`, in every mix of the two. */
export function cloned(
  supply: ObjectSupply,
  given: Point,
  original: number,
): { point: Point; copy: number } | undefined {
  const { point, added } = supply.extended(given, [given.state.instance.typeOf(original)]);
  if (added.length === 0) return undefined;
  const { instance } = point.state;
  const facts = point.state
    .facts()
    .flatMap(({ predicate, objects }) =>
      product(objects.map((object) => (object === original ? [original, added[0]] : [object]))).map((list) =>
        factOf(instance, predicate, list),
      ),
    );
  return { point: withFacts(point, facts, true), copy: added[0] };
}

/** The point with copies of some objects of `donor`, and with what its atoms say of them and of the arguments. */
export function grafted(
  supply: ObjectSupply,
  given: Point,
  donor: Point,
  objects: readonly number[],
  arity: number,
): Point {
  const from = donor.state.instance;
  const { point, added } = supply.extended(
    given,
    objects.map((object) => from.typeOf(object)),
  );
  if (added.length < objects.length) return given;
  const { instance } = point.state;
  const args = donor.binding.slice(0, arity);
  const numberOf = (object: number): number =>
    isConstant(from, object) ? object : (added[objects.indexOf(object)] ?? point.binding[args.indexOf(object)] ?? -1);
  const facts = donor.state.facts().flatMap(({ predicate, objects: named }) => {
    const list = named.map(numberOf);
    const wanted = objects.length === 0 || named.some((object) => objects.includes(object));
    return wanted && isWellTyped(instance, predicate, list) ? factOf(instance, predicate, list) : [];
  });
  return withFacts(point, facts, true);
}

/** The ways to give place `at` of the binding an object of its own, if an argument is a constant or is repeated, or a head repeats one. */
export function splits(supply: ObjectSupply, given: Point, at: number, arity: number): Point[] {
  const { state, binding } = given;
  const object = binding[at];
  const peers = at < arity ? range(0, arity) : range(arity, binding.length);
  const others = peers.filter((other) => other !== at && binding[other] === object);
  // Of two that are equal, only one need move. A head that is an argument or a constant mostly has to be.
  const fixed = isConstant(state.instance, object) || binding.indexOf(object) < arity;
  const moves =
    at < arity ? isConstant(state.instance, object) || others.length > 1 || others[0] < at : !fixed && others[0] < at;
  const clone = moves ? cloned(supply, given, object) : undefined;
  if (!clone) return [];
  const head = range(arity, binding.length).filter((other) => at < arity && binding[other] === object);
  const partners = others.length > 2 ? others.filter((other) => other < at).map((other) => [other]) : [];
  return [[], ...partners]
    .flatMap((partner) => (head.length > 0 ? [partner, [...partner, ...head]] : [partner]))
    .map((along) => ({
      state: clone.point.state,
      binding: binding.map((one, position) => (position === at || along.includes(position) ? clone.copy : one)),
    }));
}
