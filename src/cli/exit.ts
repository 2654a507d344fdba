import { constants } from "node:os";
import { CommanderError } from "commander";
import { AgentError, causeOf, InputError, isSystemError } from "../core/errors.js";
import { note } from "./terminal.js";

export const EXIT = { done: 0, finding: 1, usage: 2, agent: 3, inconclusive: 4, defect: 70 } as const;

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

export class Interrupted extends Error {
  constructor(readonly signal: (typeof SIGNALS)[number]) {
    super(`stopped by ${signal}`);
  }
}

/** Aborts on the first signal, so that the agent is ended and results are written. A second one exits at once. */
export function interruption(): AbortSignal {
  const controller = new AbortController();
  for (const signal of SIGNALS) {
    process.on(signal, () => {
      if (controller.signal.aborted) process.exit(128 + constants.signals[signal]);
      controller.abort(new Interrupted(signal));
    });
  }
  return controller.signal;
}

/**
 * The work goes on whatever becomes of stdout and stderr, since a reader such as `head` may close its pipe early.
 * If stdout fails otherwise, as on a full disk, a result is lost: then only a success changes its exit code.
 */
export function surviveLostOutput(): void {
  let lost = false;
  process.stderr.on("error", () => {});
  process.stdout.on("error", (error: NodeJS.ErrnoException) => {
    if (lost || error.code === "EPIPE") return;
    lost = true;
    note(`assay: cannot write to stdout: ${causeOf(error)}`);
    process.on("exit", (code) => {
      process.exitCode = code || EXIT.usage;
    });
  });
}

/** Reports an error, and gives the exit code for it. Only a defect shows a stack trace. */
export function exitCodeOf(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.done : EXIT.usage;
  if (error instanceof InputError || error instanceof AgentError || error instanceof Interrupted) {
    note(`assay: ${error.message}`);
    if (error instanceof Interrupted) return 128 + constants.signals[error.signal];
    return error instanceof InputError ? EXIT.usage : EXIT.agent;
  }
  if (isSystemError(error)) {
    note(`assay: ${error.path ?? error.syscall}: ${causeOf(error)}`);
    return EXIT.usage;
  }
  note(`assay: this is a defect in Assay; please report it.\n${error instanceof Error ? error.stack : error}`);
  return EXIT.defect;
}

/** The exit code for some verdicts: one finding outweighs any number of doubts. */
export function gravest(verdicts: readonly ("holds" | "violated" | "unchanged" | "changed" | "unknown")[]): number {
  if (verdicts.includes("violated") || verdicts.includes("changed")) return EXIT.finding;
  return verdicts.includes("unknown") ? EXIT.inconclusive : EXIT.done;
}
