/** What can be said about a list of parameters: the candidate atoms, in numbers. */

import { commonSubtype, eitherType, isA, ROOT_TYPE } from "../../../core/types.js";
import type { Vocabulary } from "../../../core/vocabulary.js";
import { atomCount, Candidates } from "../../../lifted/candidates.js";
import { type LiftedLiteral, Scope } from "../../../lifted/formula.js";
import type { Grounding } from "../schema.js";

/** For one capability. */
export const MAX_CANDIDATES = 20_000;

/** At most so many. An atom on a subtype of a parameter's type is a candidate too. */
export function candidateCount(vocabulary: Vocabulary, parameters: readonly string[]): number {
  const overlaps = (type: string, wanted: string): boolean => !!commonSubtype(vocabulary.types, [type, wanted]);
  return atomCount(vocabulary, [...parameters, ...vocabulary.constants.values()], overlaps);
}

export class Language {
  private readonly known = new Map<string, LiftedLiteral[]>();

  constructor(readonly vocabulary: Vocabulary) {}

  /** Both literals of each candidate, the negative one first. */
  conditions(types: readonly string[]): readonly LiftedLiteral[] {
    const key = types.join();
    const conditions = this.known.get(key) ?? this.enumerate(types);
    this.known.set(key, conditions);
    return conditions;
  }

  /** For each parameter, the narrowest type that admits the objects it has had, and no other kind of object seen. */
  typesOf(examples: readonly Grounding[]): string[] {
    const { types } = this.vocabulary;
    const instances = [...new Set(examples.map(({ state }) => state.instance))];
    const present = [...new Set(instances.flatMap(({ objects }) => [...objects.values()]))];
    return examples[0].args.map((_, at) => {
      const had = [...new Set(examples.map(({ state, args }) => state.instance.typeOf(args[at])))].sort();
      const widest = had.filter((type) => !had.some((other) => other !== type && isA(types, type, other)));
      const exact = (parent: string): boolean =>
        present.every((type) => isA(types, type, parent) === isA(types, type, eitherType(widest)));
      const [narrowest] = [...types.keys()].filter(exact).sort((a, b) => (isA(types, a, b) ? -1 : 1));
      const declared = this.vocabulary.predicates.flatMap(({ parameters }) => parameters.map(({ type }) => type));
      const parent = narrowest ?? ROOT_TYPE;
      // A parent will not do if a predicate takes each of the members, but not the parent.
      const sayable = declared.every((type) => isA(types, parent, type) === isA(types, eitherType(widest), type));
      return widest.length > 1 && exact(parent) && sayable ? parent : eitherType(widest);
    });
  }

  private enumerate(types: readonly string[]): LiftedLiteral[] {
    const { vocabulary } = this;
    const parameters = types.map((type, at) => ({ name: `?${at}`, type }));
    const scope = new Scope(vocabulary).declare(parameters);
    const { atoms } = new Candidates(vocabulary, { name: "discovered", parameters });
    return atoms.flatMap((atom) => [scope.literal(atom, false), scope.literal(atom, true)]);
  }
}
