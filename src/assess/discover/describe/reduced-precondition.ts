/**
 * The few literals of a most specific precondition that imply the rest in every state at hand. They are collected from
 * counterexamples, in one pass: a step that the few allow and the whole does not brings in the most telling literal
 * that rules it out. Then each is dropped again if it can be, the least telling first. A further parameter is
 * existential, and disappears with its last literal.
 */

import { changesOf } from "../../../lifted/action.js";
import type { LiftedLiteral } from "../../../lifted/formula.js";
import type { State } from "../../../lifted/state.js";
import { type Grounding, literalKey, SchemaMatcher } from "../schema.js";
import type { Move } from "../transitions.js";
import type { Hypothesis } from "./generalise.js";

/** Only a precondition that allows nearly anything has so many steps in one state. */
const MAX_STEPS_IN_STATE = 1000;

export class ReducedPrecondition {
  matcher: SchemaMatcher;
  /** The atoms that a step needs and deletes. */
  private readonly consumed: readonly LiftedLiteral[];
  private readonly scanned = new Set<State | Move>();
  private readonly states: State[] = [];
  /** Steps that the whole precondition rules out, by the arguments of their effect. */
  private readonly counterexamples: Grounding[] = [];

  constructor(private readonly hypothesis: Hypothesis) {
    const { effect, precondition } = hypothesis;
    const deleted = new Set(effect.map((one) => literalKey({ ...one, positive: !one.positive })));
    this.consumed = precondition.filter((one) => one.positive && deleted.has(literalKey(one)));
    this.matcher = this.matcherOf(this.consumed);
  }

  /** Takes in the misses and states that it has not seen yet. */
  update(misses: Iterable<Move>, states: Iterable<State>): this {
    const before = this.scanned.size === 0 ? undefined : this.matcher;
    const whole = this.hypothesis.matcher;
    for (const miss of misses) {
      if (this.scanned.has(miss)) continue;
      this.scanned.add(miss);
      const loose = whole.explain(miss) ? undefined : this.matcherOf([]).explain(miss);
      if (loose) this.exclude(this.coreOf(miss.before, loose));
      for (let args = loose && this.matcher.explain(miss); args; args = this.matcher.explain(miss))
        this.exclude(this.coreOf(miss.before, args));
    }
    for (const state of states) {
      if (this.scanned.has(state)) continue;
      this.scanned.add(state);
      this.states.push(state);
      for (let found = this.excess(this.matcher, whole, state); found; found = this.excess(this.matcher, whole, state))
        this.exclude(found);
    }
    if (this.matcher !== before) this.prune();
    return this;
  }

  without(condition: LiftedLiteral): SchemaMatcher {
    return this.matcherOf(this.matcher.conditions.filter((one) => one !== condition));
  }

  /** A step in this state that `wide` allows and `narrow` does not. One that changes nothing is no step. */
  private excess(wide: SchemaMatcher, narrow: SchemaMatcher, state: State): Grounding | undefined {
    const { core, effect } = this.hypothesis;
    let [found, count]: [Grounding | undefined, number] = [undefined, 0];
    wide.each(state, [], (args) => {
      const allowed = narrow.each(state, args.slice(0, core), () => true);
      if (!allowed && changesOf(effect, state, args).length > 0) found = this.coreOf(state, args);
      return found !== undefined || ++count === MAX_STEPS_IN_STATE;
    });
    return found;
  }

  /** A literal over a further parameter may need others beside it: the shortest prefix that suffices names its last. */
  private exclude(step: Grounding): void {
    const { precondition } = this.hypothesis;
    this.counterexamples.push(step);
    while (allows(this.matcher, step)) {
      const chosen = this.matcher.conditions;
      let [low, high] = [0, precondition.length - 1];
      while (low < high) {
        const middle = (low + high) >> 1;
        if (allows(this.matcherOf([...chosen, ...precondition.slice(0, middle + 1)]), step)) low = middle + 1;
        else high = middle;
      }
      this.matcher = this.matcherOf(precondition.filter((one, at) => at === low || chosen.includes(one)));
    }
  }

  private prune(): void {
    for (const condition of this.matcher.conditions.toReversed()) {
      const wider = this.without(condition);
      // "Needs a key, and uses it up" says more than "uses up a key", though without one nothing would happen anyway.
      const opposite = this.matcherOf([...wider.conditions, { ...condition, positive: false }]);
      if (this.consumed.includes(condition) && this.states.some((state) => opposite.first(state, []))) continue;
      const needed = (state: State): boolean => {
        const found = this.excess(wider, this.matcher, state);
        return found !== undefined && this.counterexamples.push(found) > 0;
      };
      if (!this.counterexamples.some((step) => allows(wider, step)) && !this.states.some(needed)) this.matcher = wider;
    }
  }

  private coreOf(state: State, args: Grounding["args"]): Grounding {
    return { state, args: args.slice(0, this.hypothesis.core) };
  }

  private matcherOf(conditions: readonly LiftedLiteral[]): SchemaMatcher {
    return new SchemaMatcher(this.hypothesis, conditions);
  }
}

function allows(matcher: SchemaMatcher, { state, args }: Grounding): boolean {
  return matcher.each(state, args, () => true);
}
