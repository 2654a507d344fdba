import type { Agent } from "./agent.js";
import type { Connector } from "./transports/connection.js";
import { inProcessConnector } from "./transports/in-process.js";

/** An agent in this process, a shell command, servers that are replicas of one another, or the path of a module. */
export type AgentSource =
  | Agent
  | { readonly command: string }
  | { readonly urls: readonly string[]; readonly headers?: Readonly<Record<string, string>> }
  | { readonly module: string };

/** One connector for each replica. A transport is loaded only when it is used, to keep start-up short. */
export async function connectorsOf(source: AgentSource, workers: number): Promise<Connector[]> {
  const copies = (connector: Connector): Connector[] => Array.from({ length: workers }, () => connector);
  if ("execute" in source) return copies(inProcessConnector(source));
  if ("command" in source) return copies((await import("./transports/command.js")).commandConnector(source.command));
  if ("module" in source) return copies((await import("./transports/module.js")).moduleConnector(source.module));
  return (await import("./transports/http.js")).httpConnectors(source.urls, source.headers ?? {});
}
