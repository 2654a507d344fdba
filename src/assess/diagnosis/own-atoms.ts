import { type Atom, atomKey, type Step, substitute } from "../../core/atom.js";
import { bind, type Signature, type Vocabulary } from "../../core/vocabulary.js";
import { Candidates } from "../../lifted/candidates.js";

/** The atoms about an action's arguments and the constants alone. */
export class OwnAtoms {
  readonly lifted: readonly Atom[];
  private readonly action: Signature;

  constructor(vocabulary: Vocabulary, action: string) {
    this.action = vocabulary.actions.find(({ name }) => name === action) as Signature;
    const { atoms, count } = new Candidates(vocabulary, this.action);
    this.lifted = atoms.slice(0, count);
  }

  ground(atom: Atom, { step }: { readonly step: Step }): Atom {
    return substitute(atom, bind(this.action, step.slice(1)));
  }

  keys(attempt: { readonly step: Step }): Set<string> {
    return new Set(this.lifted.map((atom) => atomKey(this.ground(atom, attempt))));
  }
}
