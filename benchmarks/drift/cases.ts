/** DAAISy's six domains. `budget` is its count of queries with half of the tuples altered, rounded down. */
import { readdirSync } from "node:fs";
import { data } from "../support/data.js";
import { score, type Task, taskOf } from "../support/referee.js";
import { chosen, sum } from "../support/table.js";

const DOMAINS: Record<string, { readonly budget: number; readonly half: number }> = {
  gripper: { budget: 6, half: 10 },
  miconic: { budget: 7, half: 18 },
  satellite: { budget: 9, half: 25 },
  blocksworld: { budget: 11, half: 25 },
  termes: { budget: 27, half: 67 },
  rovers: { budget: 61, half: 201 },
};

export const cases = chosen(Object.keys(DOMAINS)).map((name) => {
  const olds = readdirSync(data("drift", name, "before")).map((file) => data("drift", name, "before", file));
  const trace = data("drift", name, "optimal.trajectory");
  return {
    name,
    trace,
    budget: DOMAINS[name].budget,
    task: taskOf("drift", name),
    traced: ["--trace", trace, "--optimal"],
    olds,
    halves: olds.filter((path) => path.match(/_(\d+)_\d+\.pddl$/)?.[1] === String(DOMAINS[name].half)),
  };
});

export const mean = (values: readonly number[]): number => sum(values) / values.length;

/** The share of the tuples whose mode is right, by the referee. */
export function accuracy(task: Task, model: string): number {
  return score(task, model).accuracy;
}
