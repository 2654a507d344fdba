import type { Atom } from "../core/atom.js";
import type { Transition } from "./trajectory.js";

/** What the states of one trace mention. */
export class Survey {
  readonly objects = new Set<string>();
  readonly predicates = new Set<string>();
  readonly changing = new Set<string>();
  start: readonly Atom[] | undefined;
  /** The atoms that the first state does not show. */
  unknown: readonly Atom[] = [];
  /** Whether its states list the false atoms, so that nothing counts as false for being left out. */
  open = false;
  private last = new Set<Atom>();

  constructor(readonly path: string) {}

  add({ before, step, after, failed, states: [from, to] }: Transition): void {
    if (!this.start) {
      [this.start, this.last] = [before, new Set(before)];
      [this.unknown, this.open] = [from.unknown ?? [], from.absent !== undefined];
      for (const atom of [...before, ...this.unknown]) this.mention(atom);
    }
    if (this.open) return;
    for (const atom of to.unknown ?? []) this.mention(atom);
    // A step may have failed because it names no object at all.
    if (!failed) for (const object of step.slice(1)) this.objects.add(object);
    const current = new Set(after);
    for (const atom of before) if (!current.has(atom)) this.changing.add(atom[0]);
    for (const atom of after) {
      if (this.last.has(atom)) continue;
      this.changing.add(atom[0]);
      this.mention(atom);
    }
    this.last = current;
  }

  private mention([predicate, ...objects]: Atom): void {
    this.predicates.add(predicate);
    for (const object of objects) this.objects.add(object);
  }
}
