import { extname } from "node:path";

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

/** `.js`, or `.ts` when Assay runs from source. */
export const EXTENSION = extname(import.meta.url);

/** Node's arguments for a process or thread that runs our files. On Node 20 `--import tsx` serves no thread. */
export function loaderArguments(): string[] {
  if (EXTENSION !== ".ts") return [];
  const code = `import { register } from ${JSON.stringify(import.meta.resolve("tsx/esm/api"))}; register();`;
  return ["--import", `data:text/javascript,${encodeURIComponent(code)}`];
}
