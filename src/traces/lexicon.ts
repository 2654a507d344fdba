// Checks each atom once, and gives the same array whenever it comes again: states repeat nearly all of their atoms.

import { type Atom, atomKey, atomOfKey, atomText, type Step } from "../core/atom.js";
import type { Problem } from "../core/domain.js";
import { type Names, namesOf } from "../core/names.js";
import type { ObservedState } from "../core/observed-state.js";
import type { Vocabulary } from "../core/vocabulary.js";
import { expected, expectName } from "../pddl/expect.js";
import { fail, type Place } from "../pddl/place.js";
import { type Scope, scopeOf, signatureOf } from "../pddl/scope.js";
import { LIMITS } from "./limits.js";

/** A state or a step, as any format gives it. `hint` is a field, other than `success`, that suggests a failure. */
export type Entry = { readonly place: Place; readonly hint?: string } & (
  | { readonly kind: "state"; readonly state: ObservedState }
  | { readonly kind: "action"; readonly step: Step; readonly success?: boolean }
);

/** What a state says of an atom. */
export type Listing = keyof ObservedState;

const SAYS: Record<Listing, string> = { atoms: "true", absent: "false", unknown: "unknown" };

export class Lexicon {
  private readonly scope: Scope;
  private readonly names: Names;
  private atoms = new Map<string, Atom>();
  private state = new Map<Atom, Listing>();

  constructor(vocabulary: Vocabulary, problems: readonly Problem[]) {
    this.names = namesOf(vocabulary, ...problems.map(({ objects }) => objects.keys()));
    this.scope = scopeOf(vocabulary, vocabulary.constants);
  }

  /** Adds an atom to the state being read, if it has been met with exactly this `atomKey`. */
  addKnown(key: string, listing: Listing): boolean {
    const atom = this.atoms.get(key);
    // Where there may be a fault, `add` has the place to report.
    if (!atom || this.state.size >= LIMITS.atoms || this.state.has(atom)) return false;
    this.state.set(atom, listing);
    return true;
  }

  /** Adds an atom to the state being read. */
  add(words: readonly string[], place: Place, listing: Listing = "atoms"): void {
    const atom =
      this.known(words) ?? this.known(this.spelled(words)) ?? this.remembered(this.checked(words, "predicate", place));
    const earlier = this.state.get(atom) ?? listing;
    if (earlier !== listing)
      fail(place, `this state has ${atomText(atom)} as both ${SAYS[earlier]} and ${SAYS[listing]}`);
    this.state.set(atom, listing);
    if (this.state.size > LIMITS.atoms) fail(place, `this state has more than the limit of ${LIMITS.atoms} atoms`);
  }

  /**
   * The atoms added since the last call. Those that the last state had too are the same arrays.
   * In an `open` state, an atom that is not listed is unknown.
   */
  takeState(open = false): ObservedState {
    const lists: Record<Listing, Atom[]> = { atoms: [], absent: [], unknown: [] };
    this.state.forEach((listing, atom) => void lists[listing].push(atom));
    if (this.atoms.size > 2 * LIMITS.atoms)
      this.atoms = new Map([...this.state.keys()].map((atom) => [atomKey(atom), atom]));
    this.state = new Map();
    const { atoms, absent, unknown } = lists;
    return open ? { atoms, absent } : unknown.length > 0 ? { atoms, unknown } : { atoms };
  }

  step(words: readonly string[], place: Place): Step {
    return this.checked(words, "action", place);
  }

  private known(words: readonly string[]): Atom | undefined {
    const atom = this.atoms.get(atomKey(words));
    // The lengths differ if a name has a space in it.
    return atom?.length === words.length ? atom : undefined;
  }

  private remembered(atom: Atom): Atom {
    this.atoms.set(atomKey(atom), atom);
    return atom;
  }

  private spelled(words: readonly string[]): string[] {
    return words.map((word) => this.names.of(word.trim()));
  }

  private checked(words: readonly string[], role: "predicate" | "action", { source, at }: Place): Atom {
    const names = this.spelled(words);
    const items = names.map((word) => ({ source, at, word }));
    signatureOf({ source, at, items }, role, this.scope);
    for (const item of items.slice(1)) {
      if (/[\s();?]/.test(expectName(item, "an object"))) expected(item, "an object");
    }
    // Cut from the key, since a slice of the file would keep its whole chunk in memory.
    return atomOfKey(atomKey(names));
  }
}
