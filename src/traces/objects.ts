import type { Atom } from "../core/atom.js";
import type { Problem } from "../core/domain.js";
import { commonSubtype, isA, ROOT_TYPE } from "../core/types.js";
import type { Signature, Vocabulary } from "../core/vocabulary.js";
import type { TraceStep, Transition } from "./trajectory.js";

type Types = Readonly<Record<string, string>>;
/** For each object, the types of the places in which it stands. */
type Wanted = Map<string, Set<string>>;

/** A trace that names more objects keeps making new ones, and each of its steps has only its own. */
const MOST_SHARED = 500;

/** A trace does not declare its objects, but a quantifier ranges over them. */
export class TraceObjects {
  private readonly declared: readonly Types[];
  private readonly surveyed = new Map<string, Wanted>();
  private readonly shared = new Map<string, Types>();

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
    const known = this.typed(this.wantedBy({ ...transition, step: [name] }));
    const declared = (object: string): boolean =>
      this.declared.includes(known) || this.vocabulary.constants.has(object);
    return args.every((object, at) => {
      if (!Object.hasOwn(known, object)) return true;
      const [own, wanted] = [known[object], parameters[at].type];
      return declared(object) ? isA(types, own, wanted) : commonSubtype(types, [own, wanted]) !== undefined;
    });
  }

  /** Takes in a step, so that every step of its trace has its objects. An object need not be in an atom of every state. */
  survey(step: TraceStep): void {
    const wanted = this.surveyed.get(step.trace) ?? new Map<string, Set<string>>();
    if (wanted.size <= MOST_SHARED) this.surveyed.set(step.trace, this.wantedBy(step, wanted));
  }

  /** The objects of the step's trace if that was surveyed, and otherwise of the step. */
  of(step: TraceStep): Types {
    const wanted = this.surveyed.get(step.trace);
    if (!wanted || wanted.size > MOST_SHARED) return this.typed(this.wantedBy(step));
    const objects = this.shared.get(step.trace) ?? this.typed(wanted);
    this.shared.set(step.trace, objects);
    return objects;
  }

  private wantedBy({ step, states }: Transition, wanted: Wanted = new Map()): Wanted {
    const note = ([name, ...objects]: Atom, signatures: readonly Signature[]): void => {
      const parameters = signatures.find((one) => one.name === name)?.parameters ?? [];
      for (const [at, object] of objects.entries())
        wanted.set(object, (wanted.get(object) ?? new Set<string>()).add(parameters[at]?.type ?? ROOT_TYPE));
    };
    note(step, this.vocabulary.actions);
    for (const { atoms, absent = [], unknown = [] } of states)
      for (const atom of [...atoms, ...absent, ...unknown]) note(atom, this.vocabulary.predicates);
    return wanted;
  }

  /** Those of the smallest problem that has them all. Without one, each has the type that its places want. */
  private typed(wanted: Wanted): Types {
    const { types, constants } = this.vocabulary;
    const names = [...wanted.keys()];
    const inferred = (): [string, string][] =>
      [...wanted].map(([name, all]) => [name, commonSubtype(types, [...all]) ?? [...all][0]]);
    return (
      this.declared.find((objects) => names.every((name) => Object.hasOwn(objects, name))) ??
      Object.fromEntries([...inferred(), ...constants])
    );
  }
}
