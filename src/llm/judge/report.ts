import { basename } from "node:path";
import { aligned, clipped } from "../../core/text.js";
import { type Block, type Document, list, remark, type Section } from "../../report/document.js";
import { MEND_CAUSE } from "../output/next-step.js";
import { calibrationFigures, decimal, type Figure, headline, labelSource, overviewFigures } from "./figures.js";
import type { Item } from "./items.js";
import type { Look } from "./panel.js";
import type { JudgeResults } from "./results.js";
import type { Row } from "./rows.js";
import type { Criterion } from "./rubric.js";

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

const criteriaList = (criteria: readonly Criterion[]): Block =>
  list(
    criteria.map(({ name, description, weight }) => [
      { strong: name },
      `${weight === undefined ? "" : ` (weight ${weight})`}: ${clipped(description, SHOWN.characters)}`,
    ]),
  );

function methodBlocks({ settings }: JudgeResults, items: readonly Item[]): Block[] {
  const { method, criteria, repeats, granularity, rowRubric, demonstrations } = settings;
  const used = criteria.filter((one) => items.some((item) => item.criteria.includes(one)));
  const sentences = [
    `Method: ${method}${granularity ? `, with ${granularity} score letters` : ""}. Repeats: ${repeats}.`,
    demonstrations && `The judge was shown the graded examples in ${basename(demonstrations)}.`,
    rowRubric && `Rows have their own criteria, from the column ${rowRubric}, which are shown with each item.`,
    used.length > 0 && (rowRubric ? "Other criteria:" : "Criteria:"),
  ];
  return [remark(sentences.filter(Boolean).join(" ")), ...(used.length > 0 ? [criteriaList(used)] : [])];
}

function itemBlock(item: Item, row: Row, looks: readonly Look[], withCriteria: boolean): Block {
  const [{ input, outputs, criteria }, { id, score, verdict, label, group }] = [item, row];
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
      ...(withCriteria ? [criteriaList(criteria)] : []),
      { kind: "table", head: ["Judge", "Criterion", "Shown", "Scores", "Rationale"], rows },
    ],
  };
}

function adviceOn(whole: boolean, labelled: boolean): string {
  if (!whole) return MEND_CAUSE.text;
  return labelled
    ? "Read the items whose grade differs from their label. If the judge missed what matters, say it in the rubric."
    : "Give some rows a label of your own and run the same command again, to see how far the judge agrees with you.";
}

export function judgeDocument(
  results: JudgeResults,
  items: readonly Item[],
  looks: readonly (readonly Look[])[],
): Document {
  const { file, rows, summary, settings } = results;
  const ownCriteria = settings.rowRubric !== undefined;
  const first = items
    .slice(0, SHOWN.items)
    .map((item, index) => itemBlock(item, rows[index], looks[index], ownCriteria));
  const sections: Section[] = [
    {
      id: "overview",
      title: "Overview",
      blocks: [...table(overviewFigures(results)), ...methodBlocks(results, items)],
    },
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
      grounds: summary.calibration
        ? "The grades were compared with the file’s labels. The section on calibration says how far they agree."
        : "The file has no labels, so nothing shows whether these grades are right.",
      next: { text: adviceOn(whole, summary.calibration !== undefined) },
    },
    sections,
  };
}
