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
        const clean = shuffled(random, found(search, state, 0, random));
        const others = clean.length < SAMPLE.lacking ? shuffled(random, found(search, state, MOST_OPEN, random)) : [];
        return [...clean, ...others].slice(0, SAMPLE.lacking);
      }),
      ...Array.from({ length: SAMPLE.random }, () => choices.map((objects) => pick(random, objects))),
    ];
  }

  /** Those with which it should run. */
  running(state: State): Binding[] {
    const [random, [search]] = [randomFor(state), this.searchesIn(state.instance)];
    return shuffled(random, found(search, state, 0, random)).slice(0, SAMPLE.running);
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

/** By the facts and not by their numbers, which differ in a resumed run. */
function randomFor(state: State): Random {
  return seeded(state.facts().reduce((sum, fact) => (sum + fact.objects.reduce(mix, fact.predicate)) | 0, 0));
}

function found(search: HazardSearch, state: State, ceiling: number, random: Random): Binding[] {
  const lists: Binding[] = [];
  search.run(state, { ceiling, visit: (args) => lists.push([...args]) }, EFFORT, Math.floor(1000 * random()));
  return lists;
}
