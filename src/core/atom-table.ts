import type { Atom } from "./atom.js";

/** Leads from a name to the next branch or, from an atom's last name, to its id. */
type Branch = Map<string, Branch | number>;

/**
 * Interns ground atoms as small integers, over any objects, since each query may bring new ones.
 * A trie for each arity, so that a look-up builds no string.
 */
export class AtomTable {
  private readonly roots: Branch[] = [];
  private readonly atoms: Atom[] = [];

  id(atom: Atom): number {
    return this.find(atom) ?? this.insert(atom);
  }

  /** Undefined if the atom has no id yet. */
  find(atom: Atom): number | undefined {
    const arity = atom.length - 1;
    let node = this.roots[arity] as Branch | undefined;
    for (let at = 0; node && at < arity; at++) node = node.get(atom[at]) as Branch | undefined;
    return node?.get(atom[arity]) as number | undefined;
  }

  /** The id of `predicate` applied to the `objects` at the positions `slots`. */
  idAt(predicate: string, slots: readonly number[], objects: readonly string[]): number {
    let node = this.roots[slots.length]?.get(predicate);
    for (let at = 0; node && at < slots.length; at++) node = (node as Branch).get(objects[slots[at]]);
    return (node as number | undefined) ?? this.insert(atomAt(predicate, slots, objects));
  }

  ids(atoms: readonly Atom[]): Set<number> {
    const ids = new Set<number>();
    for (let at = 0; at < atoms.length; at++) ids.add(this.id(atoms[at]));
    return ids;
  }

  atom(id: number): Atom {
    return this.atoms[id];
  }

  private insert(atom: Atom): number {
    const arity = atom.length - 1;
    while (this.roots.length <= arity) this.roots.push(new Map());
    let node = this.roots[arity];
    for (let at = 0; at < arity; at++) {
      if (!node.has(atom[at])) node.set(atom[at], new Map());
      node = node.get(atom[at]) as Branch;
    }
    node.set(atom[arity], this.atoms.length);
    return this.atoms.push(atom) - 1;
  }
}

/** `predicate` applied to the `objects` at the positions `slots`. */
export function atomAt(predicate: string, slots: readonly number[], objects: readonly string[]): Atom {
  const atom = new Array<string>(slots.length + 1);
  atom[0] = predicate;
  for (let at = 0; at < slots.length; at++) atom[at + 1] = objects[slots[at]];
  return atom;
}
