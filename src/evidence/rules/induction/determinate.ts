/**
 * Objects that a step may depend on, found from its successes alone: Golem's determinate literals (Muggleton and Feng,
 * 1990). One is an atom that exactly one choice of further objects makes true before every step, such as "the player is at ?".
 */
import { type Binding, objectOf } from "../../../lifted/problem-instance.js";
import type { Concept } from "../concept.js";
import type { Point } from "../point.js";
import { type RuleAtom, range } from "../rule.js";
import { type Refinement, Refiner } from "./refinements.js";

const MOST_ADDED = 6;
/** Of the matches of one atom, among which only one may have objects of the right types. */
const MOST_MATCHES = 32;

/** The points, with a variable for each such object. Atoms of a low `rank` come first, and `fits` may refuse an addition. */
export function withDeterminate(
  concept: Concept,
  start: readonly Point[],
  rank: (atom: RuleAtom, first: number) => number,
  fits: (points: readonly Point[]) => boolean,
): readonly Point[] {
  const refiner = new Refiner(concept);
  const limit = start[0].binding.length + MOST_ADDED;
  const tried = new Set<string>();
  let points = start;
  for (let before: readonly Point[] | undefined; before !== points; ) {
    before = points;
    const { state, binding } = points[0];
    const first = binding.length;
    const steps = refiner
      .refinements({ state, bindings: [binding] }, [], 0)
      .filter((step): step is Refinement & { atom: RuleAtom } => step.end > first && step.end <= limit)
      .sort((a, b) => rank(a.atom, first) - rank(b.atom, first) || a.end - b.end);
    for (const step of steps) {
      const name = `${step.atom.predicate} ${step.atom.terms.map((term) => (term < first ? term : "*"))}`;
      const longer = tried.has(name) ? undefined : extended(points, step);
      if (!longer || !fits(longer)) tried.add(name);
      else {
        points = longer;
        break;
      }
    }
  }
  return points;
}

/** Undefined unless the step finds one choice of new objects for each point, of the same types throughout or of any. */
function extended(points: readonly Point[], step: Refinement): Point[] | undefined {
  const [{ state: seed, binding: given }] = points;
  const added = range(given.length, step.end);
  const typesOf = ({ instance }: Point["state"], binding: Binding): string =>
    added.map((variable) => instance.typeOf(binding[variable])).join();
  const old = [...given.keys(), ...range(0, seed.instance.vocabulary.constants.size).map((constant) => ~constant)];
  const kinds = new Set(step.apply(seed, [given], MOST_MATCHES).map((binding) => typesOf(seed, binding)));
  for (const kind of [...kinds, undefined]) {
    const found: Point[] = [];
    for (const { state, binding } of points) {
      const matches = step.apply(state, [binding], MOST_MATCHES);
      const own = kind === undefined ? matches : matches.filter((match) => typesOf(state, match) === kind);
      if (own.length !== 1 || matches.length === MOST_MATCHES) break;
      found.push({ state, binding: own[0] });
    }
    const isCopy = (variable: number): boolean =>
      old.some((term) => found.every(({ binding }) => binding[variable] === objectOf(term, binding)));
    if (found.length === points.length && !added.some(isCopy)) return found;
  }
  return undefined;
}
