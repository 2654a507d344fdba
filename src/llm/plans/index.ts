/** Valid and subtly broken plans, in the form that `llm judge` reads. The validator labels each, so no one has to. */

import { setImmediate } from "node:timers/promises";
import { loadProblem, modelSource } from "../../commands/model-file.js";
import type { Domain } from "../../core/domain.js";
import { InputError, UnsupportedError } from "../../core/errors.js";
import { type Model, modelOf } from "../../core/model.js";
import { checked } from "../../core/options.js";
import { type Random, seeded, shuffled } from "../../core/random.js";
import { readDomain, writeModel } from "../../pddl/index.js";
import { type Broken, breakPlan, FAULTS, type Fault, planText } from "./faults.js";
import { type PlansOptions, plansOptions } from "./options.js";
import { type Task, taskSource } from "./tasks.js";

export type { PlansOptions };

export interface PlanItem {
  readonly format: 1;
  readonly id: string;
  /** Of one plan: 1 if it is valid, else 0. Of several: the number from 1 of the valid one. */
  readonly label: number;
  readonly labelledBy: "validator";
  /** `mixed` where there are several broken plans. */
  readonly fault: Fault | "none" | "mixed";
  readonly reason?: string;
  readonly input: string;
  readonly output?: string;
  readonly outputs?: readonly string[];
}

/** So many draws in a row with nothing new mean that the problems have no more to give. */
const PATIENCE = 50;

const ASK =
  "Write a plan that solves this PDDL problem, one step a line. The plan is right if each step's precondition holds " +
  "when it is taken and the goal holds at the end. It need not be the shortest.";

export async function labelledPlans(options: PlansOptions): Promise<PlanItem[]> {
  const { tasks, candidates, maxLength, seed, signal, onProgress } = checked(plansOptions, options);
  const source = await modelSource(options.model);
  const domain = readDomain(source);
  if (!options.problems?.length && source.name === options.model)
    throw new InputError(`${source.name}: name a problem of this domain too`);
  const [model, random] = [asModel(domain), seeded(seed)];
  const domainText = (model ? writeModel(model) : withoutComments(source.text)).trim();
  const sources = [];
  for (const name of options.problems?.length ? options.problems : [options.model]) {
    sources.push(
      taskSource(await loadProblem(name, domain, options.model), { domain, model, maxLength, random, signal }),
    );
  }

  const [items, seen, used] = [[] as PlanItem[], new Set<string>(), new Map<Fault, number>()];
  let places: number[] = [];
  for (let draw = 0, misses = 0; seen.size < tasks && misses < PATIENCE + sources.length; draw++, misses++) {
    await setImmediate();
    signal?.throwIfAborted();
    const task = await sources[draw % sources.length]();
    const broken = task && !seen.has(task.text) && breakSome(domain, task, Math.max(1, candidates - 1), used, random);
    if (!broken) continue;
    misses = 0;
    seen.add(task.text);
    onProgress?.(seen.size);
    const [input, valid] = [`${ASK}\n\n${domainText}\n\n${task.text}`, planText(task.plan)];
    const head = (id: string, label: number) =>
      ({ format: 1, id: `${domain.name}-${id}`, label, labelledBy: "validator" }) as const;
    const [{ fault, text }, reason] = [broken[0], broken.map((one) => one.reason).join("; ")];
    if (candidates === 1) {
      items.push({ ...head(`${seen.size}-valid`, 1), fault: "none", input, output: valid });
      items.push({ ...head(`${seen.size}-broken`, 0), fault, reason, input, output: text });
      continue;
    }
    // The valid plan takes each place equally often.
    if (places.length === 0) places = shuffled(random, Array(candidates).keys());
    const place = places.pop() ?? 0;
    const outputs = broken.map((one) => one.text).toSpliced(place, 0, valid);
    items.push({
      ...head(String(seen.size), place + 1),
      fault: candidates > 2 ? "mixed" : fault,
      reason,
      input,
      outputs,
    });
  }
  if (items.length > 0) return items;
  throw new InputError(
    `${source.name}: found no plan that a small edit breaks; check that an action applies in the problem, or lower --candidates`,
  );
}

function withoutComments(text: string): string {
  const lines = text.split(/[\r\n]/).map((line) => line.split(";")[0].trimEnd());
  return lines.filter(Boolean).join("\n");
}

function asModel(domain: Domain): Model | undefined {
  try {
    return modelOf(domain, domain.name);
  } catch (error) {
    if (error instanceof UnsupportedError) return undefined;
    throw error;
  }
}

/** Takes the kind of fault that is least `used` so far, among those that break this plan. */
function breakSome(
  domain: Domain,
  task: Task,
  count: number,
  used: Map<Fault, number>,
  random: Random,
): Broken[] | undefined {
  const broken: Broken[] = [];
  const uses = (fault: Fault): number => (used.get(fault) ?? 0) + broken.filter((one) => one.fault === fault).length;
  for (let faults = FAULTS; broken.length < count; ) {
    const [fault] = faults.toSorted((a, b) => uses(a) - uses(b));
    if (!fault) return undefined;
    const one = breakPlan(
      domain,
      task,
      fault,
      broken.map(({ text }) => text),
      random,
    );
    if (one) broken.push(one);
    else faults = faults.filter((other) => other !== fault);
  }
  for (const { fault } of broken) used.set(fault, (used.get(fault) ?? 0) + 1);
  return shuffled(random, broken);
}
