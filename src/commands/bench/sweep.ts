/** What makes two runs the same sweep, and which of its jobs belong to a shard. */
import { createHash } from "node:crypto";
import { createRequire } from "node:module";
import { basename } from "node:path";
import { InputError } from "../../core/errors.js";
import type { Header, Row, Sweep, SweepSettings } from "../../formats/sweep.js";
import { loadSource } from "../../pddl/index.js";
import type { Task } from "./find.js";

export type JobName = Pick<Row, "task" | "method" | "seed">;

export const keyOf = ({ task, method, seed }: JobName): string => `${method} ${seed} ${task}`;

export async function sweepOf(tasks: readonly Task[], settings: SweepSettings, signal?: AbortSignal): Promise<Sweep> {
  const { version } = createRequire(import.meta.url)("../../../package.json");
  const described: Sweep["tasks"] = [];
  for (const { name, domain, problems } of tasks) {
    signal?.throwIfAborted();
    const [paths, hash] = [[domain, ...problems], createHash("sha256")];
    for (const path of paths) hash.update(await contentOf(path)).update("\0");
    described.push({ name, files: paths.map((path) => basename(path)), digest: hash.digest("hex") });
  }
  return { version, settings, tasks: described };
}

async function contentOf(path: string): Promise<string> {
  try {
    // Two checkouts of a collection may differ in their line ends.
    return (await loadSource(path)).text.replaceAll("\r\n", "\n");
  } catch (error) {
    // The task's rows will say why it cannot be read.
    if (error instanceof InputError) return "";
    throw error;
  }
}

/** Jobs are dealt to the shards in turn, so that the seeds of a slow task are spread out. */
export function jobsOf({ sweep: { tasks, settings }, shard }: Pick<Header, "sweep" | "shard">): JobName[] {
  const seeds = Array.from({ length: settings.seeds }, (_, at) => settings.firstSeed + at);
  const jobs = [
    ...tasks.flatMap(({ name }) => seeds.map((seed): JobName => ({ task: name, method: "assay", seed }))),
    ...(settings.baseline ? tasks.map(({ name }): JobName => ({ task: name, method: "baseline" })) : []),
  ];
  return jobs.filter((_, at) => at % shard.count === shard.index - 1);
}

/** The first thing that makes `there` another sweep than `here`, in words. */
export function difference(there: Sweep, here: Sweep): string | undefined {
  if (there.version !== here.version) return `it was run by Assay ${there.version}, not ${here.version}`;
  const show = (value: unknown): unknown => (typeof value === "boolean" ? (value ? "on" : "off") : (value ?? "unset"));
  for (const key of Object.keys({
    modelClass: undefined,
    ...there.settings,
    ...here.settings,
  }) as (keyof SweepSettings)[]) {
    const [was, now] = [there.settings[key], here.settings[key]];
    if (key === "smallest" && was !== now) return `it was run ${was ? "with" : "without"} --smallest`;
    if (key === "modelClass" && was !== now) return `its --class is ${was ?? "strips"}, not ${now ?? "strips"}`;
    const flag = key === "firstSeed" ? "seed" : key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
    if (was !== now) return `its --${flag} is ${show(was)}, not ${show(now)}`;
  }
  const others = new Map(there.tasks.map((task) => [task.name, task]));
  for (const { name, files, digest } of here.tasks) {
    const other = others.get(name);
    if (!other) return `it lacks the task ${name}`;
    const [was, now] = [other.files, files].map((names) => names.join(", "));
    if (was !== now) return `its task ${name} has the files ${was}, not ${now}`;
    if (other.digest !== digest) return `the files of its task ${name} have other contents`;
    others.delete(name);
  }
  const [extra] = others.keys();
  return extra === undefined ? undefined : `it also has the task ${extra}`;
}
