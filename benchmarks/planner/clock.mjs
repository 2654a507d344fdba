// `node clock.mjs DIST DOMAIN PROBLEM OPTIONS` does the work of `assay plan` in a fresh process, and times its search.
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [dist, model, problem, options] = process.argv.slice(2);
const { plan } = await import(pathToFileURL(join(dist, "commands/plan.js")));
const now = () => (process.cpuUsage().user + process.cpuUsage().system) / 1e6;

let started;
const onProgress = ({ phase }) => {
  if (phase === "search") started ??= now();
};
try {
  const { status, cost, expanded } = await plan({ ...JSON.parse(options), model, problem, onProgress });
  console.log(JSON.stringify({ status, cost, expanded, search: now() - (started ?? now()) }));
} catch (error) {
  if (error.name !== "InputError") throw error;
  console.log(JSON.stringify({ status: "unsupported" }));
}
