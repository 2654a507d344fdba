import type { VersionSpace } from "../../../evidence/strips/version-space.js";
import type { Bit } from "../../../lifted/candidates.js";
import { type LiftedLiteral, literalHolds } from "../../../lifted/formula.js";
import type { Binding } from "../../../lifted/problem-instance.js";
import type { Change, State } from "../../../lifted/state.js";

/** An atom that a step may change, with its value afterwards for each value before. */
interface Outcome {
  readonly atom: LiftedLiteral;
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
  private readonly root: Node = { next: [] };

  constructor(
    private readonly space: VersionSpace,
    /** Each candidate, as a positive literal. */
    private readonly atoms: readonly LiftedLiteral[],
  ) {}

  /** Returns how many atoms have an unknown value afterwards. */
  run(state: State, args: Binding): number {
    let unknown = 0;
    this.count = 0;
    for (const { atom, after } of this.outcomes(state, args)) {
      const before = literalHolds(atom, state, args) ? 1 : 0;
      if (after[before] === undefined) unknown++;
      else if (after[before] !== before) this.count++;
    }
    return unknown;
  }

  /** Apart from `run`, since most steps are forecast and then never taken. Atoms whose value is unknown keep it. */
  successor(state: State, args: Binding): State {
    const changes: Change[] = [];
    for (const { atom, after } of this.outcomes(state, args)) {
      const before = literalHolds(atom, state, args) ? 1 : 0;
      if (after[before] === 1 - before)
        changes.push({ fact: state.instance.intern(atom.predicate, atom.terms, args), positive: !before });
    }
    return state.with(changes);
  }

  private outcomes({ instance }: State, args: Binding): readonly Outcome[] {
    const constants = instance.vocabulary.constants.size;
    let node = this.root;
    for (let slot = 0; slot < args.length; slot++) {
      const leader = args[slot] < constants ? args[slot] : constants + args.indexOf(args[slot]);
      node.next[leader] ??= { next: [] };
      node = node.next[leader];
    }
    node.outcomes ??= this.outcomesOf(args.map((object) => instance.names[object]));
    return node.outcomes;
  }

  private outcomesOf(args: readonly string[]): Outcome[] {
    const { candidates, effects } = this.space;
    return candidates
      .pattern(args)
      .groups.map(
        (group): Outcome => ({
          atom: this.atoms[group[0]],
          after: [effects.outcome(group, 0), effects.outcome(group, 1)],
        }),
      )
      .filter(({ after }) => after[0] !== 0 || after[1] !== 1);
  }
}
