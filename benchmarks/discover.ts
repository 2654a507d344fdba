/** Capability discovery on the games, the referee's hidden domains and random ones. Name parts to run only those. */
import { seeded } from "../src/core/random.js";
import { plansCarriedOut } from "./discover/plans.js";
import { discoverRandom, type RandomRun } from "./discover/random.js";
import { AGENTS, discovered, type Subject } from "./discover/runs.js";
import { scoreSteps, type Tally } from "./discover/steps.js";
import { chosen, sum, table } from "./support/table.js";

const SMALL = 6;
const SIZES = [5, SMALL, 12];
const SEEDS = [0, 1];
const UNSEEN = { size: 12, levels: 10 };

/** The method was developed on the first. Nothing is to be tuned on the second. */
const RANDOM = [
  { first: 0, count: 50 },
  { first: 91_000, count: 50 },
];

const span = (values: readonly number[]): string => [...new Set([Math.min(...values), Math.max(...values)])].join("–");
const share = (part: number, whole: number): string => (part / whole).toFixed(3);

async function accuracy(): Promise<void> {
  const row = table(
    "Agent",
    "States",
    "Steps",
    "Precision",
    "Recall",
    "Steps besides walking",
    "Precision",
    "Recall",
    "Plans found",
    "Carried out",
  );
  const cells = ({ actual, predicted, both }: Tally) => [actual, share(both, predicted), share(both, actual)];
  for (const subject of AGENTS) {
    const models = SEEDS.map((seed) => discovered(subject, SMALL, seed).model);
    const { states, all, rare } = await scoreSteps(subject, models, UNSEEN, seeded("steps"));
    const { asked, found, done } = await plansCarriedOut(subject, models, UNSEEN, seeded("plans"));
    row(subject.label, states, ...cells(all), ...cells(rare), `${found} of ${asked}`, `${done} of ${found}`);
  }
}

function cost(): void {
  const row = table(
    "Agent",
    "Capabilities",
    ...["Queries", "CPU s"].flatMap((what) => SIZES.map((size) => `${what}, ${size}×${size}`)),
  );
  for (const subject of AGENTS) {
    const runs = SIZES.map((size) => discovered(subject, size, SEEDS[0]));
    const found = span(runs.map(({ model }) => model.actions.length));
    row(
      subject.label,
      found,
      ...runs.map(({ queries }) => queries),
      ...runs.map(({ cpuSeconds }) => cpuSeconds.toFixed(1)),
    );
  }
}

/** What the rule-based agent's report says of its capabilities, and the search agent's does not. */
function agents(): void {
  const row = table("Seed", "Only in the search agent's report", "Only in the rule-based agent's report");
  const pair = AGENTS.filter(({ name }) => name === "zelda");
  const statements = (subject: Subject, seed: number): string[] => {
    const { report } = discovered(subject, SMALL, seed);
    const cards = report.split("\n## What it can do\n")[1].split("\n## ")[0].split("\n### ").slice(1);
    return cards.flatMap((card) =>
      [...card.matchAll(/^- (.*) \[. (\w+)\]\(#evidence/gm)].map(
        ([, text, standing]) => `${card.split(" (")[0]}: ${text} (${standing})`,
      ),
    );
  };
  const sentenceOf = (statement: string): string => statement.replace(/ \(\w+\)$/, "");
  for (const seed of SEEDS) {
    const [search, rules] = pair.map((subject) => statements(subject, seed));
    const only = (these: string[], those: string[]): string =>
      these.filter((one) => !those.map(sentenceOf).includes(sentenceOf(one))).join("; ") || "nothing";
    row(seed, only(search, rules), only(rules, search));
  }
}

async function hidden(): Promise<void> {
  const { HIDDEN, discoverHidden } = await import("./discover/hidden.js");
  const row = table(
    "Domain",
    "Queries",
    "Reachable states",
    "With other successors",
    "States of a larger problem",
    "With other successors",
  );
  for (const name of HIDDEN) {
    const runs = SEEDS.map((seed) => discoverHidden(name, seed));
    const [own, larger] = [0, 1].map((at) => {
      const checks = runs.flatMap((run) => run.checks[at] ?? []);
      return checks.length > 0 ? [checks[0].states, sum(checks.map(({ wrong }) => wrong))] : ["–", "–"];
    });
    row(name, span(runs.map(({ queries }) => queries)), ...own, ...larger);
  }
}

async function random(): Promise<void> {
  const row = table(
    "Seeds",
    "Models that match",
    "Safe models with a false step",
    "Safe models' recall, mean",
    "Queries, mean",
  );
  for (const { first, count } of RANDOM) {
    const runs: RandomRun[] = [];
    for (let seed = first; seed < first + count; seed++) runs.push(await discoverRandom(seed));
    const total = (field: keyof RandomRun): number => sum(runs.map((run) => Number(run[field])));
    row(
      `${first}–${first + count - 1}`,
      `${total("matches")} of ${count}`,
      total("unsafe"),
      share(total("safeRecall"), count),
      Math.round(total("queries") / count),
    );
  }
}

const PARTS: Record<string, () => unknown> = { accuracy, cost, agents, hidden, random };
for (const part of chosen(Object.keys(PARTS))) await PARTS[part]();
