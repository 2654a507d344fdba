import fc from "fast-check";

/** Checks a property of `runs` seeds, the same on every run. A failure names its seed, which no shrinking would simplify. */
export function forSeeds(runs: number, check: (seed: number) => void | Promise<void>): Promise<void> {
  const seeds = fc.noShrink(fc.noBias(fc.nat()));
  return fc.assert(
    fc.asyncProperty(seeds, async (seed) => check(seed)),
    { seed: 1, numRuns: runs },
  );
}
