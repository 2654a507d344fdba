import type { Random } from "../../../../core/random.js";

/** Draws the numbers below `size` in proportion to their weights. */
export class Urn {
  readonly total: number = 0;
  private readonly numbers: number[] = [];
  private readonly bounds: number[] = [];

  constructor(size: number, weightOf: (number: number) => number) {
    for (let number = 0; number < size; number++) {
      const weight = weightOf(number);
      if (!(weight > 0)) continue;
      this.total += weight;
      this.numbers.push(number);
      this.bounds.push(this.total);
    }
  }

  static of(weights: readonly number[]): Urn {
    return new Urn(weights.length, (at) => weights[at]);
  }

  /** The urn must not be empty. */
  draw(random: Random): number {
    const { bounds } = this;
    const target = random() * this.total;
    let low = 0;
    let high = bounds.length - 1;
    while (low < high) {
      const middle = (low + high) >> 1;
      if (bounds[middle] <= target) low = middle + 1;
      else high = middle;
    }
    return this.numbers[low];
  }
}
