/**
 * An agent for `discover`, from a world whose states the vocabulary sees only in part. Evaluators lead from the
 * world's states to atoms, a sampler leads back, and a low-level agent moves through the world in steps of its own.
 */
import { createHash } from "node:crypto";
import { type Atom, atomKey } from "../core/atom.js";
import { type Random, seeded } from "../core/random.js";
import { type DiscoveryAgent, type DrawQuery, type Picture, Refusal } from "./agent.js";
import {
  type Evaluator,
  type Facts,
  factsOf,
  refuseUnlessSame,
  type Supertypes,
  trueTuples,
  typeTree,
} from "./evaluators.js";

/** For a predicate with too many tuples to try each, such as three cells in a line. */
export interface Lister<State> {
  readonly types: readonly string[];
  /** The arguments of each true atom. */
  all(state: State): readonly (readonly string[])[];
}

/** The state after each low-level step. It may be one object, changed in place. */
export type Run<State> = Iterable<State> | AsyncIterable<State>;

export interface LowLevelAgent<State> {
  /** Carries out some task. The more the tasks vary with `random`, the more capabilities are found. */
  play(state: State, random: Random): Run<State>;
  /** Heads for `target`, by the direct step if there is one. It is stopped once there, and may give up at any time. */
  pursue(state: State, target: Facts): Run<State>;
}

export interface World<State extends object> {
  /** Where a demonstration starts. */
  start(random: Random): State | Promise<State>;
  /** The type of each object. They stay the same during a run. */
  objects(state: NoInfer<State>): Readonly<Record<string, string>>;
  /** One for each predicate of the vocabulary. */
  readonly predicates: Readonly<Record<string, Evaluator<NoInfer<State>> | Lister<NoInfer<State>>>>;
  /**
   * Builds a state of which exactly `facts` are true, with what they leave open chosen by `random`.
   * To refuse, return undefined or throw a `Refusal`; a state that differs from `facts` is refused for you.
   */
  sample(facts: Facts, random: Random): State | undefined | Promise<State | undefined>;
  readonly agent: LowLevelAgent<NoInfer<State>>;
  /** For the report's before and after pictures. */
  draw?(state: NoInfer<State>): Picture;
  /** The parent or parents of each type that has one besides `object`. */
  readonly supertypes?: Supertypes;
  /** A run is cut off after this many low-level steps. Default 10,000. */
  readonly maxSteps?: number;
  close?(): void | Promise<void>;
}

export function agentFromWorld<State extends object>(world: World<State>): DiscoveryAgent {
  const { agent, maxSteps = 10_000 } = world;
  const evaluators = new Map(Object.entries(world.predicates));
  const types = typeTree(world.supertypes);
  const facts = (objects: DrawQuery["objects"], state: readonly Atom[]): Facts =>
    factsOf({ objects, state }, types, evaluators);

  function observe(state: State, among: Facts): Atom[] {
    const atoms: Atom[] = [];
    for (const [name, evaluator] of evaluators) {
      const tuples = "all" in evaluator ? evaluator.all(state) : trueTuples(evaluator, state, among);
      for (const args of tuples) atoms.push([name, ...args]);
    }
    return atoms;
  }

  /** To answer from any other state than the one asked for would prove false claims. */
  async function sample(asked: Facts, { objects, state }: DrawQuery, random: Random): Promise<State> {
    const built = await world.sample(asked, random);
    if (built === undefined) throw new Refusal("no such state can occur");
    if (!same(keysOf(Object.entries(world.objects(built))), keysOf(Object.entries(objects)))) {
      throw new Refusal("no state has just these objects");
    }
    refuseUnlessSame(state, observe(built, asked));
    return built;
  }

  /** The abstract states of a run without repeats, up to the goal if there is one. */
  async function follow(start: State, run: () => Run<State>, among: Facts, signal: AbortSignal, goal?: Keys) {
    const trace = [observe(start, among)];
    // The first test fails early, and spares most states the second.
    const isGoal = (atoms: Atom[]): boolean =>
      atoms.every((atom) => goal?.has(atomKey(atom))) && same(keysOf(atoms), goal);
    if (isGoal(trace[0])) return { reached: true, trace };
    let steps = 0;
    for await (const state of run()) {
      signal.throwIfAborted();
      const atoms = observe(state, among);
      if (!alike(atoms, trace[trace.length - 1])) trace.push(atoms);
      if (isGoal(atoms)) return { reached: true, trace };
      if (++steps >= maxSteps) break;
    }
    return { reached: false, trace };
  }

  const draw = world.draw?.bind(world);
  return {
    async demonstrate({ seed }, { signal }) {
      const random = seeded(seed);
      const start = await world.start(random);
      const objects = world.objects(start);
      const { trace } = await follow(start, () => agent.play(start, random), facts(objects, []), signal);
      return { objects, trace };
    },
    async reach({ objects, from, to }, { signal }) {
      const [asked, goal] = [facts(objects, from), keysOf(to)];
      // Seeded by the query, so that the same query gets the same answer from every replica.
      const text = [from.map(atomKey).sort(), [...goal].sort()].join("\n");
      const random = seeded(createHash("sha256").update(text).digest("hex"));
      const start = await sample(asked, { objects, state: from }, random);
      return follow(start, () => agent.pursue(start, facts(objects, to)), asked, signal, goal);
    },
    ...(draw && {
      draw: async (query: DrawQuery) => draw(await sample(facts(query.objects, query.state), query, seeded(0))),
    }),
    close: () => world.close?.(),
  };
}

type Keys = ReadonlySet<string>;

const keysOf = (atoms: readonly Atom[]): Keys => new Set(atoms.map(atomKey));

function same(these: Keys, those?: Keys): boolean {
  return these.size === those?.size && [...these].every((key) => those.has(key));
}

/** Equal, and in the same order. That is quick to tell, and a repeat that it misses does no harm. */
function alike(these: readonly Atom[], those: readonly Atom[]): boolean {
  return (
    these.length === those.length && these.every((atom, at) => atom.every((term, index) => term === those[at][index]))
  );
}
