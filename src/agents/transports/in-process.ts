import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import type { Atom } from "../../core/atom.js";
import { AgentError } from "../../core/errors.js";
import { isRecord, jsonText } from "../../core/json.js";
import type { Agent, DiscoveryAgent } from "../agent.js";
import { type Connector, plain, quoted, type Reply, Unsupported } from "./connection.js";
import { isRefusal, refusalOf } from "./rpc.js";

/** A stack frame that names one of these is ours or Node's, and only hides the agent's own. */
const MACHINERY = [
  "(node:",
  " node:",
  ...["piscina", "tsx", "esbuild"].map((name) => join("node_modules", name, "/")),
  ...["..", "../../mcp/"].map((folder) => fileURLToPath(new URL(folder, import.meta.url))),
];

/** Thrown by an agent that Assay builds around the user's code. Its message says all, so no stack trace is added. */
export class AgentFault extends Error {
  override readonly name: string = "AgentFault";
}

/** What went wrong inside an agent's own code, with the place if there is one. */
export function thrownText(error: unknown): string {
  const text = error instanceof Error ? (error.stack ?? error.message) : jsonText(error);
  const lines = text
    .split("\n")
    .filter((line) => !(/^\s+at /.test(line) && MACHINERY.some((part) => line.includes(part))));
  return quoted(lines.slice(0, 12).join("\n"), undefined, 2000);
}

/** Calls the method of an agent object that has the name of a JSON-RPC method. */
export async function callAgent(
  agent: Agent | DiscoveryAgent,
  method: string,
  params: object,
  signal: AbortSignal,
): Promise<Reply> {
  const handler: unknown = Reflect.get(agent, method);
  if (typeof handler !== "function") throw new Unsupported(`the agent has no method ${method}`);
  try {
    return { result: await Reflect.apply(handler, agent, [params, { signal }]) };
  } catch (error) {
    if (isRefusal(error)) return refusalOf(error);
    // By name, since a module may have imported another copy of the package.
    if (error instanceof Error && error.name === "AgentFault")
      throw new AgentError(plain(error.message), { cause: error.cause });
    throw new AgentError(`the agent threw ${thrownText(error)}`, { cause: error });
  }
}

/** An agent that edits its query must not edit our evidence. This is many times faster than `structuredClone`. */
function copied(params: object): object {
  const copy = (value: unknown): unknown =>
    Array.isArray(value) ? value.map((tuple: Atom) => tuple.slice()) : isRecord(value) ? { ...value } : value;
  return Object.fromEntries(Object.entries(params).map(([name, value]) => [name, copy(value)]));
}

/** Every connection shares the one object, which its owner closes. */
export function inProcessConnector(agent: Agent | DiscoveryAgent): Connector {
  return {
    connect: () => ({
      async call(method: string, params: object, signal: AbortSignal): Promise<Reply> {
        // A synchronous agent would otherwise keep the event loop from ever seeing Ctrl-C.
        await setImmediate();
        signal.throwIfAborted();
        return callAgent(agent, method, copied(params), signal);
      },
      async close(): Promise<void> {},
    }),
  };
}
