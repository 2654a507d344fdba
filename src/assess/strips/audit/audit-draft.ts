import type { Query } from "../../../agents/agent.js";
import type { Aliasing } from "../../../core/aliasing.js";
import type { AtomTable } from "../../../core/atom-table.js";
import { pick, type Random, shuffled } from "../../../core/random.js";
import { neverRuns, usualAliasing } from "../../../evidence/strips/equal-arguments.js";
import type { VersionSpace } from "../../../evidence/strips/version-space.js";
import { type Bit, candidateOf, signOf, violatedBy } from "../../../lifted/candidates.js";
import { ObjectAllocator } from "../../strategy/object-allocator.js";
import type { ObjectPool } from "../../strategy/object-pool.js";
import { Draft, type Grounding, MAX_ATOMS } from "../packing/draft.js";
import { IrrelevantAtoms } from "../packing/irrelevant-atoms.js";
import { neededCandidates } from "../packing/narrowing.js";
import { attack, type Coverage, type Debt, owed, pay, type Target } from "./coverage.js";
import { lackingWith } from "./equalities.js";

/** A step that fits the draft, and the values that each of its groups may take. */
interface Opening {
  readonly grounding: Grounding;
  readonly choices: readonly (readonly Bit[])[];
}

const BINDINGS = 8;
const VALUATIONS = 6;
/** The share of steps with equal arguments, before and after the triples are covered, and the most equalities in one. */
const EQUAL_ARGUMENTS = { before: 0.2, after: 0.6, most: 3 };
const DENSITIES = [0.5, 0.5, 0.5, 0.2, 0.8];

/** Which arguments are equal in the next step that lacks the target. */
function attackAliasing(target: Target): Aliasing {
  const { space, literal, attacks, equalities } = target;
  if (space.isEquality(literal)) return space.aliasing([]);
  const usual = usualAliasing(space);
  if (candidateOf(literal) < space.candidates.count)
    return attacks > 0 ? lackingWith(target, equalities, usual) : usual;
  const [, first, second] = space.candidates.atoms[candidateOf(literal)];
  return usual.merge(first, second) ?? usual;
}

/** One audit query. */
export class AuditDraft {
  private readonly draft: Draft;
  private readonly irrelevant: IrrelevantAtoms;
  /** The atoms of the final step, which the steps before it must leave as they are. */
  private readonly pinned = new Set<number>();
  /** For each atom of the steps so far, its one action, or undefined if there are several. */
  private readonly users = new Map<number, VersionSpace | undefined>();

  constructor(
    table: AtomTable,
    pool: ObjectPool,
    private readonly random: Random,
  ) {
    this.draft = new Draft(table, new ObjectAllocator(pool, random));
    this.irrelevant = new IrrelevantAtoms(this.draft, pick(random, DENSITIES), random);
  }

  /** Counts its steps into `coverage`. */
  pack(coverage: Coverage, target: Target | undefined, maxSteps: number): Query {
    const { draft, random } = this;
    const last = target && this.pin(target);
    if (target && !last) return draft.query();
    let waiting = coverage.debts.filter(({ patience }) => patience.left > 0);
    while (waiting.length > 0 && draft.plan.length < maxSteps - Number(Boolean(last)) && draft.size < MAX_ATOMS) {
      const urgency = waiting.map((debt) => owed(debt) * (1 + random()) + random());
      const debt = waiting[urgency.indexOf(Math.max(...urgency))];
      const solo = !last && debt.solos > 0;
      if (!this.sample(debt, !last && draft.plan.length === 0) || solo)
        waiting = waiting.filter((other) => other !== debt);
    }
    if (last) this.add(...last);
    return draft.query();
  }

  /** Settles the final step, which lacks the target and nothing else. */
  private pin(target: Target): [Grounding, Int8Array] | undefined {
    const { space, literal } = target;
    const first = target.attacks === 0;
    const opening = this.open(space, attackAliasing(target), literal);
    if (!opening) {
      target.patience.left--;
      return undefined;
    }
    const { grounding } = opening;
    attack(target, grounding.args);
    // A first attack reverses the failure that gave the proof: whatever could stand in for the target is then there.
    const violated = space.preconditions.decisive.get(literal)?.violated;
    const values = this.valuation(opening, (candidate) =>
      first && violated ? signOf(violated[candidate]) : undefined,
    );
    this.draft.allocator.use(grounding.args);
    for (const [group, atom] of grounding.atoms.entries()) {
      this.draft.cells.set(atom, { initial: values[group] as Bit, value: values[group] as Bit, watched: false });
      this.pinned.add(atom);
    }
    return [grounding, values];
  }

  private sample(debt: Debt, leads: boolean): boolean {
    const { random } = this;
    const { space, triples } = debt;
    const { atoms, count } = space.candidates;
    const equal = atoms.length > count && !leads && random() < EQUAL_ARGUMENTS[triples.complete ? "after" : "before"];
    const opening = this.open(space, equal ? this.someEqual(space) : usualAliasing(space));
    if (!opening) {
      if (leads) debt.patience.left--;
      return false;
    }
    const { groupOf } = opening.grounding.pattern;
    const options = Array.from({ length: triples.complete ? 1 : VALUATIONS }, () => {
      const wish = triples.wish(random);
      const values = this.valuation(opening, (candidate) => wish.get(candidate));
      return { values, gain: triples.gain((candidate) => values[groupOf[candidate]]) };
    });
    const { values } = options.reduce((best, option) => (option.gain > best.gain ? option : best));
    this.add(opening.grounding, values);
    // With equal arguments, a conditional effect may fall on an atom that is changed anyway.
    if (!equal) pay(debt, (candidate) => values[groupOf[candidate]], leads);
    return true;
  }

  private someEqual(space: VersionSpace): Aliasing {
    const { candidates } = space;
    const equalities = candidates.atoms.slice(candidates.count);
    let aliasing = usualAliasing(space);
    for (let left = 1 + Math.floor(this.random() * EQUAL_ARGUMENTS.most); left > 0; left--) {
      const [, first, second] = pick(this.random, equalities);
      const merged = aliasing.merge(first, second);
      if (merged && !neverRuns(space, candidates.pattern(merged.args))) aliasing = merged;
    }
    return aliasing;
  }

  private valuation({ grounding, choices }: Opening, wanted: (candidate: number) => Bit | undefined): Int8Array {
    const density = pick(this.random, DENSITIES);
    const free = (group: number): number =>
      wanted(grounding.pattern.groups[group][0]) ?? Number(this.random() < density);
    return Int8Array.from(choices, (allowed, group) => (allowed.length === 1 ? allowed[0] : free(group)));
  }

  private add(grounding: Grounding, values: Int8Array): void {
    const { space, atoms } = grounding;
    this.draft.add(grounding, values, 0);
    this.irrelevant.around(grounding);
    for (const atom of atoms) this.users.set(atom, this.usedByOthers(atom, space) ? undefined : space);
  }

  private usedByOthers(atom: number, space: VersionSpace): boolean {
    return this.users.has(atom) && this.users.get(atom) !== space;
  }

  /** A step that can satisfy every possible precondition but `lacking`. */
  private open(space: VersionSpace, aliasing: Aliasing, lacking?: number): Opening | undefined {
    const { draft } = this;
    const usual = usualAliasing(space);
    for (let attempt = 0; attempt < BINDINGS; attempt++) {
      const leaders = attempt > 0 && lacking === undefined ? usual.args : aliasing.args;
      const some = shuffled(this.random, space.candidates.restricted).filter(() => this.random() < 0.5);
      const forbidden = space.candidates.restricted.filter((one) => violatedBy(one, 1) === lacking);
      const wanted = [...neededCandidates(space), ...forbidden, ...some];
      const grounding = draft.cast(
        space,
        leaders,
        1 + attempt,
        wanted,
        attempt % 2 === 0 ? this.subtypes(space) : undefined,
      );
      const choices = grounding && this.choices(grounding, lacking);
      if (grounding && choices) return { grounding, choices };
    }
    return undefined;
  }

  /** New objects all have one type, unless they are asked for by subtype. An agent may treat those differently. */
  private subtypes({ action }: VersionSpace): string[][] | undefined {
    const { pool } = this.draft.allocator;
    if (pool.maxObjects === undefined) return undefined;
    return action.parameters.map(({ type }) => {
      const { objects, types } = pool.role([type]);
      // A real agent may know trucks and planes, but no bare "vehicle".
      const kinds = objects.length > 0 ? new Set(objects.map((one) => pool.typeOf(one))) : types;
      return kinds.size > 1 ? [pick(this.random, [...kinds])] : [];
    });
  }

  private choices({ space, pattern, atoms }: Grounding, lacking: number | undefined): Bit[][] | undefined {
    const required = (literal: number): boolean => literal !== lacking && space.mayRequire(literal);
    if (pattern.violated.some(required)) return undefined;
    const choices: Bit[][] = [];
    for (const [group, members] of pattern.groups.entries()) {
      const cell = this.draft.cells.get(atoms[group]);
      const possible = ([0, 1] as const).filter(
        (value) => !members.some((one) => required(violatedBy(one, value)) || violatedBy(one, 1 - value) === lacking),
      );
      const allowed = possible.filter(
        (value) =>
          (!cell || (!cell.watched && cell.value === value)) &&
          (!this.pinned.has(atoms[group]) || space.effects.outcome(members, value) === value),
      );
      // Overwriting an atom unread would hide whatever an earlier step did to it.
      const blind = possible.length === 2 && !space.effects.leavesAlone(members);
      if (allowed.length === 0 || (blind && this.usedByOthers(atoms[group], space))) return undefined;
      choices.push(allowed);
    }
    return choices;
  }
}
