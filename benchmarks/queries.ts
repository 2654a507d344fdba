/** What an exact model of each AIA domain costs, without the audit and with default options. Name domains to run only those. */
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

const defaults = table("Domain", "Objects", "Queries", "Learning", "Audit", "Audit steps", "Exact");
for (const [objects, flags] of Object.entries({ new: ["--new-objects"], "the problem's": [] })) {
  const runs = chosen(foldersOf("aia")).map((name) => {
    const task = taskOf("aia", name);
    const { queries, model, assessment } = learn(task, flags);
    const { cost, status, capabilities } = assessment;
    const audited = capabilities.every(({ audit }) => audit?.status === "complete");
    const exact = score(task, model).exact && status === "exact" && audited;
    const counts = [queries, cost.queries, cost.auditQueries, cost.auditSteps];
    defaults(name, objects, ...counts, exact);
    return { counts, exact };
  });
  const sums = runs[0].counts.map((_, at) => sum(runs.map(({ counts }) => counts[at])));
  defaults(
    "**Total**",
    objects,
    ...sums,
    runs.every((run) => run.exact),
  );
}
