export type Limit = "time" | "memory";

export class LimitReached extends Error {
  override readonly name: string = "LimitReached";
  constructor(readonly limit: Limit) {
    super(`the ${limit} limit was reached`);
  }
}

/** A computation that yields whenever its meter says that a pause is due. */
export type Work<T> = Generator<void, T, void>;

/** Milliseconds between pauses. Only in a pause can the event loop deliver Ctrl-C or an abort. */
const SLICE = 25;
const TICKS_PER_READING = 512;
/** Offsets into an array are 32-bit integers. */
const LONGEST_ARRAY = 2 ** 31 - 1;

/** Enforces the limits. Whatever grows with the ground task or the search is allocated here, so its size is known. */
export class Meter {
  private readonly deadline: number;
  private nextPause = performance.now() + SLICE;
  private ticks = 0;
  private bytesLeft: number;

  constructor(seconds: number, megabytes: number) {
    this.deadline = performance.now() + seconds * 1000;
    this.bytesLeft = megabytes * 2 ** 20;
  }

  /** Whether to yield now. Throws when the time is up. */
  due(): boolean {
    const now = performance.now();
    if (now > this.deadline) throw new LimitReached("time");
    return now > this.nextPause;
  }

  /** As `due`, for loops whose turns cost less than reading the clock. */
  tick(): boolean {
    this.ticks = (this.ticks + 1) % TICKS_PER_READING;
    return this.ticks === 0 && this.due();
  }

  ints(length: number): Int32Array {
    return this.allocate(Int32Array, length);
  }

  floats(length: number): Float64Array {
    return this.allocate(Float64Array, length);
  }

  /** A copy with room for at least `length` items, which replaces the original. */
  grown<T extends Int32Array | Float64Array>(array: T, length: number): T {
    const room = Math.max(length, 16, Math.ceil(array.length * 1.5));
    const copy = array instanceof Int32Array ? this.ints(room) : this.floats(room);
    copy.set(array);
    this.release(array);
    return copy as T;
  }

  release(array: Int32Array | Float64Array): void {
    this.bytesLeft += array.byteLength;
  }

  /** For work whose result holds none of the arrays that it allocates, so that they count no longer afterwards. */
  *passing<T>(work: Work<T>): Work<T> {
    const { bytesLeft } = this;
    try {
      return yield* work;
    } finally {
      this.bytesLeft = bytesLeft;
    }
  }

  async run<T>(work: Work<T>, onPause: () => void): Promise<T> {
    for (let next = work.next(); ; next = work.next()) {
      if (next.done) return next.value;
      await new Promise((resolve) => setImmediate(resolve));
      onPause();
      this.nextPause = performance.now() + SLICE;
    }
  }

  private allocate<T>(kind: { new (length: number): T; BYTES_PER_ELEMENT: number }, length: number): T {
    this.bytesLeft -= length * kind.BYTES_PER_ELEMENT;
    if (this.bytesLeft < 0 || length > LONGEST_ARRAY) throw new LimitReached("memory");
    try {
      return new kind(length);
    } catch (error) {
      // The machine may have less to give than the limit allows.
      throw error instanceof RangeError ? new LimitReached("memory") : error;
    }
  }
}
