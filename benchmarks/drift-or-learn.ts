/** `assay drift` on DAAISy's old models beside `assay learn`, when both get the same options and the same trace. */
import { cases } from "./drift/cases.js";
import { drift } from "./drift/run.js";
import { learn, score } from "./support/referee.js";
import { sum, table } from "./support/table.js";

const SETUPS = [
  { best: true, withTrace: true },
  { best: true, withTrace: false },
  { best: false, withTrace: false },
];

const row = table("Options", "Trace", "`drift`", "`learn`", "All exact");
for (const { best, withTrace } of SETUPS) {
  const runs = cases.flatMap(({ task, trace, olds }) => {
    const flags = [...(best ? ["--new-objects"] : []), ...(withTrace ? ["--trace", trace] : [])];
    const learned = learn(task, best ? [...flags, "--audit", "0"] : flags);
    const learnedExact = score(task, learned.model).exact;
    return olds.map((old) => {
      const drifted = drift(old, task, withTrace ? [...flags, "--optimal"] : flags, !best);
      return {
        drift: drifted.queries,
        learn: learned.queries,
        exact: learnedExact && score(task, drifted.model).exact,
      };
    });
  });
  const totals = (["drift", "learn"] as const).map((command) => sum(runs.map((run) => run[command])));
  row(
    best ? "`--new-objects --audit 0`" : "default",
    withTrace ? "yes" : "no",
    ...totals,
    runs.every(({ exact }) => exact),
  );
}
