import { basename } from "node:path";
import { aligned, clipped } from "../../core/text.js";
import { type Block, type Document, list, remark, type Section } from "../../report/document.js";
import { calibrationFigures, decimal, type Figure, headline, labelSource, overviewFigures } from "./figures.js";
import type { Item } from "./items.js";
import type { Look } from "./panel.js";
import type { JudgeResults } from "./results.js";
import type { Row } from "./rows.js";

const SHOWN = { items: 50, looks: 24, characters: 1500 };

export function judgeText(results: JudgeResults): string {
  const [overview, calibration] = [overviewFigures(results), calibrationFigures(results)];
  const parts = [
    headline(results),
    overview.length > 0 && aligned(overview),
    calibration.length > 0 && `${labelSource(results)}:\n${aligned(calibration)}`,
  ];
  return parts.filter(Boolean).join("\n\n");
}

const table = (figures: readonly Figure[]): Block[] =>
  figures.length > 0 ? [{ kind: "table", head: ["Measure", "Value"], rows: figures }] : [];

function itemBlock({ input, outputs }: Item, { id, score, verdict, label, group }: Row, looks: readonly Look[]): Block {
  const code = (title: string, text: string): Block => ({ kind: "code", title, text: clipped(text, SHOWN.characters) });
  const rows = looks
    .slice(0, SHOWN.looks)
    .map(({ model, criterion, shown, scores, rationale, failure, cause, reply }) => [
      model,
      criterion,
      shown.join(", "),
      scores?.map(decimal).join(", ") ?? `${failure}: ${cause}`,
      clipped(rationale ?? reply ?? "", SHOWN.characters),
    ]);
  const result = typeof score === "number" ? `score ${decimal(score)}` : verdict ? `verdict ${verdict}` : "no grade";
  return {
    kind: "details",
    summary: `${id}: ${result}${label === undefined ? "" : `, label ${label}`}${group ? ` (${group})` : ""}`,
    blocks: [
      ...(input ? [code("Task", input)] : []),
      ...outputs.map((text, index) => code(`Output ${index + 1}`, text)),
      { kind: "table", head: ["Judge", "Criterion", "Shown", "Scores", "Rationale"], rows },
    ],
  };
}

export function judgeDocument(
  results: JudgeResults,
  items: readonly Item[],
  looks: readonly (readonly Look[])[],
): Document {
  const { file, rows, summary, settings } = results;
  const { method, criteria, repeats, granularity } = settings;
  const how = `Method: ${method}${granularity ? `, with ${granularity} score letters` : ""}. Repeats: ${repeats}. Criteria:`;
  const rubric = list(criteria.map(({ name, description }) => [{ strong: name }, `: ${description}`]));
  const first = items.slice(0, SHOWN.items).map((item, index) => itemBlock(item, rows[index], looks[index]));
  const sections: Section[] = [
    { id: "overview", title: "Overview", blocks: [...table(overviewFigures(results)), remark(how), rubric] },
    {
      id: "calibration",
      title: "Calibration",
      blocks: summary.calibration
        ? [remark(`${labelSource(results)}. Ranges are 95% intervals.`), ...table(calibrationFigures(results))]
        : [remark("The file has no labels, so nothing here shows whether the judge is right.")],
    },
    {
      id: "items",
      title: "Items",
      blocks: [remark(`The first ${first.length}. All are in grades.jsonl and rationales.jsonl.`), ...first],
    },
  ];
  const whole = summary.graded === summary.items && summary.partial === 0;
  return {
    title: `Grades of ${basename(file)}`,
    verdict: {
      badge: whole ? { tone: "neutral", label: "Graded" } : { tone: "open", label: "Incomplete" },
      text: headline(results),
    },
    sections,
  };
}
