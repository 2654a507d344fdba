/** What the `llm` commands that ask a model share: options, progress and the ending. */
import { type Command, InvalidArgumentError } from "commander";
import { AgentError, InputError } from "../../core/errors.js";
import type { ClientOptions, Usage } from "../../llm/client/types.js";
import { EXIT, Interrupted, interruption } from "../exit.js";
import { positiveNumber, repeated, wholeNumber } from "../options.js";
import { counted, note, status } from "../terminal.js";

export interface ClientFlags extends Omit<ClientOptions, "parameters" | "signal" | "onProgress"> {
  readonly model?: string[];
  readonly param?: Record<string, unknown>;
  readonly quiet?: boolean;
}

export interface OutputFlags {
  readonly out?: string;
  readonly json?: boolean;
  readonly quiet?: boolean;
}

export function addClientOptions(command: Command, modelHelp = "the model, as the server names it"): Command {
  return command
    .optionsGroup("The server:")
    .option("--model <name>", modelHelp, repeated)
    .option("--base-url <url>", "an OpenAI-compatible server (default: OPENAI_BASE_URL)")
    .option("--api-key-env <name>", "the environment variable with the key (default: OPENAI_API_KEY)")
    .option("--concurrency <n>", "requests at a time (default: 4)", wholeNumber)
    .option("--budget <n>", "at most n requests, retries included; the journal's replies are free", wholeNumber)
    .option("--timeout <seconds>", "for one reply (default: 120)", positiveNumber)
    .option("--retries <n>", "after a timeout, a rate limit or a server's fault (default: 2)", wholeNumber)
    .option("--param <name=value>", "set a field of each request, or remove it by null; may be repeated", parameter);
}

export function addOutputOptions(command: Command): Command {
  return command
    .optionsGroup("Output:")
    .option("--out <dir>", "the output folder; a rerun uses its journal (default: under assay-out)")
    .option("--json", "print the results as JSON")
    .option("--quiet", "show no progress");
}

function parameter(text: string, earlier: Record<string, unknown> = {}): Record<string, unknown> {
  const [, name, value] = /^\s*(\w+)\s*=(.*)$/s.exec(text) ?? [];
  if (!name) throw new InvalidArgumentError("It must be NAME=VALUE, such as top_p=0.9.");
  try {
    return { ...earlier, [name]: JSON.parse(value) };
  } catch {
    if (/^\s*[[{"]/.test(value)) throw new InvalidArgumentError("Its value is not valid JSON.");
    return { ...earlier, [name]: value };
  }
}

export function oneModel({ model = [] }: ClientFlags): string {
  if (model.length !== 1) throw new InputError("name one model by --model");
  return model[0];
}

/** Gives `run` the client's options, with a signal and a line of progress. Says what is kept if it is cut short. */
export async function asking<T>(flags: ClientFlags, run: (options: ClientOptions) => Promise<T>): Promise<T> {
  const { baseUrl, apiKeyEnv, concurrency, budget, timeout, retries, param: parameters } = flags;
  let answered = false;
  const onProgress = (usage: Usage): void => {
    answered = true;
    if (!flags.quiet) status(usageText(usage));
  };
  try {
    const signal = interruption();
    return await run({ baseUrl, apiKeyEnv, concurrency, budget, timeout, retries, parameters, signal, onProgress });
  } catch (error) {
    if (answered && (error instanceof Interrupted || error instanceof AgentError)) {
      error.message += "\nThe replies so far are in the journal. Run the same command again to go on.";
    }
    throw error;
  }
}

export function usageText({ requests, reused, failed, unparsable, unasked }: Usage): string {
  const text = `${counted(requests, "request")} sent, ${reused} reused, ${failed} failed, ${unparsable} unparsable`;
  return unasked > 0 ? `${text}, ${unasked} not asked` : text;
}

/** Shows the cost and the failures on stderr. Exits with 3 if a request failed, or 4 if the budget ran out. */
export function concludeUsage(usage: Usage): void {
  note(usageText(usage));
  for (const { kind, cause, count } of usage.causes) note(`  ${count} ${kind}: ${cause}`);
  if (usage.failed + usage.unasked === 0) return;
  note("The results are incomplete. Run the same command again to ask for only what is missing.");
  process.exitCode = usage.failed > 0 ? EXIT.agent : EXIT.inconclusive;
}

export function decimalNumber(text: string): number {
  if (!/^\s*(?:\d+\.?\d*|\.\d+)\s*$/.test(text)) throw new InvalidArgumentError("It must be a number such as 0.7.");
  return Number(text);
}
