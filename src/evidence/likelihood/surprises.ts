/**
 * Tells noise from real changes that no plain effect explains. Both surprise the most probable model. But a wrong value is
 * gone when its atom is next observed, whereas a real change lasts.
 */
import type { Step } from "../../core/atom.js";
import type { ObservedState } from "../../core/observed-state.js";
import type { Vocabulary } from "../../core/vocabulary.js";
import { literalFor } from "../../lifted/candidates.js";
import { fitModel } from "./fit.js";
import { Histories } from "./histories.js";

/** Independent errors are gone at least half of the time, however many there are. This leaves room for chance. */
const LASTING_PER_FLEETING = 1.5;

export interface LoggedStep {
  readonly step: Step;
  readonly states: readonly [ObservedState, ObservedState];
  readonly failed?: boolean;
}

/** Each of the `stretches` is consecutive steps of a trace. */
export function looksLikeNoise(vocabulary: Vocabulary, stretches: readonly (readonly LoggedStep[])[]): boolean {
  const histories = new Histories(vocabulary);
  for (const steps of stretches)
    for (const [at, { step, states, failed = false }] of steps.entries())
      histories.add(step, ...states, failed, at === 0);
  const [{ table }, { actions }] = [histories, fitModel(histories, { noisy: true })];
  let [surprises, fleeting, lasting] = [0, 0, 0];
  for (const steps of stretches) {
    const expected = new Map<number, boolean>();
    /** The atoms whose last observation was a surprise. */
    const odd = new Set<number>();
    let restAreFalse = false;
    const observe = ({ atoms, absent, unknown = [] }: ObservedState): void => {
      const [held, listed] = [table.ids(atoms), table.ids(absent ?? unknown)];
      const falses = absent ? listed : [...expected.keys()].filter((id) => !listed.has(id));
      for (const id of new Set([...held, ...falses])) {
        const differs = (expected.get(id) ?? (restAreFalse ? false : held.has(id))) !== held.has(id);
        if (odd.delete(id)) [fleeting, lasting] = [fleeting + Number(differs), lasting + Number(!differs)];
        else if (differs) odd.add(id);
        surprises += Number(differs);
        expected.set(id, held.has(id));
      }
      restAreFalse = absent === undefined;
    };
    observe(steps[0].states[0]);
    for (const { step, states, failed } of steps) {
      const [name, ...args] = step;
      const [candidates, effect] = [histories.actions.get(name)?.candidates, actions.get(name)?.effect];
      if (candidates && effect && !failed) {
        const pattern = candidates.pattern(args);
        for (const [group, id] of candidates.ground(table, pattern, args).entries()) {
          const sets = (value: number): boolean =>
            pattern.groups[group].some((one) => effect[literalFor(one, value)] > 0.5);
          if (!sets(0) && !sets(1)) continue;
          expected.set(id, sets(1));
          odd.delete(id);
        }
      }
      if (states[1] !== states[0]) observe(states[1]);
    }
  }
  return surprises > 0 && lasting <= LASTING_PER_FLEETING * fleeting;
}
