import type { VersionSpace } from "../../../evidence/strips/version-space.js";
import type { Bit } from "../../../lifted/candidates.js";
import { type LiftedLiteral, literalHolds } from "../../../lifted/formula.js";
import type { Binding, ProblemInstance } from "../../../lifted/problem-instance.js";
import type { Change, State } from "../../../lifted/state.js";
import { Valuation } from "./valuation.js";

/** An atom that a step may change, with its value afterwards for each value before. */
interface Outcome {
  readonly atom: LiftedLiteral;
  readonly after: readonly [Bit | undefined, Bit | undefined];
}

/** The outcomes for one pattern of equal arguments. */
interface Outcomes {
  readonly list: readonly Outcome[];
  readonly valuation: Valuation;
  readonly values: Int32Array;
  /** For each word of `values`, the atoms that become unknown if false and if true, then those that flip likewise. */
  readonly masks: Int32Array;
}

/** A trie over each parameter's leader, since equal arguments change what a step does. */
interface Node {
  readonly next: Node[];
  outcomes: Outcomes | undefined;
}

/** What a step does if it runs, by the effects known now. */
export class Forecast {
  /** After `run`: how many atoms it is known to flip. */
  count = 0;
  private readonly roots = new Map<ProblemInstance, Node>();
  private instance: ProblemInstance | undefined;
  private root: Node = { next: [], outcomes: undefined };

  constructor(
    private readonly space: VersionSpace,
    /** Each candidate, as a positive literal. */
    private readonly atoms: readonly LiftedLiteral[],
  ) {}

  /** Returns how many atoms have an unknown value afterwards. */
  run(state: State, args: Binding): number {
    const { valuation, values, masks } = this.outcomes(state, args);
    valuation.read(state, args, values, 0);
    let unknown = 0;
    this.count = 0;
    for (let word = 0; word < values.length; word++) {
      const bits = values[word];
      unknown += countBits((~bits & masks[4 * word]) | (bits & masks[4 * word + 1]));
      this.count += countBits((~bits & masks[4 * word + 2]) | (bits & masks[4 * word + 3]));
    }
    return unknown;
  }

  /** Apart from `run`, since most steps are forecast and then never taken. Atoms whose value is unknown keep it. */
  successor(state: State, args: Binding): State {
    const changes: Change[] = [];
    for (const { atom, after } of this.outcomes(state, args).list) {
      if (after[0] !== 1 && after[1] !== 0) continue;
      const before = literalHolds(atom, state, args) ? 1 : 0;
      if (after[before] === 1 - before)
        changes.push({ fact: state.instance.intern(atom.predicate, atom.terms, args), positive: !before });
    }
    return state.with(changes);
  }

  private outcomes({ instance }: State, args: Binding): Outcomes {
    const constants = instance.vocabulary.constants.size;
    if (instance !== this.instance) {
      this.root = this.roots.get(instance) ?? { next: [], outcomes: undefined };
      this.roots.set(instance, this.root);
      this.instance = instance;
    }
    let node = this.root;
    for (let slot = 0; slot < args.length; slot++) {
      const leader = args[slot] < constants ? args[slot] : constants + args.indexOf(args[slot]);
      node.next[leader] ??= { next: [], outcomes: undefined };
      node = node.next[leader];
    }
    node.outcomes ??= compile(this.outcomesOf(args.map((object) => instance.names[object])), instance);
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

function compile(list: readonly Outcome[], instance: ProblemInstance): Outcomes {
  const valuation = new Valuation(
    list.map(({ atom }) => atom),
    instance,
  );
  const masks = new Int32Array(4 * valuation.words);
  list.forEach(({ after }, at) => {
    for (let before = 0; before < 2; before++)
      if (after[before] !== before) masks[4 * (at >> 5) + (after[before] === undefined ? 0 : 2) + before] |= 1 << at;
  });
  return { list, valuation, values: new Int32Array(valuation.words), masks };
}

function countBits(word: number): number {
  const pairs = word - ((word >>> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}
