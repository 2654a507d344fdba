/** Grading at the terminal. It talks on stderr and reads whole lines, so Ctrl-C is an ordinary signal and a pipe works too. */
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { AgentError } from "../../core/errors.js";
import { clipped, counted } from "../../core/text.js";
import type { Output } from "../../llm/assertions/outputs.js";
import type { Workbench } from "../../llm/assertions/workbench.js";
import { Interrupted } from "../exit.js";
import { note } from "../terminal.js";
import { type Ask, editCriteria } from "./assertions-criteria.js";
import { fitLine, rate } from "./select.js";

const PREVIEW = 1500;
/** For the solver, between two grades. */
const LIVE_SECONDS = 2;
/** Checks by code and replies from the journal take less, and make even the first choice an informed one. */
const HEAD_START_MILLISECONDS = 1000;
const KEYS = "g good, b bad, s skip, u undo, f full text, c criteria, q finish";
const WORDS = ["good", "bad", "skip", "undo", "full", "criteria", "quit"];

export async function review(bench: Workbench): Promise<void> {
  const { signal } = bench;
  const reader = createInterface({ input: process.stdin, terminal: false, signal });
  const lines = reader[Symbol.asyncIterator]();
  const ask: Ask = async (help) => {
    signal.throwIfAborted();
    note(help);
    process.stderr.write("> ");
    const { value, done } = await lines.next();
    if (done || !process.stdin.isTTY) note(done ? "" : value);
    signal.throwIfAborted();
    return done ? undefined : value.trim();
  };
  try {
    if (await editCriteria(bench, ask)) await gradeOutputs(bench, ask);
    const left = pendingText(bench);
    if (left) note(`Finishing: ${left}.`);
  } catch (error) {
    if (error instanceof Interrupted || error instanceof AgentError)
      error.message += "\nYour grades and criteria are saved. Run again to go on, or without --grade for the results.";
    throw error;
  } finally {
    reader.close();
  }
}

function pendingText(bench: Workbench): string {
  const { criteria, verdicts } = bench.pending();
  const parts = [
    criteria > 0 && `assertions for ${counted(criteria, "criterion", "criteria")}`,
    verdicts > 0 && counted(verdicts, "verdict"),
  ];
  return parts.filter(Boolean).join(" and ");
}

async function setToWork(bench: Workbench): Promise<void> {
  bench.start();
  await Promise.race([bench.settled(), sleep(HEAD_START_MILLISECONDS, undefined, { ref: false })]);
}

/** The bar keeps an output's own text apart from ours. */
function show({ line, input, text }: Output, why: string, limit: number): void {
  const quoted = (title: string, body: string): string => `${title}\n${clipped(body, limit).replace(/^/gm, "  | ")}`;
  note(`\n--- Line ${line}, ${why} ---`);
  if (input !== undefined) note(quoted("Input:", input));
  note(quoted("Output:", text));
}

async function gradeOutputs(bench: Workbench, ask: Ask): Promise<void> {
  const { outputs } = bench.inputs;
  const history: Output[] = [];
  const skipped = new Set<string>();
  let before: number | null = null;
  const standing = async (): Promise<void> => {
    const left = pendingText(bench);
    const selection = await bench.select(LIVE_SECONDS);
    const graded = `${outputs.filter((output) => bench.labelOf(output) !== null).length} of ${outputs.length} graded`;
    const now = selection?.alignment ?? null;
    const change = before === null || before === now ? "" : ` (was ${rate(before)})`;
    before = now;
    if (bench.candidates.length === 0) note(`${graded}; there is no assertion yet`);
    else if (!selection || now === null) note(`${graded}; alignment needs a good and a bad grade`);
    else
      note(`${graded}; ${selection.selected.length} selected; alignment ${rate(now)}${change}: ${fitLine(selection)}`);
    if (left) note(`Still to come: ${left}. Grade on; the order and the figures follow as they arrive.`);
  };

  await setToWork(bench);
  await standing();
  for (let limit = PREVIEW; ; ) {
    const end = history.length % 2 === 0 ? "most" : "least";
    const output = bench.next(end, skipped);
    if (output) show(output, bench.suspects ? `the ${end} suspicious` : "the next in the table", limit);
    const typed = await ask(output ? KEYS : "\nNo output is left to grade. u undo, c criteria, q finish");
    const word = typed === undefined ? "quit" : WORDS.find((one) => [one, one[0]].includes(typed.toLowerCase()));
    limit = word === "full" ? Infinity : PREVIEW;
    if (word === "quit" || (word === "criteria" && !(await editCriteria(bench, ask)))) return;
    if (word === "criteria") await setToWork(bench);
    if (word === "undo") {
      const last = history.pop();
      if (!last) note("There is nothing to undo.");
      else if (!skipped.delete(last.key)) bench.grade(last, null);
    } else if (output && (word === "good" || word === "bad" || word === "skip")) {
      if (word === "skip") skipped.add(output.key);
      else bench.grade(output, word === "good" ? 1 : 0);
      history.push(output);
    }
    if (word === undefined) note("Type one of the letters, then Enter.");
    else if (word !== "full") await standing();
  }
}
