/** Observations that no model of the class explains. No feature's probability shows them, so they need a watch of their own. */
import { literalOf, literalText, type Step } from "../../core/atom.js";
import type { PlanObservation, TrackEvent } from "../../formats/belief.js";
import type { Change, Misfit, TrackSettings } from "../../formats/track.js";
import type { Compiler } from "./checks.js";
import type { History } from "./history.js";

type Attempt = Omit<PlanObservation, "type">;

/** An observation to which the belief gave less than this is taken for a wrong one, unless a change follows. */
const UNLIKELY = 0.1;
/** Page's CUSUM tests whether those come at the second of these multiples of the noise, and not at the first. */
const [TOLERATED, ERRATIC] = [2, 15];
/** The logarithm of the likelihood ratio at which it says so. */
const THRESHOLD = Math.log(1e6);

export class Unexplained {
  /** For each action, and last for longer plans: the test's sum, and the unlikely observations since that was 0. */
  readonly sums: Float64Array;
  readonly counts: Float64Array;
  private erratic: { readonly plan: readonly Step[]; readonly times: number } | undefined;

  constructor(
    private readonly actions: readonly string[],
    private readonly compiler: Compiler,
    private readonly settings: TrackSettings,
  ) {
    [this.sums, this.counts] = [new Float64Array(actions.length + 1), new Float64Array(actions.length + 1)];
  }

  /** Notes the probability that the belief gave to some steps. Marshal's proposals are surprised all the time. */
  weigh(plan: readonly Step[], probability: number): void {
    if (this.settings.proposal !== "repair" || plan.length === 0) return;
    const at = plan.length > 1 ? this.actions.length : this.actions.indexOf(plan[0][0]);
    const [usual, high] = [TOLERATED, ERRATIC].map((times) =>
      Math.min(0.9, times * Math.max(0.01, this.settings.noise)),
    );
    const unlikely = probability < UNLIKELY;
    this.sums[at] = Math.max(0, this.sums[at] + Math.log(unlikely ? high / usual : (1 - high) / (1 - usual)));
    this.counts[at] = this.sums[at] > 0 ? this.counts[at] + Number(unlikely) : 0;
    if (this.sums[at] < THRESHOLD) return;
    this.erratic = { plan, times: this.counts[at] };
    this.sums[at] = this.counts[at] = 0;
  }

  /** A change to this action, or what is still being learned of it, explains the surprises so far. */
  forgive(action: string): void {
    for (const at of [this.actions.indexOf(action), this.actions.length]) this.sums[at] = this.counts[at] = 0;
  }

  /** The alerts for an event. Each is the first of its capability, kind and predicate; `history` counts the later ones. */
  look(event: TrackEvent, history: History, now: number): Change[] {
    const attempt = attemptIn(event);
    const found = attempt && attempt.plan.length > 0 && this.misfitIn(attempt);
    const misfits = [
      ...(found ? [{ ...found, plan: attempt.plan, times: 1 }] : []),
      ...(this.erratic ? [{ ...this.erratic, kind: "erratic" as const, literal: "" }] : []),
    ];
    this.erratic = undefined;
    return misfits.flatMap(({ kind, literal, plan, times }) => {
      const [step] = plan;
      const at = history.changes.findIndex(
        (one) =>
          one.unexplained?.kind === kind &&
          one.capability === step[0] &&
          predicateOf(one.literal) === predicateOf(literal),
      );
      const first = history.changes[at] ?? {
        ...{ capability: step[0], part: literal ? "effect" : "precondition", literal, change: "added", edited: false },
        ...{ after: 0, since: now, detected: now },
      };
      const unexplained = {
        kind,
        step,
        steps: plan.length,
        ...first.unexplained,
        times: times + (first.unexplained?.times ?? 0),
      };
      const alert = { ...first, probability: 1 - this.settings.noise ** unexplained.times, unexplained };
      if (at < 0) return alert;
      history.changes[at] = alert;
      return [];
    });
  }

  private misfitIn(attempt: Attempt): { kind: Misfit; literal: string } | undefined {
    const [stray] = this.compiler.strayChanges(attempt.valid ? attempt : { ...attempt, plan: [] });
    if (stray) return { kind: attempt.valid ? "other-objects" : "failed-and-changed", literal: literalText(stray) };
    return attempt.valid || this.compiler.canFail(attempt.plan)
      ? undefined
      : { kind: "failed-for-nothing", literal: "" };
  }
}

function predicateOf(literal: string): string {
  return literal && literalOf(literal).atom[0];
}

function attemptIn(event: TrackEvent): Attempt | undefined {
  if (event.type === "transition") return { ...event, plan: [event.action], valid: true };
  if (event.type !== "executed") return event.type === "plan" ? event : undefined;
  return { ...event, plan: event.plan.slice(0, Math.max(1, event.executed)), valid: event.executed > 0 };
}
