import type { Query } from "../../../agents/agent.js";
import type { Aliasing } from "../../../core/aliasing.js";
import type { AtomTable } from "../../../core/atom-table.js";
import { pick, type Random, shuffled } from "../../../core/random.js";
import type { Grounding, VersionSpace } from "../../../evidence/strips/version-space.js";
import type { Bit } from "../../../lifted/candidates.js";
import { ObjectAllocator } from "../../strategy/object-allocator.js";
import type { ObjectPool } from "../../strategy/object-pool.js";
import { Draft, MAX_ATOMS } from "../packing/draft.js";
import { IrrelevantAtoms } from "../packing/irrelevant-atoms.js";
import { neededCandidates } from "../packing/narrowing.js";
import { Overwritten, UNSEEN, valuesFor } from "./atoms.js";

/** A step that fits before the draft, and the values that each of its groups may take. */
export interface Opening {
  readonly grounding: Grounding;
  readonly choices: readonly (readonly Bit[])[];
}

const DENSITIES = [0.5, 0.5, 0.5, 0.2, 0.8];
/** The failure that gave the proof had hardly any atoms about other objects, so the audit's has many. */
const AROUND_FAILURE = 0.8;

/**
 * A query that is built from its last step to its first. The last step needs given values, and a step before it may
 * then start from any value of an atom that it overwrites. The atoms that no step needs get random values in the end.
 */
export class BackwardDraft {
  private readonly draft: Draft;
  private readonly irrelevant: IrrelevantAtoms;
  /** The last first. */
  private readonly steps: { grounding: Grounding; values: Int8Array }[] = [];
  /** For each atom of those steps, the value with which they must start. */
  private readonly needed = new Map<number, number>();
  private readonly overwritten = new Overwritten();

  constructor(
    table: AtomTable,
    pool: ObjectPool,
    private readonly random: Random,
  ) {
    this.draft = new Draft(table, new ObjectAllocator(pool, random));
    this.irrelevant = new IrrelevantAtoms(this.draft, pick(random, DENSITIES), random);
  }

  get length(): number {
    return this.steps.length;
  }

  get full(): boolean {
    return this.length > 0 && this.needed.size / 2 + this.draft.irrelevant.size >= MAX_ATOMS;
  }

  /** Whether a step still gets objects of its own. */
  get inventing(): boolean {
    return this.draft.allocator.room > 0;
  }

  has(space: VersionSpace): boolean {
    return this.steps.some(({ grounding }) => grounding.space === space);
  }

  /** The groups of a step on which its effect would not show, if it came first. */
  hidden(grounding: Grounding): number[] {
    return this.overwritten.hidden(grounding);
  }

  /** A step that can satisfy every possible precondition but `lacking`, and let the `subtyped` candidates be true. */
  open(
    space: VersionSpace,
    { args }: Aliasing,
    attempt: number,
    lacking?: number,
    subtyped: readonly number[] = [],
  ): Opening | undefined {
    const some = shuffled(this.random, space.candidates.restricted).filter(() => this.random() < 0.5);
    const wanted = [...neededCandidates(space), ...subtyped, ...some];
    const grounding = this.draft.cast(space, args, 1 + attempt, wanted, attempt % 2 ? undefined : this.subtypes(space));
    const choices = grounding && this.choices(grounding, lacking);
    return choices && { grounding, choices };
  }

  /** `values` has one of its choices for each group, or `UNSEEN` if any will do. */
  prepend(grounding: Grounding, values: Int8Array, succeeds: boolean): void {
    for (const [group, atom] of grounding.atoms.entries()) this.needed.set(atom, values[group]);
    if (succeeds) this.overwritten.prepend(grounding);
    this.steps.push({ grounding, values });
    this.draft.allocator.use(grounding.args);
    this.irrelevant.around(grounding, succeeds ? undefined : AROUND_FAILURE);
  }

  query(): Query {
    const { draft, random } = this;
    for (const { grounding, values } of this.steps.toReversed()) {
      const density = pick(random, DENSITIES);
      const any = (group: number): number =>
        draft.cells.get(grounding.atoms[group])?.value ?? Number(random() < density);
      draft.add(
        grounding,
        values.map((value, group) => (value === UNSEEN ? any(group) : value)),
        0,
      );
    }
    return draft.query();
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

  private choices({ space, pattern, atoms }: Grounding, lacking: number | undefined): Opening["choices"] | undefined {
    const { table, allocator } = this.draft;
    if (pattern.violated.some((literal) => literal !== lacking && space.mayRequire(literal))) return undefined;
    const barred = new Set(
      space.candidates.restricted
        .map((one) => pattern.groupOf[one])
        .filter((group) => !allocator.pool.admits(table.atom(atoms[group]))),
    );
    const choices: (readonly Bit[])[] = [];
    for (let group = 0; group < atoms.length; group++) {
      const members = pattern.groups[group];
      const after = this.needed.get(atoms[group]) ?? UNSEEN;
      let allowed = valuesFor(space, members, lacking);
      if (barred.has(group)) allowed = allowed.filter((value) => value === 0);
      if (after !== UNSEEN) allowed = allowed.filter((value) => space.effects.outcome(members, value) === after);
      if (allowed.length === 0) return undefined;
      choices.push(allowed);
    }
    return choices;
  }
}
