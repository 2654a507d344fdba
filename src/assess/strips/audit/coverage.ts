import type { Exchange } from "../../../agents/exchange.js";
import type { Step } from "../../../core/atom.js";
import { usualAliasing } from "../../../evidence/strips/equal-arguments.js";
import type { Evidence } from "../../../evidence/strips/evidence.js";
import type { VersionSpace } from "../../../evidence/strips/version-space.js";
import { literalFor, signOf } from "../../../lifted/candidates.js";
import { standIns, unmet } from "./equalities.js";
import { Triples } from "./triples.js";

/** How many more times a test may fail to fit an empty query. The copies of a coverage share it. */
interface Patience {
  left: number;
}

/** A proved precondition, and how many audit steps have lacked it. */
export interface Target {
  readonly space: VersionSpace;
  readonly literal: number;
  attacks: number;
  /** The equalities that could stand in for it, and that no such step has had. */
  equalities: readonly number[];
  readonly patience: Patience;
}

/** What the audit still owes one capability. */
export interface Debt {
  readonly space: VersionSpace;
  /** Steps in random states. */
  steps: number;
  readonly triples: Triples;
  /** How many more queries may start with it for the sake of its triples, some of which the objects may not allow. */
  leads: number;
  /** If it overwrites an atom that all steps share: how many more queries must have it only once, so that a second step hides nothing. */
  solos: number;
  readonly patience: Patience;
}

/** Triples are followed for this many free atoms, first those that all steps share. The others are left to chance. */
const TRACKED = 16;
const MAX_LEADS = 24;
const SOLOS = 8;
const REPEAT_EVERY = 16;

/** Whether the audit's query of this number asks an earlier one again. */
export const isRepeat = (index: number): boolean => index % REPEAT_EVERY === 2;

/** How far the audit has got. */
export class Coverage {
  private followed = 0;

  private constructor(
    readonly evidence: Evidence,
    readonly targets: readonly Target[],
    readonly debts: readonly Debt[],
  ) {}

  /** Before any audit query. Each capability is owed `steps`, and each test has this much `patience`. */
  static of(evidence: Evidence, steps: number, patience: number): Coverage {
    const spaces = [...evidence.spaces.values()].filter(({ successes }) => successes > 0);
    const debts = spaces.map((space): Debt => {
      const free = (one: number): boolean =>
        !space.mayRequire(literalFor(one, 0)) && !space.mayRequire(literalFor(one, 1)) && !space.redundant.has(one);
      const candidates = [...new Set([...space.candidates.shared, ...space.effects.modes.keys()])].filter(free);
      const overwrites = space.candidates.shared.some((one) => free(one) && !space.effects.leavesAlone([one]));
      const triples = Triples.of(candidates.slice(0, TRACKED));
      return { space, steps, solos: overwrites ? SOLOS : 0, triples, leads: MAX_LEADS, patience: { left: patience } };
    });
    // Each capability's first precondition comes before any second one, in case the queries run out.
    const targets = spaces
      .flatMap((space) =>
        space.preconditions.proved.map((literal, rank) => ({
          space,
          literal,
          rank,
          attacks: 0,
          patience: { left: patience },
        })),
      )
      .sort((a, b) => a.rank - b.rank);
    const equalities = standIns(targets);
    return new Coverage(
      evidence,
      targets.map((target, at) => ({ ...target, equalities: equalities[at] })),
      debts,
    );
  }

  copy(): Coverage {
    const debts = this.debts.map((debt) => ({ ...debt, triples: debt.triples.copy() }));
    return new Coverage(
      this.evidence,
      this.targets.map((target) => ({ ...target })),
      debts,
    );
  }

  /** Whether some capability is owed more random steps. */
  get thin(): boolean {
    return this.debts.some((debt) => owed(debt) > 0);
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

  /** Takes in the audit's answers that are new. */
  follow(audits: readonly Exchange[]): void {
    for (; this.followed < audits.length; this.followed++) this.recall(audits[this.followed], isRepeat(this.followed));
  }

  private recall({ query, answer }: Exchange, repeated: boolean): void {
    const { evidence } = this;
    if (!answer) return;
    const [ran, failed] = [query.plan.slice(0, answer.executed), query.plan.at(answer.executed)];
    // A failure that is only asked again has nothing new that could stand in for the precondition.
    if (failed && !repeated && evidence.covers(failed[0])) {
      const violated = evidence.violations(failed, evidence.table.ids(answer.state));
      const lacked = this.targets.filter(
        ({ space, literal }) => space.action.name === failed[0] && violated.includes(literal),
      );
      const target = lacked.find(({ attacks }) => attacks === 0) ?? lacked.at(0);
      if (target) attack(target, failed.slice(1));
    }
    // A capability that was set aside may have altered what the other steps did.
    if (!ran.every(([name]) => evidence.covers(name))) return;
    const state = evidence.table.ids(query.state);
    for (const [index, step] of ran.entries()) {
      const debt = this.debts.find(({ space }) => space.action.name === step[0]);
      const violated = evidence.violations(step, state);
      if (debt)
        pay(
          debt,
          isUsual(debt.space, step) ? (candidate) => 1 - signOf(violated[candidate]) : undefined,
          index === 0 && !failed,
        );
      evidence.advance(state, step);
    }
  }
}

/** With equal arguments, a conditional effect may fall on an atom that is changed anyway. */
function isUsual(space: VersionSpace, [, ...args]: Step): boolean {
  return space.candidates.pattern(args) === space.candidates.pattern(usualAliasing(space).args);
}

export function isDue({ attacks, equalities, patience }: Target): boolean {
  return patience.left > 0 && (attacks === 0 || equalities.length > 0);
}

/** Counts a step with these arguments that lacks the target. */
export function attack(target: Target, args: readonly string[]): void {
  target.attacks++;
  target.equalities = unmet(target.space, target.equalities, args);
}

/** Above 0 if more is owed, and higher where it is more urgent. */
export function owed({ steps, triples, leads, solos, patience }: Debt): number {
  if (patience.left <= 0) return 0;
  return Math.max(0, steps) + 8 * Math.max(0, solos) + (triples.complete ? 0 : Math.max(0, leads));
}

/** Counts a step that is expected to succeed. One that `leads` its query had every atom free to be set. */
export function pay(debt: Debt, value: ((candidate: number) => number) | undefined, leads: boolean): void {
  if (value) debt.triples.cover(value);
  debt.solos -= Number(leads);
  debt.steps -= leads ? 4 : 1;
  debt.leads -= Number(leads);
}
