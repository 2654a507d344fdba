import type { Atom, Step } from "../core/atom.js";
import { InputError } from "../core/errors.js";
import type { Vocabulary } from "../core/vocabulary.js";
import { fail } from "../pddl/place.js";
import { readBracketed } from "./bracketed.js";
import { Cursor } from "./cursor.js";
import { readJsonLines } from "./json-lines.js";
import { type Entry, Lexicon } from "./lexicon.js";

/** One step of a trajectory. An atom that is in both of its states is the same array in each. */
export interface Transition {
  /** From 0. */
  readonly index: number;
  /** The same array as the last transition's `after`. */
  readonly before: readonly Atom[];
  readonly step: Step;
  readonly after: readonly Atom[];
}

/** Streams the steps of a file in either format. A fault is thrown as an `InputError` when it is reached. */
export async function* readTrajectory(path: string, vocabulary: Vocabulary): AsyncIterable<Transition> {
  const cursor = new Cursor(path);
  try {
    const first = await cursor.peek();
    if (first === "") throw new InputError(`${path}: expected a trajectory, but the file is empty or all comments`);
    const read = first === "{" || first === "[" ? readJsonLines : readBracketed;
    let last: Entry | undefined;
    let before: readonly Atom[] = [];
    let index = 0;
    for await (const entry of read(cursor, new Lexicon(vocabulary))) {
      checkTurn(last, entry);
      if (entry.kind === "state") {
        if (last?.kind === "action") yield { index: index++, before, step: last.step, after: entry.state };
        before = entry.state;
      }
      last = entry;
    }
    if (!last) throw new InputError(`${path}: the trajectory has no state`);
    if (last.kind === "action") fail(last.place, "the trajectory ends on this action; expected the state after it");
  } finally {
    await cursor.close();
  }
}

function checkTurn(last: Entry | undefined, { kind, place }: Entry): void {
  if (!last && kind === "action") fail(place, "the trajectory starts with this action; expected the state before it");
  if (last?.kind !== kind) return;
  if (kind === "action") fail(place, "two actions in a row; expected the state between them");
  fail(place, "two states in a row; expected the action between them. A new trajectory needs a file of its own");
}
