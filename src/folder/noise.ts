/** What the terminal, the reports and the model file all say of noisy traces. */
import { percent } from "../core/statistics.js";
import type { StoredRecord } from "../formats/assessment.js";
import type { Noise } from "../formats/noise.js";

/** A predicate stands out if its atoms are wrong this many times as often as the others', and in so many cases. */
const STANDS_OUT = { ratio: 5, wrong: 10 };

/** Whether the result rests on noisy traces alone, so that it has probabilities in place of proofs. */
export function isEstimate({ assumptions }: { readonly assumptions: readonly string[] }): boolean {
  return assumptions.includes("noisy-traces");
}

/** The traces that show what the agent did, and not only what it probably did. */
export function trustedTraces({ noise, inputs }: StoredRecord): StoredRecord["inputs"]["traces"] {
  return noise ? [] : inputs.traces;
}

export function ratesSentence({ wronglyTrue, wronglyFalse, predicates }: Omit<Noise, "suspects">): string {
  if (predicates.every(({ observations }) => observations === 0))
    return "The traces show no fact before or after a step, so their errors cannot be estimated.";
  const [asTrue, asFalse] = [wronglyTrue, wronglyFalse].map((rate) => percent(rate, 1));
  return `By the estimate, ${asFalse} of the true facts were logged as false, and ${asTrue} of the false ones as true.`;
}

/** Errors by chance fall on all predicates alike. Empty if these do. */
export function clusterSentence({ predicates }: Pick<Noise, "predicates">): string {
  const seen = predicates.filter(({ observations }) => observations > 0);
  const rates = seen.map(({ wrong, observations }) => (wrong + 1) / observations).sort((a, b) => a - b);
  const usual = rates[(rates.length - 1) >> 1];
  const names = seen
    .filter(({ wrong, observations }) => wrong >= STANDS_OUT.wrong && wrong / observations > STANDS_OUT.ratio * usual)
    .map(({ name }) => name);
  if (names.length === 0) return "";
  return `Facts of ${names.join(", ")} seem wrong far more often than the others. Either they are logged less reliably, or they really change in a way that plain effects cannot express, and then the description is wrong about them.`;
}
