/** How much a step promises to show: the more, the less its action has been tried on arguments and states of its kind. */
import type { ActionRules } from "../../../evidence/adl/action-rules.js";
import { type Mutant, mutantsOf, tellsApart } from "../../../evidence/adl/mutants.js";
import type { Example } from "../../../evidence/rules/examples.js";
import type { Point } from "../../../evidence/rules/point.js";
import type { Change, State } from "../../../lifted/state.js";
import { colouringOf, DEPTHS, mix, setHash } from "../../strategy/colouring.js";
import { type Kind, kindsInState, noveltyOf } from "../../strategy/kinds.js";
import type { StepSource } from "../../strategy/lookahead.js";
import { argumentsIn } from "./arguments.js";
import { dropsQuantifiedException, remoteness } from "./remoteness.js";

/** By depth. */
const WEIGHTS = [8, 5, 2, 1];
/** What the rest of the state counts for, beside the arguments. */
const CONTEXT = 0.2;
/** A step that is to fail for several reasons at once says little about any. */
const FAR_MISS = 0.25;
/** Each literal of a precondition should decide so many failures. */
const NEAR_MISSES = 6;
/** Rules should pass so many tests after their last change, even of kinds that they have met. */
const FRESH = 12;

/** A step with what the rules make of it. */
export interface Candidate extends Point {
  readonly novelty: Novelty;
  /** Undefined if it is to fail. */
  readonly after: State | undefined;
  /** The literals that alone forbid it. */
  readonly misses: readonly Mutant[];
  /** For each of those, its `remoteness` if it has any. */
  readonly distances: readonly (number | undefined)[];
  readonly kinds: readonly Kind[];
  /** Those of its state, which all the action's steps there share. */
  readonly context: readonly Kind[];
  /** Whether the log has this very step. */
  known: boolean;
}

/** The failures in the log that one literal alone decided. */
interface NearMisses {
  readonly count: number;
  readonly distances: ReadonlySet<number>;
}

export class Novelty implements StepSource<Candidate> {
  private readonly seen = new Set<number>();
  private readonly counted = new Set<Example>();
  private readonly nearMisses = new WeakMap<Mutant, NearMisses>();
  private readonly contexts = new WeakMap<State, Kind[][]>();

  constructor(
    readonly rules: ActionRules,
    /** How many failures an action may cost before its first success. */
    private readonly searchLimit: number,
  ) {}

  get version(): number {
    return this.rules.version;
  }

  stepsAt(state: State): Candidate[] {
    return argumentsIn(this.rules, state).map((binding) => this.candidate({ state, binding }));
  }

  /** Takes in the examples that are new. */
  update(): void {
    const { examples, precondition } = this.rules;
    const mutants = mutantsOf(precondition);
    for (const example of examples.all.length === this.counted.size ? [] : examples.all) {
      if (this.counted.has(example)) continue;
      this.counted.add(example);
      const ran = example.after !== undefined;
      for (const { key } of [...kindsOf(example, ran && example.changes), ...this.contextOf(example.state, ran)])
        this.seen.add(key);
      for (const mutant of ran ? [] : mutants) this.nearMisses.delete(mutant);
    }
  }

  candidate(point: Point): Candidate {
    const { rules } = this;
    const known = rules.examples.find(point);
    const runs = known ? known.after !== undefined : rules.runs(point);
    const after = runs ? rules.successor(point) : undefined;
    const misses = runs || known ? [] : mutantsOf(rules.precondition).filter((mutant) => tellsApart(mutant, point));
    const kinds = known ? [] : kindsOf(point, after !== undefined && point.state.changesTo(after));
    return {
      ...point,
      novelty: this,
      after,
      misses,
      distances: misses.map((mutant) => (dropsQuantifiedException(mutant) ? remoteness(mutant, point) : undefined)),
      kinds,
      context: this.contextOf(point.state, runs),
      known: !!known,
    };
  }

  /** `planned` are the kinds that earlier steps of the same query will have met. */
  valueOf({ after, misses, distances, kinds, context, known }: Candidate, planned: ReadonlySet<number>): number {
    const { rules, seen } = this;
    if (known) return 0;
    const novelty = noveltyOf([kinds, context], (key) => seen.has(key) || planned.has(key));
    if (rules.examples.successes.length === 0)
      return rules.failures < this.searchLimit ? 1.5 * novelty + 3 / (1 + rules.failures / 100) : 0;
    if (after) return novelty + (rules.passed.successes.length < FRESH ? 3 : 0.3);
    if (misses.length === 0) return FAR_MISS * novelty + 0.1;
    const earlier = misses.map((mutant) => this.missesOf(mutant));
    const fewest = Math.min(...earlier.map(({ count }) => count));
    const isRemote = distances.some((distance, at) => distance !== undefined && !earlier[at].distances.has(distance));
    return novelty + (isRemote ? WEIGHTS[1] : 0) + (fewest < NEAR_MISSES ? 4 / (1 + 0.3 * fewest) : 0.2);
  }

  private missesOf(mutant: Mutant): NearMisses {
    let found = this.nearMisses.get(mutant);
    if (!found) {
      const failures = this.rules.examples.all.filter((one) => !one.after && tellsApart(mutant, one));
      const distances = dropsQuantifiedException(mutant) ? failures.map((one) => remoteness(mutant, one)) : [];
      found = { count: failures.length, distances: new Set(distances) };
      this.nearMisses.set(mutant, found);
    }
    return found;
  }

  private contextOf(state: State, runs: boolean): Kind[] {
    let both = this.contexts.get(state);
    if (!both) {
      const share = this.rules.action.parameters.length === 0 ? 1 : CONTEXT;
      both = [0, 1].map((ran) =>
        kindsInState(
          colouringOf(state),
          8 + ran,
          WEIGHTS.slice(0, 3).map((weight) => share * weight),
        ),
      );
      this.contexts.set(state, both);
    }
    return both[Number(runs)];
  }
}

/** `changes` is false for a step that fails. */
function kindsOf({ state, binding }: Point, changes: readonly Change[] | false): Kind[] {
  const colouring = colouringOf(state);
  const kinds = colouring
    .ofList(binding)
    .map((colour, depth) => ({ key: mix(colour, Number(!!changes)), weight: WEIGHTS[depth] }));
  if (!changes) return kinds;
  const signs = changes.map(({ fact, positive }) => mix(fact.predicate, Number(positive)));
  const counts = signs.map((sign) => mix(sign, Math.min(3, signs.filter((other) => other === sign).length)));
  // The objects that a step finds for itself matter as much as its arguments.
  const touched = DEPTHS.map((depth) =>
    setHash(
      changes.map(({ fact }, at) =>
        fact.objects.reduce((hash, object) => mix(hash, colouring.colours[depth][object]), signs[at]),
      ),
    ),
  );
  return [
    ...kinds,
    { key: mix(setHash(counts), 2), weight: WEIGHTS[0] },
    ...touched.map((hash, depth) => ({ key: mix(hash, 3 + depth), weight: 0.6 * WEIGHTS[depth] })),
  ];
}
