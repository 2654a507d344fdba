import type { Atom, Step } from "../core/atom.js";
import type { Problem } from "../core/domain.js";
import { InputError } from "../core/errors.js";
import { isPartial, type ObservedState } from "../core/observed-state.js";
import type { Vocabulary } from "../core/vocabulary.js";
import { fail, type Place } from "../pddl/place.js";
import { readBracketed } from "./bracketed.js";
import { Cursor } from "./cursor.js";
import { readJsonLines } from "./json-lines.js";
import { type Entry, Lexicon } from "./lexicon.js";

export interface TraceState extends ObservedState {
  /** Where it stands in its file. Keeping this keeps a piece of the file's text. */
  readonly place: Place;
}

/** One step of a trajectory. An atom that is in both of its states is the same array in each. */
export interface Transition {
  /** From 0. */
  readonly index: number;
  /** The atoms seen to be true. The same array as the last transition's `after`. */
  readonly before: readonly Atom[];
  readonly step: Step;
  /** The same array as `before`, if a step failed and left the state as it was. */
  readonly after: readonly Atom[];
  /** All that was seen before and after. They are one object if a failed step is followed by no state. */
  readonly states: readonly [TraceState, TraceState];
  /** Set if the step was tried and could not be carried out. */
  readonly failed?: true;
  /** Set if its log has some other field that may mean that it failed. `changed` is whether it was seen to change an atom. */
  readonly unclear?: { readonly place: Place; readonly hint: string; readonly changed: boolean };
}

export interface TraceStep extends Transition {
  /** The file's path, as given. */
  readonly trace: string;
}

/**
 * Streams the steps of a file in any format. A fault is thrown as an `InputError` when it is reached.
 * An object of the `problems` is spelled as it is there.
 */
export async function* readTrajectory(
  path: string,
  vocabulary: Vocabulary,
  problems: readonly Problem[] = [],
): AsyncIterable<Transition> {
  const cursor = new Cursor(path);
  try {
    const first = await cursor.peek();
    if (first === "") throw new InputError(`${path}: expected a trajectory, but the file is empty or all comments`);
    const read = first === "{" || first === "[" ? readJsonLines : readBracketed;
    let last: Entry | undefined;
    let before: TraceState = { atoms: [], place: cursor.place };
    let index = 0;
    for await (const entry of read(cursor, new Lexicon(vocabulary, problems))) {
      checkTurn(last, entry);
      if (last?.kind === "action") {
        const transition = transitionOf(index++, before, last, entry.kind === "state" ? entry : undefined);
        yield transition;
        before = transition.states[1];
      } else if (entry.kind === "state") before = { ...entry.state, place: entry.place };
      last = entry;
    }
    if (!last) throw new InputError(`${path}: the trajectory has no state`);
    if (last.kind === "state") return;
    if (last.success !== false) fail(last.place, "the trajectory ends on this action; expected the state after it");
    yield transitionOf(index, before, last);
  } finally {
    await cursor.close();
  }
}

/** The state after a failed step may be left out. */
function transitionOf(
  index: number,
  from: TraceState,
  action: Entry & { kind: "action" },
  next?: Entry & { kind: "state" },
): Transition {
  const to = next ? { ...next.state, place: next.place } : from;
  const [before, after] = [from.atoms, to.atoms];
  const transition = { index, before, step: action.step, after, states: [from, to] as const };
  const changed = (): boolean => loses(from, to) || loses(to, from);
  if (action.success === false) {
    const unchanged = next && !isPartial(from) && !isPartial(to) && !changed();
    return {
      ...transition,
      failed: true,
      ...(unchanged && { after: before, states: [from, { ...to, atoms: before }] }),
    };
  }
  const { place, hint } = action.hint || !next ? action : next;
  if (!hint || action.success !== undefined) return transition;
  return { ...transition, unclear: { place, hint, changed: changed() } };
}

/** Whether an atom is true in the one state and false in the other, which lists no false atoms. */
function loses(one: ObservedState, { atoms, unknown = [] }: ObservedState): boolean {
  const possible = new Set([...atoms, ...unknown]);
  return one.atoms.some((atom) => !possible.has(atom));
}

function checkTurn(last: Entry | undefined, { kind, place }: Entry): void {
  if (!last && kind === "action") fail(place, "the trajectory starts with this action; expected the state before it");
  if (last?.kind !== kind || (last.kind === "action" && last.success === false)) return;
  if (kind === "action") fail(place, "two actions in a row; expected the state between them");
  fail(place, "two states in a row; expected the action between them. A new trajectory needs a file of its own");
}
