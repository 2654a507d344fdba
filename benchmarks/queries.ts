/** What an exact model of each AIA domain costs, in three settings. Name domains to run only those. */
import { foldersOf, learn, score, taskOf } from "./support/referee.js";
import { chosen, sum, table } from "./support/table.js";

const SETTINGS = {
  "New objects": ["--new-objects"],
  "Problem's objects": [],
  "Fewest steps, new objects": ["--new-objects", "--minimize", "steps"],
  "Fewest steps, problem's objects": ["--minimize", "steps"],
};

const cost = (queries: number, steps: number): string => `${queries} (${steps.toLocaleString("en")})`;

const row = table("Domain", "Floor", ...Object.keys(SETTINGS), "All exact");
const domains = chosen(foldersOf("aia")).map((name) => {
  const task = taskOf("aia", name);
  const runs = Object.values(SETTINGS).map((flags) => learn(task, [...flags, "--audit", "0"]));
  const scores = runs.map(({ model }) => score(task, model));
  const exact = scores.every((one) => one.exact) && runs.every(({ assessment }) => assessment.status === "exact");
  const { floor } = scores[0];
  row(name, floor, ...runs.map(({ queries, steps }) => cost(queries, steps)), exact);
  return { floor, runs, exact };
});
const totals = Object.keys(SETTINGS).map((_, index) => {
  const runs = domains.map((domain) => domain.runs[index]);
  return cost(sum(runs.map(({ queries }) => queries)), sum(runs.map(({ steps }) => steps)));
});
const exact = domains.every((domain) => domain.exact);
row("**Total**", sum(domains.map(({ floor }) => floor)), ...totals, exact);
