/** The model checker. `checker.ts` says how it goes about its work. */
import type { Step } from "../../core/atom.js";
import type { Domain, Problem } from "../../core/domain.js";
import { checked, type Given } from "../../core/options.js";
import { type Limit, LimitReached, Meter } from "../meter.js";
import { checkOptions } from "../options.js";
import { Checker, isOpen } from "./checker.js";
import { type Inquiry, PROOFS, type Proof } from "./obligations.js";
import type { Pattern } from "./pattern.js";

export { mapped, type Pattern, patternOf, testsOf } from "./pattern.js";

export interface CheckOptions extends Given<typeof checkOptions> {
  /** Makes `findCounterexamples` throw the signal's reason. */
  readonly signal?: AbortSignal;
  /** Called some tens of times a second, with the states of the search under way. */
  readonly onStates?: (states: number) => void;
  /** The successors that one search may generate. Meeting it counts as meeting the limit on states. */
  readonly stepLimit?: number;
  /** Look only at plans with fewer steps. `holds` then says no more than that none of those is a counterexample. */
  readonly bound?: number;
  /** Whether a way to what a pattern calls `lost` may rely on a step. By default it may on all. */
  readonly isSure?: (step: Step) => boolean;
}

export interface Counterexample {
  readonly status: "violated";
  readonly plan: readonly Step[];
  /** False if a limit stopped the search for a shorter one. */
  readonly shortest: boolean;
  /** For a pattern with `lost`: which it is, and the values of its variables. */
  readonly deadEnd?: { readonly pattern: number; readonly objects: readonly string[] };
}

export type Finding = { readonly states: number } & (
  | Counterexample
  /** `proof` is the costliest that it took. */
  | { readonly status: "holds"; readonly proof: Proof }
  | { readonly status: "unknown"; readonly limit: Limit | "states" }
);

/** For each property, given as the patterns of its counterexamples. Without a time limit, the result never varies. */
export async function findCounterexamples(
  domain: Domain,
  problem: Problem,
  properties: readonly (readonly Pattern[])[],
  options: CheckOptions = {},
): Promise<Finding[]> {
  const {
    timeLimit,
    memoryLimit,
    stateLimit,
    stepLimit = Infinity,
    bound = Infinity,
    signal,
    onStates,
    isSure,
  } = checked(checkOptions, options);
  const meter = new Meter(timeLimit, memoryLimit);
  const inquiries = properties.map((patterns): Inquiry => ({ patterns, bound, states: 0 }));
  signal?.throwIfAborted();
  try {
    const checker = new Checker(domain, problem, meter, stateLimit, stepLimit, isSure);
    await meter.run(checker.run(inquiries), () => {
      onStates?.(checker.states());
      signal?.throwIfAborted();
    });
  } catch (error) {
    if (!(error instanceof LimitReached)) throw error;
    for (const inquiry of inquiries) inquiry.limit ??= error.limit;
  }
  return inquiries.map(findingOf);
}

function findingOf({ patterns, obligations, plan, broken, limit = "states", states }: Inquiry): Finding {
  const complete = obligations !== undefined && !obligations.some(isOpen);
  if (plan) {
    const deadEnd = broken?.pattern.lost && { pattern: patterns.indexOf(broken.pattern), objects: broken.objects };
    return { status: "violated", plan, shortest: complete, deadEnd, states };
  }
  if (!complete) return { status: "unknown", limit, states };
  const proof = PROOFS.findLast((kind) => obligations.some((one) => one.proof === kind)) ?? PROOFS[0];
  return { status: "holds", proof, states };
}
