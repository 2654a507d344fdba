import type { Model } from "../core/model.js";
import type { Agent, DiscoveryAgent } from "./agent.js";
import type { Connector } from "./transports/connection.js";
import { inProcessConnector } from "./transports/in-process.js";

/** A shell command, servers that are replicas of one another, or the path of a module. */
type Remote =
  | { readonly command: string }
  | { readonly urls: readonly string[]; readonly headers?: Readonly<Record<string, string>> }
  | { readonly module: string };

export type DiscoverySource = DiscoveryAgent | Remote;

/** An agent that names no actions, with the discovered model by which `execute` is put to it as `reach`. */
export interface ThroughReach {
  readonly discovered: Model;
  readonly reacher: DiscoverySource;
}

/** An agent in this process, or one outside it. */
export type AgentSource = Agent | Remote | ThroughReach;

export function isInProcess(source: object): source is Agent | DiscoveryAgent {
  return "execute" in source || "reach" in source || "demonstrate" in source;
}

/** One connector for each replica. A transport is loaded only when it is used, to keep start-up short. */
export async function connectorsOf(source: Agent | DiscoverySource, workers: number): Promise<Connector[]> {
  const copies = (connector: Connector): Connector[] => Array.from({ length: workers }, () => connector);
  if (isInProcess(source)) return copies(inProcessConnector(source));
  if ("command" in source) return copies((await import("./transports/command.js")).commandConnector(source.command));
  if ("module" in source) return copies((await import("./transports/module.js")).moduleConnector(source.module));
  return (await import("./transports/http.js")).httpConnectors(source.urls, source.headers ?? {});
}
