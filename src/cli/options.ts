/** Options that several commands share. */
import { type Command, InvalidArgumentError, Option } from "commander";
import type { AgentOption } from "../commands/learn/options.js";
import { InputError } from "../core/errors.js";

export interface AgentFlags {
  readonly agentPddl?: string;
  readonly agentCmd?: string;
  readonly agentUrl?: string[];
  readonly agentHeader?: string[];
  readonly agentModule?: string;
  readonly timeout?: number;
}

export function wholeNumber(text: string): number {
  if (!/^[+-]?\d+$/.test(text.trim())) throw new InvalidArgumentError("It must be a whole number, in digits alone.");
  return Number(text);
}

export function positiveNumber(text: string): number {
  const value = Number(text);
  if (!(Number.isFinite(value) && value > 0))
    throw new InvalidArgumentError("It must be a number above 0, such as 1.5.");
  return value;
}

export function repeated(value: string, earlier: readonly string[] = []): string[] {
  return [...earlier, value];
}

export function addAgentOptions(command: Command): Command {
  const kinds = ["agentPddl", "agentCmd", "agentUrl", "agentModule"];
  const agent = (flags: string, help: string): Option => {
    const option = new Option(flags, help);
    return option.conflicts(kinds.filter((kind) => kind !== option.attributeName()));
  };
  return command
    .optionsGroup("The agent:")
    .addOption(agent("--agent-pddl <file>", "a simulated agent that follows this domain"))
    .addOption(agent("--agent-cmd <command>", "a child process, started by the shell"))
    .addOption(agent("--agent-url <url>", "a server; repeat it for replicas").argParser(repeated))
    .option("--agent-header <header>", 'a "Name: value" for the server; may be repeated', repeated)
    .addOption(agent("--agent-module <file>", "a JavaScript or TypeScript module"))
    .option("--timeout <seconds>", "for one answer (default: 60)", positiveNumber);
}

export function agentOf({
  agentPddl,
  agentCmd,
  agentUrl,
  agentHeader,
  agentModule,
}: AgentFlags): AgentOption | undefined {
  if (agentHeader && !agentUrl) throw new InputError("--agent-header goes with --agent-url");
  if (agentUrl) return { urls: agentUrl, headers: Object.fromEntries((agentHeader ?? []).map(header)) };
  if (agentPddl !== undefined) return { pddl: agentPddl };
  if (agentCmd !== undefined) return { command: agentCmd };
  return agentModule === undefined ? undefined : { module: agentModule };
}

function header(text: string, index: number): [string, string] {
  const colon = text.indexOf(":");
  // The text may be a secret, so the message only counts.
  if (colon < 1) throw new InputError(`--agent-header number ${index + 1} is not of the form "Name: value"`);
  return [text.slice(0, colon).trim(), text.slice(colon + 1).trim()];
}
