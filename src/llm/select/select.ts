/**
 * Chooses among candidate assertions as SPADE does (Shankar et al., 2024). The solver only proposes a set: every
 * figure, and whether the limits are met, is counted from the matrix.
 */
import { InputError } from "../../core/errors.js";
import type { Matrix } from "../../formats/llm/matrix.js";
import { checkMatrix, readMatrix } from "./matrix.js";
import { assertionsOf, type Fit, fitOf, refutes, unsubsumedBy } from "./measure.js";
import { type Choice, optimize } from "./optimize.js";

export type Method = "baseline" | "cov" | "sub";

export interface SelectOptions {
  /** A file, or its content. */
  readonly matrix: string | Matrix;
  readonly method: Method;
  /** The least coverage. Default: the matrix's own, or 0.6. */
  readonly alpha?: number;
  /** The greatest false failure rate. Default: the matrix's own, or 0.25. */
  readonly tau?: number;
  /** For the solver, in seconds. Default: 60. */
  readonly timeLimit?: number;
  readonly signal?: AbortSignal;
}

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

const DEFAULT_LIMITS = { alpha: 0.6, tau: 0.25 } as const;
/** Keeps 0.07 × 100, which is 7.000000000000001, from being rounded up to 8. */
const SLACK = 1e-9;

export function checkSelectOptions({ method, alpha = 0, tau = 0 }: Omit<SelectOptions, "matrix">): void {
  if (!["baseline", "cov", "sub"].includes(method)) throw new InputError("method must be baseline, cov or sub");
  for (const [name, value] of Object.entries({ alpha, tau })) {
    if (!(value >= 0 && value <= 1)) throw new InputError(`${name} must be from 0 to 1, such as 0.6, but is ${value}`);
  }
}

export async function select(options: SelectOptions): Promise<Selection> {
  const { matrix: given, method } = options;
  checkSelectOptions(options);
  const matrix = typeof given === "string" ? await readMatrix(given) : checkMatrix(given, "matrix");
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
