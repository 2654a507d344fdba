/**
 * Grades outputs with a panel of models, or with a baseline. A `Grader` answers one question about one output or two;
 * `panel` asks all the questions and averages; `tournament` turns comparisons into a verdict; and `calibration` holds
 * the results against labels, which `llm plans` can supply.
 */
import { InputError } from "../../core/errors.js";
import { type Client, withClient } from "../client/index.js";
import { claimFolder, defaultOut, writeOutput } from "../output/folder.js";
import { jsonLines } from "../output/text.js";
import { readDemonstrations } from "./demonstrations.js";
import type { Grader } from "./graders/grader.js";
import { bleu, checkLengths, overlap, rougeL } from "./graders/overlap.js";
import { rater } from "./graders/rater.js";
import { similarity } from "./graders/similarity.js";
import { verifier } from "./graders/verifier.js";
import { readItems } from "./items.js";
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
  const { method, models, criteria, repeats, style } = settings;
  const shared = { criteria, keep: typeof options.rubric === "string" || options.rubric?.criteria !== undefined };
  const { items, notes } = await readItems(file, columns, style ? "input" : "reference", shared);
  const { demonstrations, notes: furtherNotes } =
    settings.demonstrations === undefined
      ? { demonstrations: [], notes: [] }
      : await readDemonstrations(settings.demonstrations, { items, columns, scale: settings.scale });
  const scale = method === "verifier" ? ([0, 1] as const) : settings.scale;
  const asked = items.reduce(
    (sum, { outputs, criteria }) => sum + Math.max(1, outputs.length * (outputs.length - 1)) * criteria.length,
    0,
  );
  const questions = asked * models.length * repeats;
  if (questions > MOST_QUESTIONS)
    throw new InputError(
      `${file}: that makes ${questions} questions, above the limit of ${MOST_QUESTIONS}; split the file`,
    );
  const countsWords = method === "rouge-l" || method === "bleu";
  if (countsWords) checkLengths(items);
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
      settings: { ...settings, scale, style: style && { ...style, ...client?.sampling(style) } },
      labelledBy,
      summary,
      usage: client?.usage(),
      notes: [...notes, ...furtherNotes],
      rows,
    };
    const answers = looks.flatMap((some, index) => some.map((look) => ({ id: items[index].id, ...look })));
    await writeOutput(out, results, judgeDocument(results, items, looks), {
      [FILES.rows]: jsonLines(rows),
      [FILES.looks]: jsonLines(answers),
    });
    return results;
  }

  if (countsWords) {
    const grader = overlap(method === "bleu" ? bleu : rougeL, options.signal);
    const looks: Look[][] = [];
    for (const item of items) looks.push(await looksAt(item, { models, repeats, demonstrations, grader }));
    return conclude(looks);
  }
  return withClient({ ...options, out }, async (client) => {
    const panel = { models, repeats, demonstrations, grader: graderOf(client, settings) };
    return conclude(await client.map(items, (item) => looksAt(item, panel)), client);
  });
}

function graderOf(client: Client, { granularity, scale, style }: JudgeSettings): Grader {
  if (!style) return similarity(client);
  return granularity ? verifier(client, granularity, style) : rater(client, scale, style);
}
