/**
 * `--start reachable` on OLAM's domains, with all their problems. NEGATIVES=1 leaves out --positive-preconditions, and
 * AUDIT=1 keeps the default audit.
 */
import { foldersOf, learn, score, taskOf } from "./support/referee.js";
import { chosen, sum, table } from "./support/table.js";

const assumed = process.env.NEGATIVES ? [] : ["--positive-preconditions"];
const audit = process.env.AUDIT ? [] : ["--audit", "0"];
const row = table("Domain", "Queries", "Steps", "Seconds", "Safe", "Recall", "Precision without guards");
const results = chosen(foldersOf("online")).map((name) => {
  const task = taskOf("online", name, Infinity);
  const run = learn(task, ["--start", "reachable", ...audit, ...assumed], ["--start", "reachable"]);
  const { safe, recall, precisionWithoutGuards: precision } = score(task, run.safeModel);
  row(name, run.queries, run.steps, run.seconds.toFixed(1), safe, recall.toFixed(3), precision.toFixed(3));
  return { ...run, safe, recall, precision };
});
const total = (key: "queries" | "steps" | "seconds" | "recall" | "precision"): number =>
  sum(results.map((result) => result[key]));
const mean = (key: "recall" | "precision"): string => (total(key) / results.length).toFixed(3);
const allSafe = results.every(({ safe }) => safe);
row("all", total("queries"), total("steps"), total("seconds").toFixed(1), allSafe, mean("recall"), mean("precision"));
