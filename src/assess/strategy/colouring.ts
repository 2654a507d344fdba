/**
 * What kind of object each one is in a state, by colour refinement (Weisfeiler and Leman, 1968). Objects of one colour
 * look alike to a rule that looks no further than the colour's depth, whatever their names and their problem.
 */
import type { Binding, Fact, ProblemInstance } from "../../lifted/problem-instance.js";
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

/** What the atoms of several objects say. Many steps change none of them, so states share it. */
class Relations {
  /** For each object, all that the atoms say of it and each neighbour, as one number. */
  readonly edges: Map<number, number>[];
  /** For each object, the kinds of edge that it has. */
  readonly labels: readonly number[];
  private readonly paths = new Map<number, number>();

  constructor(
    instance: ProblemInstance,
    readonly facts: readonly Fact[],
  ) {
    this.edges = instance.names.map(() => new Map());
    for (const { predicate, objects } of facts) {
      for (let from = 0; from < objects.length; from++) {
        for (let to = 0; to < objects.length; to++) {
          const [edges, other] = [this.edges[objects[from]], objects[to]];
          const label = mix(predicate, 2 + 16 * from + to + (objects[from] === other ? 256 : 0));
          if (from !== to) edges.set(other, ((edges.get(other) ?? 0) + label) | 0);
        }
      }
    }
    this.labels = this.edges.map((edges) => setHash(edges.values()));
  }

  between(one: number, other: number): number {
    const key = one * this.edges.length + other;
    let hash = this.paths.get(key);
    if (hash === undefined) {
      const paths: number[] = [];
      for (const [third, label] of this.edges[one]) {
        const back = this.edges[other].get(third);
        if (back !== undefined) paths.push(mix(label, back));
      }
      hash = setHash(paths);
      this.paths.set(key, hash);
    }
    return hash;
  }
}

const latestRelations = new WeakMap<ProblemInstance, Relations>();

function relationsOf(instance: ProblemInstance, facts: readonly Fact[]): Relations {
  const latest = latestRelations.get(instance);
  if (latest?.facts.length === facts.length && facts.every((fact, at) => fact === latest.facts[at])) return latest;
  const relations = new Relations(instance, facts);
  latestRelations.set(instance, relations);
  return relations;
}

export class Colouring {
  /** The first two depths of `colours`, which cost far less than the rest. */
  readonly shallow: readonly (readonly number[])[];
  private all: readonly (readonly number[])[] | undefined;
  private readonly relations: Relations;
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
    const related: Fact[] = [];
    for (const fact of state.facts()) {
      const { predicate, objects } = fact;
      if (objects.length > 1) related.push(fact);
      else if (objects.length === 1) own[objects[0]] ^= mix(predicate, 1);
      else if (!local) global ^= mix(predicate, 0);
    }
    this.global = global;
    this.relations = relationsOf(instance, related);
    const first = own.map((colour) => mix(colour, global));
    this.shallow = [first, first.map((colour, object) => mix(colour, this.relations.labels[object]))];
  }

  /** By depth, and then by object. */
  get colours(): readonly (readonly number[])[] {
    if (!this.all) {
      const third = this.refined(this.shallow[1]);
      this.all = [...this.shallow, third, this.refined(third)];
    }
    return this.all;
  }

  /** How two objects are related through a third, as a key on a table is to the room in which that stands. */
  between(one: number, other: number): number {
    return this.relations.between(one, other);
  }

  /** The colour of a list of objects at each depth. */
  ofList(objects: Binding): number[] {
    return DEPTHS.map((depth) => this.ofListAt(objects, depth));
  }

  /** It also says how they are related, directly or through a third. */
  ofListAt(objects: Binding, depth: number): number {
    let direct = this.global;
    let indirect = 0;
    for (let at = 0; at < objects.length; at++) {
      const one = objects[at];
      for (let earlier = 0; earlier < at; earlier++) {
        const other = objects[earlier];
        direct = mix(direct, one === other ? 1 : (this.relations.edges[one].get(other) ?? 0));
        indirect = mix(indirect, this.between(one, other));
      }
    }
    const colours = this.colours[depth];
    let hash = mix(direct, depth > 0 ? indirect + depth : 0);
    for (const object of objects) hash = mix(hash, colours[object]);
    return hash;
  }

  private refined(colours: readonly number[]): number[] {
    return colours.map((colour, object) =>
      mix(colour, setHash([...this.relations.edges[object]].map(([other, label]) => mix(label, colours[other])))),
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
