import type { Exchange } from "../../../agents/exchange.js";
import type { Evidence } from "../../../evidence/strips/evidence.js";
import type { VersionSpace } from "../../../evidence/strips/version-space.js";
import { literalFor, signOf } from "../../../lifted/candidates.js";
import { Triples } from "./triples.js";

/** A proved precondition, and how many audit steps have lacked it. */
export interface Target {
  readonly space: VersionSpace;
  readonly literal: number;
  attacks: number;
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
}

/** Triples are followed for this many free atoms, first those that all steps share. The others are left to chance. */
const TRACKED = 16;
const MAX_LEADS = 24;
const SOLOS = 8;

/** How far the audit has got. */
export class Coverage {
  readonly targets: Target[];
  readonly debts: Debt[];

  constructor(
    readonly evidence: Evidence,
    steps: number,
    audits: readonly Exchange[],
  ) {
    const spaces = [...evidence.spaces.values()].filter(({ successes }) => successes > 0);
    this.debts = spaces.map((space) => {
      const free = (one: number): boolean =>
        !space.mayRequire(literalFor(one, 0)) && !space.mayRequire(literalFor(one, 1)) && !space.redundant.has(one);
      const candidates = [...new Set([...space.candidates.shared, ...space.effects.modes.keys()])].filter(free);
      const overwrites = space.candidates.shared.some((one) => free(one) && !space.effects.leavesAlone([one]));
      return {
        space,
        steps,
        solos: overwrites ? SOLOS : 0,
        triples: new Triples(candidates.slice(0, TRACKED)),
        leads: MAX_LEADS,
      };
    });
    // Each capability's first precondition comes before any second one, in case the queries run out.
    this.targets = spaces
      .flatMap((space) => space.preconditions.proved.map((literal, rank) => ({ space, literal, rank, attacks: 0 })))
      .sort((a, b) => a.rank - b.rank);
    for (const exchange of audits) this.recall(exchange);
  }

  /** Whether some capability is owed more random steps. */
  get thin(): boolean {
    return this.debts.some((debt) => owed(debt) > 0);
  }

  /** The precondition that has been attacked least. */
  get target(): Target | undefined {
    return this.targets.reduce<Target | undefined>(
      (best, one) => (best && best.attacks <= one.attacks ? best : one),
      undefined,
    );
  }

  private recall({ query, answer }: Exchange): void {
    const { evidence } = this;
    const state = evidence.table.ids(query.state);
    for (const [index, step] of query.plan.slice(0, answer ? answer.executed + 1 : 0).entries()) {
      const debt = this.debts.find(({ space }) => space.action.name === step[0]);
      if (!debt) return;
      const violated = evidence.violations(step, state);
      if (index === answer?.executed) {
        const target = this.targets.find(({ space, literal }) => space === debt.space && violated.includes(literal));
        if (target) target.attacks++;
        return;
      }
      pay(debt, (candidate) => 1 - signOf(violated[candidate]), index === 0 && answer?.executed === query.plan.length);
      evidence.advance(state, step);
    }
  }
}

/** Above 0 if more is owed, and higher where it is more urgent. */
export function owed({ steps, triples, leads, solos }: Debt): number {
  return Math.max(0, steps) + 8 * Math.max(0, solos) + (triples.complete ? 0 : Math.max(0, leads));
}

/** Counts a step that is expected to succeed. One that `leads` its query had every atom free to be set. */
export function pay(debt: Debt, value: ((candidate: number) => number) | undefined, leads: boolean): void {
  if (value) debt.triples.cover(value);
  debt.solos -= Number(leads);
  debt.steps -= leads ? 4 : 1;
  debt.leads -= Number(leads);
}
