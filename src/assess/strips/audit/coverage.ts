import { type Exchange, failedStep } from "../../../agents/exchange.js";
import type { Step } from "../../../core/atom.js";
import type { Evidence } from "../../../evidence/strips/evidence.js";
import { Overwritten } from "./atoms.js";
import { cover, type Debt, debtOf, owed, pay } from "./debts.js";
import { isDue, lack, type Target, targetsOf } from "./targets.js";

/** A repeat shows little that a new query would not, since the model predicts the answer to both. */
const REPEAT_EVERY = 128;

/** Whether the audit's query of this number asks an earlier one again. */
export const isRepeat = (index: number): boolean => index % REPEAT_EVERY === 2;

/** How far the audit has got. An answer counts for the tests that it makes, whatever it was asked for. */
export class Coverage {
  private followed = 0;
  private audits = 0;

  private constructor(
    readonly evidence: Evidence,
    readonly targets: readonly Target[],
    readonly debts: readonly Debt[],
  ) {}

  /** Before any query. Each capability is owed `steps`, and each test has this much `patience`. */
  static of(evidence: Evidence, steps: number, patience: number): Coverage {
    const spaces = [...evidence.spaces.values()].filter(({ successes }) => successes > 0);
    const debts = spaces.map((space) => debtOf(space, steps, patience));
    return new Coverage(evidence, targetsOf(spaces, patience), debts);
  }

  copy(): Coverage {
    return new Coverage(
      this.evidence,
      this.targets.map((target) => ({ ...target })),
      this.debts.map((debt) => ({ ...debt })),
    );
  }

  /** Whether some capability is owed more steps that succeed. */
  get thin(): boolean {
    return this.debts.some((debt) => owed(debt) > 0);
  }

  /** Lower is better. The capability that is owed the most decides how long the audit takes, so it weighs the most. */
  get backlog(): number {
    return this.debts.reduce((sum, debt) => sum + owed(debt) ** 2, 0);
  }

  /** The precondition that has been attacked least, among those that are owed an attack if any is. */
  get target(): Target | undefined {
    const due = this.targets.filter(isDue);
    return (due.length > 0 ? due : this.targets).reduce<Target | undefined>(
      (best, one) => (one.patience.left <= 0 || (best && best.attacks <= one.attacks) ? best : one),
      undefined,
    );
  }

  /** The capabilities that are owed a step or an attack. */
  get unfinished(): Set<string> {
    return new Set(
      [...this.debts.filter((debt) => owed(debt) > 0), ...this.targets.filter(isDue)].map(
        ({ space }) => space.action.name,
      ),
    );
  }

  /** Takes in the answers that are new. */
  follow(exchanges: readonly Exchange[]): void {
    for (; this.followed < exchanges.length; this.followed++) {
      const exchange = exchanges[this.followed];
      const audit = exchange.purpose === "audit";
      // A failure that is only asked again has no new atoms around it.
      this.recallFailure(exchange, audit && !isRepeat(this.audits));
      this.recallSuccesses(exchange, audit);
      this.audits += Number(audit);
    }
  }

  private recallFailure({ query, answer }: Exchange, attack: boolean): void {
    const { evidence } = this;
    const failed = answer && failedStep(query, answer);
    if (!failed || !evidence.covers(failed[0])) return;
    const space = evidence.space(failed[0]);
    const violated = evidence.violations(failed, evidence.table.ids(answer.state));
    const suspects = violated.filter((literal) => space.mayRequire(literal));
    const target =
      suspects.length === 1 && this.targets.find((one) => one.space === space && one.literal === suspects[0]);
    if (!target) return;
    lack(target, violated);
    target.attacks += Number(attack);
  }

  private recallSuccesses({ query, answer }: Exchange, audit: boolean): void {
    const { evidence } = this;
    const ran = query.plan.slice(0, answer?.executed ?? 0);
    // A capability that was set aside may have altered what the other steps did.
    if (ran.length === 0 || !ran.every(([name]) => evidence.covers(name))) return;
    const state = evidence.table.ids(query.state);
    const steps = ran.map((step: Step) => {
      const grounding = evidence.space(step[0]).ground(step.slice(1));
      const values = Int8Array.from(grounding.atoms, (atom) => Number(state.has(atom)));
      evidence.advance(state, step);
      return { grounding, values };
    });
    const overwritten = new Overwritten();
    for (const [index, { grounding, values }] of [...steps.entries()].reverse()) {
      const debt = this.debts.find(({ space }) => space === grounding.space);
      if (debt) cover(debt, grounding, values, overwritten.hidden(grounding));
      if (debt && audit)
        pay(debt, ran.findIndex(([name]) => name === ran[index][0]) === index, index === query.plan.length - 1);
      overwritten.prepend(grounding);
    }
  }
}
