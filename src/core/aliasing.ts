import { type Atom, isVariable, substitute } from "./atom.js";
import { commonSubtype, isA } from "./types.js";
import type { Signature, Vocabulary } from "./vocabulary.js";

/** Which of an action's terms name one object. Each group is led by its constant, or else by its first parameter. */
export class Aliasing {
  private constructor(
    private readonly vocabulary: Vocabulary,
    private readonly action: Signature,
    /** The leader of each parameter, in order: the arguments of the most general step with these equalities. */
    readonly args: readonly string[],
  ) {}

  /** Every term names an object of its own. */
  static none(vocabulary: Vocabulary, action: Signature): Aliasing {
    const names = action.parameters.map(({ name }) => name);
    return new Aliasing(vocabulary, action, names);
  }

  leader(term: string): string {
    return this.args[this.action.parameters.findIndex(({ name }) => name === term)] ?? term;
  }

  /** The atom with each term replaced by its leader. */
  apply(atom: Atom): Atom {
    return substitute(atom, new Map(this.action.parameters.map(({ name }, index) => [name, this.args[index]])));
  }

  /** The types of the parameters that `leader` leads. */
  typesOf(leader: string): string[] {
    return this.action.parameters.filter((_, index) => this.args[index] === leader).map(({ type }) => type);
  }

  /** With two more terms made equal, or undefined if no object could be both. */
  merge(first: string, second: string): Aliasing | undefined {
    const rank = (term: string): number => (isVariable(term) ? this.args.indexOf(term) : -1);
    const [kept, lost] = [this.leader(first), this.leader(second)].sort((a, b) => rank(a) - rank(b));
    if (kept === lost) return this;
    if (!isVariable(lost)) return undefined;
    const { types, constants } = this.vocabulary;
    const wanted = [...this.typesOf(kept), ...this.typesOf(lost)];
    const fixed = constants.get(kept);
    const possible = fixed ? wanted.every((type) => isA(types, fixed, type)) : commonSubtype(types, wanted);
    if (!possible) return undefined;
    const args = this.args.map((term) => (term === lost ? kept : term));
    return new Aliasing(this.vocabulary, this.action, args);
  }

  /** With the fewest further equalities that make two atoms the same, or undefined if none do. */
  unify(first: Atom, second: Atom): Aliasing | undefined {
    let result: Aliasing | undefined = first[0] === second[0] ? this : undefined;
    for (let index = 1; result && index < first.length; index++) result = result.merge(first[index], second[index]);
    return result;
  }
}
