/** Runs the particle filter's passes on piscina. The particles are in shared memory, so only the job is copied. */
import type { Piscina } from "piscina";
import { blocksOf, type Job, type Runner, shardsOf } from "../../assess/track/particles/job.js";
import { IN_THREAD } from "../../assess/track/particles/shard.js";
import { EXTENSION, loaderArguments } from "../../io/typescript.js";
import type { Task } from "./particle-worker.js";

/** Words of particles. A pass over fewer takes about a millisecond, which threads would not shorten. */
const WORTH_A_POOL = 400_000;

export class ParticlePool implements Runner {
  private pool?: Piscina;
  private readonly taken = new Int32Array(new SharedArrayBuffer(4));

  constructor(
    private readonly workers: number,
    private readonly leastWords = WORTH_A_POOL,
  ) {}

  /** Whether any job has been large enough to start the threads. */
  get started(): boolean {
    return this.pool !== undefined;
  }

  async run(job: Job): Promise<void> {
    const { size, width } = job.store;
    const threads = Math.min(this.workers, shardsOf(size));
    if (threads < 2 || blocksOf(size) * width < this.leastWords) return IN_THREAD.run(job);
    this.pool ??= await start(threads);
    const [pool, task]: [Piscina, Task] = [this.pool, { job, taken: this.taken.fill(0) }];
    await Promise.all(Array.from({ length: threads }, () => pool.run(task)));
  }

  async close(): Promise<void> {
    await this.pool?.destroy();
  }
}

async function start(threads: number): Promise<Piscina> {
  const { Piscina } = await import("piscina");
  return new Piscina({
    filename: new URL(`./particle-worker${EXTENSION}`, import.meta.url).href,
    execArgv: loaderArguments(),
    minThreads: threads,
    maxThreads: threads,
    recordTiming: false,
  });
}
