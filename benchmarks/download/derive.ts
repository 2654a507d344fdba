/** The benchmark files that no repository has: the referee and Fast Downward make them from the public ones. */
import { existsSync, mkdirSync, renameSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { fastDownward } from "../planner/planners.js";
import { listedTasks } from "../planner/tasks.js";
import { inScratch } from "../support/command.js";
import { referee } from "../support/referee.js";

export interface Derived {
  readonly path: string;
  /** Paths of public files. */
  readonly inputs: readonly string[];
  make(): string;
}

/** The domains of online/ whose hidden arguments the benchmarks ask a learner to find. */
const IMPLICIT = ["blocksworld", "depots", "elevators", "floortile", "gripper", "miconic", "n-puzzle", "satellite"];
/** Smaller problems alone make some arguments look determined that are not. */
const WALKED = ["p01", "p02", "p03", "p04"];
const DRIFT = ["blocksworld", "gripper", "miconic", "rovers", "satellite", "termes"];
const OPTIMAL_TASKS = fileURLToPath(new URL("optimal-tasks.tsv", import.meta.url));
/** CPU seconds for one task. The hardest takes about 20. */
const LIMIT = 600;

/** Those that can be made from the `listed` public files, which are named from `root`. */
export function derivedFiles(root: string, listed: ReadonlySet<string>): Derived[] {
  const paths = new Set([...listed].map((file) => join(root, file)));
  const all = [
    ...IMPLICIT.map((name) => implicitDomain(root, name)),
    ...DRIFT.map((name) => optimalTrajectory(join(root, "drift", name))),
    optimalCosts(join(root, "ipc")),
  ];
  return all.filter(({ inputs }) => inputs.every((path) => paths.has(path)));
}

function implicitDomain(root: string, name: string): Derived {
  const inputs = ["domain", ...WALKED].map((stem) => join(root, "online", name, `${stem}.pddl`));
  return { path: join(root, "implicit", `${name}.pddl`), inputs, make: () => referee("implicit.py", ...inputs) };
}

/** The first ten steps of an optimal plan, with their states. */
function optimalTrajectory(folder: string): Derived {
  const [domain, problem] = ["domain.pddl", "problem.pddl"].map((name) => join(folder, name));
  const make = (): string =>
    inScratch((scratch) => {
      writeFileSync(join(scratch, "plan"), fastDownward(LIMIT)({ domain, problem }).plan);
      return referee("trace.py", domain, problem, "--plan", join(scratch, "plan"), "--length", "10");
    });
  return { path: join(folder, "optimal.trajectory"), inputs: [domain, problem], make };
}

function optimalCosts(folder: string): Derived {
  function make(): string {
    const solve = fastDownward(LIMIT);
    const rows = listedTasks(folder, OPTIMAL_TASKS).map(({ task, row }) => [...row, solve(task).cost]);
    return [["folder", "problem", "optimal_cost"], ...rows].map((row) => `${row.join("\t")}\n`).join("");
  }
  const inputs = listedTasks(folder, OPTIMAL_TASKS).map(({ task }) => task.problem);
  return { path: join(folder, "optimal.tsv"), inputs, make };
}

/** Makes each file that is not there yet, and gives the number that could not be made. */
export function derive(files: readonly Derived[]): number {
  let failures = 0;
  for (const { path, make } of files.filter(({ path }) => !existsSync(path))) {
    console.log(`Making ${path}`);
    try {
      const text = make();
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(`${path}.part`, text);
      renameSync(`${path}.part`, path);
    } catch (error) {
      console.error(`  not made: ${(error as Error).message}`);
      failures++;
    }
  }
  return failures;
}
