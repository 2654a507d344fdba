/**
 * How many actions of random domains run within the default search limit, for docs/benchmarks/first-success.md.
 * DOMAINS is their number and FIRST the first seed. The first REFEREE of them are learned from the referee too.
 */
import { writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import type { Agent } from "../src/agents/agent.js";
import { EQUALS } from "../src/core/atom.js";
import { type ActionModel, domainOf } from "../src/core/model.js";
import type { Product } from "../test/support/checker/case.js";
import { inFolder } from "../test/support/checker/cases.js";
import { following, vocabularyText } from "../test/support/checker/generate.js";
import { guardedTask } from "./support/random-guards.js";
import { randomTask } from "./support/random-task.js";
import { learn, score } from "./support/referee.js";
import { median, sum, table } from "./support/table.js";

const { DOMAINS = "100", FIRST = "10000", REFEREE = "4", ASSAY_DIST = "dist" } = process.env;
const assay: Product = await import(pathToFileURL(resolve(ASSAY_DIST, "index.js")).href);

interface Outcome {
  readonly action: ActionModel;
  ran: boolean;
  /** Before its first success. */
  failures: number;
}

const atomsOf = ({ precondition }: ActionModel, sign: boolean): string[] =>
  precondition.filter(({ positive }) => positive === sign).map(({ atom }) => atom[0]);
const equalities = (action: ActionModel): number => atomsOf(action, true).filter((name) => name === EQUALS).length;
const negatives = (action: ActionModel): string[] => atomsOf(action, false).filter((name) => name !== EQUALS);

const KINDS: Record<string, (action: ActionModel) => boolean> = {
  "No equality": (action) => equalities(action) === 0,
  "One equality": (action) => equalities(action) === 1,
  "Two equalities": (action) => equalities(action) === 2,
  "Three negative conditions": (action) => negatives(action).length === 3,
  "A predicate with both signs": (action) => negatives(action).some((name) => atomsOf(action, true).includes(name)),
  "An equality or a negative condition": (action) => equalities(action) + negatives(action).length > 0,
  "At most six literals": ({ precondition }) => precondition.length <= 6,
  "Seven or more literals": ({ precondition }) => precondition.length > 6,
  "**All**": () => true,
};

/** Counts on the agent's side. */
function counting(agent: Agent, outcomes: readonly Outcome[]): Agent {
  return {
    async execute(query, context) {
      const answer = await agent.execute(query, context);
      for (const [at, [name]] of query.plan.slice(0, answer.executed + 1).entries()) {
        const outcome = outcomes.find(({ action }) => action.name === name) as Outcome;
        if (at < answer.executed) outcome.ran = true;
        else if (!outcome.ran) outcome.failures++;
      }
      return answer;
    },
  };
}

const all: Outcome[] = [];
const refereed = { domains: 0, alike: 0, complete: 0, exact: 0 };
let queries = 0;
for (let index = 0; index < Number(DOMAINS); index++) {
  const { model, init } = guardedTask(Number(FIRST) + index);
  const outcomes = model.actions.map((action) => ({ action, ran: false, failures: 0 }));
  await inFolder(async (folder) => {
    const task = randomTask(domainOf(model), folder, init);
    const vocabulary = join(folder, "vocabulary.pddl");
    writeFileSync(vocabulary, vocabularyText(model));
    const agent = counting(following(model), outcomes);
    const { cost } = await assay.learn({ vocabulary, problems: [...task.problems], agent, newObjects: true, audit: 0 });
    queries += cost.queries;
    if (index >= Number(REFEREE)) return;
    const run = learn(task, ["--new-objects", "--audit", "0"]);
    const complete = outcomes.every(({ ran }) => ran);
    refereed.domains++;
    refereed.alike += Number(run.queries === cost.queries);
    refereed.complete += Number(complete);
    refereed.exact += Number(complete && score(task, run.model).exact);
  });
  all.push(...outcomes);
}

const row = table("Actions with", "Actions", "Ran", "Share", "Median failures", "Mean failures");
for (const [kind, has] of Object.entries(KINDS)) {
  const some = all.filter(({ action }) => has(action));
  const [ran, failures] = [some.filter((one) => one.ran).length, some.map((one) => one.failures)];
  const share = `${((100 * ran) / some.length).toFixed(1)}%`;
  row(kind, some.length, ran, share, median(failures), (sum(failures) / some.length).toFixed(1));
}
table("Queries in all", "CPU s")(queries, Math.round(sum(Object.values(process.cpuUsage())) / 1e6));
table(
  "Learned from the referee",
  "With as many queries",
  "Every action ran",
  "Of those, exact",
)(...Object.values(refereed));
