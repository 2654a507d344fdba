/** Atoms against the types that their predicates declare. Real problems and domains do not always keep to those. */
import { type Atom, atomKey, EQUALS } from "./atom.js";
import type { Problem } from "./domain.js";
import type { Model } from "./model.js";
import { isA, ROOT_TYPE, type TypeTree } from "./types.js";
import type { Predicate, TypedAtom, Vocabulary } from "./vocabulary.js";

const tables = new WeakMap<readonly Predicate[], ReadonlyMap<string, readonly string[]>>();

export function declaredTypes({ predicates }: Vocabulary, predicate: string): readonly string[] {
  const table =
    tables.get(predicates) ??
    new Map(predicates.map(({ name, parameters }) => [name, parameters.map((one) => one.type)]));
  tables.set(predicates, table);
  return table.get(predicate) ?? [];
}

export function isWellTyped(vocabulary: Vocabulary, atom: Atom, typeOf: (term: string) => string): boolean {
  return declaredTypes(vocabulary, atom[0]).every((type, at) => isA(vocabulary.types, typeOf(atom[at + 1]), type));
}

/** The atoms of the problems' initial states that do not fit their predicates, each once. */
export function illTypedAtoms(
  vocabulary: Vocabulary,
  problems: readonly Pick<Problem, "objects" | "init">[],
): TypedAtom[] {
  const found = problems.flatMap(({ objects, init }) => {
    const typeOf = (object: string): string => objects.get(object) as string;
    return init
      .filter((atom) => !isWellTyped(vocabulary, atom, typeOf))
      .map((atom) => ({ atom, types: atom.slice(1).map(typeOf) }));
  });
  return [...new Map(found.map((one) => [atomKey([...one.atom, ...one.types]), one])).values()];
}

/** The model's predicates, each declared widely enough for its literals. One that needs no change is the same object. */
export function widenedPredicates(model: Model): Predicate[] {
  const uses = new Map<string, string[][]>();
  for (const { parameters, precondition, effect } of model.actions) {
    const types = new Map([...model.constants, ...parameters.map(({ name, type }) => [name, type] as const)]);
    const typeOf = (term: string): string => types.get(term) ?? ROOT_TYPE;
    for (const { atom } of [...precondition, ...effect]) {
      if (atom[0] !== EQUALS && !isWellTyped(model, atom, typeOf))
        uses.set(atom[0], [...(uses.get(atom[0]) ?? []), atom.slice(1).map(typeOf)]);
    }
  }
  return model.predicates.map((predicate) => {
    const used = uses.get(predicate.name);
    if (!used) return predicate;
    const parameters = predicate.parameters.map(({ name, type }, at) => ({
      name,
      type: commonSupertype(model.types, [type, ...used.map((types) => types[at])]),
    }));
    return { ...predicate, parameters };
  });
}

function commonSupertype(types: TypeTree, members: readonly string[]): string {
  return [members[0], ...types.keys()]
    .filter((type) => members.every((member) => isA(types, member, type)))
    .reduce((narrowest, type) => (isA(types, type, narrowest) ? type : narrowest), ROOT_TYPE);
}
