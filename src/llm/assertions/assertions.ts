/**
 * Assertions for a pipeline's outputs, after SPADE and EvalGen (Shankar et al., 2024). A prompt's changes give criteria,
 * criteria give candidate assertions, and the candidates are tried on the outputs. A person may edit the criteria and
 * grade outputs on the workbench. Then `select` chooses among the candidates.
 */

import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { InputError } from "../../core/errors.js";
import { checked, type Given } from "../../core/options.js";
import type { Criteria } from "../../formats/llm/criteria.js";
import { MATRIX_FORMAT } from "../../formats/llm/matrix.js";
import { loadSource } from "../../pddl/index.js";
import { type ClientOptions, checkClientOptions, withClient } from "../client/index.js";
import { claimFolder, defaultOut, writeOutput } from "../output/folder.js";
import { criteriaText, readCriteria } from "./criteria.js";
import { deltasOf } from "./deltas.js";
import { openGrades } from "./grades.js";
import { assertionsOptions } from "./options.js";
import { readOutputs } from "./outputs.js";
import type { Asker } from "./replies.js";
import { reportOf } from "./report.js";
import { type AssertionsResult, resultsOf } from "./results.js";
import { Workbench } from "./workbench.js";

/** `assay llm assertions --help` describes the other options. */
export interface AssertionsOptions extends ClientOptions, Given<typeof assertionsOptions> {
  /** A table of the pipeline's outputs. */
  readonly outputs: string;
  /** Needed to propose anything, and for assertions that ask a judge. */
  readonly model?: string;
  /** Lets a person edit and grade. It starts once the criteria are proposed, before their assertions are paid for. */
  readonly review?: (bench: Workbench) => Promise<void>;
}

const FILES = { criteria: "criteria.json", grades: "grades.jsonl", matrix: "matrix.json", selected: "selected.json" };

export async function assertions(options: AssertionsOptions): Promise<AssertionsResult> {
  const { model, candidates, method, alpha, tau, timeLimit, signal } = checked(assertionsOptions, options);
  const { out = defaultOut("llm assertions", options.outputs) } = options;
  const selecting = { method, alpha, tau, timeLimit, signal };
  if (model !== undefined) checkClientOptions(options);
  const { outputs, notes } = await readOutputs(options.outputs, options);
  const versions = await Promise.all((options.prompts ?? []).map(readPrompt));
  const criteriaPath = options.criteria ?? join(out, FILES.criteria);
  if (resolve(criteriaPath) === resolve(out, FILES.selected)) {
    throw new InputError(`${criteriaPath}: this run would overwrite it; copy it elsewhere, or choose another --out`);
  }
  const stored = await startingCriteria(criteriaPath, versions, options);
  claimFolder(out, "llm assertions", [FILES.grades, FILES.matrix, FILES.selected]);
  const grades = await openGrades(join(out, FILES.grades), options.review !== undefined);

  const work = async (asker?: Asker): Promise<AssertionsResult> => {
    const bench = new Workbench({ outputs, versions, criteriaPath, grades, asker, candidates, selecting }, stored);
    try {
      await bench.readChanges();
      await options.review?.(bench);
      await bench.finish();
    } finally {
      await bench.close();
    }
    const result = await resultsOf(bench, out, notes);
    const matrix = { format: MATRIX_FORMAT, ...bench.matrix(), lines: outputs.map(({ line }) => line) };
    await writeOutput(out, result, reportOf(result, outputs), {
      [FILES.matrix]: `${JSON.stringify(matrix)}\n`,
      [FILES.selected]: selectedText(result),
    });
    return result;
  };
  const done = model === undefined ? work() : withClient({ ...options, out }, (client) => work({ client, model }));
  return done.finally(grades.close);
}

async function readPrompt(path: string): Promise<string> {
  const { text } = await loadSource(path);
  if (text.includes("\0")) throw new InputError(`${path}: not UTF-8 text; save the prompt as plain UTF-8`);
  if (text.trim() === "") throw new InputError(`${path}: the prompt is empty`);
  return text.replace(/\r\n?/g, "\n").trim();
}

async function startingCriteria(
  path: string,
  versions: readonly string[],
  options: AssertionsOptions,
): Promise<Criteria> {
  const mayBeNew = versions.length > 0 || options.review !== undefined;
  if (!mayBeNew && options.criteria === undefined && !existsSync(path)) {
    throw new InputError("there are no criteria yet: give the prompt's versions by --prompt, or a file by --criteria");
  }
  const stored = mayBeNew && !existsSync(path) ? { criteria: [], changesRead: [] } : await readCriteria(path);
  if (options.model !== undefined) return stored;
  if (deltasOf(versions).some(({ key }) => !stored.changesRead.includes(key))) {
    throw new InputError("proposing criteria from a prompt needs a model; name one by --model");
  }
  const judged = stored.criteria.find((one) => one.assertions.some(({ type }) => type === "judge"));
  if (judged) throw new InputError(`${path}: an assertion for "${judged.text}" asks a judge; name a model by --model`);
  return stored;
}

/** A criteria file with only the selected assertions, to check other outputs with. */
function selectedText({ criteria, assertions: tried, selection }: AssertionsResult): string {
  const chosen = selection?.selected.map((at) => tried[at]) ?? [];
  const kept = criteria.map((criterion, index) => ({
    ...criterion,
    assertions: chosen.filter((one) => one.criterion === index).map(({ assertion }) => assertion),
  }));
  return criteriaText({ criteria: kept.filter((criterion) => criterion.assertions.length > 0) });
}
