import type { VersionSpace } from "./version-space.js";

/** Hazards add up where chances would multiply: a step succeeds with chance exp(-sum of the hazards it violates). */
export const hazardOf = (chance: number): number => -Math.log1p(-chance);
export const chanceOf = (hazard: number): number => -Math.expm1(-hazard);

const NEARLY_CERTAIN = 0.99;

function hazardsOf(chances: Float64Array): Float64Array {
  const hazards = new Float64Array(chances.length);
  for (let at = 0; at < chances.length; at++) if (chances[at] > 0) hazards[at] = hazardOf(chances[at]);
  return hazards;
}

function undecided(chances: Float64Array, end: number): number[] {
  const literals: number[] = [];
  for (let literal = 0; literal < end; literal++)
    if (chances[literal] > 0 && chances[literal] < 1) literals.push(literal);
  return literals;
}

/** What one query's next step may expect of an action, given that the steps before it have succeeded. */
export class Belief {
  /** Of each literal: 0 if it cannot be required, infinite if it must not be violated. */
  hazards: Float64Array;
  /** The least and the greatest finite hazard of a literal on an atom; 0 if there is none. */
  lowest = 0;
  highest = 0;
  /** Before any failure is weighed. */
  private readonly prior: Float64Array;
  /** The literals on atoms whose hazard is neither 0 nor infinite to begin with. */
  private readonly open: readonly number[];
  private clauses: number[][];
  private ownsHazards = true;

  /** Literals in `reserved` are being tested by another query of the batch. */
  constructor(
    readonly space: VersionSpace,
    chances: Float64Array,
    reserved: Iterable<number>,
  ) {
    this.prior = hazardsOf(chances);
    this.open = undecided(chances, 2 * space.candidates.count);
    for (const literal of reserved) this.prior[literal] = Infinity;
    this.hazards = this.prior.slice();
    this.clauses = space.preconditions.clauses.map(({ suspects }) => suspects).sort((a, b) => a.length - b.length);
    this.weigh();
  }

  /** Costs nothing until it is changed. Most actions get no step in a given query. */
  copy(): Belief {
    this.ownsHazards = false;
    return Object.assign(Object.create(Belief.prototype), this);
  }

  /** Takes it that a step which violates these literals has succeeded. */
  clear(literals: readonly number[]): void {
    if (!this.ownsHazards) [this.hazards, this.ownsHazards] = [this.hazards.slice(), true];
    const { hazards, prior } = this;
    for (const suspects of this.clauses) for (const literal of suspects) hazards[literal] = prior[literal];
    for (const literal of literals) hazards[literal] = 0;
    this.clauses = this.clauses.map((suspects) => suspects.filter((literal) => hazards[literal] > 0));
    this.weigh();
  }

  mustFail(violated: readonly number[]): boolean {
    const fitting = this.clauses.filter((suspects) => suspects.length <= violated.length);
    if (fitting.length === 0) return false;
    const set = new Set(violated);
    return fitting.some((suspects) => suspects.every((literal) => set.has(literal)));
  }

  /**
   * For a step that violates these literals and is not known to fail, gives a function that takes on more of them.
   * It refuses, and returns false, where the step would then be known to fail. A step can violate thousands.
   */
  extender(violated: readonly number[]): (more: readonly number[]) => boolean {
    const spared = this.clauses.map((suspects) => new Set(suspects));
    const take = (literals: readonly number[]): true => {
      for (const suspects of spared) for (const literal of literals) suspects.delete(literal);
      return true;
    };
    take(violated);
    return (more) =>
      !spared.some((left) => left.size <= more.length && [...left].every((literal) => more.includes(literal))) &&
      take(more);
  }

  /** Conditions on each unexplained failure in turn, the one with the fewest suspects first. */
  private weigh(): void {
    const { hazards } = this;
    for (const suspects of this.clauses) {
      const explained = chanceOf(suspects.reduce((sum, literal) => sum + hazards[literal], 0));
      if (explained === 1) continue;
      for (const literal of suspects) {
        const chance = Math.min(NEARLY_CERTAIN, chanceOf(hazards[literal]) / explained);
        hazards[literal] = suspects.length === 1 ? Infinity : hazardOf(chance);
      }
    }
    this.rank();
  }

  private rank(): void {
    const { hazards, open } = this;
    let lowest = 0;
    let highest = 0;
    for (let at = 0; at < open.length; at++) {
      const hazard = hazards[open[at]];
      if (hazard === 0 || hazard === Infinity) continue;
      if (lowest === 0 || hazard < lowest) lowest = hazard;
      if (hazard > highest) highest = hazard;
    }
    this.lowest = lowest;
    this.highest = highest;
  }
}
