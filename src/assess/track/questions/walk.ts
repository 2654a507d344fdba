/** Random walks in a model, without grounding it: a drifting model would have to be grounded again and again. */
import { type Atom, atomKey, EQUALS, isVariable, type Step, substitute } from "../../../core/atom.js";
import type { Problem } from "../../../core/domain.js";
import type { ActionModel, Model } from "../../../core/model.js";
import { pick, type Random, shuffled } from "../../../core/random.js";
import { objectsOfType } from "../../../core/types.js";
import { bind } from "../../../core/vocabulary.js";

/** The bindings tried for one action in one state, so that a large problem cannot stall a walk. */
const MOST_TRIES = 2000;

/** The true atoms, by predicate and then by key. */
export type State = Map<string, Map<string, Atom>>;

export class Walker {
  private readonly pools = new Map<ActionModel, Map<string, Set<string>>>();

  constructor(
    readonly model: Model,
    private readonly problem: Pick<Problem, "objects" | "init">,
  ) {
    for (const action of model.actions) {
      const objects = (type: string): Set<string> => new Set(objectsOfType(model.types, problem.objects, type));
      this.pools.set(action, new Map(action.parameters.map(({ name, type }) => [name, objects(type)])));
    }
  }

  /** Shorter than `length` if it meets a dead end. By default each applicable action is as likely as any other. */
  walk(length: number, random: Random, choose = (state: State): Step | undefined => this.any(state, random)): Step[] {
    const state: State = new Map(this.model.predicates.map(({ name }) => [name, new Map()]));
    for (const atom of this.problem.init) state.get(atom[0])?.set(atomKey(atom), atom);
    const plan: Step[] = [];
    while (plan.length < length) {
      const step = choose(state);
      if (!step) break;
      plan.push(step);
      const action = this.model.actions.find(({ name }) => name === step[0]) as ActionModel;
      const binding = bind(action, step.slice(1));
      for (const { atom, positive } of action.effect.toSorted((a, b) => Number(a.positive) - Number(b.positive))) {
        const ground = substitute(atom, binding);
        if (positive) state.get(atom[0])?.set(atomKey(ground), ground);
        else state.get(atom[0])?.delete(atomKey(ground));
      }
    }
    return plan;
  }

  /** Up to `most` steps of the action that apply in the state, in a random order if `random` is given. */
  steps(action: ActionModel, state: State, most: number, random?: Random): Step[] {
    const pools = this.pools.get(action) as Map<string, Set<string>>;
    const size = (atom: Atom): number => state.get(atom[0])?.size ?? 0;
    const joins = action.precondition.flatMap(({ atom, positive }) => (positive && atom[0] !== EQUALS ? [atom] : []));
    const tests = action.precondition.filter(({ atom, positive }) => !positive || atom[0] === EQUALS);
    joins.sort((a, b) => size(a) - size(b));
    const binding = new Map<string, string>();
    const found: Step[] = [];
    let tries = random ? MOST_TRIES : Infinity;
    const isTrue = (atom: Atom): boolean =>
      atom[0] === EQUALS ? atom[1] === atom[2] : (state.get(atom[0])?.has(atomKey(atom)) ?? false);
    const attempt = (terms: Atom, choices: Iterable<Atom>, depth: number): void => {
      const free = terms.filter((term) => isVariable(term) && !binding.has(term));
      for (const choice of random ? shuffled(random, choices) : choices) {
        if (found.length >= most || tries-- <= 0) return;
        const fits = terms.every((term, at) => {
          if (!binding.has(term) && pools.get(term)?.has(choice[at])) binding.set(term, choice[at]);
          return (binding.get(term) ?? term) === choice[at];
        });
        if (fits) extend(depth);
        for (const term of free) binding.delete(term);
      }
    };
    const extend = (depth: number): void => {
      const join = joins[depth];
      const open = join ? undefined : action.parameters.find(({ name }) => !binding.has(name))?.name;
      if (join) attempt(join, state.get(join[0])?.values() ?? [], depth + 1);
      else if (open)
        attempt(
          [open],
          [...(pools.get(open) ?? [])].map((name) => [name]),
          depth,
        );
      else if (tests.every(({ atom, positive }) => isTrue(substitute(atom, binding)) === positive))
        found.push([action.name, ...action.parameters.map(({ name }) => binding.get(name) as string)]);
    };
    extend(0);
    return found;
  }

  /** Well-typed arguments, all different where the problem allows it if `distinct`. None if a type has no object. */
  arguments(action: ActionModel, distinct: boolean, random: Random): string[] | undefined {
    const args: string[] = [];
    for (const pool of this.pools.get(action)?.values() ?? []) {
      if (pool.size === 0) return undefined;
      const wanted = [...pool].filter((name) =>
        distinct ? !args.includes(name) && !this.model.constants.has(name) : args.includes(name) && random() < 0.5,
      );
      args.push(pick(random, wanted.length > 0 ? wanted : [...pool]));
    }
    return args;
  }

  private any(state: State, random: Random): Step | undefined {
    for (const action of shuffled(random, this.model.actions)) {
      const [step] = this.steps(action, state, 1, random);
      if (step) return step;
    }
    return undefined;
  }
}
