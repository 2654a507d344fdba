import type { Matrix } from "../../formats/llm/matrix.js";
import { fitOf, unsubsumedBy } from "./measure.js";
import { programOf, sum, times } from "./program.js";
import { type Solution, solverFor } from "./solver.js";

export interface Choice {
  /** `infeasible`: no set meets both limits, and `selected` has the best coverage within tau. `time-limit`: unproved. */
  readonly status: "done" | "infeasible" | "time-limit";
  readonly selected: readonly number[];
  /** Of any set within tau, if that is below alpha and proved. */
  readonly bestCoverage?: number;
}

interface Limits {
  readonly leastCaught: number;
  readonly mostFalse: number;
}

const TIE_BREAK_SECONDS = 5;

export async function optimize(
  matrix: Matrix,
  eligible: readonly number[],
  { leastCaught, mostFalse }: Limits,
  { method, timeLimit, signal }: { readonly method: string; readonly timeLimit: number; readonly signal?: AbortSignal },
): Promise<Choice> {
  const program = programOf(matrix, eligible);
  const { caught, falseFailures, selected, unsubsumed } = program;
  const solve = await solverFor(program, timeLimit, signal);
  const withinTau = `${sum(falseFailures)} <= ${mostFalse}`;
  const cost = method === "sub" ? [...selected, ...unsubsumed] : selected;

  const cheapest = async (least: number): Promise<Solution> => {
    const limits = [withinTau, `${sum(caught)} >= ${least}`];
    const { proved, set } = await solve(cost, limits);
    if (!set || !proved) return { proved, set };
    // Optima tie. The best fit to the grades wins, and then the set that leaves the fewest unsubsumed.
    const { bad, good } = fitOf(matrix, []);
    const misfit = [...times(-(good || 1), caught), ...times(bad || 1, falseFailures)];
    const tieBreak = [...times(program.assertions + 1, misfit), ...unsubsumed];
    const optimum = set.length + (method === "sub" ? unsubsumedBy(matrix, set).length : 0);
    const better = await solve(tieBreak, [...limits, `${sum(cost)} <= ${optimum}`], TIE_BREAK_SECONDS);
    return { proved, set: better.proved && better.set ? better.set : set };
  };

  const { proved, set } = await cheapest(leastCaught);
  if (set || !proved) return { status: proved ? "done" : "time-limit", selected: set ?? [] };
  const widest = await solve(times(-1, caught), [withinTau]);
  const best = fitOf(matrix, widest.set ?? []);
  const smallest = await cheapest(best.caught);
  const bestCoverage = widest.proved ? (best.coverage ?? undefined) : undefined;
  return { status: "infeasible", selected: smallest.set ?? widest.set ?? [], bestCoverage };
}
