import { type InitResult, init, initOptions } from "../commands/init.js";
import { flag, type Given, texts } from "../core/options.js";
import { headersOf } from "./agent.js";
import { interruption } from "./exit.js";
import { json } from "./flags.js";
import { print, printJson } from "./terminal.js";

export const flags = initOptions.extend({
  mcpHeader: flag(
    "--mcp-header <header>",
    'a "Name: value" for an MCP server at a URL; may be repeated',
    texts.optional(),
  ),
  json: json("print the files and the next command as JSON"),
});

export async function run(directory: string, given: Given<typeof flags>): Promise<void> {
  const mcpHeaders = headersOf("--mcp-header", given.mcpHeader);
  const result = await init({ ...given, directory, mcpHeaders, signal: interruption() });
  if (given.json) printJson(result);
  else print([`Wrote ${result.files.join(", ")}.`, ...nextSteps(result)].join("\n\n"));
}

function nextSteps({ files, command, systemCommand, setUp }: InitResult): string[] {
  const [vocabulary, problem, agent, system] = files;
  const typed = (...lines: string[]): string => lines.map((line) => `  ${line}`).join("\n");
  if (systemCommand) {
    return [
      `${system} is a system: it has reset, observe and step. Assess it with:`,
      typed(...setUp, systemCommand),
      `${agent} is the same robot as an agent that can start in any state, which allows proofs:`,
      typed(command),
    ];
  }
  return [
    "No tool was called. Assessment will call them, the destructive ones too, so use a throwaway instance.",
    typed(
      `1. In ${vocabulary}, delete the actions that must not be called, and declare your predicates.`,
      `2. In ${problem}, list the objects to call the tools with.`,
      `3. In ${agent}, write reset and observe.`,
    ),
    "Then assess the server with:",
    typed(...setUp, command),
  ];
}
