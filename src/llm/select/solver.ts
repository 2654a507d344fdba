/** HiGHS blocks its thread while it solves, so it runs in a worker, which a signal can end. */
import { once } from "node:events";
import { createRequire } from "node:module";
import { Worker } from "node:worker_threads";
import { optional } from "../optional.js";
import { lpText, type Program, type Term } from "./program.js";

export interface Solution {
  /** Whether the solver finished. If so, `set` is optimal, or absent because none exists. */
  readonly proved: boolean;
  readonly set?: number[];
}

export type Solve = (minimize: readonly Term[], limits: readonly string[], seconds?: number) => Promise<Solution>;

interface Answer {
  readonly Status: string;
  readonly ObjectiveValue: number;
  readonly Columns: Readonly<Record<string, { readonly Primal: number }>>;
}

const WORKER = `
const { parentPort, workerData } = require("node:worker_threads");
require(workerData)().then((highs) => {
  parentPort.on("message", ({ text, options }) => parentPort.postMessage(highs.solve(text, options)));
});`;

/** Kept for the next solve, since grading solves after each grade and starting takes longer than solving. */
const idle: Worker[] = [];

async function run(text: string, seconds: number, signal?: AbortSignal): Promise<Answer> {
  const workerData = createRequire(import.meta.url).resolve("highs");
  const worker = idle.pop() ?? new Worker(WORKER, { eval: true, execArgv: [], workerData });
  try {
    worker.ref();
    worker.postMessage({ text, options: { time_limit: seconds, mip_rel_gap: 0, output_flag: false } });
    const [answer] = await once(worker, "message", { signal });
    worker.unref();
    idle.push(worker);
    return answer;
  } catch (error) {
    await worker.terminate();
    throw signal?.aborted ? signal.reason : error;
  }
}

/** All solves share the time limit. */
export async function solverFor(program: Program, timeLimit: number, signal?: AbortSignal): Promise<Solve> {
  await optional("highs", () => import("highs"));
  const deadline = performance.now() + timeLimit * 1000;
  return async (minimize, limits, seconds = timeLimit) => {
    signal?.throwIfAborted();
    const left = Math.min(seconds, (deadline - performance.now()) / 1000);
    if (left <= 0) return { proved: false };
    const { Status, Columns, ObjectiveValue } = await run(lpText(program, minimize, limits), left, signal);
    if (Status === "Infeasible") return { proved: true };
    if (Status !== "Optimal" && Status !== "Time limit reached") throw new Error(`HiGHS ended with "${Status}"`);
    if (!Number.isFinite(ObjectiveValue)) return { proved: false };
    const set = program.selected.flatMap(([, name], assertion) => (Columns[name].Primal > 0.5 ? [assertion] : []));
    return { proved: Status === "Optimal", set };
  };
}
