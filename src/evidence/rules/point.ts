/** A state with some of its objects singled out, and the edits that experiments make to one. */
import { isA } from "../../core/types.js";
import { type Binding, type Fact, ProblemInstance } from "../../lifted/problem-instance.js";
import { State } from "../../lifted/state.js";

export interface Point {
  readonly state: State;
  /** The arguments of a step and then, where an effect is in question, the objects of the atom that it changes. */
  readonly binding: Binding;
}

export function factOf(instance: ProblemInstance, predicate: number, objects: readonly number[]): Fact {
  return instance.intern(predicate, POSITIONS.slice(0, objects.length), objects);
}

const POSITIONS = Array.from({ length: 256 }, (_, at) => at);

export function withFacts({ state, binding }: Point, facts: readonly Fact[], positive: boolean): Point {
  return { state: state.with(facts.map((fact) => ({ fact, positive }))), binding };
}

export function isConstant({ vocabulary }: ProblemInstance, object: number): boolean {
  return object < vocabulary.constants.size;
}

/** The same point among other objects, matched by name. Atoms that name a missing object are left out. */
export function among({ state, binding }: Point, instance: ProblemInstance): Point {
  if (state.instance === instance) return { state, binding };
  const numbers = state.instance.names.map((name) => (instance.objects.has(name) ? instance.number(name) : -1));
  const kept = state.facts().filter(({ objects }) => objects.every((object) => numbers[object] >= 0));
  return { state: mapped(kept, instance, numbers), binding: binding.map((object) => numbers[object]) };
}

export function mapped(facts: readonly Fact[], instance: ProblemInstance, numbers: readonly number[]): State {
  const renamed = facts.map(({ predicate, objects }) => instance.intern(predicate, objects, numbers));
  return State.ofFacts(instance, renamed);
}

export function withoutObjects(point: Point, objects: readonly number[]): Point {
  const { instance } = point.state;
  const kept = [...instance.objects].filter((_, object) => !objects.includes(object));
  return among(point, new ProblemInstance(instance.vocabulary, kept));
}

export function isWellTyped(instance: ProblemInstance, predicate: number, objects: readonly number[]): boolean {
  const { parameters } = instance.vocabulary.predicates[predicate];
  return objects.every((object, at) => instance.ofType(parameters[at].type).flags[object]);
}

/** `to` takes the place of `from` everywhere. Undefined if it is of a type that cannot. `types` are the binding's. */
export function substituted(point: Point, from: number, to: number, types: readonly string[]): Point | undefined {
  const { instance } = point.state;
  const numbers = instance.names.map((_, object) => (object === from ? to : object));
  const binding = point.binding.map((object) => numbers[object]);
  const facts = point.state.facts();
  const fits =
    isA(instance.vocabulary.types, instance.typeOf(to), instance.typeOf(from)) ||
    (binding.every((object, at) => instance.ofType(types[at]).flags[object]) &&
      facts.every(({ predicate, objects }) =>
        isWellTyped(
          instance,
          predicate,
          objects.map((object) => numbers[object]),
        ),
      ));
  return fits ? { state: mapped(facts, instance, numbers), binding } : undefined;
}

/** The objects that the binding or a true atom names. */
export function objectsIn({ state, binding }: Point): Set<number> {
  return new Set([...binding, ...state.facts().flatMap(({ objects }) => objects)]);
}

/** Every list with one member of each of the lists. */
export function product<T>(lists: readonly (readonly T[])[]): T[][] {
  return lists.reduce<T[][]>((heads, list) => heads.flatMap((head) => list.map((one) => [...head, one])), [[]]);
}
