/** Several steps in one query. Each comes with a state of its own, its scene, and the scenes share only the constants. */
import type { Atom } from "../../../core/atom.js";
import { isConstant, type Point } from "../../../evidence/rules/point.js";
import { type Fact, ProblemInstance } from "../../../lifted/problem-instance.js";
import { State } from "../../../lifted/state.js";
import type { ObjectSupply } from "./objects.js";

/** Larger states make the journal and the agent slow. */
const MOST_ATOMS = 2000;
/** An agent may try every list of objects for its quantified variables. */
const MOST_LISTS = 2000;

export class Pack {
  private laidOut?: { readonly state: State; readonly points: readonly Point[] };

  constructor(
    private readonly supply: ObjectSupply,
    /** How many variables the action is thought to quantify at once. */
    private readonly variables: number,
    private readonly objects: ReadonlyMap<string, string> = new Map(),
    private readonly atoms: readonly Atom[] = [],
    private readonly bindings: readonly (readonly string[])[] = [],
  ) {}

  get size(): number {
    return this.bindings.length;
  }

  /** The scenes as one state, and each one's binding in it. */
  get layout(): { readonly state: State; readonly points: readonly Point[] } {
    if (!this.laidOut) {
      const { fixed, empty, pool } = this.supply;
      const instance = fixed ? empty.state.instance : new ProblemInstance(pool.vocabulary, this.objects);
      const state = State.of(instance, this.atoms);
      const points = this.bindings.map((names) => ({ state, binding: names.map((name) => instance.number(name)) }));
      this.laidOut = { state, points };
    }
    return this.laidOut;
  }

  /** Undefined if there is no room. Without `shared`, the scene's atoms about constants alone are left out. */
  with(scene: Point, shared: boolean): Pack | undefined {
    const { instance } = scene.state;
    const facts = scene.state.facts().filter((fact) => shared || !isShared(instance, fact));
    if (this.size > 0 && this.atoms.length + facts.length > MOST_ATOMS) return undefined;
    const [objects, taken, names] = [new Map(this.objects), new Set(this.objects.keys()), [...instance.names]];
    for (const object of this.supply.objectsOf(scene)) {
      const name = this.supply.unused(instance.typeOf(object), taken);
      if (name === undefined) return undefined;
      objects.set(name, instance.typeOf(object));
      taken.add(name);
      names[object] = name;
    }
    const kinds = [...objects.values()];
    const most = Math.max(0, ...[...new Set(kinds)].map((kind) => kinds.filter((other) => other === kind).length));
    if (this.size > 0 && !this.supply.fixed && most ** this.variables > MOST_LISTS) return undefined;
    const named = (list: readonly number[]): string[] => list.map((object) => names[object]);
    const atoms = facts.map(
      (fact): Atom => [instance.vocabulary.predicates[fact.predicate].name, ...named(fact.objects)],
    );
    return new Pack(
      this.supply,
      this.variables,
      objects,
      [...this.atoms, ...atoms],
      [...this.bindings, named(scene.binding)],
    );
  }
}

/** Whether a fact names no object but constants, so that no scene can have it to itself. */
export function isShared(instance: ProblemInstance, { objects }: Fact): boolean {
  return objects.every((object) => isConstant(instance, object));
}

/** For each scene, the number of its step. Scenes whose arguments are the same constants, or none, share one. */
export function stepsOf(points: readonly Point[], arity: number): { steps: Point[]; stepOf: number[] } {
  const keys = points.map(({ binding }) => binding.slice(0, arity).join());
  const distinct = [...new Set(keys)];
  return {
    steps: distinct.map((key) => points[keys.indexOf(key)]),
    stepOf: keys.map((key) => distinct.indexOf(key)),
  };
}
