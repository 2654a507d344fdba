/**
 * An agent's habits can make one literal imply another: if it only ever fights with the key in hand, a beaten monster
 * implies the key, and the door seems to need no key. States that its own steps never lead to can still tell the two
 * apart. These come from taking a capability backwards, and walking on from there. They may be impossible, so they
 * count for nothing until the agent accepts one.
 */

import { pick, type Random, shuffled } from "../../../core/random.js";
import { changesOf } from "../../../lifted/action.js";
import { EQUALITY } from "../../../lifted/formula.js";
import type { Binding } from "../../../lifted/problem-instance.js";
import type { State } from "../../../lifted/state.js";
import type { Finding } from "../describe/theory.js";
import { SchemaMatcher } from "../schema.js";
import type { Move, Transitions } from "../transitions.js";
import { rollouts } from "./rollouts.js";

const STARTS = 300;
const STEPS = 2500;
const TRIES = 5;
const MAX_CHOICES = 64;

/** For each capability, some steps that its reduced precondition allows although an atom that always held is false. */
export function beyondHabit(findings: readonly Finding[], transitions: Transitions, random: Random): Move[][] {
  const sound = findings.filter(({ clash }) => !clash);
  const seen = [...transitions.seen];
  const fluent = new Set(sound.flatMap(({ hypothesis }) => hypothesis.effect.map(({ predicate }) => predicate)));
  const starts = sound.flatMap((finding) =>
    Array.from(
      { length: Math.ceil(STARTS / sound.length) },
      () => undone(finding, pick(random, seen), random) ?? [],
    ).flat(),
  );
  const novel = starts.map((state) => transitions.intern(state)).filter((state) => !transitions.seen.has(state));
  const states = [...novel, ...rollouts(sound, transitions, random, novel, STEPS)];
  return sound.map(({ hypothesis, reduced }) => {
    const { core, effect, precondition } = hypothesis;
    const positive = precondition.filter(
      (one) => one.positive && one.predicate !== EQUALITY && fluent.has(one.predicate),
    );
    const habit = new SchemaMatcher(hypothesis, [...new Set([...reduced.matcher.conditions, ...positive])]);
    const moves: Move[] = [];
    for (const state of shuffled(random, states)) {
      let tried = 0;
      const breaks = (args: Binding): boolean =>
        !habit.first(state, args.slice(0, core)) && changesOf(effect, state, args).length > 0;
      const args = reduced.matcher.first(state, [], (one) => breaks(one) || ++tried === MAX_CHOICES);
      if (args && breaks(args)) moves.push(transitions.move(state, state.with(changesOf(effect, state, args))));
      if (moves.length === TRIES) break;
    }
    return moves;
  });
}

/** A state from which the capability leads to this one. */
function undone({ hypothesis, reduced }: Finding, state: State, random: Random): State | undefined {
  const { core, effect } = hypothesis;
  const untouched = reduced.matcher.conditions.filter(({ predicate }) =>
    effect.every((one) => one.predicate !== predicate),
  );
  const backwards = effect.map((one) => ({ ...one, positive: !one.positive }));
  const choices: Binding[] = [];
  new SchemaMatcher(hypothesis, [...effect, ...untouched]).each(
    state,
    [],
    (args) => choices.push(args.slice(0, core)) === MAX_CHOICES,
  );
  for (const args of shuffled(random, choices).slice(0, 8)) {
    const before = state.with(changesOf(backwards, state, args));
    if (reduced.matcher.first(before, args)) return before;
  }
  return undefined;
}
