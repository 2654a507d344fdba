export interface Limits {
  /** By the clock, from when the job starts. */
  readonly seconds: number;
  /** All the resident memory of the job's process: Node itself, the heap and typed arrays. */
  readonly megabytes: number;
}

export type Outcome<Result> =
  | { readonly kind: "done"; readonly result: Result }
  | { readonly kind: "timeout" | "out-of-memory" }
  | { readonly kind: "crashed"; readonly reason: string };

/** A host says once that it is ready, and then answers each job with its outcome. */
export type HostMessage<Result> = { readonly kind: "ready" } | Outcome<Result>;
