import { setImmediate } from "node:timers/promises";
import { optional } from "../optional.js";
import { lpText, type Program, type Term } from "./program.js";

export interface Solution {
  /** Whether the solver finished. If so, `set` is optimal, or absent because none exists. */
  readonly proved: boolean;
  readonly set?: number[];
}

export type Solve = (minimize: readonly Term[], limits: readonly string[], seconds?: number) => Promise<Solution>;

async function loadHighs() {
  const { default: loaded } = await optional("highs", () => import("highs"));
  // The package's types describe its CommonJS build, where the loader is one level further down.
  return (loaded as unknown as typeof loaded.default)();
}

let highs: ReturnType<typeof loadHighs> | undefined;

/** All solves share the time limit. HiGHS blocks the thread, so the signal is heeded between them. */
export async function solverFor(program: Program, timeLimit: number, signal?: AbortSignal): Promise<Solve> {
  highs ??= loadHighs();
  const solver = await highs;
  const deadline = performance.now() + timeLimit * 1000;
  return async (minimize, limits, seconds = timeLimit) => {
    await setImmediate();
    signal?.throwIfAborted();
    const left = Math.min(seconds, (deadline - performance.now()) / 1000);
    if (left <= 0) return { proved: false };
    const options = { time_limit: left, mip_rel_gap: 0, output_flag: false };
    const { Status, Columns, ObjectiveValue } = solver.solve(lpText(program, minimize, limits), options);
    if (Status === "Infeasible") return { proved: true };
    if (Status !== "Optimal" && Status !== "Time limit reached") throw new Error(`HiGHS ended with "${Status}"`);
    if (!Number.isFinite(ObjectiveValue)) return { proved: false };
    const set = program.selected.flatMap(([, name], assertion) => (Columns[name].Primal > 0.5 ? [assertion] : []));
    return { proved: Status === "Optimal", set };
  };
}
