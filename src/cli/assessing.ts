/** The flags, progress and output that `learn`, `drift` and `discover` share. */

import { existsSync } from "node:fs";
import { join } from "node:path";
import { setFlagsFromString } from "node:v8";
import { z } from "zod";
import type { Progress, RunOptions } from "../commands/learn/options.js";
import type { Assessment } from "../commands/learn.js";
import { AgentError, FileError } from "../core/errors.js";
import { type Given, group } from "../core/options.js";
import { oneLine } from "../core/text.js";
import { FILES } from "../folder/layout.js";
import { type agentFlags, agentOf } from "./agent.js";
import { Interrupted, interruption } from "./exit.js";
import { json, quiet } from "./flags.js";
import { typed } from "./next-step.js";
import { counted, note, print, status } from "./terminal.js";

export const printFlags = z.object(
  group("Output:", { json: json("print assessment.json in place of the summary"), quiet: quiet() }),
);

type RunFlags = Given<typeof agentFlags> & Given<typeof printFlags> & Pick<RunOptions, "out" | "resume">;

/** The options that the command line supplies, beside the flags. */
export type Supplied = Pick<RunOptions, "agent" | "out" | "signal" | "onProgress" | "onWarning" | "commandLine">;

const BAR = 20;

/** Runs a command and prints its result. `name` gives the default output folder its name. */
export async function runAndPrint<Result extends Assessment>(
  name: string,
  flags: RunFlags,
  assess: (supplied: Supplied) => Promise<Result>,
  summarise: (result: Result, out: string) => string | Promise<string>,
): Promise<Result> {
  // By itself V8 lets the heap grow to four times what is in use, and the evidence on a large domain is 400 MB.
  setFlagsFromString("--heap-growing-percent=50");
  const signal = interruption();
  const { defaultFolder } = await import("../folder/default-path.js");
  const { assessmentText } = await import("../folder/write.js");
  const out = flags.out ?? defaultFolder(name, flags.resume ?? false);
  const chatter = {
    onProgress: flags.quiet ? undefined : showProgress,
    onWarning: (text: string) => note(`assay: ${text}`),
  };
  try {
    const result = await assess({ ...chatter, agent: agentOf(flags), out, signal, commandLine: typed() });
    const { model: _model, safeModel: _safeModel, ...record } = result;
    print(flags.json ? assessmentText(record).trimEnd() : await summarise(result, out));
    return result;
  } catch (error) {
    throw resumable(error, out);
  }
}

/** The error, with how to go on if it cut a run short. */
export function resumable(error: unknown, out: string): unknown {
  if ((error instanceof AgentError || error instanceof Interrupted) && existsSync(out)) {
    error.message += `\nAny answers so far are kept in ${oneLine(out)}, with the model that they show. Add --resume to go on.`;
  } else if (error instanceof FileError && existsSync(join(out, FILES.journal))) {
    error.message += `\nAny answers so far are kept in ${oneLine(out)}. Once that is mended, add --resume to go on.`;
  }
  return error;
}

function showProgress({ phase, queries, steps, settled }: Progress): void {
  const bar = "#".repeat(Math.floor(BAR * settled)).padEnd(BAR, "-");
  status(
    `${phase} [${bar}] ${Math.floor(100 * settled)}% settled, ${counted(queries, "query", "queries")}, ${counted(steps, "step")}`,
  );
}
