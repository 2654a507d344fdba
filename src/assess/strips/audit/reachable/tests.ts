import type { Step } from "../../../../core/atom.js";
import { DELETE } from "../../../../evidence/strips/effects.js";
import { PROVED } from "../../../../evidence/strips/preconditions.js";
import type { VersionSpace } from "../../../../evidence/strips/version-space.js";
import { literalFor, violatedBy } from "../../../../lifted/candidates.js";
import { literalHolds } from "../../../../lifted/formula.js";
import type { Binding } from "../../../../lifted/problem-instance.js";
import type { State } from "../../../../lifted/state.js";
import { colouringOf, mix } from "../../../strategy/colouring.js";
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

/** What the steps whose candidates have the same values share. */
interface Alike {
  readonly id: number;
  readonly expectation: Expectation;
  readonly audited: Kinds;
  readonly kinds: Kinds;
}

const MOST_REMEMBERED = 5000;

/** The steps of one action that the audit considers, with what the model expects of each. */
export class ActionTests implements StepSource<Test> {
  readonly version = 0;
  readonly kinds: KindsOfStep;
  /** Lists only the steps that should run, which are far fewer. */
  readonly running: StepSource<Test> = {
    version: 0,
    stepsAt: (state) =>
      this.sampler
        .running(state)
        .map((args) => this.test(state, args))
        .filter(({ runs }) => runs),
  };
  private readonly sampler: ArgumentSampler;
  private readonly forecast: Forecast;
  private readonly byValues = new Map<string, Alike>();
  private readonly byArguments = new Map<number, Kinds>();
  private readonly byState = new WeakMap<State, Map<string, Kinds>>();
  private readonly footprints = new WeakMap<Test, Footprint>();

  constructor(readonly space: VersionSpace) {
    this.kinds = new KindsOfStep(space);
    this.sampler = new ArgumentSampler(space, this.kinds.conditions);
    this.forecast = new Forecast(space, atomsOf(space));
  }

  stepsAt(state: State): Test[] {
    const colouring = colouringOf(state, true);
    const distinct = new Map<string, Test>();
    for (const args of this.sampler.sample(state)) {
      const [alike, colours] = [this.classOf(state, args), colouring.ofList(args)];
      // Failures that look alike lead nowhere, so one stands for all.
      const key = alike.expectation.runs ? `${args}` : `${alike.id} ${colours[1]}`;
      if (!distinct.has(key)) distinct.set(key, this.test(state, args, alike, colours));
    }
    return [...distinct.values()];
  }

  /** The first of its kinds is the one that only the audit meets. */
  test(
    state: State,
    args: Binding,
    { expectation, audited, kinds } = this.classOf(state, args),
    colours = colouringOf(state, true).ofList(args),
  ): Test {
    const { runs } = expectation;
    const known = runs && this.space.successes > 0 && this.forecast.run(state, args) === 0;
    return {
      steps: [[this.space.action.name, ...args.map((object) => state.instance.names[object])]],
      runs,
      after: known ? this.forecast.successor(state, args) : undefined,
      kinds: [
        audited,
        kinds,
        this.argumentKinds(expectation, state, args, colours[2]),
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

  private classOf(state: State, args: Binding): Alike {
    const values = atomsOf(this.space).map((atom) => Number(literalHolds(atom, state, args)));
    const key = values.join("");
    let known = this.byValues.get(key);
    if (!known) {
      const suspects = values.map((value, one) => violatedBy(one, value)).filter((one) => this.space.mayRequire(one));
      const expectation = this.kinds.expect(suspects);
      const [audited, kinds] = [
        { list: [this.kinds.audited(expectation)] },
        { list: this.kinds.ofValues(values, suspects) },
      ];
      known = { id: this.byValues.size, expectation, audited, kinds };
      this.byValues.set(key, known);
    }
    return known;
  }

  /** The arguments' `colour` at depth 2 settles all their kinds. */
  private argumentKinds(expectation: Expectation, state: State, args: Binding, colour: number): Kinds {
    const { byArguments } = this;
    const key = mix(colour, 2 * expectation.lacks + Number(expectation.clean));
    if (byArguments.size > MOST_REMEMBERED) byArguments.clear();
    const kinds = byArguments.get(key) ?? { list: this.kinds.ofArguments(expectation, state, args) };
    byArguments.set(key, kinds);
    return kinds;
  }

  private contextOf(expectation: Expectation, state: State): Kinds {
    const contexts = this.byState.get(state) ?? new Map<string, Kinds>();
    const key = `${expectation.lacks} ${expectation.clean}`;
    const kinds = contexts.get(key) ?? { list: this.kinds.ofState(expectation, state) };
    this.byState.set(state, contexts.set(key, kinds));
    return kinds;
  }
}
