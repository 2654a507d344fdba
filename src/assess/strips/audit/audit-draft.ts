import type { Query } from "../../../agents/agent.js";
import type { Aliasing } from "../../../core/aliasing.js";
import { pick, type Random, shuffled } from "../../../core/random.js";
import { neverRuns, usualAliasing } from "../../../evidence/strips/equal-arguments.js";
import type { Grounding } from "../../../evidence/strips/version-space.js";
import { type Bit, candidateOf, signOf, violatedBy } from "../../../lifted/candidates.js";
import type { ObjectPool } from "../../strategy/object-pool.js";
import { UNSEEN } from "./atoms.js";
import { BackwardDraft, type Opening } from "./backward-draft.js";
import type { Coverage } from "./coverage.js";
import { cover, type Debt, isOpen, owed, pay, shown } from "./debts.js";
import { lackingAliasing, lackingWith } from "./equalities.js";
import { isDue, lack, type Target } from "./targets.js";

/** A step that must succeed. */
interface Sample {
  readonly grounding: Grounding;
  readonly values: Int8Array;
  readonly hidden: readonly number[];
  /** How many missing combinations it has. */
  readonly gain: number;
}

/** Which steps to take: those that are owed, those with any missing combination, or any. */
type Pass = "owed" | "new" | "any";

const URGENCY: Record<Pass, (debt: Debt) => number> = {
  owed,
  new: ({ cases }) => cases.filter(isOpen).length,
  any: () => 1,
};

/** Beyond the usual number of steps, a query takes only those that test something new. */
export interface Length {
  readonly usual: number;
  readonly most: number;
}

const BINDINGS = 8;
/** Of the argument lists that fit, so many are compared. */
const COMPARED = 3;
/** A step may fit once another has been put first, so each gets further tries until this many have not fitted. */
const MISFITS = 30;
/** The share of steps with equal arguments once no combination is missing, and the most equalities in one. */
const EQUAL_ARGUMENTS = { share: 0.4, most: 3 };

/** Chooses the steps of one audit query, and counts them into a coverage. */
export class AuditDraft {
  /** Whether a step that is owed found no room. */
  crowded = false;
  private readonly draft: BackwardDraft;

  constructor(
    readonly coverage: Coverage,
    pool: ObjectPool,
    private readonly random: Random,
  ) {
    this.draft = new BackwardDraft(coverage.evidence.table, pool, random);
  }

  /** It has no steps if the attack does not fit. */
  pack(attacks: boolean, { usual, most }: Length): Query {
    const { target } = this.coverage;
    if (!attacks || !target || this.attack(target)) {
      this.fill(most, "owed");
      this.fill(most, "new");
      this.fill(Math.min(usual, most), "any");
    }
    return this.draft.query();
  }

  private fill(length: number, pass: Pass): void {
    const { draft, random } = this;
    const open = (): Debt[] => this.coverage.debts.filter((debt) => debt.patience.left > 0 && URGENCY[pass](debt) > 0);
    let [waiting, misfits] = [open(), 0];
    while (waiting.length > 0 && draft.length < length && !draft.full) {
      const urgency = waiting.map((debt) => URGENCY[pass](debt) * (1 + random()));
      const debt = waiting[urgency.indexOf(Math.max(...urgency))];
      if (!this.sample(debt, pass)) {
        waiting = waiting.filter((other) => other !== debt);
        this.crowded ||= pass === "owed" && !draft.has(debt.space);
        misfits++;
      } else waiting = pass === "owed" && misfits < MISFITS ? open() : waiting.filter((one) => URGENCY[pass](one) > 0);
    }
  }

  /** Settles the final step, which lacks the target and nothing else. */
  private attack(target: Target): boolean {
    const { space, literal, literals, equalities } = target;
    const wanted = new Map([...literals].map((one) => [candidateOf(one), signOf(one)]));
    const subtyped = shuffled(this.random, space.candidates.restricted).filter((one) => wanted.get(one));
    subtyped.unshift(...space.candidates.restricted.filter((one) => violatedBy(one, 1) === literal));
    const fewest = lackingAliasing(target);
    for (let attempt = 0; attempt < BINDINGS; attempt++) {
      const aliasing = attempt < BINDINGS / 2 ? lackingWith(target, equalities, fewest) : fewest;
      const opening = this.draft.open(space, aliasing, attempt, literal, subtyped);
      if (!opening) continue;
      const { grounding, choices } = opening;
      const values = Int8Array.from(choices, (allowed, group) => {
        const member = grounding.pattern.groups[group].find((one) => wanted.has(one));
        return allowed.length === 1 ? allowed[0] : member === undefined ? UNSEEN : (wanted.get(member) as Bit);
      });
      const after = { ...target, attacks: target.attacks + 1 };
      lack(
        after,
        space.violations(grounding.pattern, (group) => Math.max(0, values[group]) as Bit),
      );
      const vain = after.literals.length === literals.length && after.equalities.length === equalities.length;
      if (vain && target.attacks > 0 && isDue(target)) continue;
      Object.assign(target, after);
      this.draft.prepend(grounding, values, false);
      return true;
    }
    target.patience.left--;
    return false;
  }

  /** Puts a step that must succeed first, if one fits. */
  private sample(debt: Debt, pass: Pass): boolean {
    const { draft } = this;
    const ends = draft.length === 0;
    const seeks = pass === "new" || (pass === "owed" && isOpen(debt.cases[0]));
    const options: Sample[] = [];
    for (let attempt = 0; attempt < BINDINGS; attempt++) {
      const opening = draft.open(debt.space, this.aliasing(debt, pass, attempt), attempt);
      // Only other arguments could make it fit.
      if (!opening && debt.space.action.parameters.length === 0) break;
      const option = opening && this.valued(debt, opening);
      if (option) options.push(option);
      const useful = options.filter(({ gain }) => gain > 0).length;
      if (seeks ? useful >= (draft.inventing ? 1 : COMPARED) : option) break;
    }
    const best = options.sort((a, b) => b.gain - a.gain).at(0);
    if (!best || (seeks && best.gain === 0 && (pass === "new" || debt.steps <= 0))) {
      if (ends && pass !== "new") debt.patience.left--;
      return false;
    }
    cover(debt, best.grounding, best.values, best.hidden);
    pay(debt, !draft.has(debt.space), ends);
    draft.prepend(best.grounding, best.values, true);
    return true;
  }

  private aliasing({ space, cases }: Debt, pass: Pass, attempt: number): Aliasing {
    const { random } = this;
    const { candidates } = space;
    const open = cases.filter(isOpen);
    if (pass === "owed" && isOpen(cases[0])) return cases[0].aliasing;
    if (pass !== "any" && open.length > 0 && attempt < BINDINGS - 1) return pick(random, open).aliasing;
    const equalities = candidates.atoms.slice(candidates.count);
    let aliasing = usualAliasing(space);
    if (attempt > 0 || equalities.length === 0 || random() >= EQUAL_ARGUMENTS.share) return aliasing;
    for (let left = 1 + Math.floor(random() * EQUAL_ARGUMENTS.most); left > 0; left--) {
      const [, first, second] = pick(random, equalities);
      const merged = aliasing.merge(first, second);
      if (merged && !neverRuns(space, candidates.pattern(merged.args))) aliasing = merged;
    }
    return aliasing;
  }

  /** With values for just the atoms that give it missing combinations. Undefined if too much of it would be hidden. */
  private valued({ cases }: Debt, { grounding, choices }: Opening): Sample | undefined {
    const { random } = this;
    const hidden = this.draft.hidden(grounding);
    const values = Int8Array.from(choices, (allowed) => (allowed.length === 1 ? allowed[0] : UNSEEN));
    const found = cases.find(({ pattern }) => pattern === grounding.pattern);
    const seen = found && shown(found, values, hidden);
    if (!seen) return hidden.length === 0 ? { grounding, values, hidden, gain: 0 } : undefined;
    const { tracked, missing } = found;
    const free = [...tracked.keys()].filter((at) => values[tracked[at]] === UNSEEN && !hidden.includes(tracked[at]));
    missing.choose(seen, free, random);
    for (const at of free) values[tracked[at]] = seen[at];
    return { grounding, values, hidden, gain: missing.gain(seen) };
  }
}
