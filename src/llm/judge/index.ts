/**
 * Grades outputs with a panel of models, or with a baseline. A `Grader` answers one question about one output or two;
 * `panel` asks all the questions and averages; `tournament` turns comparisons into a verdict; and `calibration` holds
 * the results against labels, which `llm plans` can supply.
 */
import { InputError } from "../../core/errors.js";
import { type Client, withClient } from "../client/index.js";
import { claimFolder, defaultOut, writeOutput } from "../output/folder.js";
import { jsonLines } from "../output/text.js";
import type { Style } from "./graders/grader.js";
import { bleu, checkLengths, overlap, rougeL } from "./graders/overlap.js";
import { rater } from "./graders/rater.js";
import { verifier } from "./graders/verifier.js";
import { type Item, readItems } from "./items.js";
import { type JudgeOptions, type JudgeSettings, judgeSettings } from "./options.js";
import { type Look, looksAt } from "./panel.js";
import { judgeDocument } from "./report.js";
import { COMMAND, type JudgeResults } from "./results.js";
import { rowOf } from "./rows.js";
import { summarize } from "./summary.js";

export type { JudgeOptions, JudgeResults };

const FILES = { rows: "grades.jsonl", looks: "rationales.jsonl" };
const MOST_QUESTIONS = 500_000;

export async function judge(options: JudgeOptions): Promise<JudgeResults> {
  const { file, columns = {}, out = defaultOut(COMMAND, file) } = options;
  const settings = await judgeSettings(options);
  const { method, models, criteria, repeats, style, scale } = settings;
  const { items, notes } = await readItems(file, columns, style ? "input" : "reference");
  const showings = items.reduce((sum, { outputs: { length } }) => sum + Math.max(1, length * (length - 1)), 0);
  const questions = showings * models.length * criteria.length * repeats;
  if (questions > MOST_QUESTIONS)
    throw new InputError(
      `${file}: that makes ${questions} questions, above the limit of ${MOST_QUESTIONS}; split the file`,
    );
  if (!style) checkLengths(items);
  claimFolder(out, COMMAND, Object.values(FILES));

  async function conclude(looks: readonly Look[][], client?: Client): Promise<JudgeResults> {
    const rows = items.map((item, index) => rowOf(item, looks[index], style ? "model-labelled" : method));
    const summary = summarize(rows, looks, items[0].outputs.length === 1 ? scale : undefined);
    const labelledBy = [
      ...new Set(items.flatMap((item) => (item.label === undefined ? [] : (item.labelledBy ?? "source not stated")))),
    ];
    const results: JudgeResults = {
      format: 1,
      command: COMMAND,
      file,
      out,
      settings: style && client ? { ...settings, style: { ...style, ...client.sampling(style) } } : settings,
      labelledBy,
      summary,
      usage: client?.usage(),
      notes,
      rows,
    };
    const answers = looks.flatMap((some, index) => some.map((look) => ({ id: items[index].id, ...look })));
    await writeOutput(out, results, judgeDocument(results, items, looks), {
      [FILES.rows]: jsonLines(rows),
      [FILES.looks]: jsonLines(answers),
    });
    return results;
  }

  if (!style) return conclude(await byBaseline(items, settings, options.signal));
  return withClient({ ...options, out }, async (client) =>
    conclude(await byModels(client, items, settings, style), client),
  );
}

function byModels(client: Client, items: readonly Item[], settings: JudgeSettings, style: Style): Promise<Look[][]> {
  const { granularity, scale } = settings;
  const grader = granularity ? verifier(client, granularity, style) : rater(client, scale, style);
  return client.map(items, (item) => looksAt(item, { ...settings, grader }));
}

async function byBaseline(items: readonly Item[], settings: JudgeSettings, signal?: AbortSignal): Promise<Look[][]> {
  const grader = overlap(settings.method === "bleu" ? bleu : rougeL, signal);
  const looks: Look[][] = [];
  for (const item of items) looks.push(await looksAt(item, { ...settings, grader }));
  return looks;
}
