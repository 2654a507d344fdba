/** Tasks that run while a person works. The first error stops them all. */
export class Background {
  private readonly running = new Set<Promise<void>>();
  private readonly halt = new AbortController();
  /** Its reason is the first error. */
  readonly signal: AbortSignal;

  constructor(outer?: AbortSignal) {
    this.signal = AbortSignal.any([this.halt.signal, ...(outer ? [outer] : [])]);
  }

  get busy(): boolean {
    return this.running.size > 0;
  }

  run(task: () => Promise<void>): void {
    if (this.signal.aborted) return;
    const running: Promise<void> = task()
      .catch((error) => this.halt.abort(error))
      .finally(() => this.running.delete(running));
    this.running.add(running);
  }

  /** Waits for all tasks, and for those that they start. */
  async finish(): Promise<void> {
    while (this.busy) await Promise.all(this.running);
    this.signal.throwIfAborted();
  }

  stop(): void {
    this.halt.abort();
  }
}
