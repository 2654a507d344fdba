// Checks each atom once, and gives the same array whenever it comes again: states repeat nearly all of their atoms.
import { type Atom, atomKey, atomOfKey, type Step } from "../core/atom.js";
import type { Vocabulary } from "../core/vocabulary.js";
import { expected, expectName } from "../pddl/expect.js";
import { fail, type Place } from "../pddl/place.js";
import { type Scope, scopeOf, signatureOf } from "../pddl/scope.js";
import { LIMITS } from "./limits.js";

/** A state or a step, as either format gives it. `hint` is a field, other than `success`, that suggests a failure. */
export type Entry = { readonly place: Place; readonly hint?: string } & (
  | { readonly kind: "state"; readonly state: readonly Atom[] }
  | { readonly kind: "action"; readonly step: Step; readonly success?: boolean }
);

export class Lexicon {
  private readonly scope: Scope;
  private atoms = new Map<string, Atom>();
  private state = new Set<Atom>();

  constructor(vocabulary: Vocabulary) {
    this.scope = scopeOf(vocabulary, vocabulary.constants);
  }

  /** Adds an atom to the state being read, if it has been met with exactly this `atomKey`. */
  addKnown(key: string): boolean {
    const atom = this.atoms.get(key);
    // At the limit, `add` has the place to report.
    if (!atom || this.state.size >= LIMITS.atoms) return false;
    this.state.add(atom);
    return true;
  }

  /** Adds an atom to the state being read. */
  add(words: readonly string[], place: Place): void {
    const key = atomKey(words).toLowerCase();
    let atom = this.atoms.get(key);
    // The lengths differ if a name has a space in it.
    if (atom?.length !== words.length) {
      this.check(words, "predicate", place);
      // Cut from the key, since a slice of the file would keep its whole chunk in memory.
      atom = atomOfKey(key);
      this.atoms.set(key, atom);
    }
    this.state.add(atom);
    if (this.state.size > LIMITS.atoms) fail(place, `this state has more than the limit of ${LIMITS.atoms} atoms`);
  }

  /** The atoms added since the last call. Those that the last state had too are the same arrays. */
  takeState(): Atom[] {
    const state = [...this.state];
    this.state = new Set();
    if (this.atoms.size > 2 * LIMITS.atoms) this.atoms = new Map(state.map((atom) => [atomKey(atom), atom]));
    return state;
  }

  step(words: readonly string[], place: Place): Step {
    this.check(words, "action", place);
    return atomOfKey(atomKey(words).toLowerCase());
  }

  private check(words: readonly string[], role: "predicate" | "action", { source, at }: Place): void {
    const items = words.map((word) => ({ source, at, word: word.toLowerCase() }));
    signatureOf({ source, at, items }, role, this.scope);
    for (const item of items.slice(1)) {
      if (/[\s();?]/.test(expectName(item, "an object"))) expected(item, "an object");
    }
  }
}
