/**
 * Chooses among candidate assertions as SPADE does (Shankar et al., 2024). The solver only proposes a set: every
 * figure, and whether the limits are met, is counted from the matrix.
 */
import { checked } from "../../core/options.js";
import { checkMatrix, readMatrix } from "./matrix.js";
import { assertionsOf, type Fit, fitOf, refutes, unsubsumedBy } from "./measure.js";
import { type Choice, optimize } from "./optimize.js";
import { DEFAULT_LIMITS, type Method, type SelectOptions, selectOptions } from "./options.js";

export type { Method, SelectOptions };

export interface Selection extends Choice, Fit {
  readonly format: 1;
  readonly method: Method;
  readonly alpha: number;
  readonly tau: number;
  /** Whether the selected assertions together meet both limits. */
  readonly feasible: boolean;
  /** The number selected; for `sub`, plus the number unsubsumed. */
  readonly objective: number;
  readonly unsubsumed: readonly number[];
  /** Of the selected assertions, if the matrix names them. */
  readonly names?: readonly string[];
  readonly candidates: number;
  readonly ungraded: number;
  /** Null entries on graded outputs. Each counts against its assertion. */
  readonly unknownVerdicts: number;
  /** Listed pairs that the matrix itself contradicts. They are used all the same. */
  readonly refutedSubsumptions: number;
}

/** Keeps 0.07 × 100, which is 7.000000000000001, from being rounded up to 8. */
const SLACK = 1e-9;

export async function select(given: SelectOptions): Promise<Selection> {
  const options = checked(selectOptions, given);
  const { matrix: source, method } = options;
  const matrix = typeof source === "string" ? await readMatrix(source) : checkMatrix(source, "matrix");
  const { alpha = matrix.alpha ?? DEFAULT_LIMITS.alpha, tau = matrix.tau ?? DEFAULT_LIMITS.tau } = options;
  const { bad, good } = fitOf(matrix, []);
  const limits = { leastCaught: Math.ceil(alpha * bad - SLACK), mostFalse: Math.floor(tau * good + SLACK) };
  const eligible = assertionsOf(matrix).filter((one) => fitOf(matrix, [one]).falseFailures <= limits.mostFalse);
  const choice: Choice =
    method === "baseline" ? { status: "done", selected: eligible } : await optimize(matrix, eligible, limits, options);
  const { selected } = choice;
  const fit = fitOf(matrix, selected);
  const unsubsumed = unsubsumedBy(matrix, selected);
  const { labels, passes, names, subsumes = [] } = matrix;
  const graded = passes.filter((_, output) => labels[output] !== null);
  return {
    format: 1,
    method,
    alpha,
    tau,
    feasible: fit.caught >= limits.leastCaught && fit.falseFailures <= limits.mostFalse,
    ...choice,
    names: names && selected.map((assertion) => names[assertion]),
    ...fit,
    objective: selected.length + (method === "sub" ? unsubsumed.length : 0),
    unsubsumed,
    candidates: passes[0].length,
    ungraded: labels.length - graded.length,
    unknownVerdicts: graded.flat().filter((verdict) => verdict === null).length,
    refutedSubsumptions: subsumes.filter(([strong, weak]) => refutes(passes, strong, weak)).length,
  };
}
