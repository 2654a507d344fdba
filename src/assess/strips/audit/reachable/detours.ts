/**
 * An action that was set aside has no model to plan with, but it may be the only way to the states in which the others
 * matter: a taxi must drive before it can pick anyone up. So its steps are remembered with where they led, and new
 * ones are tried for as long as they turn up objects of a new kind.
 */
import { atomKey, type Step } from "../../../../core/atom.js";
import { pick, type Random } from "../../../../core/random.js";
import type { ProblemInstance } from "../../../../lifted/problem-instance.js";
import type { State } from "../../../../lifted/state.js";
import { colouringOf } from "../../../strategy/colouring.js";
import type { StepSource } from "../../../strategy/lookahead.js";
import type { ActionTests, Test } from "./tests.js";

/** The search ends once its queries have used this up since the last new kind of object. */
const PATIENCE = 18;
const WASTE = { newState: 1, nothingNew: 3 };

/** Steps from a state, with the state that they led to, or undefined if the one step failed. */
export interface Passage {
  readonly from: State;
  readonly steps: readonly Step[];
  readonly to: State | undefined;
}

export class Detours implements StepSource<Test> {
  version = 0;
  /** Lists the steps that the last guess at each action allows. */
  readonly guessed: StepSource<Test> = {
    version: 0,
    stepsAt: (from) =>
      this.guesses.flatMap((guess) =>
        guess.running.stepsAt(from).map(({ steps }) => {
          const untried = { from, likely: guess.likelyAfter(from, steps[0]) };
          return { steps, runs: true, leadsOn: false, after: undefined, kinds: [], untried };
        }),
      ),
  };
  private readonly ways = new Map<ProblemInstance, Map<string, Map<string, Passage>>>();
  private readonly colours = new Set<number>();
  private wasted = 0;

  constructor(private readonly guesses: readonly ActionTests[]) {}

  get promising(): boolean {
    return this.guesses.length > 0 && this.wasted < PATIENCE;
  }

  stepsAt(state: State): Test[] {
    return [...(this.from(state)?.values() ?? [])].flatMap(({ steps, to }) =>
      to && !to.equals(state) ? { steps, runs: true, leadsOn: true, after: to, kinds: [] } : [],
    );
  }

  isUntried({ steps, untried }: Test): boolean {
    return untried !== undefined && !this.from(untried.from)?.has(atomKey(steps[0]));
  }

  /** A random way on, by the guesses. */
  wander(from: State, length: number, random: Random): Step[] {
    const steps: Step[] = [];
    for (let state = from; steps.length < length; ) {
      const test = pick(random, this.guessed.stepsAt(state));
      if (!test?.untried) break;
      steps.push(...test.steps);
      state = test.untried.likely;
    }
    return steps;
  }

  /** Takes in what one query showed: the states that it passed, and its passages by actions that are set aside. */
  note(states: readonly State[], passages: readonly Passage[], isAudit: boolean): void {
    if (this.guesses.length === 0) return;
    const known = this.colours.size;
    const newState = states.some((state) => !this.from(state));
    for (const state of states) {
      const byState = this.ways.get(state.instance) ?? new Map<string, Map<string, Passage>>();
      this.ways.set(state.instance, byState.set(state.key(), this.from(state) ?? new Map()));
      for (const colour of colouringOf(state).colours[0]) this.colours.add(colour);
    }
    let ventured = false;
    for (const passage of passages) {
      const ways = this.from(passage.from) as Map<string, Passage>;
      const key = passage.steps.map(atomKey).join("\n");
      ventured ||= !ways.has(key);
      ways.set(key, passage);
      this.version++;
    }
    if (this.colours.size > known) this.wasted = 0;
    else if (isAudit && ventured) this.wasted += newState ? WASTE.newState : WASTE.nothingNew;
  }

  private from(state: State): Map<string, Passage> | undefined {
    return this.ways.get(state.instance)?.get(state.key());
  }
}
