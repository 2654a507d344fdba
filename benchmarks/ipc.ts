/** Learns each competition domain that is within the model class, and six large ones. Name folders to run only those. */
import { foldersOf, ipcInClass, learn, score, taskOf } from "./support/referee.js";
import { chosen, table } from "./support/table.js";

const row = table("Folder", "Exact", "Floor", "Queries", "Steps", "Seconds", "Assay's CPU seconds", "Peak MB");
const large = foldersOf("large");
for (const name of chosen([...ipcInClass(), ...large])) {
  const task = taskOf(large.includes(name) ? "large" : "ipc", name);
  const run = learn(task, ["--new-objects", "--audit", "0"]);
  const { exact, floor } = score(task, run.model);
  const times = [run.seconds, run.cpuSeconds].map((seconds) => seconds.toFixed(1));
  row(name, exact && run.assessment.status === "exact", floor, run.queries, run.steps, ...times, run.megabytes);
}
