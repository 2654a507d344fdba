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

/** The rows of `optimal.tsv` in the competition's folder. */
export function optimalTasks(root: string): (Task & { readonly cost: number })[] {
  const [, ...rows] = readFileSync(join(root, "optimal.tsv"), "utf8").trim().split("\n");
  return rows.map((row) => {
    const [folder, file, cost] = row.split("\t");
    return { ...taskOf(root, folder, file), cost: Number(cost) };
  });
}

export function allTasks(root: string): Task[] {
  const folders = readdirSync(root, { withFileTypes: true }).filter((entry) => entry.isDirectory());
  return folders.flatMap(({ name }) =>
    readdirSync(join(root, name))
      .filter((file) => !file.includes("domain"))
      .map((file) => taskOf(root, name, file)),
  );
}
