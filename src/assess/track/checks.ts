/**
 * Turns observations into what particles are scored on. Ground atoms do not interact, so a plan is a set of
 * independent *tracks*: for each ground atom, its first value and the candidates that name it, step by step.
 */
import type { Atom, Literal, Step } from "../../core/atom.js";
import { AtomTable } from "../../core/atom-table.js";
import type { PlanObservation, Transition } from "../../formats/belief.js";
import { candidateOf, signOf } from "../../lifted/candidates.js";
import { type ActionFeatures, ADDS, DELETES, type Features, FORBIDS, REQUIRES, ROLES } from "./features.js";
import { type Check, ENDS_FALSE, ENDS_TRUE, LAST_OF_STEP, STARTS_TRUE, UNGUARDED } from "./particles/score.js";

/** An observation of one feature. */
export type Fact = readonly [feature: number, holds: boolean];

/** Each fact is right or wrong by itself, and so is the check as a whole. */
export interface Findings {
  readonly facts: readonly Fact[];
  readonly check?: Check;
}

/** Its flags, and then its mentions. */
type Track = number[];

export class Compiler {
  /** It holds only atoms over the problem's objects, however long the stream. */
  private readonly table = new AtomTable();
  private readonly initial: Set<number>;

  constructor(
    private readonly features: Features,
    init: readonly Atom[],
  ) {
    this.initial = this.table.ids(init);
  }

  plan({ plan, state, valid, next }: Omit<PlanObservation, "type">): Check {
    const { atoms, equalities } = this.tracks(plan, state, next);
    return checkOf([...atoms, ...equalities], valid);
  }

  /** A transition is mostly facts. What it leaves ambiguous, such as why an atom stayed true, is one check. */
  transition({ state, action, next }: Transition): Findings {
    const { atoms, equalities } = this.tracks([action], state, next);
    const facts: Fact[] = [];
    const rest: Track[] = [];
    for (const [flags, ...mentions] of [...atoms, ...equalities]) {
      const bases = mentions.map((mention) => mention & ~LAST_OF_STEP);
      const before = (flags & STARTS_TRUE) !== 0;
      for (const base of bases) {
        facts.push([base + (before ? FORBIDS : REQUIRES), false]);
        if (flags & ENDS_FALSE) facts.push([base + ADDS, false]);
      }
      const changed = (flags & (before ? ENDS_FALSE : ENDS_TRUE)) !== 0;
      if (changed && bases.length === 1) facts.push([bases[0] + (before ? DELETES : ADDS), true]);
      else if (changed || flags & ENDS_TRUE) rest.push([flags | UNGUARDED, ...mentions]);
    }
    return { facts, check: rest.length > 0 ? checkOf(rest, true) : undefined };
  }

  /** What became true or false, although no candidate of any step names it. */
  strayChanges({ plan, state, next }: Omit<PlanObservation, "type">): Literal[] {
    if (!next) return [];
    const [before, after] = [state ? this.table.ids(state) : this.initial, this.table.ids(next)];
    const changed = [...before, ...after].filter((atom) => before.has(atom) !== after.has(atom));
    if (changed.length === 0) return [];
    const named = new Set(
      plan.flatMap(([name, ...args]) => {
        const { candidates } = this.features.actions.get(name) as ActionFeatures;
        return candidates.ground(this.table, candidates.pattern(args), args);
      }),
    );
    return changed
      .filter((atom) => !named.has(atom))
      .map((atom) => ({ atom: this.table.atom(atom), positive: after.has(atom) }));
  }

  /** Whether any step could have a precondition. */
  canFail(plan: readonly Step[]): boolean {
    return plan.some(([name]) => (this.features.actions.get(name) as ActionFeatures).features.length > 0);
  }

  private tracks(
    plan: readonly Step[],
    state: readonly Atom[] | undefined,
    next: readonly Atom[] | undefined,
  ): { atoms: Track[]; equalities: Track[] } {
    const before = state ? this.table.ids(state) : this.initial;
    const after = next && this.table.ids(next);
    const atoms = new Map<number, Track>();
    const violated = new Set<number>();
    for (const [name, ...args] of plan) {
      const { candidates, first } = this.features.actions.get(name) as ActionFeatures;
      const pattern = candidates.pattern(args);
      candidates.ground(this.table, pattern, args).forEach((atom, group) => {
        let track = atoms.get(atom);
        if (!track) {
          track = [(before.has(atom) ? STARTS_TRUE : 0) | (after ? (after.has(atom) ? ENDS_TRUE : ENDS_FALSE) : 0)];
          atoms.set(atom, track);
        }
        for (const candidate of pattern.groups[group]) track.push(first + ROLES * candidate);
        track[track.length - 1] |= LAST_OF_STEP;
      });
      for (const literal of pattern.violated) violated.add(first + ROLES * candidateOf(literal) + signOf(literal));
    }
    const equalities = [...violated].map((feature) => [
      feature % ROLES === FORBIDS ? STARTS_TRUE : 0,
      (feature - (feature % ROLES)) | LAST_OF_STEP,
    ]);
    return { atoms: [...atoms.values()], equalities };
  }
}

function checkOf(tracks: readonly Track[], valid: boolean): Check {
  const starts = new Int32Array(tracks.length + 1);
  for (let at = 0; at < tracks.length; at++) starts[at + 1] = starts[at] + tracks[at].length;
  const code = new Int32Array(starts[tracks.length]);
  let end = 0;
  for (const track of tracks) for (const item of track) code[end++] = item;
  return { code, starts, valid };
}
