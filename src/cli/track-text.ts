import { join } from "node:path";
import type { Alert } from "../commands/track/options.js";
import type { Tracking } from "../commands/track.js";
import { oneLine } from "../core/text.js";
import { FILES } from "../folder/layout.js";
import { counted } from "./terminal.js";

const MOST_DOUBTS = 5;

/** Never 0 or 1, which no belief is. */
const chance = (probability: number): string => Math.min(0.999, Math.max(0.001, probability)).toFixed(3);

function whatText({ capability, part, literal, change }: NonNullable<Alert["rivals"]>[number]): string {
  return `${capability}: ${part} ${literal} ${change}`;
}

export function alertText(alert: Alert): string {
  const { after, since, detected } = alert;
  const what = whatText(alert);
  if (alert.edited) return `Edit at observation ${detected}. ${what}`;
  if (alert.unexplained) {
    return [
      `Unexplained step at observation ${detected}. ${alert.capability} did what no model of the class does`,
      `  ${alert.text}`,
      "  Check that states list every true atom. If they do, assay learn --class adl may describe it.",
    ].join("\n");
  }
  const last = after > 0 ? `, and after observation ${after}` : "";
  return [
    `Change detected at observation ${detected}. ${alert.rivals ? "Most likely " : ""}${what}`,
    `  ${alert.text}`,
    `  Since observation ${since} at the latest${last}. Probability ${chance(alert.probability)}.`,
    ...(alert.rivals ?? [])
      .slice(0, MOST_DOUBTS)
      .map((one) => `  Or else, with probability ${chance(one.probability)}: ${whatText(one)}`),
  ].join("\n");
}

export function planText({ name, probability }: Tracking["plans"][number]): string {
  return `${name}: valid with probability ${chance(probability)}`;
}

export function trackSummary(tracking: Tracking, out: string): string {
  const { domain, observations, questions, cost, changeCount, capabilities, plans } = tracking;
  const misfits = tracking.changes.flatMap(({ unexplained }) => unexplained?.times ?? []);
  const [changes, unexplained] = [changeCount - misfits.length, misfits.reduce((sum, times) => sum + times, 0)];
  const counts = [
    counted(observations, "observation"),
    ...(questions > 0 ? [counted(questions, "question")] : []),
    ...(cost.queries > 0 ? [counted(cost.queries, "query", "queries")] : []),
    ...(changes > 0 ? [counted(changes, "change")] : []),
    ...(unexplained > 0 ? [`${counted(unexplained, "step")} that no model explains`] : []),
    ...(changeCount === 0 ? ["no change detected"] : []),
  ];
  const doubts = capabilities
    .flatMap(({ name, claims }) =>
      claims.filter(({ status }) => status === "open").map((claim) => ({ name, ...claim })),
    )
    .sort((a, b) => Math.abs(a.probability - 0.5) - Math.abs(b.probability - 0.5));
  return [
    `${domain}: ${counts.join(", ")}.`,
    ...(doubts.length > 0 ? [`In doubt (${doubts.length.toLocaleString("en")}):`] : []),
    ...doubts
      .slice(0, MOST_DOUBTS)
      .map((one) => `  ${chance(one.probability)}  ${one.name}: ${one.part} ${one.literal}`),
    ...plans.map(planText),
    `Most probable model: ${oneLine(join(out, FILES.model))}`,
    `Report: ${oneLine(join(out, FILES.html))}`,
  ].join("\n");
}
