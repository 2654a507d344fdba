/** All the work that grows with the number of particles, for one shard. */
import { seeded } from "../../../core/random.js";
import { blocksOf, HEAD, type Job, PEAK, type Runner, SHARD_BLOCKS, SQUARES, shardsOf, TOTAL } from "./job.js";
import { gather, mutate, release } from "./moves.js";
import { agreeing, LANES, lowestLane } from "./score.js";

export const IN_THREAD: Runner = {
  run(job: Job): void {
    for (let shard = 0; shard < shardsOf(job.store.size); shard++) runShard(job, shard);
  },
};

export function runShard(job: Job, shard: number): void {
  const { size, width, bits, logWeights } = job.store;
  const [first, end] = [shard * SHARD_BLOCKS, Math.min((shard + 1) * SHARD_BLOCKS, blocksOf(size))];
  const random = (job.mutation || job.release) && seeded(`${job.seed} ${shard}`);
  for (let index = first; index < end; index++) {
    const block = bits.subarray(index * width, (index + 1) * width);
    const start = index * LANES;
    if (job.resample) gather(block, job.resample.from, job.resample.ancestors.subarray(start, start + LANES));
    if (job.mutation && random) mutate(block, job.mutation, random);
    if (job.release && random) release(block, logWeights.subarray(start, start + LANES), job.release, random);
    if (job.bonuses) for (const [feature, logRatio] of job.bonuses) raise(logWeights, start, block[feature], logRatio);
    // Lowering the others leaves the usual particle's log weight alone, however long the stream.
    if (job.score) raise(logWeights, start, ~agreeing(job.score.check, block, 0), -job.score.logRatio);
  }
  tally(job, shard, first, end);
}

function raise(logWeights: Float64Array, start: number, lanes: number, amount: number): void {
  for (let rest = lanes; rest; rest &= rest - 1) logWeights[start + lowestLane(rest)] += amount;
}

function tally({ store }: Job, shard: number, first: number, end: number): void {
  const { width, bits, logWeights, weights } = store;
  const sums = store.sums.subarray(shard * (HEAD + width), (shard + 1) * (HEAD + width)).fill(0);
  let peak = -Number.MAX_VALUE;
  for (let at = first * LANES; at < end * LANES; at++) if (logWeights[at] > peak) peak = logWeights[at];
  sums[PEAK] = peak;
  for (let index = first; index < end; index++) {
    const start = index * LANES;
    let total = 0;
    for (let at = start; at < start + LANES; at++) {
      const weight = Math.exp(logWeights[at] - peak);
      weights[at] = weight;
      total += weight;
      sums[SQUARES] += weight * weight;
    }
    sums[TOTAL] += total;
    let tabled = false;
    for (let feature = 0, at = index * width; feature < width; feature++) {
      const word = bits[at++];
      if (word === 0) continue;
      if (word === -1) sums[HEAD + feature] += total;
      else {
        if (!tabled) tabulate(weights, start);
        tabled = true;
        sums[HEAD + feature] += weightOf(word);
      }
    }
  }
}

/** For each four lanes of one block, the weight of each of their 16 subsets. */
const SUBSETS = new Float64Array(8 * 16);

function tabulate(weights: Float64Array, start: number): void {
  for (let four = 0; four < 8; four++) {
    for (let set = 1; set < 16; set++)
      SUBSETS[16 * four + set] = SUBSETS[16 * four + (set & (set - 1))] + weights[start + 4 * four + lowestLane(set)];
  }
}

function weightOf(lanes: number): number {
  let weight = 0;
  for (let four = 0; four < 8; four++) weight += SUBSETS[16 * four + ((lanes >>> (4 * four)) & 15)];
  return weight;
}
