/** Weighted particles in shared memory, with the sums that the last pass left. */
import type { Random } from "../../../core/random.js";
import {
  type Assignment,
  blocksOf,
  HEAD,
  PEAK,
  type Runner,
  SHARD_BLOCKS,
  SQUARES,
  type Store,
  shardsOf,
  TOTAL,
  type Update,
} from "./job.js";
import { gather } from "./moves.js";
import { LANES } from "./score.js";

const SHARD = SHARD_BLOCKS * LANES;
const words = (length: number): Int32Array => new Int32Array(new SharedArrayBuffer(4 * length));
const numbers = (length: number): Float64Array => new Float64Array(new SharedArrayBuffer(8 * length));

export class Population {
  store: Store;
  /** For each feature, the share of the weight whose bit is set. */
  readonly shares: Float64Array;
  private effectiveSize = 0;
  /** By shard: what turns `store.weights` into shares of the whole. */
  private readonly scales: Float64Array;
  private logTotal = 0;
  private spare: Int32Array;
  private readonly ancestors: Int32Array;

  /** Call `update` before anything is read. */
  constructor(
    readonly size: number,
    start: Uint8Array,
    private readonly runner: Runner,
  ) {
    const [width, blocks, shards] = [start.length, blocksOf(size), shardsOf(size)];
    const [bits, block] = [words(blocks * width), Int32Array.from(start, (bit) => -bit)];
    for (let index = 0; index < blocks; index++) bits.set(block, index * width);
    const logWeights = numbers(blocks * LANES).fill(-Infinity, size);
    const [weights, sums] = [numbers(blocks * LANES), numbers(shards * (HEAD + width))];
    this.store = { size, width, bits, logWeights, weights, sums };
    [this.spare, this.ancestors] = [words(bits.length), words(size)];
    [this.shares, this.scales] = [new Float64Array(width), new Float64Array(shards)];
  }

  async update(update: Update, random?: Random): Promise<void> {
    await this.runner.run({ ...update, store: this.store, seed: String(random?.()) });
    this.merge();
  }

  /** Gives features a value in every particle. No weight changes, so it needs no pass. */
  set(assignment: Assignment): void {
    const { bits, sums, width } = this.store;
    for (const [feature, value] of assignment) {
      for (let at = feature; at < bits.length; at += width) bits[at] = -value;
      for (let at = 0; at < sums.length; at += HEAD + width) sums[at + HEAD + feature] = value * sums[at + TOTAL];
    }
    this.merge();
  }

  private merge(): void {
    const { scales, shares, store } = this;
    const { sums, width } = store;
    const head = (shard: number, which: number): number => sums[shard * (HEAD + width) + which];
    const peak = scales.reduce((most, _, shard) => Math.max(most, head(shard, PEAK)), -Infinity);
    const total = scales.reduce((sum, _, shard) => sum + head(shard, TOTAL) * Math.exp(head(shard, PEAK) - peak), 0);
    this.logTotal = peak + Math.log(total);
    let squares = 0;
    shares.fill(0);
    for (let shard = 0; shard < scales.length; shard++) {
      const scale = Math.exp(head(shard, PEAK) - peak) / total;
      scales[shard] = scale;
      squares += head(shard, SQUARES) * scale * scale;
      for (let feature = 0, at = shard * (HEAD + width) + HEAD; feature < width; feature++)
        shares[feature] += sums[at++] * scale;
    }
    this.effectiveSize = 1 / squares;
  }

  /**
   * Systematic resampling, once the effective size is under half. A `reserve` of the draws ignores the weights, and
   * the new weights make up for that, so that an unlikely explanation lives until more evidence comes.
   */
  async resample(reserve: number, random: Random): Promise<void> {
    if (this.effectiveSize >= this.size / 2) return;
    const { size, ancestors, store } = this;
    const old = store.logWeights.slice();
    for (let at = 0, drawn = 0, reach = -random(); at < size; at++) {
      const copies = (1 - reserve) * size * this.weight(at) + reserve;
      reach += copies;
      if (drawn >= reach && at < size - 1) continue;
      const logWeight = copies > 0 ? old[at] - this.logTotal - Math.log(copies) : -Infinity;
      for (; drawn < size && (drawn < reach || at === size - 1); drawn++) {
        ancestors[drawn] = at;
        store.logWeights[drawn] = logWeight;
      }
    }
    [this.store, this.spare] = [{ ...store, bits: this.spare }, store.bits];
    await this.update({ resample: { from: store.bits, ancestors } });
  }

  /** A block of 32 particles of equal weight, drawn systematically from `offset`, in [0, 1). */
  sample(offset: number): Int32Array {
    const { size, scales, store } = this;
    const ancestors = new Int32Array(LANES).fill(size - 1);
    let [lane, reach] = [0, -offset];
    for (let shard = 0; shard < scales.length; shard++) {
      const beyond = reach + LANES * scales[shard] * store.sums[shard * (HEAD + store.width) + TOTAL];
      for (let at = shard * SHARD; lane < beyond && at < Math.min(size, (shard + 1) * SHARD); at++) {
        reach += LANES * scales[shard] * store.weights[at];
        while (lane < reach && lane < LANES) ancestors[lane++] = at;
      }
      reach = beyond;
    }
    const block = new Int32Array(store.width);
    gather(block, store.bits, ancestors);
    return block;
  }

  weight(particle: number): number {
    return this.store.weights[particle] * this.scales[Math.floor(particle / SHARD)];
  }

  bit(particle: number, feature: number): number {
    return (this.store.bits[(particle >> 5) * this.store.width + feature] >>> particle) & 1;
  }

  /** Whether the particles differ in this feature. */
  differIn(feature: number): boolean {
    const { bits, width } = this.store;
    const all = -(bits[feature] & 1) | 0;
    for (let at = feature; at < bits.length; at += width) if (bits[at] !== all) return true;
    return false;
  }
}
