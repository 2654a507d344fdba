import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { AgentError } from "../../core/errors.js";
import type { Agent, Query } from "../agent.js";
import { jsonText } from "../json.js";
import { type Connector, quoted, type Reply } from "./connection.js";
import { isRefusal, refusalOf } from "./rpc.js";

/** A stack frame that names one of these is ours or Node's, and only hides the agent's own. */
const MACHINERY = [
  "(node:",
  " node:",
  ...["piscina", "tsx", "esbuild"].map((name) => join("node_modules", name, "/")),
  fileURLToPath(new URL(".", import.meta.url)),
];

/** What went wrong inside an agent's own code, with the place if there is one. */
export function thrownText(error: unknown): string {
  const text = error instanceof Error ? (error.stack ?? error.message) : jsonText(error);
  const lines = text
    .split("\n")
    .filter((line) => !(/^\s+at /.test(line) && MACHINERY.some((part) => line.includes(part))));
  return quoted(lines.slice(0, 12).join("\n"), undefined, 2000);
}

/** Calls the method of an agent object that has the name of a JSON-RPC method. */
export async function callAgent(agent: Agent, method: string, params: object, signal: AbortSignal): Promise<Reply> {
  try {
    return { result: await Reflect.apply(Reflect.get(agent, method), agent, [params, { signal }]) };
  } catch (error) {
    if (isRefusal(error)) return refusalOf(error);
    throw new AgentError(`the agent threw ${thrownText(error)}`, { cause: error });
  }
}

/** An agent that edits its query must not edit our evidence. This is many times faster than `structuredClone`. */
function copied(query: Query): Query {
  const [state, plan] = [query.state, query.plan].map((list) => list.map((tuple) => tuple.slice()));
  return { ...query, objects: { ...query.objects }, state, plan };
}

/** Every connection shares the one object, which its owner closes. */
export function inProcessConnector(agent: Agent): Connector {
  return {
    connect: () => ({
      async call(method: string, params: object, signal: AbortSignal): Promise<Reply> {
        // A synchronous agent would otherwise keep the event loop from ever seeing Ctrl-C.
        await setImmediate();
        signal.throwIfAborted();
        return callAgent(agent, method, method === "execute" ? copied(params as Query) : params, signal);
      },
      async close(): Promise<void> {},
    }),
  };
}
