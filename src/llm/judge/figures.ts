/** A run's figures in words, for the terminal and the report alike. */
import { percent } from "../../core/statistics.js";
import { shareText } from "../shares.js";
import type { Calibration } from "./calibration.js";
import type { JudgeResults } from "./results.js";

export type Figure = [name: string, value: string];

export const decimal = (value: number | null): string => (value === null ? "n/a" : value.toFixed(3));

function figure<T>(name: string, value: T | undefined, text: (value: T) => string): Figure[] {
  return value === undefined ? [] : [[name, text(value)]];
}

export function headline({ settings: { style, models }, summary: { items, graded, partial } }: JudgeResults): string {
  const some = partial > 0 ? `, ${partial} of them on fewer grades than were asked for` : "";
  return `${models.join(", ")} graded ${graded} of ${items} items${some}.${style ? " These grades are model-labelled." : ""}`;
}

export function overviewFigures({ summary, settings: { scale, style } }: JudgeResults): Figure[] {
  const counts = (verdicts: Record<string, number>): string =>
    Object.entries(verdicts)
      .map(([verdict, count]) => `${verdict === "tie" ? "tie" : `output ${verdict}`}: ${count}`)
      .join(", ") || "none";
  return [
    ...figure(`Mean score, from ${scale.join(" to ")}`, summary.meanScore, decimal),
    ...figure("Verdicts", summary.verdicts, counts),
    ...figure("Same verdict in both orders", style && summary.orderConsistency, shareText),
    ...figure("Replies that prefer the first shown", style && summary.firstPreferred, shareText),
    ...figure("Mean range of a question's repeats", summary.repeatRange, decimal),
    ...figure("Probability on score letters", summary.mass, percent),
  ];
}

export function labelSource({ labelledBy }: JudgeResults): string {
  return labelledBy.join() === "validator"
    ? "Against the validator's exact labels"
    : `Against the file's labels (${labelledBy.join(", ")})`;
}

export function calibrationFigures({
  summary: { calibration, models = [], verdicts },
  settings: { scale },
}: JudgeResults): Figure[] {
  if (!calibration) return [];
  const { compared, ungraded, accuracy, groups = [], auc, threshold } = calibration;
  const brief = (one: Calibration): string =>
    one.accuracy ? `accuracy ${shareText(one.accuracy)}` : `Spearman ${decimal(one.spearman ?? null)}`;
  return [
    ["Items compared", `${compared}${ungraded > 0 ? `; ${ungraded} more have a label but no grade` : ""}`],
    ...figure(verdicts ? "Accuracy" : `Accuracy, accepting above ${(scale[0] + scale[1]) / 2}`, accuracy, shareText),
    ...groups.flatMap(({ group, accuracy }) => figure(`  on ${group}`, accuracy, shareText)),
    ...figure("Area under the ROC curve", auc, decimal),
    ...figure(
      "Best threshold on these items",
      threshold,
      ({ from, accuracy }) =>
        `accept ${from === null ? "none" : `from ${decimal(from)}`}, right on ${percent(accuracy)}`,
    ),
    ...figure("Pearson", calibration.pearson, decimal),
    ...figure("Spearman", calibration.spearman, decimal),
    ...figure("Kendall", calibration.kendall, decimal),
    ...models.flatMap(({ model, calibration }) => figure(`${model} alone`, calibration, brief)),
  ];
}
