/** Which condition explains which of the agent's own messages. */
import { atomKey } from "../../core/atom.js";
import type { Condition } from "../../core/domain.js";
import { holds } from "../../core/semantics.js";
import { bind } from "../../core/vocabulary.js";
import type { StoredCapability } from "../../formats/assessment.js";
import { type Block, list, remark } from "../document.js";
import { type Complaint, placeOf } from "../evidence/attempt.js";
import type { EvidenceContext } from "../evidence/context.js";

const MOST_QUOTED = 4;

/** For each condition, the failures at which it alone was not met. With several unmet, the message could mean any. */
export function complaintsAbout(
  { witness, vocabulary }: EvidenceContext,
  capability: StoredCapability,
  conditions: readonly Condition[],
): Complaint[][] {
  const found = conditions.map((): Complaint[] => []);
  for (const complaint of witness.complaints?.(capability.name) ?? []) {
    const { objects, state, step } = complaint;
    const world = {
      types: vocabulary.types,
      objects: new Map(Object.entries(objects)),
      state: new Set(state.map(atomKey)),
    };
    const binding = bind(capability, step.slice(1));
    const unmet = found.filter((_, at) => !holds(world, conditions[at], binding));
    if (unmet.length === 1) unmet[0].push(complaint);
  }
  return found.map(distinct);
}

/** The first failure with each message, the commonest message first. */
export function distinct(complaints: readonly Complaint[]): Complaint[] {
  const groups = new Map<string, { first: Complaint; count: number }>();
  for (const complaint of complaints) {
    const group = groups.get(complaint.message) ?? { first: complaint, count: 0 };
    groups.set(complaint.message, { ...group, count: group.count + 1 });
  }
  return [...groups.values()].sort((a, b) => b.count - a.count).map(({ first }) => first);
}

export function quotations(title: string, complaints: readonly Complaint[]): Block[] {
  const items = complaints.slice(0, MOST_QUOTED).map(({ message, citation }) => `“${message}” (${placeOf(citation)})`);
  return items.length > 0 ? [remark(title), list(items)] : [];
}
