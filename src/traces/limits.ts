/** Bounds on one piece of a trace. The number of steps has none. */
export const LIMITS = {
  /** Different atoms in one state. */
  atoms: 200_000,
  /** Of a line of JSON, a name or a comment. */
  megabytes: 16,
} as const;
