import { Aliasing } from "../core/aliasing.js";
import { type Atom, atomKey, EQUALS, type Literal } from "../core/atom.js";
import { AtomTable, atomAt } from "../core/atom-table.js";
import { InputError } from "../core/errors.js";
import { commonSubtype, isA } from "../core/types.js";
import { declaredTypes } from "../core/typing.js";
import type { Signature, Vocabulary } from "../core/vocabulary.js";

export const MAX_CANDIDATES = 200_000;

export type Bit = 0 | 1;

/** Candidates that name one ground atom. Different actions may have the very same array, so it is no key by itself. */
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

type Grouped = Pick<Pattern, "groups" | "groupOf">;

/** Most patterns are only weighed and never tried, so their groups are not worked out. */
class LazyPattern implements Pattern {
  private grouped: Grouped | undefined;

  constructor(
    readonly args: readonly string[],
    readonly violated: readonly number[],
    private readonly group: () => Grouped,
  ) {}

  get groups(): readonly Group[] {
    this.grouped ??= this.group();
    return this.grouped.groups;
  }

  get groupOf(): Int32Array {
    this.grouped ??= this.group();
    return this.grouped.groupOf;
  }
}

/** Literals are numbered: twice the candidate, plus one if positive. */
export const literalFor = (candidate: number, value: number): number => 2 * candidate + value;
export const violatedBy = (candidate: number, value: number): number => 2 * candidate + 1 - value;
export const candidateOf = (literal: number): number => literal >> 1;
export const signOf = (literal: number): Bit => (literal & 1) as Bit;

/** A thousand actions over a thousand atoms without arguments would each have their own of these. */
const SINGLETONS: Group[] = [];
const NO_SLOTS: number[] = [];
const bareAtoms = new WeakMap<Signature, Atom>();

/** How many atoms there are over terms of these types: by default, well-typed ones. */
export function atomCount(
  { types, predicates }: Vocabulary,
  terms: readonly string[],
  fits = (type: string, wanted: string): boolean => isA(types, type, wanted),
): number {
  const choices = (wanted: string): number => terms.filter((type) => fits(type, wanted)).length;
  return predicates.reduce((sum, one) => sum + one.parameters.reduce((size, { type }) => size * choices(type), 1), 0);
}

/**
 * The atoms over one action's parameters and the constants that can be true: first the well-typed ones, then the
 * restricted ones, and last the equalities between those terms.
 */
export class Candidates {
  readonly atoms: Atom[] = [];
  /** How many of `atoms` are not equalities. */
  readonly count: number;
  /** Those that name no parameter, which no step can have to itself. */
  readonly shared: number[];
  /**
   * Those that only some arguments can make true: the predicate wants a subtype of a parameter's type, or else a
   * problem holds such an atom against its declaration.
   */
  readonly restricted: number[] = [];
  readonly distinct: Pattern;
  /** The restricted candidates that some ill-typed atom of a problem is an instance of. */
  private readonly illTyped = new Set<number>();
  private readonly terms: string[];
  private readonly constants: string[];
  /** The position in `terms` of each atom's arguments. */
  private readonly slots: number[][] = [];
  private readonly patterns = new Map<string, Pattern>();

  constructor(
    readonly vocabulary: Vocabulary,
    readonly action: Signature,
    { wellTypedOnly = false } = {},
  ) {
    this.constants = [...vocabulary.constants.keys()];
    this.terms = [...action.parameters.map(({ name }) => name), ...this.constants];
    this.addAtoms(wellTypedOnly);
    this.count = this.atoms.length;
    this.shared = [...this.slots.keys()].filter((at) => this.isShared(at));
    const none = Aliasing.none(vocabulary, action);
    for (let first = 0; first < action.parameters.length; first++) {
      for (let second = first + 1; second < this.terms.length; second++) {
        if (none.merge(this.terms[first], this.terms[second])) this.add(EQUALS, [first, second]);
      }
    }
    while (SINGLETONS.length < this.count) SINGLETONS.push([SINGLETONS.length]);
    this.distinct = this.pattern(none.args);
  }

  isShared(candidate: number): boolean {
    return this.slots[candidate].every((slot) => slot >= this.action.parameters.length);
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

  /** The ground atom of each group, for arguments that have this pattern. `sharedAtoms` are those of `shared`, if known. */
  ground(table: AtomTable, { groups }: Pattern, args: readonly string[], sharedAtoms?: readonly number[]): number[] {
    const objects = [...args, ...this.constants];
    const atoms = new Array<number>(groups.length);
    for (let group = 0, next = 0; group < groups.length; group++) {
      const candidate = groups[group][0];
      while (this.shared[next] < candidate) next++;
      atoms[group] =
        sharedAtoms && this.shared[next] === candidate
          ? sharedAtoms[next]
          : table.idAt(this.atoms[candidate][0], this.slots[candidate], objects);
    }
    return atoms;
  }

  /** Whether the types let all these candidates be true at once, for arguments that are equal where `leaders` are. */
  canHold(candidates: readonly number[], leaders: readonly string[]): boolean {
    const { types, constants } = this.vocabulary;
    return [...this.typesWanted(candidates, leaders)].every(([leader, wanted]) => {
      const own = constants.get(leader);
      return own ? wanted.every((type) => isA(types, own, type)) : commonSubtype(types, wanted);
    });
  }

  /** Whether a candidate is well-typed for all arguments for which the `given` ones can be true. */
  isWellTypedGiven(candidate: number, given: readonly number[]): boolean {
    const { types, constants } = this.vocabulary;
    const known = this.typesWanted(given, this.terms);
    const [predicate, ...terms] = this.atoms[candidate];
    return declaredTypes(this.vocabulary, predicate).every((wanted, at) =>
      (known.get(terms[at]) ?? [constants.get(terms[at]) as string]).some((type) => isA(types, type, wanted)),
    );
  }

  /** For each leader, the types that it must have. A problem's ill-typed atoms keep to no declaration. */
  private typesWanted(candidates: readonly number[], leaders: readonly string[]): Map<string, string[]> {
    const wanted = new Map<string, string[]>();
    const want = (slot: number, type: string): void => {
      if (slot < this.action.parameters.length) wanted.set(leaders[slot], [...(wanted.get(leaders[slot]) ?? []), type]);
    };
    for (const [slot, { type }] of this.action.parameters.entries()) want(slot, type);
    for (const candidate of candidates.filter((one) => !this.illTyped.has(one))) {
      for (const [at, type] of declaredTypes(this.vocabulary, this.atoms[candidate][0]).entries())
        want(this.slots[candidate][at], type);
    }
    return wanted;
  }

  /** Whether these equal arguments make two candidates one atom. It needs no groups. */
  coincide(first: number, second: number, { args }: Pattern): boolean {
    const objectAt = (slot: number): string => args[slot] ?? this.terms[slot];
    const others = this.slots[second];
    return (
      this.atoms[first][0] === this.atoms[second][0] &&
      this.slots[first].every((slot, at) => objectAt(slot) === objectAt(others[at]))
    );
  }

  private newPattern(args: readonly string[]): Pattern {
    const objects = [...args, ...this.constants];
    const violated = this.slots
      .slice(this.count)
      .map(([first, second], index) => violatedBy(this.count + index, Number(objects[first] === objects[second])));
    return new LazyPattern(args, violated, () => this.grouped(objects));
  }

  private grouped(objects: readonly string[]): Grouped {
    const table = new AtomTable();
    const groups: Group[] = [];
    const indices: number[] = [];
    const groupOf = new Int32Array(this.count);
    // Only a repeated term can make two candidates one atom.
    const repeated = objects.map((object) => objects.indexOf(object) !== objects.lastIndexOf(object));
    for (let candidate = 0; candidate < this.count; candidate++) {
      const slots = this.slots[candidate];
      let index = groups.length;
      if (slots.some((slot) => repeated[slot])) {
        const id = table.idAt(this.atoms[candidate][0], slots, objects);
        indices[id] ??= index;
        index = indices[id];
      }
      if (index === groups.length) groups.push(SINGLETONS[candidate]);
      else if (groups[index].length === 1) groups[index] = [groups[index][0], candidate];
      else (groups[index] as number[]).push(candidate);
      groupOf[candidate] = index;
    }
    return { groups, groupOf };
  }

  private addAtoms(wellTypedOnly: boolean): void {
    const { types, constants, predicates } = this.vocabulary;
    const termTypes = [...this.action.parameters.map(({ type }) => type), ...constants.values()];
    const fits = (slot: number, type: string): boolean => isA(types, termTypes[slot], type);
    const overlaps = (slot: number, type: string): boolean =>
      fits(slot, type) || (slot < this.action.parameters.length && !!commonSubtype(types, [termTypes[slot], type]));
    const restricted: [string, number[]][] = [];
    for (const predicate of predicates) {
      const { name, parameters } = predicate;
      if (parameters.length === 0) {
        if (!bareAtoms.has(predicate)) bareAtoms.set(predicate, [name]);
        this.atoms.push(bareAtoms.get(predicate) as Atom);
        this.slots.push(NO_SLOTS);
        continue;
      }
      const pools = parameters.map(({ type }) =>
        [...termTypes.keys()].filter((slot) => (wellTypedOnly ? fits : overlaps)(slot, type)),
      );
      for (const slots of this.choices(name, pools, restricted.length)) {
        if (slots.every((slot, at) => fits(slot, parameters[at].type))) this.add(name, slots);
        else {
          const typesAt = (slot: number): string[] =>
            parameters.flatMap(({ type }, at) => (slots[at] === slot ? type : []));
          // A parameter that is named twice must have both types.
          if (slots.every((slot) => commonSubtype(types, [termTypes[slot], ...typesAt(slot)])))
            restricted.push([name, slots]);
        }
      }
    }
    const held = wellTypedOnly ? new Map<string, [string, number[]]>() : this.illTypedInstances(termTypes);
    const all = new Map([...restricted.map((one) => [`${one}`, one] as const), ...held]);
    for (const [key, [name, slots]] of all) {
      if (held.has(key)) this.illTyped.add(this.atoms.length);
      this.restricted.push(this.atoms.length);
      this.add(name, slots);
    }
  }

  /** The ways to say a problem's ill-typed atoms with the action's terms. */
  private illTypedInstances(termTypes: readonly string[]): Map<string, [string, number[]]> {
    const { types, constants, illTyped = [] } = this.vocabulary;
    const found = new Map<string, [string, number[]]>();
    const shapes = new Set<string>();
    for (const { atom, types: own } of illTyped) {
      const [name, ...objects] = atom;
      const shape = atomKey([
        name,
        ...own,
        ...objects.map((one) => (constants.has(one) ? one : `${objects.indexOf(one)}`)),
      ]);
      if (shapes.size === shapes.add(shape).size) continue;
      const pools = objects.map((object, at) =>
        [...termTypes.keys()].filter((slot) =>
          slot < this.action.parameters.length ? isA(types, own[at], termTypes[slot]) : this.terms[slot] === object,
        ),
      );
      for (const slots of this.choices(name, pools, found.size)) {
        if (slots.every((slot, at) => objects[slots.indexOf(slot)] === objects[at]))
          found.set(`${[name, slots]}`, [name, slots]);
      }
    }
    return found;
  }

  /** Every way to take one term from each pool. `pending` candidates are yet to be added. */
  private choices(predicate: string, pools: readonly number[][], pending: number): number[][] {
    const size = pools.reduce((product, pool) => product * pool.length, 1);
    if (size === 0) return [];
    if (this.atoms.length + pending + size > MAX_CANDIDATES) {
      throw new InputError(
        `action ${this.action.name} has more than ${MAX_CANDIDATES} candidate atoms, ${size} of them from ` +
          `predicate ${predicate}. Give their parameters narrower types, or leave the action out with --skip`,
      );
    }
    return pools.reduce<number[][]>((heads, pool) => heads.flatMap((head) => pool.map((at) => [...head, at])), [[]]);
  }

  private add(predicate: string, slots: number[]): void {
    this.atoms.push(atomAt(predicate, slots, this.terms));
    this.slots.push(slots);
  }
}
