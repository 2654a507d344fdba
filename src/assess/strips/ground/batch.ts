import type { Random } from "../../../core/random.js";
import { entropy } from "../../../core/statistics.js";
import { Belief } from "../../../evidence/strips/belief.js";
import type { Evidence } from "../../../evidence/strips/evidence.js";
import type { VersionSpace } from "../../../evidence/strips/version-space.js";
import { type Bit, candidateOf, literalFor } from "../../../lifted/candidates.js";
import { ObjectAllocator } from "../../strategy/object-allocator.js";
import type { ObjectPool } from "../../strategy/object-pool.js";
import type { StrategySettings } from "../../strategy/strategy.js";
import { type Subject, subjectOf } from "../any-state/candidate-experiment.js";
import { Packer } from "../any-state/packer.js";
import type { Grouping } from "../any-state/trial.js";
import { Draft } from "../packing/draft.js";
import type { ResemblancePrior } from "./prior.js";
import { profileOf } from "./profile.js";

/** Literals with a lower hazard share a step even where single tests cost no query. */
const SINGLY = 0.01;
/** An action's first test violates its long shots, and is meant to succeed: that shows what it adds. */
const FIRST_TEST: Grouping = { threshold: 0.2, limit: 0.2, ownThreshold: 0.02 };
/** The choices for the summed hazard of each step of a later test. */
const LATER_TESTS = [Math.LN2, 0.15, SINGLY];
/** A literal this likely is not searched for, only proved. */
const LIKELY = 0.5;
/** An action that has this many bits left to find waits for others, with which it can share its queries. */
const LONG_SEARCH = 6;
/** So many actions may wait with nothing left but proofs. */
const MOST_QUEUED = 3;
/** What a query that reaches its last step is worth in bits, since that step proves a precondition. */
const PROOF = 0.5;
/** No step is added that is less likely to be reached. */
const HORIZON = 0.2;
/** These bound the time that a query takes to build: the open literals of an action that joins it, and the actions tried for its end. */
const MOST_OPEN = 200;
const MOST_CLOSERS = 6;

/** How many actions one query may be built from. Where all have over 400,000 candidates, a few queries buy much time. */
export function widthOf({ spaces }: Evidence): number {
  const [{ candidates }] = spaces.values();
  return Math.max(12, Math.min(48, Math.floor(2e7 / (spaces.size * candidates.count))));
}

/** Whether a test has left few enough atoms in question for the action to share a query. */
const isNarrowed = (space: VersionSpace): boolean => space.successes > 1 && profileOf(space).open <= MOST_OPEN;

/** The queries of one round. No action is in two of them, so they do not depend on one another. */
export class Batch {
  private spaces: VersionSpace[];
  private maxSteps = 1;
  private readonly chances = new Map<VersionSpace, Float64Array>();
  private readonly beliefs = new Map<VersionSpace, Belief>();

  constructor(
    private readonly evidence: Evidence,
    private readonly prior: ResemblancePrior,
    private readonly settings: StrategySettings,
    private readonly random: Random,
  ) {
    this.spaces = [...evidence.spaces.values()];
  }

  next(maxSteps: number): Draft | undefined {
    this.maxSteps = maxSteps;
    for (const build of this.leads()) {
      for (const pool of this.settings.pools) {
        const draft = build(pool);
        if (!draft) continue;
        const used = new Set(draft.plan.map(([name]) => name));
        this.spaces = this.spaces.filter(({ action }) => !used.has(action.name));
        return draft;
      }
    }
    return undefined;
  }

  /** The ways to build the next query, the most pressing first. */
  private *leads(): Generator<(pool: ObjectPool) => Draft | undefined> {
    const { spaces } = this;
    const ran = spaces.filter(({ successes }) => successes > 0);
    const untried = spaces.filter(({ successes }) => successes === 0);
    // Where all atoms true mostly fails, the search for a first success does better with what it finds on the way.
    const mostlyFails = untried.filter(({ failures }) => failures > 0).length > ran.length + 1;
    for (const space of mostlyFails ? [] : untried) {
      if (space.failures - space.tracedFailures < Math.min(2, this.settings.searchLimit))
        yield (pool) => this.allTrue(space, pool);
    }
    const open = ran.filter((space) => !profileOf(space).known);
    const tested = open.filter(isNarrowed).slice(0, widthOf(this.evidence));
    // The more actions are known, the less the next one has to teach the others.
    const room = Math.min(widthOf(this.evidence), (ran.length - open.length) * 2);
    const search = (space: VersionSpace) => (pool: ObjectPool) => this.search(space, tested, pool);
    // One with only proofs left waits to end other queries, but it informs the prior only once it is known.
    const bits = new Map(tested.map((space) => [space, this.bitsLeft(space)]));
    const isQueued = [...bits.values()].filter((left) => left === 0).length > MOST_QUEUED;
    for (const [space, left] of bits) {
      const mayWait = tested.length <= room && !this.prior.wouldInformMany(space);
      if (!mayWait || (left > 0 ? left < LONG_SEARCH : isQueued)) yield search(space);
    }
    for (const space of open) if (!isNarrowed(space)) yield (pool) => this.firstTest(space, tested, pool);
    for (const space of tested) yield search(space);
  }

  /** The entropy of the literals that are not likely. */
  private bitsLeft(space: VersionSpace): number {
    const chances = this.chancesOf(space);
    let bits = 0;
    for (let literal = 0; literal < 2 * space.candidates.count; literal++)
      if (chances[literal] > 0 && chances[literal] < LIKELY) bits += entropy(chances[literal]);
    return bits;
  }

  /** One atom may be false, so that another action can fail for want of it. */
  private allTrue(space: VersionSpace, pool: ObjectPool): Draft | undefined {
    const draft = this.draft(pool);
    const grounding = draft.cast(space, space.candidates.distinct.args, 0.5, []);
    if (!grounding) return undefined;
    const ran = this.spaces.filter(({ successes }) => successes > 0).slice(-widthOf(this.evidence));
    const deleters = ran.filter((one) =>
      profileOf(one).deleted.some((candidate) => one.candidates.isShared(candidate)),
    );
    // An action that deletes a shared atom cannot run twice in a row.
    const repeats = space.action.parameters.length > 0 && 2 * deleters.length <= ran.length;
    const [closer, lacking] = (!repeats && space.failures === 0 && this.isThrifty && this.proofBeside(space)) || [];
    const values = Int8Array.from(grounding.atoms, (atom) => Number(atom !== lacking && !draft.cells.has(atom)));
    const violated = space.violations(grounding.pattern, (group) => values[group] as Bit);
    if (space.preconditions.mustFail([...violated])) return undefined;
    draft.add(grounding, values, 0);
    const packer = this.packer(draft, [], { threshold: SINGLY, limit: 0.1 }, repeats || closer ? Infinity : 2);
    if (!closer && space.action.parameters.length > 0) {
      const chances = this.chancesOf(space).slice();
      for (const literal of violated) chances[literal] = 0;
      packer.adopt(subjectOf(space, chances));
      packer.pack([], this.random);
    }
    return this.closed(packer, () => (closer ? [closer] : []));
  }

  /** An action that probably needs an atom that it deletes. If that is a shared one, `lead` probably does not need it. */
  private proofBeside(lead: VersionSpace): [VersionSpace, number?] | undefined {
    for (const space of this.waiting(lead)) {
      // After a failure with several suspects, another would most likely show the same.
      if (space.preconditions.clauses.length > 0 || this.evidence.unresolved.involves(space)) continue;
      for (const literal of profileOf(space).unproved) {
        if (this.chancesOf(space)[literal] < LIKELY) continue;
        const at = space.candidates.shared.indexOf(candidateOf(literal));
        if (at < 0) return [space];
        if (this.chancesOf(lead)[literalFor(lead.candidates.shared[at], 1)] < 0.5)
          return [space, space.sharedAtoms[at]];
      }
    }
    return undefined;
  }

  /** The test whose outcome is the least certain. Few steps must each risk much, and many steps little. */
  private search(lead: VersionSpace, tested: readonly VersionSpace[], pool: ObjectPool): Draft | undefined {
    const others = tested.filter((space) => space !== lead);
    const worth = ({ information, draft }: Packer): number => information + PROOF * draft.survival;
    let best: Packer | undefined;
    for (const hazard of this.isThrifty ? LATER_TESTS : LATER_TESTS.slice(0, 1)) {
      const packer = this.filled(lead, others, { threshold: hazard, limit: hazard }, pool);
      if (!packer || (best && worth(packer) <= worth(best))) break;
      best = packer;
    }
    return best && this.closed(best, () => this.waiting(lead));
  }

  private firstTest(lead: VersionSpace, tested: readonly VersionSpace[], pool: ObjectPool): Draft | undefined {
    const packer = this.filled(lead, [], FIRST_TEST, pool);
    return packer && this.closed(packer, () => [...tested.slice(0, MOST_CLOSERS / 2), ...this.waiting(lead)]);
  }

  private filled(
    lead: VersionSpace,
    others: readonly VersionSpace[],
    grouping: Grouping,
    pool: ObjectPool,
  ): Packer | undefined {
    const packer = this.packer(this.draft(pool), [lead, ...others], grouping);
    if (!packer.lead(packer.subjects[0])) return undefined;
    packer.pack([], this.random);
    return packer;
  }

  /** Some actions with a deleted atom to prove, from the one before `lead` backwards: instances of one schema come in a row. */
  private waiting(lead: VersionSpace): VersionSpace[] {
    const at = this.spaces.indexOf(lead);
    const found: VersionSpace[] = [];
    for (let back = 1; back < this.spaces.length && found.length < MOST_CLOSERS; back++) {
      const space = this.spaces.at(at - back) as VersionSpace;
      if (space.successes > 0 && profileOf(space).unproved.length > 0) found.push(space);
    }
    return found;
  }

  private closed(packer: Packer, closers: () => readonly VersionSpace[]): Draft {
    const { draft } = packer;
    const isOpen = (): boolean => this.isThrifty && draft.survival > HORIZON;
    for (const space of isOpen() ? closers().slice(0, MOST_CLOSERS) : []) {
      if (isOpen() && !draft.plan.some(([name]) => name === space.action.name)) packer.closeWith(this.subject(space));
    }
    return draft;
  }

  private packer(draft: Draft, spaces: readonly VersionSpace[], grouping: Grouping, maxSteps = Infinity): Packer {
    return new Packer(
      draft,
      spaces.map((space) => this.subject(space)),
      {
        grouping: { ...grouping, sharing: true },
        maxSteps: Math.min(maxSteps, this.maxSteps),
        horizon: HORIZON,
        thrifty: this.isThrifty,
        bindings: 4,
      },
    );
  }

  private get isThrifty(): boolean {
    return this.settings.minimize === "queries";
  }

  private draft(pool: ObjectPool): Draft {
    return new Draft(this.evidence.table, new ObjectAllocator(pool, this.random));
  }

  private subject(space: VersionSpace): Subject {
    const chances = this.chancesOf(space);
    const belief = this.beliefs.get(space) ?? new Belief(space, chances, []);
    this.beliefs.set(space, belief);
    return { ...subjectOf(space, chances), belief };
  }

  private chancesOf(space: VersionSpace): Float64Array {
    const chances = this.chances.get(space) ?? this.prior.chances(space);
    this.chances.set(space, chances);
    return chances;
  }
}
