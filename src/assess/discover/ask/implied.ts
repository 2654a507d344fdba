/**
 * An agent's habits can make one literal imply another: if it only ever fights with the key in hand, a beaten monster
 * implies the key, and the door seems to need no key. States that its own steps never lead to can still tell the two
 * apart. These come from taking a capability backwards, and walking on from there. They may be impossible, so they
 * count for nothing until the agent accepts one.
 */
import { pick, type Random, shuffled } from "../../../core/random.js";
import type { Finding } from "../describe/theory.js";
import type { State } from "../world/level.js";
import type { Log, Move } from "../world/log.js";
import { Matcher } from "../world/matcher.js";
import { type Args, changesOf, EQUALITY } from "../world/schema.js";
import { imagine } from "./imagine.js";

const STARTS = 300;
const STEPS = 2500;
const TRIES = 5;
const MAX_CHOICES = 64;

/** For each capability, some steps that its lean precondition allows although an atom that always held is false. */
export function beyondHabit(findings: readonly Finding[], log: Log, random: Random): Move[][] {
  const sound = findings.filter(({ clash }) => !clash);
  const seen = [...log.seen];
  const fluent = new Set(sound.flatMap(({ hypothesis }) => hypothesis.effect.map(({ predicate }) => predicate)));
  const starts = sound.flatMap((finding) =>
    Array.from(
      { length: Math.ceil(STARTS / sound.length) },
      () => undone(finding, pick(random, seen), random) ?? [],
    ).flat(),
  );
  const novel = starts.filter((state) => !log.seen.has(state));
  const states = [...novel, ...imagine(sound, log.seen, random, novel, STEPS)];
  return sound.map(({ hypothesis, lean }) => {
    const { core, effect, precondition } = hypothesis;
    const positive = precondition.filter(
      (one) => one.positive && one.predicate !== EQUALITY && fluent.has(one.predicate),
    );
    const habit = new Matcher(hypothesis, [...new Set([...lean.matcher.conditions, ...positive])]);
    const moves: Move[] = [];
    for (const state of shuffled(random, states)) {
      let tried = 0;
      const breaks = (args: Args): boolean =>
        !habit.first(state, args.slice(0, core)) && changesOf(effect, { state, args }).length > 0;
      const args = lean.matcher.first(state, [], (one) => breaks(one) || ++tried === MAX_CHOICES);
      if (args && breaks(args)) moves.push(log.move(state, state.with(changesOf(effect, { state, args }))));
      if (moves.length === TRIES) break;
    }
    return moves;
  });
}

/** A state from which the capability leads to this one. */
function undone({ hypothesis, lean }: Finding, state: State, random: Random): State | undefined {
  const { core, effect } = hypothesis;
  const untouched = lean.matcher.conditions.filter(({ predicate }) =>
    effect.every((one) => one.predicate !== predicate),
  );
  const backwards = effect.map((one) => ({ ...one, positive: !one.positive }));
  const choices: Args[] = [];
  new Matcher(hypothesis, [...effect, ...untouched]).each(
    state,
    [],
    (args) => choices.push(args.slice(0, core)) === MAX_CHOICES,
  );
  for (const args of shuffled(random, choices).slice(0, 8)) {
    const before = state.with(changesOf(backwards, { state, args }));
    if (lean.matcher.first(before, args)) return before;
  }
  return undefined;
}
