/** The flags that name an agent. From code, one `agent` option stands for them all. */
import { z } from "zod";
import type { AgentOption } from "../commands/agent.js";
import { InputError } from "../core/errors.js";
import { flag, type Given, group, text, texts } from "../core/options.js";

const KINDS = ["agentPddl", "agentCmd", "agentUrl", "agentModule"];
const alone = (kind: string): { conflicts: string[] } => ({ conflicts: KINDS.filter((other) => other !== kind) });

export const agentFlags = z.object(
  group("The agent:", {
    agentPddl: flag(
      "--agent-pddl <file>",
      "a simulated agent that follows this domain",
      text.optional(),
      alone("agentPddl"),
    ),
    agentCmd: flag(
      "--agent-cmd <command>",
      "a child process, started by the shell",
      text.optional(),
      alone("agentCmd"),
    ),
    agentUrl: flag("--agent-url <url>", "a server; repeat it for replicas", texts.optional(), alone("agentUrl")),
    agentHeader: flag("--agent-header <header>", 'a "Name: value" for the server; may be repeated', texts.optional()),
    agentModule: flag(
      "--agent-module <file>",
      "a JavaScript or TypeScript module",
      text.optional(),
      alone("agentModule"),
    ),
  }),
);

export function agentOf(flags: Given<typeof agentFlags>): AgentOption | undefined {
  const { agentPddl, agentCmd, agentUrl, agentHeader, agentModule } = flags;
  if (agentHeader && !agentUrl) throw new InputError("--agent-header goes with --agent-url");
  if (agentUrl) return { urls: agentUrl, headers: headersOf("--agent-header", agentHeader) };
  if (agentPddl !== undefined) return { pddl: agentPddl };
  if (agentCmd !== undefined) return { command: agentCmd };
  return agentModule === undefined ? undefined : { module: agentModule };
}

export function headersOf(name: string, headers: readonly string[] = []): Record<string, string> {
  const pairs = headers.map((written, index) => {
    const colon = written.indexOf(":");
    // The text may be a secret, so the message only counts.
    if (colon < 1) throw new InputError(`${name} number ${index + 1} is not of the form "Name: value"`);
    return [written.slice(0, colon).trim(), written.slice(colon + 1).trim()];
  });
  return Object.fromEntries(pairs);
}
