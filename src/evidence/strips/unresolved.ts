/** Timelines with a value that is still unknown. Each is looked at again once more is known of an effect on its atom. */
import type { Conflict } from "../proof.js";
import { absorb, type Timeline } from "./absorb.js";
import type { VersionSpace } from "./version-space.js";

export class UnresolvedTimelines {
  /** With what was known of its effects when each was last absorbed. */
  private readonly timelines = new Map<Timeline, number>();
  private readonly bySpace = new Map<VersionSpace, { revision: number; readonly timelines: Set<Timeline> }>();

  constructor(private readonly onConflict: (conflict: Conflict) => void) {}

  /** Whether a step of this action is in one of them. */
  involves(space: VersionSpace): boolean {
    return this.bySpace.has(space);
  }

  absorb(timeline: Timeline): void {
    const known = timeline.touches.length > 1 ? knowledgeOf(timeline) : 0;
    if (absorb(timeline, this.onConflict)) {
      if (this.timelines.delete(timeline)) this.forget(timeline);
      return;
    }
    const isNew = !this.timelines.has(timeline);
    this.timelines.set(timeline, known);
    for (const { space } of isNew ? timeline.touches : []) {
      const entry = this.bySpace.get(space) ?? { revision: -1, timelines: new Set() };
      this.bySpace.set(space, entry);
      entry.timelines.add(timeline);
    }
  }

  /** Absorbs those again that may show more by now. Returns the actions that they are about. */
  revisit(): Set<VersionSpace> {
    const touched = new Set<VersionSpace>();
    for (const [space, entry] of this.bySpace) {
      if (entry.revision === space.effects.revision) continue;
      entry.revision = space.effects.revision;
      for (const timeline of entry.timelines) {
        if (this.timelines.get(timeline) === knowledgeOf(timeline)) continue;
        this.absorb(timeline);
        for (const touch of timeline.touches) touched.add(touch.space);
      }
    }
    return touched;
  }

  private forget(timeline: Timeline): void {
    for (const { space } of timeline.touches) {
      const timelines = this.bySpace.get(space)?.timelines;
      timelines?.delete(timeline);
      if (timelines?.size === 0) this.bySpace.delete(space);
    }
  }
}

/** Falls whenever more is known of what the steps do to the atom. */
function knowledgeOf({ touches }: Timeline): number {
  let sum = 0;
  for (const { space, group } of touches)
    sum += group.length > 1 ? -space.effects.revision : space.effects.modes[group[0]];
  return sum;
}
