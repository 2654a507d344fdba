import { Aliasing } from "../core/aliasing.js";
import { type Atom, EQUALS, type Literal } from "../core/atom.js";
import { AtomTable, atomAt } from "../core/atom-table.js";
import { InputError } from "../core/errors.js";
import { isA } from "../core/types.js";
import type { Signature, Vocabulary } from "../core/vocabulary.js";

export const MAX_CANDIDATES = 200_000;

export type Bit = 0 | 1;

/** Candidates that name one ground atom. */
export type Group = readonly number[];

/** What a way of repeating arguments does to the candidates. */
export interface Pattern {
  /** The most general arguments with this pattern: each parameter's leader. */
  readonly args: readonly string[];
  readonly groups: readonly Group[];
  /** The index in `groups` of each candidate. */
  readonly groupOf: Int32Array;
  /** For each pair of terms, the literal `(= a b)` or `(not (= a b))` that these arguments violate. */
  readonly violated: readonly number[];
}

/** Literals are numbered: twice the candidate, plus one if positive. */
export const literalFor = (candidate: number, value: number): number => 2 * candidate + value;
export const violatedBy = (candidate: number, value: number): number => 2 * candidate + 1 - value;
export const candidateOf = (literal: number): number => literal >> 1;
export const signOf = (literal: number): Bit => (literal & 1) as Bit;

/** How many well-typed atoms there are over terms of these types. */
export function atomCount({ types, predicates }: Vocabulary, terms: readonly string[]): number {
  const choices = (wanted: string): number => terms.filter((type) => isA(types, type, wanted)).length;
  return predicates.reduce((sum, one) => sum + one.parameters.reduce((size, { type }) => size * choices(type), 1), 0);
}

/** The well-typed atoms over one action's parameters and the constants, followed by the equalities between them. */
export class Candidates {
  readonly atoms: Atom[] = [];
  /** How many of `atoms` are not equalities. */
  readonly count: number;
  /** Those that name no parameter, which no step can have to itself. */
  readonly shared: number[];
  readonly distinct: Pattern;
  private readonly terms: string[];
  private readonly constants: string[];
  /** The position in `terms` of each atom's arguments. */
  private readonly slots: number[][] = [];
  private readonly patterns = new Map<string, Pattern>();
  private readonly singletons: Group[];

  constructor(
    readonly vocabulary: Vocabulary,
    readonly action: Signature,
  ) {
    this.constants = [...vocabulary.constants.keys()];
    this.terms = [...action.parameters.map(({ name }) => name), ...this.constants];
    this.addAtoms();
    this.count = this.atoms.length;
    this.shared = [...this.slots.keys()].filter((at) =>
      this.slots[at].every((slot) => slot >= action.parameters.length),
    );
    const none = Aliasing.none(vocabulary, action);
    for (let first = 0; first < action.parameters.length; first++) {
      for (let second = first + 1; second < this.terms.length; second++) {
        if (none.merge(this.terms[first], this.terms[second])) this.add(EQUALS, [first, second]);
      }
    }
    this.singletons = this.atoms.map((_, candidate) => [candidate]);
    this.distinct = this.pattern(none.args);
  }

  literal(literal: number): Literal {
    return { atom: this.atoms[candidateOf(literal)], positive: signOf(literal) === 1 };
  }

  pattern(args: readonly string[]): Pattern {
    const { constants } = this.vocabulary;
    const leaders = args.map((arg) => (constants.has(arg) ? arg : this.terms[args.indexOf(arg)]));
    const key = leaders.join(" ");
    const pattern = this.patterns.get(key) ?? this.newPattern(leaders);
    this.patterns.set(key, pattern);
    return pattern;
  }

  /** The ground atom of each group, for arguments that have this pattern. */
  ground(table: AtomTable, { groups }: Pattern, args: readonly string[]): number[] {
    const objects = [...args, ...this.constants];
    const atoms = new Array<number>(groups.length);
    for (let group = 0; group < groups.length; group++) {
      const candidate = groups[group][0];
      atoms[group] = table.idAt(this.atoms[candidate][0], this.slots[candidate], objects);
    }
    return atoms;
  }

  private newPattern(args: readonly string[]): Pattern {
    const objects = [...args, ...this.constants];
    const table = new AtomTable();
    const groups: Group[] = [];
    const groupOf = new Int32Array(this.count);
    for (let candidate = 0; candidate < this.count; candidate++) {
      const index = table.idAt(this.atoms[candidate][0], this.slots[candidate], objects);
      groups[index] = index < groups.length ? [...groups[index], candidate] : this.singletons[candidate];
      groupOf[candidate] = index;
    }
    const violated = this.slots
      .slice(this.count)
      .map(([first, second], index) => violatedBy(this.count + index, Number(objects[first] === objects[second])));
    return { args, groups, groupOf, violated };
  }

  private addAtoms(): void {
    const { types, constants, predicates } = this.vocabulary;
    const termTypes = [...this.action.parameters.map(({ type }) => type), ...constants.values()];
    for (const { name, parameters } of predicates) {
      const pools = parameters.map(({ type }) => [...termTypes.keys()].filter((at) => isA(types, termTypes[at], type)));
      const size = pools.reduce((product, pool) => product * pool.length, 1);
      if (size === 0) continue;
      if (this.atoms.length + size > MAX_CANDIDATES) {
        throw new InputError(
          `action ${this.action.name} has more than ${MAX_CANDIDATES} candidate atoms, ${size} of them from ` +
            `predicate ${name}. Give their parameters narrower types, or leave the action out with --skip`,
        );
      }
      const choices = pools.reduce<number[][]>(
        (heads, pool) => heads.flatMap((head) => pool.map((at) => [...head, at])),
        [[]],
      );
      for (const slots of choices) this.add(name, slots);
    }
  }

  private add(predicate: string, slots: number[]): void {
    this.atoms.push(atomAt(predicate, slots, this.terms));
    this.slots.push(slots);
  }
}
