import { z } from "zod";
import { anyNumber, choice, flag, type Given, number, numberReader, readPositive } from "../../core/options.js";
import type { Matrix } from "../../formats/llm/matrix.js";

export const DEFAULT_LIMITS = { alpha: 0.6, tau: 0.25 } as const;

const SHARE = "from 0 to 1, such as 0.6";
const isShare = (value: number): boolean => value >= 0 && value <= 1;
const share = number(SHARE, isShare, numberReader(`a number ${SHARE}`, isShare)).optional();

export const selectOptions = z.object({
  method: flag(
    "--method <name>",
    "each assertion within tau, the fewest within both limits, or the fewest that also subsume the rest",
    choice(["baseline", "cov", "sub"]),
  ),
  alpha: flag("--alpha <share>", `the least coverage (default: the file's, or ${DEFAULT_LIMITS.alpha})`, share),
  tau: flag("--tau <share>", `the greatest false failure rate (default: the file's, or ${DEFAULT_LIMITS.tau})`, share),
  timeLimit: flag("--time-limit <seconds>", "for the solver", anyNumber(readPositive).default(60)),
});

/** `assay llm select --help` describes the other options. */
export interface SelectOptions extends Given<typeof selectOptions> {
  /** A file, or its content. */
  readonly matrix: string | Matrix;
  readonly signal?: AbortSignal;
}

export type Method = SelectOptions["method"];
