/**
 * One pass over the particles, as plain data that a worker thread can be sent. The particles are cut into shards of
 * a fixed size, each with its own random numbers and its own sums, so no result depends on who works on which.
 */
import type { Check } from "./score.js";

export const SHARD_BLOCKS = 32;

/** A shard's sums: its largest log weight, then relative to that the sum of weights and of their squares. */
export const [PEAK, TOTAL, SQUARES, HEAD] = [0, 1, 2, 3];

/** All arrays are in shared memory. */
export interface Store {
  readonly size: number;
  readonly width: number;
  /** Block after block. */
  readonly bits: Int32Array;
  /** The spare lanes of the last block have weight 0. */
  readonly logWeights: Float64Array;
  /** Each relative to its shard's largest. */
  readonly weights: Float64Array;
  /** For each shard, `HEAD` sums and then the weight that has each feature. */
  readonly sums: Float64Array;
}

/** Features, each with the value to give it. */
export type Assignment = readonly (readonly [feature: number, value: number])[];

/** Draws features afresh from the drift that is pending on them, or sets them by a repair. */
export interface Release {
  /** The chance that each holds now, if the particle's bit is 0 and if it is 1. */
  readonly chances: ReadonlyMap<number, readonly [number, number]>;
  /** Over released features only. */
  readonly repairs: readonly Assignment[];
  /** The share of particles that get one of the repairs, chosen uniformly. */
  readonly share: number;
}

/** Flips one group in each particle. An ill-formed result is kept with probability `tolerance`, or drawn again. */
export interface Mutation {
  readonly groups: readonly (readonly number[])[];
  readonly tolerance: number;
}

/** The stages, in the order in which they run. */
export interface Update {
  readonly resample?: { readonly from: Int32Array; readonly ancestors: Int32Array };
  readonly mutation?: Mutation;
  readonly release?: Release;
  /** Added to the log weight of the particles that have a feature. */
  readonly bonuses?: readonly (readonly [feature: number, logRatio: number])[];
  /** `logRatio` is added to the log weight of the particles that agree. */
  readonly score?: { readonly check: Check; readonly logRatio: number };
}

export interface Job extends Update {
  readonly store: Store;
  readonly seed: string;
}

/** Runs a job on every shard: in this thread, or on a pool. */
export interface Runner {
  run(job: Job): void | Promise<void>;
}

export const blocksOf = (size: number): number => Math.ceil(size / 32);
export const shardsOf = (size: number): number => Math.ceil(blocksOf(size) / SHARD_BLOCKS);
