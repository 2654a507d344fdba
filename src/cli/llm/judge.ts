import { join } from "node:path";
import { z } from "zod";
import { flag, type Given, texts } from "../../core/options.js";
import { columnOptions } from "../../llm/judge/items.js";
import { judgeOptions } from "../../llm/judge/options.js";
import { EXIT } from "../exit.js";
import { note, print, printJson } from "../terminal.js";
import { asking, concludeUsage, printFlags } from "./options.js";

const { method, rubric, ...others } = judgeOptions.shape;

/** In the order of the help. */
export const flags = z.object({
  method,
  rubric,
  criterion: flag("--criterion <text>", "in place of a rubric; may be repeated", texts.optional(), {
    group: "Grading:",
    conflicts: ["rubric"],
  }),
  ...columnOptions.shape,
  ...others,
  ...printFlags,
});

export async function run(file: string, given: Given<typeof flags>): Promise<void> {
  const { judge } = await import("../../llm/judge/index.js");
  const { judgeText } = await import("../../llm/judge/report.js");
  const criteria = given.criterion?.map((description, index) => ({ name: `criterion ${index + 1}`, description }));
  const own = { file, columns: given, rubric: criteria ? { criteria } : given.rubric };
  const results = await asking(given, (supplied) => judge({ ...given, ...supplied, ...own }));
  for (const text of results.notes) note(`assay: ${text}`);
  const [grades, report] = ["grades.jsonl", "report.html"].map((name) => join(results.out, name));
  if (given.json) printJson(results);
  else print(`${judgeText(results)}\n\nGrades: ${grades}\nReport: ${report}`);
  if (results.summary.graded < results.summary.items) process.exitCode = EXIT.inconclusive;
  if (results.usage) concludeUsage(results.usage);
}
