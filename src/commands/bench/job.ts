/** One job of a sweep, as a worker runs it: a method learns a task's domain from a simulated agent, and is judged. */
import type { Agent } from "../../agents/agent.js";
import { simulatedAgent } from "../../agents/simulated.js";
import type { Domain, Problem } from "../../core/domain.js";
import { InputError, UnsupportedError } from "../../core/errors.js";
import { type Model, modelOf } from "../../core/model.js";
import { vocabularyOf } from "../../core/vocabulary.js";
import { shortOfAudit } from "../../formats/audit.js";
import type { Row, SweepSettings } from "../../formats/sweep.js";
import { loadSource, readDomain, readProblem } from "../../pddl/index.js";
import { learn } from "../learn.js";
import { hintFor, interrogate } from "./baseline.js";
import { floorOf, judgeAssay, judgeBaseline, judgeRules } from "./judge.js";
import { overlapOf } from "./overlap.js";
import type { JobName } from "./sweep.js";

export interface Job extends JobName {
  readonly domain: string;
  readonly problems: readonly string[];
  readonly settings: SweepSettings;
}

export type Finding = Omit<Row, keyof JobName>;

/** The pool calls this once the module has loaded. */
export function ready(): void {}

export default async function runJob(job: Job): Promise<Finding> {
  try {
    const domain = readDomain(await loadSource(job.domain));
    return await (job.method === "assay" ? runAssay(job, domain) : runBaseline(domain));
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return refusal(error);
  }
}

function refusal(error: InputError): Finding {
  return {
    outcome: error instanceof UnsupportedError ? "outside-class" : "bad-input",
    detail: error.message.split("\n")[0],
  };
}

async function timed<Result>(work: () => Promise<Result>): Promise<[result: Result, seconds: number]> {
  const start = performance.now();
  const result = await work();
  return [result, Math.round(10 * (performance.now() - start)) / 10_000];
}

function truthOf(domain: Domain): Model {
  return modelOf(domain, "outside the model class");
}

/** An agent outside the class is assessed too, since the verdict shows whether the audit notices. */
async function runAssay({ domain: vocabulary, problems, seed, settings }: Job, domain: Domain): Promise<Finding> {
  const { firstSeed: _firstSeed, seeds: _seeds, baseline: _baseline, smallest: _smallest, ...options } = settings;
  const [assessment, seconds] = await timed(() => learn({ ...options, vocabulary, problems, seed }));
  const { queries, steps, auditQueries } = assessment.cost;
  const measured = { verdict: assessment.status, queries, steps, auditQueries, seconds };
  if (settings.modelClass === "adl") {
    const given: Problem[] = [];
    for (const path of problems) given.push(readProblem(await loadSource(path), domain));
    return {
      ...measured,
      ...judgeRules(domain, readDomain({ name: "model", text: assessment.model }), assessment, given),
    };
  }
  let truth: Model;
  try {
    truth = truthOf(domain);
  } catch (error) {
    if (!(error instanceof UnsupportedError)) throw error;
    return { ...measured, ...refusal(error) };
  }
  const learned = modelOf(readDomain({ name: "model", text: assessment.model }), "model");
  const short = settings.audit === 0 ? [] : shortOfAudit(assessment.capabilities);
  const caveat = short.length > 0 && { detail: `the audit was cut short for ${short.join(", ")}` };
  return {
    ...measured,
    ...caveat,
    ...judgeAssay(truth, learned, assessment),
    ...overlapOf(truth, learned),
    floor: floorOf(truth),
  };
}

async function runBaseline(domain: Domain): Promise<Finding> {
  const [truth, vocabulary, simulated] = [truthOf(domain), vocabularyOf(domain), simulatedAgent(domain)];
  const cost = { queries: 0, steps: 0 };
  const agent: Agent = {
    execute(query, context) {
      cost.queries++;
      cost.steps += query.plan.length;
      return simulated.execute(query, context);
    },
  };
  const hints = truth.actions.map((action) => hintFor(vocabulary, action));
  const [learned, seconds] = await timed(() => interrogate(vocabulary, hints, agent));
  return { ...cost, seconds, ...judgeBaseline(truth, learned), ...overlapOf(truth, learned), floor: floorOf(truth) };
}
