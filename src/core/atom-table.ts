import type { Atom } from "./atom.js";

interface Node {
  id: number;
  next: Map<string, Node> | undefined;
}

/** Interns ground atoms as small integers. A trie, so that a look-up builds no string. */
export class AtomTable {
  private readonly root: Node = { id: -1, next: undefined };
  private readonly atoms: Atom[] = [];

  id(atom: Atom): number {
    let node = this.root;
    for (const name of atom) node = child(node, name);
    if (node.id < 0) node.id = this.atoms.push(atom) - 1;
    return node.id;
  }

  /** The id of `predicate` applied to the `objects` at the positions `slots`. */
  idAt(predicate: string, slots: readonly number[], objects: readonly string[]): number {
    let node = child(this.root, predicate);
    for (let index = 0; index < slots.length; index++) node = child(node, objects[slots[index]]);
    if (node.id < 0) node.id = this.atoms.push([predicate, ...slots.map((slot) => objects[slot])]) - 1;
    return node.id;
  }

  ids(atoms: readonly Atom[]): Set<number> {
    const ids = new Set<number>();
    for (const atom of atoms) ids.add(this.id(atom));
    return ids;
  }

  atom(id: number): Atom {
    return this.atoms[id];
  }
}

function child(node: Node, name: string): Node {
  node.next ??= new Map();
  let found = node.next.get(name);
  if (!found) {
    found = { id: -1, next: undefined };
    node.next.set(name, found);
  }
  return found;
}
