/** An agent whose steps are calls to the tools of an MCP server. */

import type { Agent, Answer, ToolHints } from "../agents/agent.js";
import { agentFromSystem, type StepOutcome } from "../agents/from-system.js";
import { AgentFault } from "../agents/transports/in-process.js";
import type { Atom } from "../core/atom.js";
import { isRecord, jsonText } from "../core/json.js";
import { nameKey } from "../core/names.js";
import { didYouMean } from "../core/suggest.js";
import { McpConnection } from "./connection.js";
import { type Call, checkServer, type McpServer } from "./server.js";

export interface ToolCall {
  readonly tool: string;
  readonly arguments?: Readonly<Record<string, unknown>>;
}

export interface McpAdapter {
  readonly server: McpServer;
  /** For each action of the vocabulary, the call that a step with these objects makes. */
  readonly actions: Readonly<Record<string, (...args: string[]) => ToolCall | Promise<ToolCall>>>;
  /** Brings the server to its initial state, which is the same every time. */
  reset(call: Call): unknown;
  /** Every atom that is true now. */
  observe(call: Call): Iterable<Atom> | Promise<Iterable<Atom>>;
  /** Clean-up, once the server has ended. */
  close?(): unknown;
}

const FIELDS = ["tool", "arguments"];

/** The server starts at the first query. It really runs the tools, so it should be a throwaway instance. */
export function agentFromMcp(adapter: McpAdapter): Agent {
  checkServer(adapter.server);
  if (!isRecord(adapter.actions) || typeof adapter.reset !== "function" || typeof adapter.observe !== "function")
    throw new TypeError("an adapter needs actions, reset and observe");
  const actions = new Map(Object.entries(adapter.actions).map(([name, toCall]) => [nameKey(name), toCall]));
  let connection: McpConnection | undefined;
  const server = (): McpConnection => (connection ??= new McpConnection(adapter.server));
  /** Of the query under way. */
  let called: ToolHints[] = [];

  async function step(action: string, ...args: string[]): Promise<StepOutcome> {
    const current = server();
    const toCall = actions.get(nameKey(action));
    if (!toCall) throw new AgentFault(`the adapter's actions have no "${action}"${didYouMean(action, actions.keys())}`);
    const call = await toCall(...args);
    // With `args` for `arguments`, every call would get `isError`, and be learned as a step that never works.
    if (!isRecord(call) || typeof call.tool !== "string" || Object.keys(call).some((key) => !FIELDS.includes(key)))
      throw new AgentFault(
        `the adapter's action must return { tool, arguments }, not ${current.conceal(jsonText(call))}`,
      );
    const { readOnlyHint, destructiveHint, idempotentHint } = (await current.tool(call.tool)).annotations ?? {};
    const { isError, content } = await current.call(call.tool, call.arguments);
    called.push({ name: call.tool, readOnlyHint, destructiveHint, idempotentHint });
    if (!isError) return { success: true };
    return { success: false, message: current.conceal(content.flatMap(({ text }) => text ?? []).join("\n")) };
  }

  const agent = agentFromSystem({
    reset: () => adapter.reset(server().call),
    observe: () => adapter.observe(server().call),
    step,
    async close() {
      await connection?.close();
      called = [];
      connection = undefined;
      await adapter.close?.();
    },
  });
  return {
    ...agent,
    async execute(query, context): Promise<Answer> {
      const answer = await agent.execute(query, context);
      const tools = called;
      called = [];
      return { ...answer, tools };
    },
  };
}
