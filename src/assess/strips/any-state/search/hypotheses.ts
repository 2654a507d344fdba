/** Samples of the preconditions that would explain every failure of an action which has not yet succeeded. */
import type { Aliasing } from "../../../../core/aliasing.js";
import { type Atom, EQUALS } from "../../../../core/atom.js";
import type { Random } from "../../../../core/random.js";
import type { Clause } from "../../../../evidence/strips/preconditions.js";
import type { VersionSpace } from "../../../../evidence/strips/version-space.js";
import { candidateOf, signOf } from "../../../../lifted/candidates.js";

/** The literals of one possible precondition. */
export type Hypothesis = readonly number[];

/** A distribution over preconditions. */
export type Draw = (random: Random) => Hypothesis;

export interface Sample {
  readonly hypotheses: readonly Hypothesis[];
  /** The probability that each of them stands for. */
  readonly weight: number;
}

/**
 * Keeps the draws that explain every failure, and draws more as failures dispose of them. While `wanted` and `most`
 * only grow, its sample is the same whether it was asked along the way or not, so a resumed run finds it again.
 */
export class RejectionSampler {
  private kept: Hypothesis[] = [];
  private draws = 0;
  /** For every 32 failures: by literal, a bit for each failure that violated it. */
  private readonly words: Int32Array[] = [];
  private failures = 0;
  /** By the equalities that give them. */
  private readonly aliasings = new Map<string, Aliasing>();

  constructor(
    private readonly space: VersionSpace,
    private readonly draw: Draw,
    private readonly random: Random,
  ) {}

  /** `wanted` hypotheses, or as many as the first `most` draws have. Their weights add up to the `share` of the prior that is left. */
  sample(wanted: number, most: number, share: number): Sample {
    for (const clause of this.space.preconditions.clauses.slice(this.failures)) this.note(clause);
    this.kept = this.kept.filter((hypothesis) => this.explainsAll(hypothesis));
    for (; this.kept.length < wanted && this.draws < most; this.draws++) {
      const hypothesis = this.draw(this.random);
      if (this.explainsAll(hypothesis) && this.isSatisfiable(hypothesis)) this.kept.push(hypothesis);
    }
    return { hypotheses: this.kept, weight: share / this.draws };
  }

  private note({ suspects }: Clause): void {
    const at = this.failures++;
    this.words[at >> 5] ??= new Int32Array(this.space.preconditions.status.length);
    const word = this.words[at >> 5];
    for (const literal of suspects) word[literal] |= 1 << at;
  }

  /** One that contradicts its own equalities explains any failure, and would soon fill the sample. */
  private isSatisfiable(hypothesis: Hypothesis): boolean {
    const { space, aliasings } = this;
    const equalities = hypothesis.filter((literal) => space.isEquality(literal));
    if (equalities.length === 0) return true;
    const key = equalities.join();
    const aliasing = aliasings.get(key) ?? space.aliasing(equalities);
    aliasings.set(key, aliasing);
    const same = (one: string, other: string): boolean => aliasing.leader(one) === aliasing.leader(other);
    const atomOf = (literal: number): Atom => space.candidates.atoms[candidateOf(literal)];
    return hypothesis.every((literal) => {
      const atom = atomOf(literal);
      if (atom[0] === EQUALS) return same(atom[1], atom[2]) === (signOf(literal) === 1);
      const isAtom = (other: Atom): boolean => other[0] === atom[0] && other.every((term, at) => same(term, atom[at]));
      return signOf(literal) === 1 || !hypothesis.some((other) => signOf(other) === 1 && isAtom(atomOf(other)));
    });
  }

  private explainsAll(hypothesis: Hypothesis): boolean {
    for (let index = 0, left = this.failures; left > 0; index++, left -= 32) {
      const word = this.words[index];
      let explained = left < 32 ? -1 << left : 0;
      for (let at = 0; at < hypothesis.length; at++) explained |= word[hypothesis[at]];
      if (explained !== -1) return false;
    }
    return true;
  }
}
