import { type Job, shardsOf } from "../../assess/track/particles/job.js";
import { runShard } from "../../assess/track/particles/shard.js";

export interface Task {
  readonly job: Job;
  /** How many shards have been taken. Threads take the next until none is left, so a slow one holds nobody up. */
  readonly taken: Int32Array;
}

export default function work({ job, taken }: Task): void {
  const shards = shardsOf(job.store.size);
  for (let shard = Atomics.add(taken, 0, 1); shard < shards; shard = Atomics.add(taken, 0, 1)) runShard(job, shard);
}
