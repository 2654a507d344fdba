/** How often the known actions of some set have each prevail condition. All counts are whole, so they can be undone exactly. */

/** A prevail condition of a known action. */
export interface Condition {
  /** Its shape and its role, each with its sign. */
  readonly keys: readonly [shape: string, role: string];
  /** The number of the literal itself, the same in all actions. Undefined if it is relative to a deleted atom. */
  readonly text: number | undefined;
}

export interface Example {
  /** How many literals the action has of each shape and role. */
  readonly sizes: ReadonlyMap<string, number>;
  readonly conditions: readonly Condition[];
}

interface Counts {
  actions: number;
  literals: number;
  required: number;
  /** The pairs of actions that require the very same literal. */
  agreements: number;
}

/** The guess weighs as much as this many actions. */
const GUESS_WEIGHT = 0.5;
/** Before any pair is seen: how far one action's need of a literal predicts another's. */
const USUAL_CORRELATION = 0.35;

export class Frequencies {
  actions = 0;
  private readonly counts = new Map<string, Counts>();
  private readonly texts = new Map<number, number>();

  count({ sizes, conditions }: Example, times: 1 | -1): void {
    this.actions += times;
    for (const [key, size] of sizes) {
      const counts = this.counts.get(key) ?? { actions: 0, literals: 0, required: 0, agreements: 0 };
      this.counts.set(key, counts);
      counts.actions += times;
      counts.literals += times * size;
    }
    for (const { keys, text } of conditions) {
      const others = text === undefined ? 0 : (this.texts.get(text) ?? 0) + Math.min(0, times);
      if (text !== undefined) this.texts.set(text, others + Math.max(0, times));
      for (const key of keys) (this.counts.get(key) as Counts).required += times;
      (this.counts.get(keys[0]) as Counts).agreements += times * others;
    }
  }

  /** The chance of a literal of this shape or role, of which the action has `size`. */
  rate(key: string, size: number, guess: number): number {
    const { required = 0, literals = 0 } = this.counts.get(key) ?? {};
    return (required + GUESS_WEIGHT * size * guess) / (literals + GUESS_WEIGHT * size);
  }

  /**
   * Corrects the chance of a literal of this shape by how often that very literal was required. This counts for as
   * much as actions agree more often than they would by chance: a beta-binomial model, fitted by its moments.
   */
  correction(shape: string): (text: number, chance: number) => number {
    const counts = this.counts.get(shape);
    if (!counts?.required) return (_, chance) => chance;
    const { actions, literals, required, agreements } = counts;
    const ifAlike = (required * (actions - 1)) / 2;
    const byChance = (ifAlike * required) / literals;
    const correlation = (agreements - byChance + USUAL_CORRELATION) / (ifAlike - byChance + 1);
    const weight = 1 / Math.min(0.5, Math.max(1e-3, correlation)) - 1;
    return (text, chance) => ((this.texts.get(text) ?? 0) + weight * chance) / (actions + weight);
  }
}
