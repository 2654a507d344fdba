/** Deterministic actions with any precondition, and with conditional and quantified effects. */
import { type Atom, atomText, type Step } from "../../core/atom.js";
import type { Vocabulary } from "../../core/vocabulary.js";
import type { Assumption, Contradiction } from "../../formats/assessment.js";
import { ProblemInstance } from "../../lifted/problem-instance.js";
import { type Change, State } from "../../lifted/state.js";
import type { Assumptions, Description, HypothesisSpace, Situation } from "../hypothesis-space.js";
import { isFailure, type ObjectTypes, type Observation, type Success } from "../observation.js";
import { type Citation, type Conflict, citationText } from "../proof.js";
import { type Example, Instances } from "../rules/examples.js";
import { mostSpecific } from "../rules/induction/specific.js";
import type { Point } from "../rules/point.js";
import { ActionRules } from "./action-rules.js";
import { describe } from "./describe.js";

/** So many repeats would most likely show an action that goes astray one time in five. */
export const ENOUGH_REPEATS = 12;
/** Rules that have seen fewer examples than this are expected to be wrong. */
const SETTLING = 8;

/** Steps whose states in between are unknown. No rule is induced from them, but the rules must fit them. */
export interface Plan {
  readonly observation: Success;
  /** The `version` of the rules that were last compared with it. */
  version: number;
  fits: boolean;
}

/** What the rules make of a plan. */
export interface Simulation {
  /** Each step with the state before it, up to and with the first that the rules forbid. */
  readonly steps: readonly (readonly [ActionRules, Point])[];
  /** Undefined if a step is forbidden. */
  readonly end: State | undefined;
}

/** Shared by the spaces of one log, since the strategy decides it. */
export interface Induction {
  /** Whether a step that the rules get wrong is shrunk before they are mended. If not, they are searched for top-down. */
  shrunk: boolean;
}

export class RuleSpace implements HypothesisSpace {
  readonly modelClass = "adl";
  readonly premises: readonly Assumption[] = [];
  readonly conflicts: Conflict[] = [];
  readonly actions: ReadonlyMap<string, ActionRules>;
  readonly instances: Instances;
  readonly plans: Plan[] = [];
  revision = 0;
  /** How many steps in a row the rules have predicted. */
  calm = 0;
  private lastQuery = 0;
  /** The actions of which anything but tests has come in since their last test. */
  private readonly stale = new Set<string>();

  constructor(
    readonly vocabulary: Vocabulary,
    readonly assumptions: Assumptions,
    private readonly induction: Induction,
  ) {
    this.instances = new Instances(vocabulary);
    this.actions = new Map(
      vocabulary.actions.map((one) => [one.name, new ActionRules(vocabulary, one, this.instances)]),
    );
  }

  get settled(): number {
    return (
      [...this.actions.values()].filter(({ passed }) => passed.successes.length > 0).length / this.actions.size || 0
    );
  }

  get misfits(): number {
    return this.conflicts.length;
  }

  covers(action: string): boolean {
    return this.actions.has(action);
  }

  rulesOf(action: string): ActionRules {
    return this.actions.get(action) as ActionRules;
  }

  record(observation: Observation): boolean {
    // A test is one of the rules that the earlier answers gave. A strategy has fitted them, but a resumed run has not.
    const query = "query" in observation.source ? observation.source.query : 0;
    if (observation.test && !this.induction.shrunk && query !== this.lastQuery) this.fit();
    this.lastQuery = query;
    for (const [name] of isFailure(observation) ? [observation.step] : observation.steps) {
      if (!observation.test) this.stale.add(name);
      else if (this.stale.delete(name) && this.induction.shrunk) this.rulesOf(name).fit(false);
      if (observation.test) this.rulesOf(name).tests[isFailure(observation) ? "failures" : "successes"]++;
      this.calm++;
    }
    let news = true;
    if (isFailure(observation)) {
      const { step, state, before, source } = observation;
      if (before && !this.stateOf(observation, before).equals(this.stateOf(observation, state))) {
        const explanation = `${atomText(step)} failed, and yet the state changed (${citationText(source)}).`;
        this.contradict(step[0], { cause: "unknown", explanation, evidence: [source] });
      } else news = this.recordStep(observation, step, state, undefined);
    } else if (observation.steps.length === 1 && observation.after) {
      news = this.recordStep(observation, observation.steps[0], observation.before, observation.after);
    } else this.recordPlan(observation);
    this.revision += Number(news);
    return news;
  }

  countRepeats(action: string, successes: number, failures: number): void {
    this.rulesOf(action).successes += successes;
    this.rulesOf(action).failures += failures;
  }

  /** Only a step that has been seen to fail is known to. For one that the rules allow, their word is taken. */
  runs(step: Step, atoms: readonly Atom[], objects: ObjectTypes): boolean | undefined {
    const [rules, point] = [this.rulesOf(step[0]), pointOf(this.stateOf({ objects }, atoms), step)];
    const example = rules.examples.find(point);
    return example ? example.after !== undefined : rules.runs(point) || undefined;
  }

  successor(atoms: readonly Atom[], steps: readonly Step[], objects: ObjectTypes): Atom[] {
    const next = (state: State, step: Step): State => this.rulesOf(step[0]).successor(pointOf(state, step));
    return steps.reduce(next, this.stateOf({ objects }, atoms)).atoms();
  }

  simulate(start: State, plan: readonly Step[]): Simulation {
    const steps: [ActionRules, Point][] = [];
    let end = start;
    for (const step of plan) {
      const [rules, point] = [this.rulesOf(step[0]), pointOf(end, step)];
      steps.push([rules, point]);
      if (!rules.runs(point)) return { steps, end: undefined };
      end = rules.successor(point);
    }
    return { steps, end };
  }

  /** Compares a plan with the present rules, unless that is done. */
  fits(plan: Plan): boolean {
    const version = this.versionOf(plan.observation);
    if (plan.version !== version) {
      plan.fits = this.predicted(plan.observation) !== undefined;
      plan.version = version;
    }
    return plan.fits;
  }

  /** Mends all rules for the examples as they are. */
  fit(): void {
    for (const rules of this.actions.values()) rules.fit(!this.induction.shrunk);
  }

  /** Sets aside each action whose rules still get an example wrong, if no rules were found with at least `wrong` such. */
  giveUp(wrong = 0): void {
    for (const [name, rules] of this.actions) {
      const misfit = rules.hopeless >= wrong && rules.misfit();
      if (misfit) this.contradict(name, noRules(misfit.item.example.source));
    }
  }

  contradict(action: string, contradiction: Contradiction): void {
    this.conflicts.push({ part: "effect", actions: [action], proof: contradiction.evidence, contradiction });
  }

  describe(action: string, { ending, agent, start, chance }: Situation): Description {
    this.fit();
    const rules = this.rulesOf(action);
    const { precondition, effects, examples } = rules;
    if (examples.successes.length > 0 && agent === "none") {
      const states = [...this.actions.values()].flatMap((one) => one.examples.all);
      precondition.adopt(mostSpecific(precondition, effects, states));
    }
    const involves = ({ observation }: Plan): boolean => observation.steps.some(([name]) => name === action);
    const unexplained = [
      ...new Set(rules.concepts.flatMap(({ errors }) => [...errors.keys()].map(({ source }) => source))),
      ...this.plans.filter((plan) => involves(plan) && !this.fits(plan)).map(({ observation }) => observation.source),
    ];
    // Where one action works by chance, a surprise that could not be tried again may be chance too.
    const suspect = chance && start !== "any" && rules.repeats < ENOUGH_REPEATS;
    const unrepeated = suspect ? [...rules.surprises].map(({ source }) => source) : [];
    const finished = ending === "done" && agent !== "none" && rules.passed.successes.length > 0;
    const found = describe(rules, finished && unexplained.length + unrepeated.length === 0 ? "tested" : "partial");
    const doubts = { ...(unexplained.length > 0 && { unexplained }), ...(unrepeated.length > 0 && { unrepeated }) };
    return { ...found, capability: { ...found.capability, ...doubts } };
  }

  /** Rules that were fitted to steps of chance would only describe the noise. */
  guess(action: string): Description {
    const found = describe(this.rulesOf(action), "contradicted");
    const chance = this.conflicts.some(
      ({ actions, contradiction }) => actions[0] === action && contradiction?.cause === "chance",
    );
    return chance ? { capability: { ...found.capability, rules: [], tests: undefined } } : found;
  }

  stateOf({ objects }: { readonly objects: ObjectTypes }, atoms: readonly Atom[]): State {
    return State.of(this.instances.of(objects), atoms);
  }

  private versionOf({ steps }: Success): number {
    return steps.reduce((sum, [name]) => sum + this.rulesOf(name).version, 0);
  }

  /** The steps of a plan that goes as the rules say. Its instance is not shared, so that it can be freed. */
  private predicted({ objects, before, steps, after }: Success): Simulation["steps"] | undefined {
    const instance = new ProblemInstance(this.vocabulary, Object.entries(objects), true);
    const { steps: taken, end } = this.simulate(State.of(instance, before), steps);
    const isBasic = ({ fact }: Change): boolean => !this.vocabulary.predicates[fact.predicate].derived;
    return end && !(after && end.changesTo(State.of(instance, after)).some(isBasic)) ? taken : undefined;
  }

  private recordStep(observation: Observation, step: Step, from: readonly Atom[], to?: readonly Atom[]): boolean {
    const { source, test } = observation;
    const rules = this.rulesOf(step[0]);
    const point = pointOf(this.stateOf(observation, from), step);
    const after = to && this.stateOf(observation, to);
    const { state } = point;
    const changes = after ? state.changesTo(after) : [];
    const example: Example = {
      ...point,
      after,
      changes: changes.filter(({ fact }) => !this.vocabulary.predicates[fact.predicate].derived),
      size: from.length + state.instance.names.length,
      source,
    };
    rules[after ? "successes" : "failures"]++;
    const known = rules.examples.find(point);
    if (known && (known.after && after ? !known.after.equals(after) : known.after !== after)) {
      this.contradict(step[0], twoOutcomes(step, known.source, source));
      return true;
    }
    const predicted = known ? rules.concepts.every(({ errors }) => !errors.has(known)) : rules.add(example);
    rules.repeats += Number(known !== undefined && known.changes.length > 0);
    if (known) rules.surprises.delete(known);
    else if (!predicted) {
      this.calm = 0;
      if (rules.examples.all.length > SETTLING) rules.surprises.add(example);
    }
    if (test && predicted) rules.pass(point, after !== undefined, source, known !== undefined);
    return !known;
  }

  private recordPlan(observation: Success): void {
    const plan = { observation, version: -1, fits: true };
    this.plans.push(plan);
    for (const [name] of observation.steps) this.rulesOf(name).successes++;
    if (!observation.test || !observation.after) return;
    const steps = this.predicted(observation);
    if (steps) plan.version = this.versionOf(observation);
    for (const [rules, point] of steps ?? [])
      rules.pass(point, true, observation.source, rules.examples.find(point) !== undefined);
  }
}

export function pointOf(state: State, step: Step): Point {
  return { state, binding: state.instance.argumentsOf(step) };
}

export function noRules(source: Citation): Contradiction {
  const explanation =
    `No rules were found that fit all its steps; the last that they got wrong is ${citationText(source)}. ` +
    "It may depend on a number, on a chain of any length, or on something that the predicates do not show.";
  return { cause: "unknown", explanation, evidence: [source] };
}

export function twoOutcomes(step: Step, one: Citation, other: Citation): Contradiction {
  const explanation =
    `${atomText(step)} had two outcomes in the same state (${citationText(one)} and ${citationText(other)}). ` +
    "The cause is chance, or something that the predicates do not show.";
  return { cause: "chance", explanation, evidence: [one, other] };
}
