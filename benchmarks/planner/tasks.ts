import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

export interface Task {
  readonly name: string;
  readonly domain: string;
  readonly problem: string;
}

function taskOf(root: string, folder: string, file: string): Task {
  const [stem] = file.split(/[-.]/);
  const domains = [`${stem}-domain.pddl`, `domain-${stem}.pddl`].map((name) => join(root, folder, name));
  const domain = domains.find(existsSync) ?? join(root, folder, "domain.pddl");
  return { name: `${folder}/${file.replace(/\.pddl$/, "")}`, domain, problem: join(root, folder, file) };
}

/** The rows of a table whose first two columns name a folder of `root` and a problem in it. */
export function listedTasks(root: string, table: string): { readonly task: Task; readonly row: string[] }[] {
  const [, ...lines] = readFileSync(table, "utf8").trim().split(/\r?\n/);
  return lines.map((line) => line.split("\t")).map((row) => ({ task: taskOf(root, row[0], row[1]), row }));
}

/** The rows of `optimal.tsv` in the competition's folder. */
export const optimalTasks = (root: string): (Task & { readonly cost: number })[] =>
  listedTasks(root, join(root, "optimal.tsv")).map(({ task, row }) => ({ ...task, cost: Number(row[2]) }));

export function allTasks(root: string): Task[] {
  const folders = readdirSync(root, { withFileTypes: true }).filter((entry) => entry.isDirectory());
  return folders.flatMap(({ name }) =>
    readdirSync(join(root, name))
      .filter((file) => !file.includes("domain"))
      .map((file) => taskOf(root, name, file)),
  );
}
