/** Turns the smallest point that meets an aim into a test, by adding whatever the rules say makes no difference. */
import { pick, type Random, shuffled } from "../../../core/random.js";
import { isConstant, objectsIn, type Point, withFacts } from "../../../evidence/rules/point.js";
import { range } from "../../../evidence/rules/rule.js";
import type { Fact } from "../../../lifted/problem-instance.js";
import type { State } from "../../../lifted/state.js";
import { type Aim, filled } from "./edits.js";
import type { Experimenter } from "./experimenter.js";
import { isShared } from "./pack.js";

export interface Test {
  readonly point: Point;
  /** It must still hold once the test shares a query with others. */
  readonly aim: Aim;
  /** What the rules predict. A failure ends its query, so it costs a whole one. */
  readonly fails: boolean;
  /** How other scenes in its query could hide a wrong outcome: by their objects, or by making the same change. */
  readonly maskable?: "objects" | "change";
}

/** How much of a state to fill: all of it, nothing, each predicate at random, a little and with no more objects, or all but one predicate. */
export type Fill = "dense" | "empty" | "random" | "sparse" | number;

/** Of the constants that one object is replaced by, and that a random state speaks of. */
export const MOST_CONSTANTS = 6;
/** The densities from which each predicate of a random state draws its own. */
const MIXES = [[0, 0.5, 1], [0, 1, 1], [0.5], [0.5], [0.75], [0.25], [0.5, 1], [0, 0, 0.3, 1], [0, 0.2, 0.8, 1]];
const SPARSE_MIXES = [[0], [0, 0, 0.5], [0, 0.3], [0, 0, 1], [0.25], [0, 0.5]];
/** Of a point with more atoms, only those about quantified objects are kept critical. */
const FEW_ATOMS = 10;

export function completed({ supply, rules }: Experimenter, given: Test, fill: Fill, random: Random): Test {
  if (fill === "empty") return given;
  const isRandom = fill === "random" || fill === "sparse";
  const test = typeof fill === "number" || (isRandom && random() < 0.4) ? given : critical(given);
  const share = fill === "sparse" ? 0 : isRandom ? pick(random, [0, 0.4, 1, 1, 1.5]) : 1;
  const extras = supply.kinds.flatMap((kind) => Array(Math.floor(share + random())).fill(kind));
  const attempts = [extras, ...shuffled(random, extras).map((kind) => [kind]), []];
  const wider = supply.extended(
    test.point,
    attempts.find((kinds) => test.aim(supply.extended(test.point, kinds).point)) ?? [],
  );
  const constants = range(0, rules.vocabulary.constants.size);
  const spoken =
    (test.fails && !isRandom) || random() < 0.1
      ? constants
      : [...rules.constants, ...shuffled(random, constants).slice(0, MOST_CONSTANTS)];
  const objects = [
    ...new Set([...spoken, ...objectsIn(wider.point), ...supply.objectsOf(wider.point), ...wider.added]),
  ];
  const mix = pick(random, fill === "sparse" ? SPARSE_MIXES : MIXES);
  const density = (predicate: number): number => (isRandom ? pick(random, mix) : Number(predicate !== fill));
  let point = filled(wider.point, objects, density, test.aim, random);
  // What the smallest point had need not be there, once something else stands in for it.
  for (const fact of isRandom && test === given ? wider.point.state.facts() : []) {
    const fewer = withFacts(point, [fact], false);
    if (random() < 0.7 && test.aim(fewer)) point = fewer;
  }
  return { ...given, point, aim: typeof fill === "number" ? lacking(test.aim, point, fill) : test.aim };
}

/** The scenes of a query share their atoms about constants, so a scene that is meant to lack some must insist on it. */
function lacking(aim: Aim, { state }: Point, predicate: number): Aim {
  const count = (of: State): number => of.factsOf(predicate).filter((fact) => isShared(of.instance, fact)).length;
  const own = count(state);
  return (point) => count(point.state) <= own && aim(point);
}

/**
 * A rule that holds in two ways hides a mistake in either. So the aim grows stricter: each atom that the point needs
 * must still be needed. Its objects join the binding, which keeps track of them wherever the test is placed.
 */
function critical({ point, aim, fails }: Test): Test {
  const { state, binding: bound } = point;
  const isOwn = (object: number): boolean => !bound.includes(object) && !isConstant(state.instance, object);
  const all = state.facts();
  const needed = all.filter(
    (fact) => (all.length <= FEW_ATOMS || fact.objects.some(isOwn)) && !aim(withFacts(point, [fact], false)),
  );
  const binding = [...bound, ...new Set(needed.flatMap(({ objects }) => objects.filter(isOwn)))];
  const terms = needed.map(({ objects }) =>
    objects.map((object) => (binding.includes(object) ? binding.indexOf(object) : ~object)),
  );
  const strict: Aim = (whole) => {
    const plain = { state: whole.state, binding: whole.binding.slice(0, bound.length) };
    const isNeeded = ({ predicate }: Fact, at: number): boolean =>
      !aim(withFacts(plain, [whole.state.instance.intern(predicate, terms[at], whole.binding)], false));
    return aim(plain) && needed.every(isNeeded);
  };
  return { point: { state, binding }, aim: strict, fails };
}
