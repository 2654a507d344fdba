import type { Bit } from "../../../lifted/candidates.js";
import type { Binder } from "./matcher.js";

/** An atom that a step may change, with its value afterwards for each value before. */
interface Outcome {
  readonly candidate: number;
  readonly after: readonly [Bit | undefined, Bit | undefined];
}

/** A trie over each parameter's leader, since equal arguments change what a step does. */
interface Node {
  readonly next: Node[];
  outcomes?: readonly Outcome[];
}

/** What a step does if it runs, by the effects known now. */
export class Forecast {
  /** After `run`: how many atoms it is known to flip. */
  count = 0;
  /** Those atoms come first. The array is reused, since most steps are forecast and then never taken. */
  private readonly flips: number[] = [];
  private readonly root: Node = { next: [] };

  get changes(): number[] {
    return this.flips.slice(0, this.count);
  }

  /** For the arguments in the binder's `terms`. Returns how many atoms have an unknown value afterwards. */
  run(binder: Binder): number {
    let unknown = 0;
    this.count = 0;
    for (const { candidate, after } of this.outcomes(binder)) {
      const atom = binder.atom(binder.templates[candidate]);
      const before = binder.instance.truth[atom];
      if (after[before] === undefined) unknown++;
      else if (after[before] !== before) this.flips[this.count++] = atom;
    }
    return unknown;
  }

  private outcomes(binder: Binder): readonly Outcome[] {
    const { terms, domains } = binder;
    let node = this.root;
    for (let slot = 0; slot < domains.length; slot++) {
      let leader = terms.length - 1;
      while (terms[leader] !== terms[slot]) leader--;
      node.next[leader] ??= { next: [] };
      node = node.next[leader];
    }
    node.outcomes ??= outcomesOf(binder);
    return node.outcomes;
  }
}

function outcomesOf({ terms, domains, space, instance }: Binder): Outcome[] {
  const { groups } = space.candidates.pattern(domains.map((_, slot) => instance.names[terms[slot]]));
  const { effects } = space;
  return groups
    .map((group): Outcome => ({ candidate: group[0], after: [effects.outcome(group, 0), effects.outcome(group, 1)] }))
    .filter(({ after }) => after[0] !== 0 || after[1] !== 1);
}
