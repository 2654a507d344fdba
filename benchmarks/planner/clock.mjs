// `node clock.mjs DIST DOMAIN PROBLEM OPTIONS` does the work of `assay plan` in a fresh process, and times its search.
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [dist, model, problem, options] = process.argv.slice(2);
/** @type {typeof import("../../src/commands/plan.js")} */
const { plan } = await import(pathToFileURL(join(dist, "commands/plan.js")).href);
const now = () => (process.cpuUsage().user + process.cpuUsage().system) / 1e6;

/** @type {number | undefined} */
let started;
/** @param {{ phase: string }} progress */
const onProgress = ({ phase }) => {
  if (phase === "search") started ??= now();
};
try {
  const result = await plan({ ...JSON.parse(options), model, problem, onProgress });
  const { status, expanded } = result;
  const cost = result.status === "solved" ? result.cost : undefined;
  console.log(JSON.stringify({ status, cost, expanded, search: now() - (started ?? now()) }));
} catch (error) {
  if (!(error instanceof Error && error.name === "InputError")) throw error;
  console.log(JSON.stringify({ status: "unsupported" }));
}
