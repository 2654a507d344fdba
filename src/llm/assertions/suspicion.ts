import type { Matrix } from "../../formats/llm/matrix.js";

/**
 * EvalGen's score of how likely each output is to be bad: the sum of the pass rates of the assertions that fail it.
 * A failure thus weighs most when it comes from an assertion that seldom fails anything.
 */
export function suspicionOf(passes: Matrix["passes"]): number[] {
  const rates = passes[0].map((_, assertion) => {
    const known = passes.filter((row) => row[assertion] !== null);
    return known.filter((row) => row[assertion] === 1).length / known.length;
  });
  return passes.map((row) =>
    rates.reduce((total, rate, assertion) => (row[assertion] === 0 ? total + rate : total), 0),
  );
}

/** The first of the most, or of the least, suspicious outputs among `open`. */
export function extreme(
  suspicion: readonly number[],
  open: readonly number[],
  end: "most" | "least",
): number | undefined {
  const sign = end === "most" ? 1 : -1;
  return open.reduce<number | undefined>(
    (best, output) => (best === undefined || sign * (suspicion[output] - suspicion[best]) > 0 ? output : best),
    undefined,
  );
}
