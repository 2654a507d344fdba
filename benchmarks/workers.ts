/** How much sooner replicas of a slow agent give the model of Rovers. */
import { learn, score, taskOf } from "./support/referee.js";
import { table } from "./support/table.js";

const SETTINGS = [["--new-objects", "--audit", "0"], ["--audit", "0"], ["--new-objects"], []];
const task = taskOf("aia", "rovers");

const row = table("Options", "Workers", "Queries", "Seconds", "Speed-up", "Exact");
for (const flags of SETTINGS) {
  let alone: number | undefined;
  for (const workers of [1, 4]) {
    const { queries, seconds, model } = learn(task, [...flags, "--workers", String(workers)], ["--delay", "0.2"]);
    alone ??= seconds;
    const options = flags.length > 0 ? `\`${flags.join(" ")}\`` : "none";
    row(options, workers, queries, seconds.toFixed(1), (alone / seconds).toFixed(2), score(task, model).exact);
  }
}
