/**
 * What kind of object each one is in a state, by colour refinement (Weisfeiler and Leman, 1968). Objects of one colour
 * look alike to a rule that looks no further than the colour's depth, whatever their names and their problem.
 */
import type { Binding } from "../../lifted/problem-instance.js";
import type { State } from "../../lifted/state.js";

/** Depth 0 sees an object's own atoms, 1 the relations that it has, 2 what kinds of object it has them to, and so on. */
export const DEPTHS = [0, 1, 2, 3] as const;

export function mix(one: number, other: number): number {
  const mixed = Math.imul(one ^ (one >>> 15), 0x2c1b3c6d) + Math.imul(other + 0x9e3779b9, 0x297a2d39);
  return Math.imul(mixed ^ (mixed >>> 13), 0x85ebca6b) >> 1;
}

/** The same for the same members, in any order and however often each occurs. */
export function setHash(members: Iterable<number>): number {
  let sum = 0;
  for (const member of new Set(members)) sum = (sum + mix(member, 1)) | 0;
  return sum;
}

export class Colouring {
  /** By depth, and then by object. */
  readonly colours: readonly (readonly number[])[];
  /** For each object, all that the atoms say of it and each neighbour, as one number. */
  private readonly edges: Map<number, number>[];
  /** Of the atoms without objects. */
  private readonly global: number;

  /** Unless it is `local`, every colour also says which atoms without objects are true. */
  constructor(state: State, local = false) {
    const { instance } = state;
    const types = [...instance.vocabulary.types.keys()];
    const constants = instance.vocabulary.constants.size;
    const own = instance.names.map((_, object) =>
      object < constants ? ~object : types.indexOf(instance.typeOf(object)) + 1,
    );
    let global = 0;
    this.edges = instance.names.map(() => new Map());
    for (const { predicate, objects } of state.facts()) {
      if (objects.length === 0 && !local) global ^= mix(predicate, 0);
      if (objects.length === 1) own[objects[0]] ^= mix(predicate, 1);
      for (const [from, one] of objects.entries()) {
        for (const [to, other] of objects.entries()) {
          const label = mix(predicate, 2 + 16 * from + to + (one === other ? 256 : 0));
          if (from !== to) this.edges[one].set(other, ((this.edges[one].get(other) ?? 0) + label) | 0);
        }
      }
    }
    this.global = global;
    const first = own.map((colour) => mix(colour, global));
    const second = first.map((colour, object) => mix(colour, setHash(this.edges[object].values())));
    const refined = (colours: readonly number[]): number[] =>
      colours.map((colour, object) =>
        mix(colour, setHash([...this.edges[object]].map(([other, label]) => mix(label, colours[other])))),
      );
    const third = refined(second);
    this.colours = [first, second, third, refined(third)];
  }

  /** How two objects are related through a third, as a key on a table is to the room in which that stands. */
  between(one: number, other: number): number {
    const paths: number[] = [];
    for (const [third, label] of this.edges[one]) {
      const back = this.edges[other].get(third);
      if (back !== undefined) paths.push(mix(label, back));
    }
    return setHash(paths);
  }

  /** The colour of a list of objects at each depth. It also says how they are related, directly or through a third. */
  ofList(objects: Binding): number[] {
    let [direct, indirect] = [this.global, 0];
    for (const [at, one] of objects.entries()) {
      for (const other of objects.slice(0, at)) {
        direct = mix(direct, one === other ? 1 : (this.edges[one].get(other) ?? 0));
        indirect = mix(indirect, this.between(one, other));
      }
    }
    return DEPTHS.map((depth) =>
      objects.reduce(
        (hash, object) => mix(hash, this.colours[depth][object]),
        mix(direct, depth > 0 ? indirect + depth : 0),
      ),
    );
  }
}

const colourings = [new WeakMap<State, Colouring>(), new WeakMap<State, Colouring>()];

export function colouringOf(state: State, local = false): Colouring {
  const known = colourings[Number(local)];
  const colouring = known.get(state) ?? new Colouring(state, local);
  known.set(state, colouring);
  return colouring;
}
