/** The cited steps of a trace whose states leave atoms unknown, with the values that follow from the steps around them. */
import { type Atom, EQUALS, type Step } from "../../core/atom.js";
import { isPartial, type ObservedState } from "../../core/observed-state.js";
import type { Signature } from "../../core/vocabulary.js";
import { backwards, forwards } from "../../evidence/timeline.js";
import type { Transition } from "../../traces/index.js";
import { type Attempt, type Touch, touchesOf, transfer, truth, valuesIn } from "./attempt.js";
import { effectsOfStep, type KnownEffects } from "./known-effects.js";

/** How many steps away a state that shows an atom is looked for. */
const REACH = 100;

interface Kept {
  readonly step: Step;
  readonly failed: Transition["failed"];
  readonly states: readonly [Values, Values];
  groups?: ReturnType<typeof effectsOfStep>;
}

type Values = Attempt["before"];

/** Keeps the steps of one trace that are within reach of a cited one. */
export class Surroundings {
  private readonly kept = new Map<number, Kept>();
  /** Steps up to this one are near a cited step that has been read. */
  private keepUntil = -1;
  private readonly staying = new Set<number>();

  constructor(
    private readonly signatures: readonly Signature[],
    private readonly effects: KnownEffects,
  ) {}

  /** Takes in each step in turn. */
  add({ index, step, failed, states: [from, to] }: Transition): void {
    const before = this.kept.get(index - 1)?.states[1] ?? valuesSeen(from);
    this.kept.set(index, { step, failed, states: [before, to === from ? before : valuesSeen(to)] });
    if (index <= this.keepUntil) this.staying.add(index);
    if (!this.staying.has(index - REACH - 1)) this.kept.delete(index - REACH - 1);
  }

  /** For the step that was added last. Its own effects are not used, so its evidence is not circular. */
  attempt({ index, step, failed, states }: Transition): Attempt {
    this.keepUntil = index + REACH;
    for (let at = index - REACH; at <= index; at++) this.staying.add(at);
    const [stateBefore, stateAfter] = states.map((state) => (isPartial(state) ? undefined : state.atoms));
    const seen = (this.kept.get(index) as Kept).states;
    const before: Values = (atom) =>
      seen[0](atom) ?? this.carried(atom, index, -1) ?? (failed ? after(atom) : undefined);
    const after: Values = (atom) => seen[1](atom) ?? this.carried(atom, index, 1);
    const inferred = (side: "before" | "after", atom: Atom): boolean =>
      seen[side === "before" ? 0 : 1](atom) === undefined;
    return { step, worked: !failed, before, after, inferred, stateBefore, stateAfter: failed ? undefined : stateAfter };
  }

  /** From the nearest state that shows the atom, before the step or after it. */
  private carried(atom: Atom, index: number, direction: 1 | -1): boolean | undefined {
    const touches: Touch[] = [];
    for (let at = index + direction; Math.abs(at - index) <= REACH; at += direction) {
      const kept = this.kept.get(at);
      if (!kept) break;
      kept.groups ??= effectsOfStep(kept.step, this.signatures, this.effects);
      if (!kept.failed) touches.push(...touchesOf(atom, kept.groups));
      const value = kept.states[direction === 1 ? 1 : 0](atom);
      if (value === undefined) continue;
      return direction === 1
        ? truth(backwards(value ? 1 : 0, touches, transfer)[0])
        : truth(forwards(value ? 1 : 0, touches.reverse(), transfer).at(-1));
    }
    if (direction === 1) return undefined;
    // An earlier step may have set it, whatever it was.
    touches.reverse();
    const [ifFalse, ifTrue] = ([0, 1] as const).map((value) => truth(forwards(value, touches, transfer).at(-1)));
    return ifFalse === ifTrue ? ifFalse : undefined;
  }
}

function valuesSeen({ atoms, absent, unknown }: ObservedState): Values {
  const isTrue = valuesIn(atoms);
  const isListed = valuesIn(absent ?? unknown ?? []);
  return (atom) => (isTrue(atom) ? true : atom[0] === EQUALS || isListed(atom) === !!absent ? false : undefined);
}
