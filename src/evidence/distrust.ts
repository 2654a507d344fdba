/**
 * A contradiction may come from a state that was recorded wrongly. The step on the other side of that state then fits
 * some model, but not the agent's, and would silently refute what is true. So such steps are left out.
 */
import type { Atom } from "../core/atom.js";
import type { HypothesisSpace } from "./hypothesis-space.js";
import { isFailure, type Observation } from "./observation.js";
import type { PartialTraces } from "./partial-traces.js";
import type { Citation } from "./proof.js";

export class Distrust {
  /** Each with the trace or query that gave it. Neighbouring steps share the array of the state between them. */
  private readonly states = new WeakMap<readonly Atom[], Set<string | number>>();
  /** These stay, so that a capability which is contradicted too does not pass for sound. */
  private readonly clashing = new WeakSet<Observation>();
  active = false;

  /** A whole state next to a partial one is in `partial` too. */
  constructor(private readonly partial: PartialTraces) {}

  /** The states on both sides of a step that has a partial one. */
  suspectAt(time: number): void {
    this.active = true;
    for (const state of [time, time + 1]) this.partial.distrust(state);
  }

  keep(observation: Observation): void {
    this.clashing.add(observation);
  }

  suspect(observation: Observation): void {
    this.active = true;
    this.keep(observation);
    for (const state of statesOf(observation)) {
      this.states.set(state, (this.states.get(state) ?? new Set<string | number>()).add(originOf(observation.source)));
      this.partial.distrust(state);
    }
  }

  excludes(observation: Observation): boolean {
    if (!this.active || this.clashing.has(observation)) return false;
    return statesOf(observation).some(
      (state) => this.states.get(state)?.has(originOf(observation.source)) || this.partial.distrusts(state),
    );
  }
}

export function originOf(citation: Citation): string | number {
  return "trace" in citation ? citation.trace : citation.query;
}

function statesOf(observation: Observation): (readonly Atom[])[] {
  const states = [observation.before, isFailure(observation) ? observation.state : observation.after];
  return states.filter((state) => state !== undefined);
}

/**
 * A contradiction cites only its first clash, and a log may have many faults. Each of the `cited` steps in turn is
 * taken to be right. The one that the fewest other `steps` go against most likely is, and those are the odd ones.
 */
export function oddSteps(
  cited: readonly Observation[],
  steps: readonly Observation[],
  newSpace: () => HypothesisSpace,
): Observation[] {
  const against = (first: Observation | undefined): Observation[] => {
    const space = newSpace();
    if (first) space.record(first);
    return steps.filter((step) => {
      const { misfits } = space;
      space.record(step);
      return space.misfits > misfits;
    });
  };
  const rivals = cited.length > 0 ? cited.slice(0, 2) : [undefined];
  return rivals.map(against).sort((a, b) => a.length - b.length)[0];
}
