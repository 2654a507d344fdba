/**
 * All that one action could be. Its candidates are the atoms and equalities over its terms that hold for some
 * arguments, and a set of them is a bit mask. So a precondition, an effect and a state's values are pairs of masks or masks.
 */
import { type Action, type Atom, type Domain, isA, type Literal, type Typed } from "./pddl.js";

/** For a precondition, what must be true and what false. For an effect, what is added and what deleted. */
export interface Signs {
  readonly plus: number;
  readonly minus: number;
}

export interface Model {
  readonly precondition: Signs;
  readonly effect: Signs;
}

/** One ground atom of a step, with the candidates that name it. */
export interface Group {
  readonly atom: string;
  readonly mask: number;
}

/** A step in a state, as far as a model can tell: which candidates hold, and which of them are one atom. */
export interface Situation {
  readonly step: Atom;
  readonly values: number;
  readonly groups: readonly Group[];
  /** The candidates that the arguments' types rule out, where those are known. */
  readonly illTyped?: number;
}

export const keyOf = (atom: Atom): string => atom.join(" ");

export function product<T>(pools: readonly (readonly T[])[]): T[][] {
  return pools.reduce<T[][]>((heads, pool) => heads.flatMap((head) => pool.map((one) => [...head, one])), [[]]);
}

export function allows({ plus, minus }: Signs, values: number): boolean {
  return (values & plus) === plus && (values & minus) === 0;
}

/** An atom that is both deleted and added ends up true. */
export function valueAfter({ plus, minus }: Signs, mask: number, before: boolean): boolean {
  return (plus & mask) !== 0 || (before && (minus & mask) === 0);
}

export function sameResult(one: Signs, other: Signs, { values, groups }: Situation): boolean {
  return groups.every(
    ({ mask }) => valueAfter(one, mask, (values & mask) !== 0) === valueAfter(other, mask, (values & mask) !== 0),
  );
}

const SIGNS: Signs[][] = [[{ plus: 0, minus: 0 }]];

/** Every way to give each of so many candidates a plus, a minus or neither. */
export function allSigns(count: number): readonly Signs[] {
  const bit = 1 << (count - 1);
  SIGNS[count] ??= allSigns(count - 1).flatMap(({ plus, minus }) => [
    { plus, minus },
    { plus: plus | bit, minus },
    { plus, minus: minus | bit },
  ]);
  return SIGNS[count];
}

export class Schema {
  readonly name: string;
  readonly atoms: Atom[];
  /** The atoms, and then the equalities. */
  readonly candidates: Atom[];
  private readonly parameters: readonly Typed[];
  private cached?: Situation[];

  constructor(
    private readonly vocabulary: Domain,
    { name, parameters }: Pick<Action, "name" | "parameters">,
  ) {
    [this.name, this.parameters] = [name, parameters];
    const terms = [...parameters, ...vocabulary.constants];
    const types = ["object", ...vocabulary.types.map((type) => type.name)];
    const canBe = (term: Typed, wanted: readonly string[]): boolean =>
      (parameters.includes(term) ? types : [term.type]).some((type) =>
        [term.type, ...wanted].every((one) => isA(vocabulary, type, one)),
      );
    this.atoms = vocabulary.predicates.flatMap((predicate) => {
      // A term that is named twice must have both types at once.
      const fit = (chosen: readonly Typed[]): boolean =>
        chosen.every((term) =>
          canBe(
            term,
            predicate.parameters.flatMap(({ type }, at) => (chosen[at] === term ? type : [])),
          ),
        );
      const choices = product(predicate.parameters.map(() => terms)).filter(fit);
      return choices.map((chosen) => [predicate.name, ...chosen.map((term) => term.name)]);
    });
    const equalities = parameters.flatMap((first, at) =>
      terms.slice(at + 1).flatMap((second) => (canBe(second, [first.type]) ? [["=", first.name, second.name]] : [])),
    );
    this.candidates = [...this.atoms, ...equalities];
  }

  bitOf(atom: Atom): number {
    const keys = [keyOf(atom), atom[0] === "=" ? keyOf([atom[0], atom[2], atom[1]]) : ""];
    const at = this.candidates.findIndex((candidate) => keys.includes(keyOf(candidate)));
    if (at < 0) throw new Error(`${this.name}: (${keyOf(atom)}) can never be true`);
    return 1 << at;
  }

  modelOf({ precondition, effect }: Action): Model {
    const signs = (literals: readonly Literal[]): Signs => {
      const mask = (sign: boolean): number =>
        literals.reduce((all, { atom, positive }) => (positive === sign ? all | this.bitOf(atom) : all), 0);
      return { plus: mask(true), minus: mask(false) };
    };
    return { precondition: signs(precondition), effect: signs(effect) };
  }

  /** The atoms of a step, and the mask of the equalities that hold for it. */
  ground([, ...args]: Atom): { readonly groups: Group[]; readonly equal: number } {
    const masks = new Map<string, number>();
    let equal = 0;
    for (const [at, [head, ...terms]] of this.candidates.entries()) {
      const objects = terms.map((term) => args[this.parameters.findIndex(({ name }) => name === term)] ?? term);
      const atom = keyOf([head, ...objects]);
      if (head !== "=") masks.set(atom, (masks.get(atom) ?? 0) | (1 << at));
      else if (objects[0] === objects[1]) equal |= 1 << at;
    }
    return { groups: [...masks].map(([atom, mask]) => ({ atom, mask })), equal };
  }

  situationOf(step: Atom, state: ReadonlySet<string>): Situation {
    const { groups, equal } = this.ground(step);
    return {
      step,
      groups,
      values: groups.reduce((all, { atom, mask }) => (state.has(atom) ? all | mask : all), equal),
    };
  }

  /** Every way to type and to repeat the arguments, in every well-typed state. */
  get situations(): Situation[] {
    this.cached ??= this.steps().flatMap((objects) => {
      const step = [this.name, ...objects.map(({ name }) => name)];
      const { groups, equal } = this.ground(step);
      const free = groups.filter(({ atom }) => this.isWellTyped(atom.split(" "), objects));
      const states = free.reduce((all, { mask }) => all.flatMap((values) => [values, values | mask]), [equal]);
      const illTyped = groups.reduce((all, group) => (free.includes(group) ? all : all | group.mask), 0);
      return states.map((values) => ({ step, values, groups, illTyped }));
    });
    return this.cached;
  }

  /** The candidates that are ill-typed for some step which this precondition allows. */
  illTypedUnder(precondition: Signs): number {
    const allowed = this.situations.filter(({ values }) => allows(precondition, values));
    return allowed.reduce((all, { illTyped = 0 }) => all | illTyped, 0);
  }

  describe({ step, values }: Situation): string {
    return `(${keyOf(step)}) with [${this.candidates.filter((_, at) => values & (1 << at)).map(keyOf)}]`;
  }

  private steps(): Typed[][] {
    const { vocabulary } = this;
    const types = ["object", ...vocabulary.types.map(({ name }) => name)];
    return this.parameters.reduce<Typed[][]>(
      (heads, wanted, at) =>
        heads.flatMap((head) =>
          [...new Set([...head, ...vocabulary.constants]), ...types.map((type) => ({ name: `${type}${at}`, type }))]
            .filter(({ type }) => isA(vocabulary, type, wanted.type))
            .map((object) => [...head, object]),
        ),
      [[]],
    );
  }

  private isWellTyped([name, ...args]: Atom, objects: readonly Typed[]): boolean {
    const { vocabulary } = this;
    const typeOf = (object: string): string =>
      [...objects, ...vocabulary.constants].find((one) => one.name === object)?.type ?? "";
    const declared = vocabulary.predicates.find((one) => one.name === name)?.parameters ?? [];
    return declared.every(({ type }, at) => isA(vocabulary, typeOf(args[at]), type));
  }
}
