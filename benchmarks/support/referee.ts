/** The referee shares no code with Assay. It plays the agent, counts the queries and judges the model. */
import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import type { AssessmentRecord } from "../../src/formats/assessment.js";
import { assay, inScratch, PYTHON, type Run } from "./command.js";
import { data } from "./data.js";
import { sum } from "./table.js";

const script = (name: string): string => fileURLToPath(new URL(`../referee/${name}`, import.meta.url));

/** The folders of data/ipc with conditional effects, disjunctions or quantifiers that an agent can show. */
export const ADL = ["miconic-simpleadl", "miconic-fulladl", "citycar-opt14-adl", "trucks"];

export interface Task {
  readonly domain: string;
  readonly problems: readonly string[];
}

export interface Score {
  readonly exact: boolean;
  readonly safe: boolean;
  readonly floor: number;
  readonly accuracy: number;
  readonly precision: number;
  readonly precisionWithoutGuards: number;
  readonly recall: number;
}

export interface Learned extends Run {
  /** As the referee counted them, the audit included. */
  readonly queries: number;
  readonly steps: number;
  readonly assessment: AssessmentRecord;
  /** The text of the two models. */
  readonly model: string;
  readonly safeModel: string;
}

export const foldersOf = (set: string): string[] =>
  readdirSync(data(set), { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .map(({ name }) => name)
    .sort();

/** Philosophers has derived predicates. */
export const ipcInClass = (): string[] => foldersOf("ipc").filter((name) => ![...ADL, "philosophers"].includes(name));

/** A folder's domain, and its first `count` problems by name. */
export function taskOf(set: string, name: string, count = 1): Task {
  const files = readdirSync(data(set, name))
    .filter((file) => file.endsWith(".pddl"))
    .sort();
  const [[domain], problems] = [true, false].map((wanted) =>
    files.filter((file) => file.includes("domain") === wanted).map((file) => data(set, name, file)),
  );
  return { domain, problems: problems.slice(0, count) };
}

/** What one of the referee's scripts prints. */
export function referee(name: string, ...args: string[]): string {
  const { stdout, stderr, error } = spawnSync(PYTHON, ["-B", script(name), ...args], {
    encoding: "utf8",
    maxBuffer: 2 ** 29,
  });
  if (!stdout) throw new Error(`${name}: ${error?.message ?? stderr}`);
  return stdout;
}

export function score({ domain }: Task, model: string): Score {
  return inScratch((folder) => {
    writeFileSync(join(folder, "model.pddl"), model);
    return JSON.parse(referee("score.py", domain, join(folder, "model.pddl")));
  });
}

/** The actions of a model that behave otherwise than the domain's, in some state of a small universe. */
export function differing({ domain, problems }: Task, model: string): string[] {
  return inScratch((folder) => {
    writeFileSync(join(folder, "model.pddl"), model);
    const { faults } = JSON.parse(
      referee("equivalent.py", domain, join(folder, "model.pddl"), "--problem", problems[0]),
    );
    return Object.keys(faults);
  });
}

export const shellCommand = (...words: string[]): string =>
  words.map((word) => `'${word.replaceAll("'", "'\\''")}'`).join(" ");

/** The shell command that runs one of the referee's scripts. */
export const refereeCommand = (name: string, ...args: string[]): string =>
  shellCommand(PYTHON, "-B", script(name), ...args);

export const agentCommand = ({ domain, problems }: Task, ...flags: string[]): string =>
  refereeCommand("agent.py", domain, ...problems, ...flags);

/** Runs `assay learn` on the domain's bare vocabulary. With `agentFlags` null there is no agent. */
export function learn(task: Task, flags: readonly string[], agentFlags: readonly string[] | null = []): Learned {
  return inScratch((folder) => {
    const [vocabulary, log, out] = ["vocabulary.pddl", "log", "out"].map((name) => join(folder, name));
    writeFileSync(vocabulary, referee("vocabulary.py", task.domain));
    const shared = flags.filter((flag) => flag === "--new-objects");
    const agent = agentFlags ? ["--agent-cmd", agentCommand(task, "--log", log, ...shared, ...agentFlags)] : [];
    const run = assay("learn", vocabulary, ...task.problems, ...agent, "--out", out, ...flags);
    const counts = existsSync(log) ? readFileSync(log, "utf8").trim().split("\n").map(Number) : [];
    const read = (name: string): string => readFileSync(join(out, name), "utf8");
    return {
      ...run,
      queries: counts.length,
      steps: sum(counts),
      assessment: JSON.parse(read("assessment.json")),
      model: read("model.pddl"),
      safeModel: existsSync(join(out, "model.safe.pddl")) ? read("model.safe.pddl") : "",
    };
  });
}
