import { pick, type Random, seeded, shuffled } from "../../../../core/random.js";
import { product } from "../../../../evidence/rules/point.js";
import type { VersionSpace } from "../../../../evidence/strips/version-space.js";
import type { Binding, ProblemInstance } from "../../../../lifted/problem-instance.js";
import type { State } from "../../../../lifted/state.js";
import { mix } from "../../../strategy/colouring.js";
import { HazardSearch } from "../../reachable/hazard-search.js";
import { atomsOf } from "../../reachable/knowledge.js";

/** Up to so many lists of arguments, all are considered. */
const FEW = 250;
/** Otherwise so many that should work, so many that lack each condition, and so many at random. */
const SAMPLE = { running: 40, lacking: 30, random: 6 };
const EFFORT = 2000;
/** A near miss violates at most so many open literals beside its condition. */
const MOST_OPEN = 3;

/** The arguments with which the audit considers one action in a state. */
export class ArgumentSampler {
  private readonly searches = new Map<ProblemInstance, HazardSearch[]>();

  /** Each of the `conditions` is a list of literals, of which one is required. */
  constructor(
    private readonly space: VersionSpace,
    private readonly conditions: readonly (readonly number[])[],
  ) {}

  sample(state: State): Binding[] {
    const choices = this.space.action.parameters.map(({ type }) => state.instance.ofType(type).members);
    const count = choices.reduce((size, { length }) => size * length, 1);
    if (count <= FEW) return count === 0 ? [] : product(choices);
    const random = randomFor(state);
    const [, ...lacking] = this.searchesIn(state.instance);
    return [
      ...this.running(state),
      ...lacking.flatMap((search) => {
        const clean = found(search, state, 0, SAMPLE.lacking, random);
        const others = clean.length < SAMPLE.lacking ? found(search, state, MOST_OPEN, SAMPLE.lacking, random) : [];
        return [...clean, ...others].slice(0, SAMPLE.lacking);
      }),
      ...Array.from({ length: SAMPLE.random }, () => choices.map((objects) => pick(random, objects))),
    ];
  }

  /** Those with which it should run. */
  running(state: State): Binding[] {
    const [random, [search]] = [randomFor(state), this.searchesIn(state.instance)];
    return found(search, state, 0, SAMPLE.running, random);
  }

  /** One that lacks nothing, and then one for each condition. */
  private searchesIn(instance: ProblemInstance): HazardSearch[] {
    const { space } = this;
    const searches =
      this.searches.get(instance) ??
      [[], ...this.conditions].map((lacked) => {
        const hazards = Float64Array.from(space.preconditions.status, (_, literal) =>
          Number(space.mayRequire(literal)),
        );
        for (const literal of space.preconditions.proved) hazards[literal] = Infinity;
        // With its literals reversed, a step that has no hazard lacks the condition and nothing else.
        for (const literal of lacked) [hazards[literal], hazards[literal ^ 1]] = [0, Infinity];
        return new HazardSearch(atomsOf(space), space.action.parameters, instance, hazards, []);
      });
    this.searches.set(instance, searches);
    return searches;
  }
}

const seeds = new WeakMap<State, number>();

/** By the facts and not by their numbers, which differ in a resumed run. */
function randomFor(state: State): Random {
  const seed =
    seeds.get(state) ?? state.facts().reduce((sum, fact) => (sum + fact.objects.reduce(mix, fact.predicate)) | 0, 0);
  seeds.set(state, seed);
  return seeded(seed);
}

/** At most `most` of the lists that a search finds, at random. */
function found(search: HazardSearch, state: State, ceiling: number, most: number, random: Random): Binding[] {
  const objects: number[] = [];
  const starts: number[] = [];
  const visit = (args: Binding): void => {
    starts.push(objects.length);
    for (let at = 0; at < args.length; at++) objects.push(args[at]);
  };
  search.run(state, { ceiling, visit }, EFFORT, Math.floor(1000 * random()));
  const arity = objects.length / starts.length;
  return shuffled(random, starts)
    .slice(0, most)
    .map((start) => objects.slice(start, start + arity));
}
