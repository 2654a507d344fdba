import type { Query } from "../../agents/agent.js";
import type { AtomTable } from "../../core/atom-table.js";
import { pick, type Random } from "../../core/random.js";
import { type Bit, candidateOf, signOf, violatedBy } from "../../evidence/candidates.js";
import { usualAliasing } from "../../evidence/equal-arguments.js";
import type { VersionSpace } from "../../evidence/version-space.js";
import { Cast, type Universe } from "../packing/cast.js";
import { Draft, type Grounding, MAX_ATOMS } from "../packing/draft.js";
import { Scenery } from "../packing/scenery.js";

/** A proved precondition, and how many audit steps have lacked it. */
export interface Target {
  readonly space: VersionSpace;
  readonly literal: number;
  attacks: number;
}

interface AuditStep {
  readonly grounding: Grounding;
  readonly values: Int8Array;
}

const BINDINGS = 8;
const EQUAL_ARGUMENTS = 0.15;
const DENSITIES = [0.5, 0.5, 0.5, 0.2, 0.8];

/** One audit query. */
export class AuditDraft {
  private readonly draft: Draft;
  private readonly scenery: Scenery;
  /** The atoms of the final step, which the steps before it must leave as they are. */
  private readonly pinned = new Set<number>();

  constructor(
    table: AtomTable,
    universe: Universe,
    private readonly random: Random,
  ) {
    this.draft = new Draft(table, new Cast(universe, random));
    this.scenery = new Scenery(this.draft, pick(random, DENSITIES), random);
  }

  /** Counts its steps into `samples` and `target`. */
  pack(samples: Map<VersionSpace, number>, target: Target | undefined, maxSteps: number): Query {
    const { draft, random } = this;
    const attack = target && this.step(target.space, target);
    if (target) target.attacks++;
    if (attack) {
      draft.cast.use(attack.grounding.args);
      for (const [group, atom] of attack.grounding.atoms.entries()) {
        const value = attack.values[group] as Bit;
        draft.cells.set(atom, { initial: value, value, watched: false });
        this.pinned.add(atom);
      }
    }
    let waiting = [...samples.keys()];
    while (waiting.length > 0 && draft.plan.length < maxSteps - Number(Boolean(attack)) && draft.size < MAX_ATOMS) {
      const needs = waiting.map((space) => (samples.get(space) ?? 0) + 4 * random());
      const space = waiting[needs.indexOf(Math.min(...needs))];
      const step = this.step(space);
      if (step) {
        this.add(step);
        samples.set(space, (samples.get(space) ?? 0) + 1);
      } else waiting = waiting.filter((other) => other !== space);
    }
    if (attack) this.add(attack);
    return draft.query();
  }

  private add({ grounding, values }: AuditStep): void {
    this.draft.add(grounding, values, 0);
    this.scenery.around(grounding);
  }

  /** A step that satisfies every possible precondition but the target's. */
  private step(space: VersionSpace, target?: Target): AuditStep | undefined {
    const { draft, random } = this;
    const { atoms, count } = space.candidates;
    for (let attempt = 0; attempt < BINDINGS; attempt++) {
      const onTerms = target && candidateOf(target.literal) >= count;
      let aliasing = onTerms && space.isEquality(target.literal) ? space.aliasing([]) : usualAliasing(space);
      if (
        onTerms
          ? signOf(target.literal) === 0
          : target?.attacks !== 0 && atoms.length > count && random() < EQUAL_ARGUMENTS
      ) {
        const [, first, second] = onTerms ? atoms[candidateOf(target.literal)] : pick(random, atoms.slice(count));
        aliasing = aliasing.merge(first, second) ?? aliasing;
      }
      const args = draft.cast.bind(space.action, aliasing.args, 1 + attempt);
      const grounding = args && draft.ground(space, args);
      const values = grounding && this.values(grounding, target);
      if (grounding && values) return { grounding, values };
    }
    return undefined;
  }

  private values({ space, pattern, atoms }: Grounding, target: Target | undefined): Int8Array | undefined {
    const required = (literal: number): boolean => literal !== target?.literal && space.mayRequire(literal);
    if (pattern.violated.some(required)) return undefined;
    // A first attack reverses the failure that gave the proof: whatever could stand in for the target is then there.
    const reversed = target?.attacks === 0 ? space.preconditions.decisive.get(target.literal)?.violated : undefined;
    const density = pick(this.random, DENSITIES);
    const values = new Int8Array(atoms.length);
    for (const [group, members] of pattern.groups.entries()) {
      const cell = this.draft.cells.get(atoms[group]);
      const allowed = ([0, 1] as const).filter(
        (value) =>
          (!cell || (!cell.watched && cell.value === value)) &&
          !members.some((one) => required(violatedBy(one, value)) || violatedBy(one, 1 - value) === target?.literal) &&
          (!this.pinned.has(atoms[group]) || space.effects.outcome(members, value) === value),
      );
      if (allowed.length === 0) return undefined;
      const free = reversed ? signOf(reversed[members[0]]) : Number(this.random() < density);
      values[group] = allowed.length === 1 ? allowed[0] : free;
    }
    return values;
  }
}
