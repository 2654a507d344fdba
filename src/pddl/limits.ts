/** Bounds on input, each far above any real file. They cap the memory and the recursion of whatever uses the result. */
export const LIMITS = {
  /** Of one file. The competition's largest has 4 MB. */
  megabytes: 32,
  /** Words and lists in one file. */
  expressions: 8_000_000,
  /** Brackets within brackets, and types below types. */
  depth: 200,
  /** Variables in one list, and types in one `either`. */
  width: 200,
} as const;

export const MAX_BYTES = LIMITS.megabytes * 2 ** 20;
