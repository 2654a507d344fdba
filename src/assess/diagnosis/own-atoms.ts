import { type Atom, atomKey, type Step, substitute } from "../../core/atom.js";
import { isWellTyped } from "../../core/typing.js";
import { bind, type Signature, type Vocabulary } from "../../core/vocabulary.js";
import { Candidates } from "../../lifted/candidates.js";

interface Attempt {
  readonly state: readonly Atom[];
  readonly step: Step;
}

/** The atoms about an action's arguments and the constants alone. */
export class OwnAtoms {
  readonly lifted: readonly Atom[];
  private readonly action: Signature;
  private readonly constants: readonly string[];

  constructor(
    private readonly vocabulary: Vocabulary,
    action: string,
  ) {
    this.action = vocabulary.actions.find(({ name }) => name === action) as Signature;
    const { atoms, count } = new Candidates(vocabulary, this.action);
    this.constants = [...vocabulary.constants.keys()];
    this.lifted = atoms.slice(0, count);
  }

  ground(atom: Atom, { step }: { readonly step: Step }): Atom {
    return substitute(atom, bind(this.action, step.slice(1)));
  }

  /** Whether a ground atom fits its predicate. One about a subtype does not for every argument. */
  fits(atom: Atom, objects: Readonly<Record<string, string>>): boolean {
    return isWellTyped(this.vocabulary, atom, (term) => this.vocabulary.constants.get(term) ?? objects[term]);
  }

  /** Whether two steps look alike to every condition on their arguments alone. */
  agree(one: Attempt, other: Attempt): boolean {
    return `${this.values(one)}` === `${this.values(other)}`;
  }

  /** Whether each atom is true, and then whether each argument is the same as each constant and argument. */
  values(attempt: Attempt, state = new Set(attempt.state.map(atomKey))): boolean[] {
    const args = attempt.step.slice(1);
    return [
      ...this.lifted.map((atom) => state.has(atomKey(this.ground(atom, attempt)))),
      ...args.flatMap((one) => [...this.constants, ...args].map((other) => one === other)),
    ];
  }

  keys(attempt: { readonly step: Step }): Set<string> {
    return new Set(this.lifted.map((atom) => atomKey(this.ground(atom, attempt))));
  }
}
