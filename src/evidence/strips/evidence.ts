/** The STRIPS hypothesis space: a version space for each action, with a proof of each conclusion. Priors stay outside. */
import type { Atom, Step } from "../../core/atom.js";
import { AtomTable } from "../../core/atom-table.js";
import type { Vocabulary } from "../../core/vocabulary.js";
import { type Bit, literalFor } from "../../lifted/candidates.js";
import type { Assumptions, Description, HypothesisSpace, PartialUse, Situation } from "../hypothesis-space.js";
import type { Failure, Observation, Success } from "../observation.js";
import type { PartialTraces } from "../partial-traces.js";
import type { Conflict } from "../proof.js";
import type { Timeline } from "./absorb.js";
import { describe, lastGuess } from "./describe.js";
import { likelyModel } from "./likely-model.js";
import { PartialGuess } from "./partial-guess.js";
import { PROVED } from "./preconditions.js";
import { StructuralPrior } from "./prior.js";
import { Propagation } from "./propagation.js";
import { UnresolvedTimelines } from "./unresolved.js";
import { VersionSpace } from "./version-space.js";

/** A result lists all its claims, four for each candidate, up to this many candidates in all. */
const MOST_LISTED = 110_000;

export class Evidence implements HypothesisSpace {
  readonly modelClass = "strips";
  readonly premises = ["conjunctive-preconditions", "unconditional-effects"] as const;
  readonly table = new AtomTable();
  readonly spaces: ReadonlyMap<string, VersionSpace>;
  /** After the first of these, the version spaces of all the actions observed with it are in doubt. */
  readonly conflicts: Conflict[] = [];
  misfits = 0;
  private readonly isVeryLarge: boolean;
  private prior: { readonly revision: number; readonly value: StructuralPrior } | undefined;
  private partial: Propagation | undefined;
  private partialGuess: PartialGuess | undefined;
  private latest: { readonly state: readonly Atom[]; readonly ids: ReadonlySet<number> } | undefined;
  private readonly report = (conflict: Conflict): void => {
    this.misfits++;
    if (!this.conflicts.some(({ actions }) => actions.join() === conflict.actions.join()))
      this.conflicts.push(conflict);
  };
  readonly unresolved = new UnresolvedTimelines(this.report);

  constructor(
    readonly vocabulary: Vocabulary,
    readonly assumptions: Assumptions = {},
  ) {
    this.spaces = new Map(
      vocabulary.actions.map((action) => [
        action.name,
        new VersionSpace(vocabulary, action, this.table, this.report, () => this.spaces.values()),
      ]),
    );
    this.isVeryLarge =
      [...this.spaces.values()].reduce((sum, { candidates }) => sum + candidates.count, 0) > MOST_LISTED;
    for (const { candidates, preconditions } of assumptions.positivePreconditions ? this.spaces.values() : []) {
      for (let candidate = 0; candidate < candidates.count; candidate++)
        preconditions.refute(literalFor(candidate, 0), []);
    }
  }

  /** Grows with each new fact. */
  get revision(): number {
    let sum = 0;
    for (const space of this.spaces.values()) sum += space.revision;
    return sum;
  }

  /** The share of all precondition literals that are settled: a measure of progress. */
  get settled(): number {
    let [open, all] = [0, 0];
    for (const { preconditions } of this.spaces.values()) {
      open += preconditions.open;
      all += preconditions.status.length;
    }
    return all === 0 ? 1 : 1 - open / all;
  }

  space(action: string): VersionSpace {
    const space = this.spaces.get(action);
    if (!space) throw new Error(`no version space for action ${action}`);
    return space;
  }

  covers(action: string): boolean {
    return this.spaces.has(action);
  }

  record(observation: Observation): boolean {
    const space = this.space(("step" in observation ? observation.step : observation.steps[0])[0]);
    const untried = ("step" in observation ? space.failures : space.successes) === 0;
    const [revision, conflicts] = [space.revision, this.conflicts.length];
    const touched = "step" in observation ? this.recordFailure(observation) : this.recordSuccess(observation);
    for (const space of touched) space.propagate();
    this.settle();
    return untried || space.revision > revision || this.conflicts.length > conflicts;
  }

  recordPartial(traces: PartialTraces, use: PartialUse): void {
    this.partial = new Propagation(traces, use, this.spaces, this.report);
    this.partialGuess = new PartialGuess(traces, this.assumptions.positivePreconditions);
    this.partial.start();
    this.settle();
  }

  countRepeats(action: string, successes: number, failures: number): void {
    this.space(action).successes += successes;
    this.space(action).failures += failures;
    this.space(action).tracedFailures += failures;
  }

  runs(step: Step, state: readonly Atom[]): boolean | undefined {
    const suspects = this.suspects(step, this.table.ids(state));
    if (this.space(step[0]).preconditions.mustFail(suspects)) return false;
    return suspects.length === 0 || undefined;
  }

  successor(state: readonly Atom[], steps: readonly Step[]): Atom[] {
    const atoms = this.table.ids(state);
    for (const step of steps) this.advance(atoms, step);
    return [...atoms].map((atom) => this.table.atom(atom));
  }

  describe(action: string, situation: Situation): Description {
    const space = this.space(action);
    const natural = situation.agent === "none" || (situation.start ?? "any") !== "any";
    const { effects, supports } = this.partialGuess?.of(space) ?? {};
    const likely = likelyModel(space, this.chances(space), natural, effects, supports);
    return describe(space, likely, situation, this.assumptions, situation.mayAbridge && this.isVeryLarge);
  }

  guess(action: string): Description {
    return lastGuess(this.space(action));
  }

  /** Applies a step's known effects to a state, in place. Returns false if some effect is unknown, and leaves that atom as it is. */
  advance(state: Set<number>, [action, ...args]: Step): boolean {
    const space = this.space(action);
    const { pattern, atoms } = space.ground(args);
    let certain = true;
    atoms.forEach((atom, group) => {
      const outcome = space.effects.outcome(pattern.groups[group], state.has(atom) ? 1 : 0);
      if (outcome === undefined) certain = false;
      else if (outcome) state.add(atom);
      else state.delete(atom);
    });
    return certain;
  }

  /** The literals that a step violates in a state, in the candidates' order. */
  violations(step: Step, state: ReadonlySet<number>): Int32Array {
    const { space, pattern, atoms } = this.space(step[0]).ground(step.slice(1));
    return space.violations(pattern, (group) => bit(state, atoms[group]));
  }

  /** The literals that may be why a step would fail in a state. With none, it is known to succeed. */
  suspects(step: Step, state: ReadonlySet<number>): number[] {
    const space = this.space(step[0]);
    return [...this.violations(step, state)].filter((literal) => space.mayRequire(literal));
  }

  /** The prior takes in every action, so it is not built for one that has nothing left to guess. */
  private chances(space: VersionSpace): Float64Array {
    const { status, open } = space.preconditions;
    if (open === 0) return Float64Array.from(status, (one) => Number(one === PROVED));
    if (this.prior?.revision !== this.revision) {
      this.prior = { revision: this.revision, value: new StructuralPrior(this) };
      this.prior.value.update();
    }
    return this.prior.value.chances(space);
  }

  /** What one observation shows may complete others. */
  private settle(): void {
    for (let again = true; again; ) {
      const seen = this.partial && this.revision;
      const touched = this.unresolved.revisit();
      for (const space of this.partial ? this.spaces.values() : touched) space.propagate();
      this.partial?.settle();
      again = touched.size > 0 || (this.partial !== undefined && seen !== this.revision);
    }
  }

  private recordFailure({ state, step, before, source }: Failure): VersionSpace[] {
    const space = this.space(step[0]);
    space.failures++;
    if ("trace" in source) space.tracedFailures++;
    const atoms = this.ids(state);
    if (before && !(before.length === state.length && before.every((atom, at) => atom === state[at]))) {
      const start = this.ids(before);
      if (start.size !== atoms.size || missing(start, atoms).length > 0) {
        this.report({ part: "stray", actions: [step[0]], proof: source });
      }
    }
    space.preconditions.fail(this.violations(step, atoms), source);
    return [space];
  }

  private recordSuccess({ before, steps, after, source }: Success): VersionSpace[] {
    const first = this.ids(before);
    const last = after && this.ids(after);
    const citations = steps.map((_, index) => ({ ...source, step: source.step + index }));
    const groundings = steps.map(([name, ...args]) => this.space(name).ground(args));
    const changed = last ? [...missing(first, last), ...missing(last, first)] : [];
    // An atom that kept its value, and that every step is known to ignore, has nothing to show.
    const timelines = new Map<number, Timeline>();
    const follow = (atom: number): void => {
      if (!timelines.has(atom))
        timelines.set(atom, { first: bit(first, atom), last: last && bit(last, atom), touches: [] });
    };
    for (const { space, pattern, atoms } of groundings)
      for (const group of space.relevant(pattern)) follow(atoms[group]);
    changed.forEach(follow);
    for (const [index, { space, pattern, atoms }] of groundings.entries()) {
      const citation = citations[index];
      space.successes++;
      for (const literal of pattern.violated) space.preconditions.refute(literal, citation);
      for (let at = 0; at < atoms.length; at++)
        timelines.get(atoms[at])?.touches.push({ space, group: pattern.groups[at], citation });
    }
    if (changed.some((atom) => timelines.get(atom)?.touches.length === 0)) {
      this.report({ part: "stray", actions: [...new Set(steps.map(([name]) => name))], proof: citations });
    }
    timelines.forEach((timeline) => {
      if (timeline.touches.length > 0) this.unresolved.absorb(timeline);
    });
    return [...new Set(groundings.map(({ space }) => space))];
  }

  /** An observation often starts in the very state in which the one before it ended. */
  private ids(state: readonly Atom[]): ReadonlySet<number> {
    if (this.latest?.state !== state) this.latest = { state, ids: this.table.ids(state) };
    return this.latest.ids;
  }
}

function bit(state: ReadonlySet<number>, atom: number): Bit {
  return state.has(atom) ? 1 : 0;
}

function missing(one: ReadonlySet<number>, other: ReadonlySet<number>): number[] {
  const atoms: number[] = [];
  for (const atom of one) if (!other.has(atom)) atoms.push(atom);
  return atoms;
}
