/** Tasks solved by skills against the number of demonstrations, and with each part of the method left out. */
import { writeFileSync } from "node:fs";
import {
  type Environment,
  learnSkills,
  makeDemonstrations,
  makeTasks,
  type Skills,
  type SolveTasksOptions,
  solveTasks,
  type Task,
} from "agent-assay/skills";
import buttons from "../simulators/buttons/environment.js";
import cover from "../simulators/cover/environment.js";
import { plot } from "./support/plot.js";
import { chosen, sum, table } from "./support/table.js";

const ENVIRONMENTS: Record<string, Environment> = { cover, buttons };
const SEEDS = [1, 2, 3, 4, 5];
const COUNTS = [10, 30, 100, 1000];
const MOST = Math.max(...COUNTS);
const TASKS = 50;

interface Result {
  readonly solved: number;
  readonly trainingSeconds: number;
  readonly solvingSeconds: number;
}

async function timed<Value>(work: () => Promise<Value>): Promise<[Value, seconds: number]> {
  const before = process.cpuUsage();
  const value = await work();
  const { user, system } = process.cpuUsage(before);
  return [value, (user + system) / 1e6];
}

/** By the environment alone, and not by the solver's word. */
function reachesGoal(
  environment: Environment,
  { objects, state, goal }: Task,
  actions: readonly (readonly number[])[],
): boolean {
  const end = actions.reduce((now, action) => environment.step(now, action, objects), structuredClone(state));
  return goal.every(([name, ...args]) => environment.predicates[name].holds(end, ...args));
}

/** By the name of each setting. */
async function measure(environment: Environment, seed: number): Promise<Map<string, Result>> {
  const all = await makeDemonstrations({ environment, count: MOST, seed });
  const tasks = await makeTasks({ environment, count: TASKS, seed });
  const size = ({ objects }: Pick<Task, "objects">): number => Object.keys(objects).length;
  if (Math.min(...tasks.map(size)) <= Math.max(...all.map(size)))
    throw new Error("a task is no larger than a demonstration");

  const results = new Map<string, Result>();
  const train = (count: number, subgoals: boolean): Promise<[Skills, number]> =>
    timed(() => learnSkills({ environment, demonstrations: all.slice(0, count), seed, subgoals, workers: 1 }));
  const test = async (
    setting: string,
    [skills, trainingSeconds]: [Skills, number],
    options?: Partial<SolveTasksOptions>,
  ): Promise<void> => {
    const [solutions, solvingSeconds] = await timed(() => solveTasks({ environment, skills, tasks, seed, ...options }));
    const solved = solutions.filter(({ actions }, at) => reachesGoal(environment, tasks[at], actions)).length;
    results.set(setting, { solved, trainingSeconds, solvingSeconds });
    console.error(`${environment.name}, seed ${seed}, ${setting}: ${solved} of ${TASKS}`);
  };
  for (const count of COUNTS) {
    const trained = await train(count, true);
    await test(`${count} demonstrations`, trained);
    if (count < MOST) continue;
    await test("one sample for each step", trained, { samples: 1 });
    await test("one abstract plan", trained, { plans: 1 });
  }
  await test("no subgoals", await train(MOST, false));
  return results;
}

const row = table("Environment", "Setting", "Solved", "By seed", "Training, slowest (CPU s)", "Solving (CPU s a task)");
const lines = [];
for (const name of chosen(Object.keys(ENVIRONMENTS))) {
  const runs: Map<string, Result>[] = [];
  for (const seed of SEEDS) runs.push(await measure(ENVIRONMENTS[name], seed));
  const column = (setting: string, field: keyof Result): number[] => runs.map((run) => run.get(setting)?.[field] ?? 0);
  const percentage = (setting: string): number => (100 * sum(column(setting, "solved"))) / (TASKS * SEEDS.length);
  for (const setting of runs[0].keys())
    row(
      name,
      setting,
      `${percentage(setting).toFixed(1)}%`,
      column(setting, "solved").join(", "),
      Math.max(...column(setting, "trainingSeconds")).toFixed(0),
      (sum(column(setting, "solvingSeconds")) / (TASKS * SEEDS.length)).toFixed(2),
    );
  lines.push({ label: name, points: COUNTS.map((count) => [count, percentage(`${count} demonstrations`)] as const) });
}
const labels = { title: "Unseen tasks solved", xLabel: "Demonstrations", yLabel: "Solved (%)" };
writeFileSync(
  new URL("../docs/images/skills.svg", import.meta.url),
  plot([{ ...labels, lines, yRange: [0, 100], logX: true }]),
);
