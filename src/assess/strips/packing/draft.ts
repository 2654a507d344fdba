/**
 * A query under construction. Its start state is chosen lazily: an atom is free until a step depends on it or may
 * change it, and from then on the draft follows its value. An atom on which a step's effect is unknown is watched:
 * later steps must leave it alone, so that the final state shows that effect.
 */
import type { Query } from "../../../agents/agent.js";
import type { Atom, Step } from "../../../core/atom.js";
import type { AtomTable } from "../../../core/atom-table.js";
import type { Grounding, VersionSpace } from "../../../evidence/strips/version-space.js";
import type { Bit } from "../../../lifted/candidates.js";
import type { ObjectAllocator } from "../../strategy/object-allocator.js";
import type { Casting } from "../../strategy/object-pool.js";
import { narrowed } from "./narrowing.js";

export interface Cell {
  readonly initial: Bit;
  /** After the steps so far. For a watched atom it is only a guess. */
  value: Bit;
  watched: boolean;
  /** The index of the step that made it watched. */
  since?: number;
}

export type { Grounding };

/** In a step's values: it neither depends on this atom nor changes it. */
export const INDIFFERENT = -1;

/** No step is added to a larger start state: it makes a query slow to send and to store. */
export const MAX_ATOMS = 3000;

const DRAFTS = { most: 24, candidates: 12_000 };

/** How many drafts of a query about these actions to compare. The larger they are, the longer each takes. */
export function mostDrafts(spaces: readonly VersionSpace[]): number {
  return Math.min(DRAFTS.most, DRAFTS.candidates / spaces.reduce((sum, { candidates }) => sum + candidates.count, 0));
}

export class Draft {
  readonly plan: Step[] = [];
  readonly cells = new Map<number, Cell>();
  /** Atoms that start true unless a step needs otherwise. */
  readonly irrelevant = new Set<number>();
  /** The chance that every step so far succeeds. */
  survival = 1;
  private trueCells = 0;
  /** The steps from this index on are all of one action. */
  private runStart = 0;

  constructor(
    readonly table: AtomTable,
    readonly allocator: ObjectAllocator,
  ) {}

  /** About how many atoms the start state lists. */
  get size(): number {
    return this.trueCells + this.irrelevant.size;
  }

  /**
   * A step whose arguments are equal where `leaders` are, and let the `wanted` restricted candidates be true as far as
   * the objects allow. `noise` is as for the allocator, and `subtypes` are kept to if some objects have them.
   */
  cast(
    space: VersionSpace,
    leaders: readonly string[],
    noise: number,
    wanted: readonly number[],
    subtypes?: Casting["subtypes"],
  ): Grounding | undefined {
    const { allocator, cells, table } = this;
    const start =
      subtypes && allocator.pool.canCast(space.action, { leaders, subtypes }) ? { leaders, subtypes } : { leaders };
    const casting = narrowed(allocator.pool, space, start, wanted, allocator.random);
    const args = allocator.bind(space.action, casting.leaders, noise, casting.subtypes);
    if (!args) return undefined;
    const grounding = space.ground(args);
    for (const candidate of space.candidates.restricted) {
      const atom = grounding.atoms[grounding.pattern.groupOf[candidate]];
      if (!cells.has(atom) && !allocator.pool.admits(table.atom(atom)))
        cells.set(atom, { initial: 0, value: 0, watched: false });
    }
    return grounding;
  }

  /** Appends a step. `values` holds the value of each group before it, which must agree with the cells. */
  add({ space, args, pattern, atoms }: Grounding, values: Int8Array, risk: number): void {
    for (let group = 0; group < atoms.length; group++) {
      const value = values[group] as Bit | typeof INDIFFERENT;
      if (value !== INDIFFERENT) this.follow(atoms[group], value, space.effects.outcome(pattern.groups[group], value));
    }
    this.allocator.use(args);
    if (this.plan.at(-1)?.[0] !== space.action.name) this.runStart = this.plan.length;
    this.plan.push([space.action.name, ...args]);
    this.survival *= 1 - risk;
  }

  /** Whether only steps of this action have followed since one of them made the cell watched. */
  isWatchedFor({ action }: VersionSpace, { since = -1 }: Cell): boolean {
    return since >= this.runStart && this.plan.at(-1)?.[0] === action.name;
  }

  /** Lets the atoms to which a step is indifferent start true. */
  keepTrue({ atoms }: Grounding, values: Int8Array): void {
    for (let at = 0; at < atoms.length; at++) if (values[at] === INDIFFERENT) this.irrelevant.add(atoms[at]);
  }

  query(): Query {
    const { cells, table } = this;
    const state: Atom[] = [];
    cells.forEach(({ initial }, atom) => {
      if (initial) state.push(table.atom(atom));
    });
    this.irrelevant.forEach((atom) => {
      if (!cells.has(atom)) state.push(table.atom(atom));
    });
    return { objects: Object.fromEntries(this.allocator.objects()), state, plan: this.plan };
  }

  private follow(atom: number, before: Bit, after: Bit | undefined): void {
    const cell = this.cells.get(atom);
    const value = after ?? before;
    const unknown = after === undefined;
    if (cell) {
      cell.value = value;
      if (unknown && !cell.watched) [cell.watched, cell.since] = [true, this.plan.length];
    } else {
      this.cells.set(atom, { initial: before, value, watched: unknown, since: this.plan.length });
      this.trueCells += before;
    }
  }
}
