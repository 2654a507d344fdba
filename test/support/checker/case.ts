/** One case of the checker: its random choices, its files, and its runs of Assay. */
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Agent } from "../../../src/agents/agent.js";
import type { Model } from "../../../src/core/model.js";
import { pick, type Random } from "../../../src/core/random.js";
import type { AssessmentRecord } from "../../../src/formats/assessment.js";
import type { DriftRecord } from "../../../src/formats/drift.js";
import type * as Assay from "../../../src/index.js";
import { resettable, type Start } from "../reachable.js";
import { Findings } from "./check.js";
import { FEATURES } from "./features.js";
import { problemText, smallModel, smallProblem, upTo, vocabularyText, withTraces } from "./generate.js";
import { readDomain } from "./pddl.js";
import { type Execution, type Result, readFolder } from "./result.js";

export type Product = Pick<typeof Assay, "learn" | "drift" | "discover" | "plan">;

/** Makes a result claim something false, or returns it as it is. */
export type Plant = (result: Result) => Result;

/** A hidden model, and the options that say how its agent may be questioned. */
export interface Setting {
  readonly truth: Model;
  readonly problem: Start;
  readonly shared: {
    readonly problems: string[];
    readonly start: "any" | "reachable";
    readonly newObjects: boolean;
    readonly positivePreconditions: boolean;
  };
}

interface Sources {
  readonly agent?: Agent;
  readonly traces?: readonly string[];
  readonly out?: string;
}

/** Writing a folder takes longer than a tiny run, so only this share of the runs do. */
const STORED = 0.1;

export class Case {
  readonly findings = new Findings();
  private files = 0;

  constructor(
    readonly assay: Product,
    readonly random: Random,
    private readonly directory: string,
    private readonly handling: { readonly stored: boolean; readonly plant?: Plant },
  ) {}

  path(): string {
    return join(this.directory, `${this.files++}`);
  }

  saved(text: string): string {
    const path = this.path();
    writeFileSync(path, text);
    return path;
  }

  chance(probability: number): boolean {
    return this.random() < probability;
  }

  setting(start = pick(this.random, ["any", "any", "reachable"] as const)): Setting {
    const positivePreconditions = this.chance(0.1);
    const truth = smallModel(this.random, !positivePreconditions);
    const problem = smallProblem(this.random, truth, start === "reachable" ? 2 : 3);
    const [problems, newObjects] = [[this.saved(problemText(truth, problem))], start === "any" && this.chance(0.5)];
    return { truth, problem, shared: { problems, start, newObjects, positivePreconditions } };
  }

  /** The options of one run. `stops` is the chance that it has a budget, which may stop it anywhere. */
  questioning(agent: Agent, { problem, shared }: Setting, stops = 0.5) {
    const { random } = this;
    const told = this.chance(0.25) ? withTraces(agent) : agent;
    const budget = this.chance(0.7) ? { budget: upTo(random, 10) } : { stepBudget: upTo(random, 30) };
    return {
      agent: shared.start === "reachable" ? resettable(told, [problem]) : told,
      minimize: pick(random, ["queries", "steps"] as const),
      audit: pick(random, [0, 0, 3]),
      maxPlanLength: pick(random, [2, 6, 40]),
      searchLimit: pick(random, [5, 5, 5, 30]),
      exploreLimit: 100,
      seed: upTo(random, 1000),
      out: this.chance(STORED) || this.handling.stored ? this.path() : undefined,
      ...(this.chance(stops) && budget),
    };
  }

  async learn(setting: Setting, options: Partial<Assay.LearnOptions> & Sources): Promise<Result> {
    const given = { vocabulary: this.saved(vocabularyText(setting.truth)), ...setting.shared, ...options };
    return this.noted(setting, await resultOf(setting, options, (agent) => this.assay.learn({ ...given, agent })));
  }

  async drift(setting: Setting, options: Assay.DriftOptions & Sources): Promise<Result<DriftRecord>> {
    const given = { ...setting.shared, ...options };
    return this.noted(setting, await resultOf(setting, options, (agent) => this.assay.drift({ ...given, agent })));
  }

  private noted<Kind extends Result>({ truth }: Setting, result: Kind): Kind {
    for (const [name, has] of Object.entries(FEATURES)) if (has(truth, result)) this.findings.features.add(name);
    const planted = this.handling.plant?.(result) ?? result;
    this.findings.planted ||= planted !== result;
    return planted as Kind;
  }
}

/** A run without a folder has no journal, so its queries are noted on the agent's side. */
async function resultOf<Record extends AssessmentRecord>(
  { truth }: Setting,
  { agent, traces = [], out }: Sources,
  run: (agent?: Agent) => Promise<Record & Pick<Assay.Assessment, "model" | "safeModel">>,
): Promise<Result<Record>> {
  const journal: Execution[] = [];
  const record = await run(
    agent && {
      async execute(params, context) {
        const result = await agent.execute(params, context);
        journal.push({ id: journal.length + 1, params, result });
        return result;
      },
    },
  );
  if (out) return readFolder<Record>(out);
  const [vocabulary, model, safe] = [vocabularyText(truth), record.model, record.safeModel].map(readDomain);
  return { record, vocabulary, model, safe, journal, traces: traces.map((path) => readFileSync(path, "utf8")) };
}
