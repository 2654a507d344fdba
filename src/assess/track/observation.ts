import type { Atom, Step } from "../../core/atom.js";

/** A plan believed valid or invalid. Without `state` it starts in the problem's initial state. */
export interface PlanObservation {
  readonly type: "plan";
  readonly plan: readonly Step[];
  readonly state?: readonly Atom[];
  readonly valid: boolean;
  /** Where a valid plan ended, if that was seen. */
  readonly next?: readonly Atom[];
}

export interface Transition {
  readonly type: "transition";
  readonly state?: readonly Atom[];
  readonly action: Step;
  readonly next: readonly Atom[];
}

/** An `edit` makes it so. An `answer` says that it is so, and may be wrong. */
export interface FeatureObservation {
  readonly type: "edit" | "answer";
  readonly feature: number;
  readonly holds: boolean;
}

export type Observation = PlanObservation | Transition | FeatureObservation;

/** What came of one question. A belief is a function of its settings and of the events so far. */
export type Reply =
  /** `holds` is null for "don't know". */
  | { readonly type: "told"; readonly feature: number; readonly holds: boolean | null }
  | {
      readonly type: "executed";
      readonly state: readonly Atom[];
      readonly plan: readonly Step[];
      readonly executed: number;
      readonly next: readonly Atom[];
    }
  | { readonly type: "refused" };

export type TrackEvent = Observation | Reply;

export function isReply(event: TrackEvent): event is Reply {
  return event.type === "told" || event.type === "executed" || event.type === "refused";
}

/** What an agent's answer shows: the steps that ran, and the one that did not. */
export function observationsIn({ state, plan, executed, next }: Reply & { type: "executed" }): Observation[] {
  const shown: Observation[] = [];
  if (executed === 1) shown.push({ type: "transition", state, action: plan[0], next });
  if (executed > 1) shown.push({ type: "plan", state, plan: plan.slice(0, executed), valid: true, next });
  if (executed < plan.length) shown.push({ type: "plan", state: next, plan: [plan[executed]], valid: false });
  return shown;
}
