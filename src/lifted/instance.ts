import type { Atom } from "../core/atom.js";
import type { Problem } from "../core/domain.js";
import { objectsOfType } from "../core/types.js";
import type { Vocabulary } from "../core/vocabulary.js";

/** A problem with more well-typed atoms than this is not explored. Untouched pages of its table cost no memory. */
export const MAX_INSTANCE_ATOMS = 2 ** 30;

/** A state, as the atoms in which it differs from the initial one, in rising order. */
export type State = readonly number[];

/** An atom's number is the sum of what each argument adds, from the table for its position, and the offset. */
export interface Layout {
  readonly offset: number;
  readonly strides: readonly Int32Array[];
}

export function atomCount({ types, predicates }: Vocabulary, { objects }: Problem): number {
  const size = (type: string): number => objectsOfType(types, objects, type).length;
  return predicates.reduce((sum, { parameters }) => sum + parameters.reduce((n, { type }) => n * size(type), 1), 0);
}

/** One problem with its objects and atoms as numbers, and one state of it loaded at a time. */
export class Instance {
  readonly names: readonly string[];
  readonly objects: Readonly<Record<string, string>>;
  readonly truth: Uint8Array;
  readonly layouts = new Map<string, Layout>();
  private readonly numbers: ReadonlyMap<string, number>;
  private readonly initial: ReadonlySet<number>;
  private loaded: State = [];

  constructor(
    private readonly vocabulary: Vocabulary,
    readonly problem: Problem,
  ) {
    this.names = [...problem.objects.keys()];
    this.objects = Object.fromEntries(problem.objects);
    this.numbers = new Map(this.names.map((name, number) => [name, number]));
    let offset = 0;
    for (const { name, parameters } of vocabulary.predicates) {
      let size = 1;
      const strides = parameters.map(({ type }) => {
        const [stride, members] = [new Int32Array(this.names.length).fill(-1), this.ofType(type)];
        for (const [rank, object] of members.entries()) stride[object] = rank * size;
        size *= members.length;
        return stride;
      });
      this.layouts.set(name, { offset, strides });
      offset += size;
    }
    this.truth = new Uint8Array(offset);
    this.initial = this.numbered(problem.init);
    for (const atom of this.initial) this.truth[atom] = 1;
  }

  number(object: string): number {
    return this.numbers.get(object) as number;
  }

  ofType(type: string): number[] {
    return objectsOfType(this.vocabulary.types, this.problem.objects, type).map((name) => this.number(name));
  }

  stateOf(atoms: readonly Atom[]): State {
    return flipped([...this.initial], [...this.numbered(atoms)]);
  }

  load(state: State): void {
    for (const atom of this.loaded) this.truth[atom] ^= 1;
    for (const atom of state) this.truth[atom] ^= 1;
    this.loaded = state;
  }

  /** An ill-typed atom is left out: no step can read or change it. */
  private numbered(atoms: readonly Atom[]): Set<number> {
    const numbers = new Set<number>();
    for (const [predicate, ...objects] of atoms) {
      const { offset, strides } = this.layouts.get(predicate) as Layout;
      const parts = objects.map((object, at) => strides[at][this.number(object)]);
      if (parts.every((part) => part >= 0)) numbers.add(parts.reduce((sum, part) => sum + part, offset));
    }
    return numbers;
  }
}

export function flipped(state: State, changes: readonly number[]): State {
  const atoms = new Set(state);
  for (const atom of changes) if (!atoms.delete(atom)) atoms.add(atom);
  return [...atoms].sort((a, b) => a - b);
}
