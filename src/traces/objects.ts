import type { Atom } from "../core/atom.js";
import type { Problem } from "../core/domain.js";
import { commonSubtype, isA, ROOT_TYPE } from "../core/types.js";
import type { Signature, Vocabulary } from "../core/vocabulary.js";
import type { Transition } from "./trajectory.js";

type Types = Readonly<Record<string, string>>;

/** A trace does not declare its objects, but a quantifier ranges over them. */
export class TraceObjects {
  private readonly declared: readonly Types[];

  constructor(
    private readonly vocabulary: Vocabulary,
    problems: readonly Problem[],
  ) {
    this.declared = problems
      .map(({ objects }) => objects)
      .sort((a, b) => a.size - b.size)
      .map(Object.fromEntries);
  }

  /** Whether the arguments can have their parameters' types. If not, that alone explains why a step failed. */
  isWellTyped(transition: Transition): boolean {
    const { types, actions } = this.vocabulary;
    if (types.size === 0) return true;
    const [name, ...args] = transition.step;
    const { parameters } = actions.find((action) => action.name === name) as Signature;
    const known = this.of({ ...transition, step: [name] });
    const declared = (object: string): boolean =>
      this.declared.includes(known) || this.vocabulary.constants.has(object);
    return args.every((object, at) => {
      if (!Object.hasOwn(known, object)) return true;
      const [own, wanted] = [known[object], parameters[at].type];
      return declared(object) ? isA(types, own, wanted) : commonSubtype(types, [own, wanted]) !== undefined;
    });
  }

  /** Those of the smallest problem that has all that the step names. Without one, each has the type that its places want. */
  of({ before, step, after }: Transition): Types {
    const { types, constants, predicates, actions } = this.vocabulary;
    const wanted = new Map<string, Set<string>>();
    const note = ([name, ...objects]: Atom, signatures: readonly Signature[]): void => {
      const parameters = signatures.find((one) => one.name === name)?.parameters ?? [];
      for (const [at, object] of objects.entries())
        wanted.set(object, (wanted.get(object) ?? new Set<string>()).add(parameters[at]?.type ?? ROOT_TYPE));
    };
    note(step, actions);
    for (const atom of [...before, ...after]) note(atom, predicates);
    const names = [...wanted.keys()];
    const inferred = (): [string, string][] =>
      [...wanted].map(([name, all]) => [name, commonSubtype(types, [...all]) ?? [...all][0]]);
    return (
      this.declared.find((objects) => names.every((name) => Object.hasOwn(objects, name))) ??
      Object.fromEntries([...inferred(), ...constants])
    );
  }
}
