import type { Step } from "../../../../core/atom.js";
import { DELETE } from "../../../../evidence/strips/effects.js";
import { PROVED } from "../../../../evidence/strips/preconditions.js";
import type { VersionSpace } from "../../../../evidence/strips/version-space.js";
import { literalFor, violatedBy } from "../../../../lifted/candidates.js";
import { literalHolds } from "../../../../lifted/formula.js";
import type { Binding } from "../../../../lifted/problem-instance.js";
import type { State } from "../../../../lifted/state.js";
import { colouringOf } from "../../../strategy/colouring.js";
import type { Kind } from "../../../strategy/kinds.js";
import type { Prospect, StepSource } from "../../../strategy/lookahead.js";
import { Forecast } from "../../reachable/forecast.js";
import { atomsOf } from "../../reachable/knowledge.js";
import { ArgumentSampler } from "./arguments.js";
import { type Expectation, KindsOfStep } from "./kinds.js";

/** Kinds that many steps may share. Those that have been met are dropped from it as the audit goes on. */
export interface Kinds {
  list: readonly Kind[];
  /** How many kinds had been met when that was last done. */
  prunedAt?: number;
}

/** A part of a plan: one step of a modelled action, or steps of actions that were set aside. */
export interface Test extends Prospect {
  readonly steps: readonly Step[];
  readonly runs: boolean;
  readonly kinds: readonly Kinds[];
  /** Undefined for actions that were set aside. */
  readonly action?: ActionTests;
  /** For a step of such an action that has not been tried in its state. */
  readonly untried?: { readonly from: State; readonly likely: State };
}

/** The ground atoms of a step: all, those whose value it depends on, and those that it sets whatever they were. */
export interface Footprint {
  readonly own: readonly number[];
  readonly reads: readonly number[];
  readonly overwrites: readonly number[];
}

/** The steps of one action that the audit considers, with what the model expects of each. */
export class ActionTests implements StepSource<Test> {
  readonly version = 0;
  readonly kinds: KindsOfStep;
  private readonly sampler: ArgumentSampler;
  private readonly forecast: Forecast;
  private readonly byValues = new Map<string, { readonly expectation: Expectation; readonly kinds: Kinds }>();
  private readonly byState = new WeakMap<State, Map<string, Kinds>>();
  private readonly footprints = new WeakMap<Test, Footprint>();

  constructor(readonly space: VersionSpace) {
    this.kinds = new KindsOfStep(space);
    this.sampler = new ArgumentSampler(space, this.kinds.conditions);
    this.forecast = new Forecast(space, atomsOf(space));
  }

  stepsAt(state: State): Test[] {
    const colouring = colouringOf(state, true);
    const distinct = new Map<string, Binding>();
    for (const args of this.sampler.sample(state)) {
      const values = this.valuesOf(state, args);
      // Failures that look alike lead nowhere, so one stands for all.
      const key = this.classOf(values).expectation.runs ? `${args}` : `${values.join("")} ${colouring.ofList(args)[1]}`;
      if (!distinct.has(key)) distinct.set(key, args);
    }
    return [...distinct.values()].map((args) => this.test(state, args));
  }

  /** The first of its kinds is the one that only the audit meets. */
  test(state: State, args: Binding): Test {
    const { expectation, kinds } = this.classOf(this.valuesOf(state, args));
    const { runs } = expectation;
    const known = runs && this.space.successes > 0 && this.forecast.run(state, args) === 0;
    return {
      steps: [[this.space.action.name, ...args.map((object) => state.instance.names[object])]],
      runs,
      after: known ? this.forecast.successor(state, args) : undefined,
      kinds: [
        { list: [this.kinds.audited(expectation)] },
        kinds,
        { list: this.kinds.ofArguments(expectation, state, args) },
        this.contextOf(expectation, state),
      ],
      action: this,
    };
  }

  /** The state after a step, in which the atoms with an unknown effect stay as they are. */
  likelyAfter(state: State, [, ...args]: Step): State {
    return this.forecast.successor(
      state,
      args.map((name) => state.instance.number(name)),
    );
  }

  footprint(test: Test): Footprint {
    const known = this.footprints.get(test);
    if (known) return known;
    const { space } = this;
    const { effects, preconditions } = space;
    const { pattern, atoms } = space.ground(test.steps[0].slice(1));
    const needs = (one: number): boolean =>
      [0, 1].some((value) => preconditions.status[literalFor(one, value)] === PROVED) ||
      (effects.modes[one] === DELETE && space.mayRequire(literalFor(one, 1)));
    const read = pattern.groups.map((group) => group.some(needs));
    const footprint = {
      own: atoms,
      reads: atoms.filter((_, at) => read[at]),
      overwrites: atoms.filter(
        (_, at) => !read[at] && effects.outcome(pattern.groups[at], 0) === effects.outcome(pattern.groups[at], 1),
      ),
    };
    this.footprints.set(test, footprint);
    return footprint;
  }

  private valuesOf(state: State, args: Binding): Uint8Array {
    const atoms = atomsOf(this.space);
    const values = new Uint8Array(atoms.length);
    for (let at = 0; at < atoms.length; at++) values[at] = Number(literalHolds(atoms[at], state, args));
    return values;
  }

  private classOf(values: Uint8Array): { readonly expectation: Expectation; readonly kinds: Kinds } {
    const key = values.join("");
    let known = this.byValues.get(key);
    if (!known) {
      const suspects = Array.from(values, (value, one) => violatedBy(one, value)).filter((one) =>
        this.space.mayRequire(one),
      );
      known = { expectation: this.kinds.expect(suspects), kinds: { list: this.kinds.ofValues(values, suspects) } };
      this.byValues.set(key, known);
    }
    return known;
  }

  private contextOf(expectation: Expectation, state: State): Kinds {
    const contexts = this.byState.get(state) ?? new Map<string, Kinds>();
    const key = `${expectation.lacks} ${expectation.clean}`;
    const kinds = contexts.get(key) ?? { list: this.kinds.ofState(expectation, state) };
    this.byState.set(state, contexts.set(key, kinds));
    return kinds;
  }
}
