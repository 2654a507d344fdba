import { atomKey, type Step } from "../../../../core/atom.js";
import { DELETE } from "../../../../evidence/strips/effects.js";
import { PROVED } from "../../../../evidence/strips/preconditions.js";
import type { VersionSpace } from "../../../../evidence/strips/version-space.js";
import { literalFor, violatedBy } from "../../../../lifted/candidates.js";
import type { Binding, ProblemInstance } from "../../../../lifted/problem-instance.js";
import type { State } from "../../../../lifted/state.js";
import { colouringOf, mix } from "../../../strategy/colouring.js";
import type { Prospect, StepSource } from "../../../strategy/lookahead.js";
import { Forecast } from "../../reachable/forecast.js";
import { atomsOf } from "../../reachable/knowledge.js";
import { bitAt, Valuation, wordsFor } from "../../reachable/valuation.js";
import { ArgumentSampler } from "./arguments.js";
import type { KeySet } from "./key-set.js";
import { type Expectation, Kinds, KindsOfStep } from "./kinds.js";

/** A part of a plan: one step of a modelled action, or steps of actions that were set aside. */
export interface Test extends Prospect {
  readonly steps: readonly Step[];
  readonly runs: boolean;
  /** Whether it has an `after`. */
  readonly leadsOn: boolean;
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
  /** Made when first needed. */
  kinds: Kinds | undefined;
}

/** One step of a modelled action. Most are listed and never looked at, so each part is worked out on demand. */
class StepTest implements Test {
  private known: boolean | undefined;
  private successor: State | undefined;
  private ownKinds: readonly Kinds[] | undefined;

  constructor(
    readonly action: ActionTests,
    readonly state: State,
    readonly args: Binding,
    readonly alike: Alike,
  ) {}

  get runs(): boolean {
    return this.alike.expectation.runs;
  }

  get steps(): Step[] {
    return [[this.action.space.action.name, ...this.args.map((object) => this.state.instance.names[object])]];
  }

  get leadsOn(): boolean {
    const { space, forecast } = this.action;
    this.known ??= this.runs && space.successes > 0 && forecast.run(this.state, this.args) === 0;
    return this.known;
  }

  get after(): State | undefined {
    if (this.leadsOn) this.successor ??= this.action.forecast.successor(this.state, this.args);
    return this.successor;
  }

  get kinds(): readonly Kinds[] {
    this.ownKinds ??= this.action.kindsOf(this);
    return this.ownKinds;
  }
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
  readonly forecast: Forecast;
  private readonly valuations = new Map<ProblemInstance, Valuation>();
  /** Those of the candidates, for the step that was read last. */
  private readonly values: Int32Array;
  /** For the steps that should fail, and those that should run. */
  private readonly audited: readonly Kinds[];
  private readonly byValues = new Map<number | string, Alike>();
  private readonly byArguments = new Map<number, Kinds>();
  private readonly byState = new WeakMap<State, Map<number, Kinds>>();
  private readonly footprints = new Map<string, Footprint>();

  constructor(
    readonly space: VersionSpace,
    private readonly met: KeySet,
  ) {
    this.kinds = new KindsOfStep(space, met);
    this.sampler = new ArgumentSampler(space, this.kinds.conditions);
    this.forecast = new Forecast(space, atomsOf(space));
    this.values = new Int32Array(wordsFor(atomsOf(space).length));
    this.audited = [false, true].map((runs) => new Kinds([this.kinds.audited(runs)]));
  }

  stepsAt(state: State): Test[] {
    const colouring = colouringOf(state, true);
    const distinct = new Map<string, Test>();
    for (const args of this.sampler.sample(state)) {
      const alike = this.classOf(state, args);
      // Failures that look alike lead nowhere, so one stands for all.
      const key = alike.expectation.runs ? `${args}` : `${alike.id} ${colouring.ofListAt(args, 1)}`;
      if (!distinct.has(key)) distinct.set(key, new StepTest(this, state, args, alike));
    }
    return [...distinct.values()];
  }

  test(state: State, args: Binding): Test {
    return new StepTest(this, state, args, this.classOf(state, args));
  }

  /** The first is the one that only the audit meets. */
  kindsOf({ state, args, alike }: StepTest): Kinds[] {
    const { expectation } = alike;
    if (!alike.kinds) {
      this.read(state, args);
      alike.kinds = new Kinds(this.kinds.ofValues(...this.described()), this.met.size);
    }
    return [
      this.audited[Number(expectation.runs)],
      alike.kinds,
      this.argumentKinds(expectation, state, args),
      this.contextOf(expectation, state),
    ];
  }

  /** The state after a step, in which the atoms with an unknown effect stay as they are. */
  likelyAfter(state: State, [, ...args]: Step): State {
    return this.forecast.successor(
      state,
      args.map((name) => state.instance.number(name)),
    );
  }

  footprint(test: Test): Footprint {
    const [step] = test.steps;
    const key = atomKey(step);
    const known = this.footprints.get(key);
    if (known) return known;
    const { space } = this;
    const { effects, preconditions } = space;
    const { pattern, atoms } = space.ground(step.slice(1));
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
    if (this.footprints.size > MOST_REMEMBERED) this.footprints.clear();
    this.footprints.set(key, footprint);
    return footprint;
  }

  private read(state: State, args: Binding): void {
    let valuation = this.valuations.get(state.instance);
    if (!valuation) {
      valuation = new Valuation(atomsOf(this.space), state.instance);
      this.valuations.set(state.instance, valuation);
    }
    valuation.read(state, args, this.values, 0);
  }

  /** The values that were read last, and the literals that they violate and that may be required. */
  private described(): [values: number[], suspects: number[]] {
    const values = atomsOf(this.space).map((_, one) => bitAt(this.values, one));
    return [values, values.map((value, one) => violatedBy(one, value)).filter((one) => this.space.mayRequire(one))];
  }

  private classOf(state: State, args: Binding): Alike {
    this.read(state, args);
    const key = this.values.length === 1 ? this.values[0] : this.values.join();
    let known = this.byValues.get(key);
    if (!known) {
      known = { id: this.byValues.size, expectation: this.kinds.expect(this.described()[1]), kinds: undefined };
      this.byValues.set(key, known);
    }
    return known;
  }

  /** The arguments' colour at depth 2 settles all their kinds. */
  private argumentKinds(expectation: Expectation, state: State, args: Binding): Kinds {
    const { byArguments } = this;
    const key = mix(colouringOf(state, true).ofListAt(args, 2), codeOf(expectation));
    if (byArguments.size > MOST_REMEMBERED) byArguments.clear();
    const kinds = byArguments.get(key) ?? new Kinds(this.kinds.ofArguments(expectation, state, args), this.met.size);
    byArguments.set(key, kinds);
    return kinds;
  }

  private contextOf(expectation: Expectation, state: State): Kinds {
    const contexts = this.byState.get(state) ?? new Map<number, Kinds>();
    let kinds = contexts.get(codeOf(expectation));
    if (!kinds) {
      kinds = new Kinds(this.kinds.ofState(expectation, state));
      this.byState.set(state, contexts.set(codeOf(expectation), kinds));
    }
    return kinds;
  }
}

function codeOf({ lacks, clean }: Expectation): number {
  return 2 * lacks + Number(clean);
}
