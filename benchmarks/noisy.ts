/** What `--noisy` learns from traces with flipped atoms. Name parts to run only those. */
import { readdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { atomKey, literalOf } from "../src/core/atom.js";
import { modelOf } from "../src/core/model.js";
import { seeded } from "../src/core/random.js";
import type { AssessmentRecord } from "../src/formats/assessment.js";
import type { Noise } from "../src/formats/noise.js";
import { loadSource, readDomain } from "../src/pddl/index.js";
import { readTrajectory, type Transition } from "../src/traces/index.js";
import { inScratch } from "./support/command.js";
import { data } from "./support/data.js";
import { foldersOf, learn, score, type Task, taskOf } from "./support/referee.js";
import { chosen, sum, table } from "./support/table.js";
import { atomsEverTrue, observation, walkIn } from "./support/walks.js";

const RATES = [0.1, 0.2, 0.3];
const FLAGS = ["--noisy", "--positive-preconditions"];
const SURE = 0.95;
const STEPS = 100_000;

const mean = (values: readonly number[]): number => sum(values) / values.length;
const fixed = (...values: number[]): string[] => values.map((value) => value.toFixed(3));

async function stepsIn(folder: string, { domain }: Task): Promise<Map<string, Transition[]>> {
  const vocabulary = readDomain(await loadSource(domain));
  const all = new Map<string, Transition[]>();
  for (const file of readdirSync(folder)) {
    all.set(file, []);
    for await (const transition of readTrajectory(join(folder, file), vocabulary)) all.get(file)?.push(transition);
  }
  return all;
}

/** For each claim that is given a probability over `SURE`, whether it is right. A precondition is if it holds before every true step. */
async function sureClaims(
  task: Task,
  { capabilities }: AssessmentRecord,
  clean: readonly Transition[],
): Promise<boolean[]> {
  const { actions } = modelOf(readDomain(await loadSource(task.domain)), task.domain);
  return capabilities.flatMap(({ name, parameters, claims }) =>
    claims
      .filter(({ probability = 0 }) => probability > SURE)
      .map(({ part, literal }) => {
        const { atom, positive } = literalOf(literal);
        const has = actions
          .find((action) => action.name === name)
          ?.[part].some((own) => own.positive === positive && atomKey(own.atom) === atomKey(atom));
        if (has || part === "effect") return has === true;
        return clean.every(({ step, before }) => {
          const key = atomKey(
            atom.map((term) => step[1 + parameters.findIndex((one) => one.name === term) || -1] ?? term),
          );
          return step[0] !== name || before.some((held) => atomKey(held) === key) === positive;
        });
      }),
  );
}

/** For each listed suspect, whether the clean trace says otherwise. */
function suspectsWrong({ suspects }: Noise, clean: ReadonlyMap<string, readonly Transition[]>): boolean[] {
  return suspects.map(({ trace, step, literal }) => {
    const steps = clean.get(trace.split("/").at(-1) as string) as readonly Transition[];
    const { atom, positive } = literalOf(literal);
    return (steps[step]?.before ?? steps[step - 1].after).some((held) => atomKey(held) === atomKey(atom)) !== positive;
  });
}

async function accuracy(): Promise<void> {
  const row = table(
    ...["Flipped", "Domain", "Precision", "Recall", "Wrongly true", "Wrongly false"],
    ...["Sure claims right", "Suspects really wrong", "CPU s"],
  );
  const share = (flags: readonly boolean[]): string => `${flags.filter(Boolean).length} of ${flags.length}`;
  for (const rate of RATES) {
    const results: { figures: number[]; sure: boolean[]; wrong: boolean[] }[] = [];
    for (const name of foldersOf("noisy")) {
      const task = taskOf("noisy", name, 0);
      const { model, assessment, cpuSeconds } = learn(
        task,
        ["--trace", data("noisy", name, `${rate}`), ...FLAGS],
        null,
      );
      const clean = await stepsIn(data("noisy", name, "0.0"), task);
      const noise = assessment.noise as Noise;
      const { precision, recall } = score(task, model);
      const figures = [precision, recall, noise.wronglyTrue, noise.wronglyFalse];
      const [sure, wrong] = [
        await sureClaims(task, assessment, [...clean.values()].flat()),
        suspectsWrong(noise, clean),
      ];
      row(rate, name, ...fixed(...figures), share(sure), share(wrong), cpuSeconds.toFixed(1));
      results.push({ figures, sure, wrong });
    }
    const means = results[0].figures.map((_, at) => mean(results.map(({ figures }) => figures[at])));
    const [sure, wrong] = (["sure", "wrong"] as const).map((key) => share(results.flatMap((one) => one[key])));
    row(rate, "**All**", ...fixed(...means), sure, wrong, "");
  }
}

/** A walk of the referee's, with atoms flipped and hidden. Its atoms are those that are true at some time. */
function spoiled(walk: string, asTrue: number, asFalse: number, observed = 1): string {
  const [all, random] = [atomsEverTrue(walk), seeded("noisy")];
  return observation(
    walk,
    () => all.filter(() => random() < observed),
    (real) => random() < (real ? 1 - asFalse : asTrue),
  );
}

function onTrace<Result>(text: string, work: (path: string) => Result): Result {
  return inScratch((folder) => {
    writeFileSync(join(folder, "walk"), text);
    return work(join(folder, "walk"));
  });
}

/** Other domains, two different rates, and half of the atoms unknown. */
function uneven(): void {
  const row = table("Domain", "Steps", "Precision", "Recall", "Wrongly true (0.05)", "Wrongly false (0.2)");
  for (const name of foldersOf("aia")) {
    const task = taskOf("aia", name);
    onTrace(spoiled(walkIn(task, 1000), 0.05, 0.2, 0.5), (path) => {
      const { model, assessment } = learn(task, ["--trace", path, ...FLAGS], null);
      const [{ precision, recall }, noise] = [score(task, model), assessment.noise as Noise];
      row(name, assessment.traceSteps ?? 0, ...fixed(precision, recall, noise.wronglyTrue, noise.wronglyFalse));
    });
  }
}

function scale(): void {
  const row = table("Domain", "File MB", "CPU s", "Peak MB", "Precision", "Recall");
  for (const name of ["satellite", "rovers"]) {
    const task = taskOf("aia", name);
    onTrace(spoiled(walkIn(task, STEPS), 0.1, 0.1), (path) => {
      const { model, assessment, cpuSeconds, megabytes } = learn(task, ["--trace", path, ...FLAGS], null);
      if (assessment.traceSteps !== STEPS) throw new Error(`${name}: the walk ended early`);
      const { precision, recall } = score(task, model);
      row(
        name,
        (statSync(path).size / 2 ** 20).toFixed(0),
        cpuSeconds.toFixed(1),
        megabytes,
        ...fixed(precision, recall),
      );
    });
  }
}

/** With an agent, the traces are only a guide. */
function guided(): void {
  const row = table("Agent", "Queries and steps without traces", "With 20% flipped", "Exact both times");
  for (const flags of [["--new-objects"], []]) {
    const runs = foldersOf("aia").map((name) => {
      const task = taskOf("aia", name);
      return onTrace(spoiled(walkIn(task, 200), 0.2, 0.2), (path) =>
        [[], ["--trace", path, "--noisy"]].map((traces) => {
          const run = learn(task, [...flags, ...traces, "--audit", "0"]);
          return { ...run, exact: score(task, run.model).exact };
        }),
      );
    });
    const costs = [0, 1].map((at) =>
      (["queries", "steps"] as const).map((key) => sum(runs.map((pair) => pair[at][key]))).join(", "),
    );
    row(
      flags[0] ?? "Its problem's objects",
      ...costs,
      `${runs.filter((pair) => pair.every(({ exact }) => exact)).length} of ${runs.length}`,
    );
  }
}

const PARTS: Record<string, () => void | Promise<void>> = { accuracy, uneven, scale, guided };
for (const part of chosen(Object.keys(PARTS))) await PARTS[part]();
