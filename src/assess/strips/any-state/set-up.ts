/** Steps that teach nothing, but set an atom that all steps share as the next test needs it. */

import { Belief } from "../../../evidence/strips/belief.js";
import { ADD, DELETE } from "../../../evidence/strips/effects.js";
import type { VersionSpace } from "../../../evidence/strips/version-space.js";
import type { Draft } from "../packing/draft.js";
import { neededCandidates } from "../packing/narrowing.js";
import { design, type Intent } from "./trial.js";

/** An action's known effect on an atom that names no parameter. */
export interface Switch {
  readonly space: VersionSpace;
  readonly candidate: number;
}

const RISK_NOTHING: Intent = {
  flip: "none",
  hold: [],
  grouping: { threshold: 0, limit: 0 },
  gamble: false,
  shown: new Set(),
};
const MAX_TRIED = 6;

export function switchesOf(space: VersionSpace): Switch[] {
  const { modes } = space.effects;
  const changed = space.candidates.shared.filter(
    (candidate) => modes[candidate] === ADD || modes[candidate] === DELETE,
  );
  return changed.map((candidate) => ({ space, candidate }));
}

/** Adds a step that is known to succeed, if `helps` says that its switch lets a test in. */
export function setUp(draft: Draft, switches: readonly Switch[], helps: () => boolean): boolean {
  let tried = 0;
  for (const { space, candidate } of switches) {
    const cell = draft.cells.get(draft.table.id(space.candidates.atoms[candidate]));
    if (!cell || cell.watched || space.effects.outcome([candidate], cell.value) !== 1 - cell.value) continue;
    if (++tried > MAX_TRIED) return false;
    const chances = new Float64Array(space.preconditions.status.length).map((_, literal) =>
      Number(space.mayRequire(literal)),
    );
    const step = draft.cast(space, space.candidates.distinct.args, 0.5, neededCandidates(space));
    const trial = step && design(draft, new Belief(space, chances, []), step, RISK_NOTHING);
    if (!trial || trial.shows.length > 0) continue;
    const { value } = cell;
    cell.value = value ? 0 : 1;
    const helpful = helps();
    cell.value = value;
    if (!helpful) continue;
    draft.add(trial.grounding, trial.values, 0);
    return true;
  }
  return false;
}
