/** A user's environment behind checks: whatever it throws or returns wrongly becomes an `InputError` that names it. */
import { types as kinds } from "node:util";
import { z } from "zod";
import { factsOf, trueTuples, typeTree } from "../agents/evaluators.js";
import type { Atom } from "../core/atom.js";
import { Fault, InputError } from "../core/errors.js";
import { jsonText } from "../core/json.js";
import type { Random } from "../core/random.js";
import { didYouMean } from "../core/suggest.js";
import { ROOT_TYPE } from "../core/types.js";
import type { Vocabulary } from "../core/vocabulary.js";
import { checked } from "../formats/check.js";
import type { EnvironmentSignature } from "../formats/skills.js";
import type { Environment, FeatureState, ObjectTypes, Task } from "./environment.js";
import { NAME, NAME_RULE, stateOf, taskOf } from "./shapes.js";

const name = z.string().regex(NAME, NAME_RULE);
const names = z.array(z.string()).refine((all) => new Set(all).size === all.length, "a name is listed twice");
const callable = z
  .custom((value) => typeof value === "function", "expected a function")
  .refine((value) => !kinds.isAsyncFunction(value), "expected a function that is not async");
const byName = <Value extends z.ZodType>(value: Value): z.ZodRecord<typeof name, Value> =>
  z.record(name, value, { error: ({ code }) => (code === "invalid_key" ? NAME_RULE : undefined) });

const declarations = z.object({
  name,
  types: byName(names),
  actions: names.min(1),
  predicates: byName(z.object({ types: z.array(z.string()), holds: callable })),
  step: callable,
  task: callable.optional(),
  demonstrate: callable.optional(),
  sample: callable.optional(),
  draw: callable.optional(),
});

const MAX_TUPLES = 100_000;

type Optional = "task" | "demonstrate" | "sample" | "draw";

export class Simulator {
  readonly signature: EnvironmentSignature;
  readonly vocabulary: Vocabulary;
  /** For each set of objects, every atom over them. */
  private readonly candidates = new WeakMap<ObjectTypes, readonly { atom: Atom; args: string[] }[]>();

  constructor(
    readonly environment: Environment,
    /** What messages call it. */
    readonly source: string,
  ) {
    const { name, types, actions, predicates } = checked(declarations, environment, source);
    const typed = Object.entries(predicates).map(([predicate, one]) => [predicate, one.types] as const);
    for (const [predicate, wanted] of typed) {
      const unknown = wanted.find((type) => !Object.hasOwn(types, type));
      if (unknown === undefined) continue;
      const hint = didYouMean(unknown, Object.keys(types));
      throw new InputError(`${source}: predicates.${predicate}: ${unknown} is not among the types${hint}`);
    }
    this.signature = { name, types, actions, predicates: Object.fromEntries(typed) };
    this.vocabulary = {
      name,
      types: new Map(Object.keys(types).flatMap((type) => (type === ROOT_TYPE ? [] : [[type, [ROOT_TYPE]]]))),
      constants: new Map(),
      predicates: typed.map(([predicate, wanted]) => ({
        name: predicate,
        parameters: wanted.map((type, at) => ({ name: `?x${at + 1}`, type })),
      })),
      functions: [],
      actions: [],
    };
  }

  /** Runs `work`, which calls the environment's `member` and checks its result. */
  guarded<Result>(member: string, work: () => Result): Result {
    try {
      return work();
    } catch (error) {
      if (error instanceof InputError) throw error;
      const cause = error instanceof Fault ? `gave a wrong result: ${error.message}` : `threw ${error}`;
      throw new InputError(`${this.source}: ${member} ${cause}`, { cause: error });
    }
  }

  /** `purpose` completes "which is needed to". */
  optional<Member extends Optional>(member: Member, purpose: string): NonNullable<Environment[Member]> {
    const found = this.environment[member];
    if (!found) throw new InputError(`${this.source}: has no function "${member}", which is needed to ${purpose}`);
    return found.bind(this.environment) as NonNullable<Environment[Member]>;
  }

  step(state: FeatureState, action: readonly number[], objects: ObjectTypes): FeatureState {
    return this.guarded("step", () =>
      stateOf(this.signature, objects, this.environment.step(copied(state), [...action], objects), "state"),
    );
  }

  task(random: Random, purpose: "demonstration" | "test"): Task {
    const make = this.optional("task", "make up tasks");
    return this.guarded("task", () => taskOf(this.signature, make(random, purpose)));
  }

  /** The abstract state: the true atoms, always in the same order. */
  atoms(state: FeatureState, objects: ObjectTypes): Atom[] {
    const holds = ({ atom: [predicate], args }: { atom: Atom; args: string[] }): boolean =>
      this.guarded(predicate, () => {
        const value = this.environment.predicates[predicate].holds(state, ...args);
        if (typeof value !== "boolean") throw new Fault(`expected true or false, but found ${jsonText(value)}`);
        return value;
      });
    return this.candidatesOver(objects)
      .filter(holds)
      .map(({ atom }) => atom);
  }

  /** The features of these objects, one after the other. */
  features(state: FeatureState, objects: ObjectTypes, args: readonly string[]): number[] {
    const values: number[] = [];
    for (const arg of args) for (const feature of this.signature.types[objects[arg]]) values.push(state[arg][feature]);
    return values;
  }

  private candidatesOver(objects: ObjectTypes): readonly { atom: Atom; args: string[] }[] {
    const all =
      this.candidates.get(objects) ??
      Object.entries(this.signature.predicates).flatMap(([predicate, types]) =>
        tuplesOf(objects, predicate, types).map((args) => ({ atom: [predicate, ...args], args })),
      );
    this.candidates.set(objects, all);
    return all;
  }
}

/** Every list of objects that the predicate or operator `name` can take. */
export function tuplesOf(objects: ObjectTypes, name: string, types: readonly string[]): string[][] {
  const facts = factsOf({ objects, state: [] }, typeTree(), new Map());
  if (types.reduce((count, type) => count * facts.objects(type).length, 1) > MAX_TUPLES)
    throw new InputError(
      `${name}: its arguments can be chosen in more than the limit of 100,000 ways; use fewer objects`,
    );
  return trueTuples({ types, holds: () => true }, undefined, facts);
}

/** For two results of `atoms` over the same objects, which share their atoms. */
export function sameAtoms(these: readonly Atom[], those: readonly Atom[]): boolean {
  return these.length === those.length && these.every((atom, at) => atom === those[at]);
}

/** Much quicker than `structuredClone`, and it is done at every step. */
export function copied(state: FeatureState): FeatureState {
  const copy: FeatureState = {};
  for (const name in state) copy[name] = { ...state[name] };
  return copy;
}
