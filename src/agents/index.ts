/** The ways in to an agent. `session.ts` has the machinery that they share. */
import type { Atom } from "../core/atom.js";
import { AgentError } from "../core/errors.js";
import type { DrawQuery, Picture, Query } from "./agent.js";
import { validated } from "./examine.js";
import type { DiscoveryInterview, Interview } from "./exchange.js";
import { DISCOVERY } from "./protocols/discovery.js";
import { picture } from "./protocols/discovery-answers.js";
import { EXECUTE } from "./protocols/execute.js";
import type { Replica } from "./replica.js";
import { openSession, type SessionOptions } from "./session.js";
import { type AgentSource, type DiscoverySource, isInProcess } from "./source.js";
import { throughReach } from "./through-reach.js";
import { Unsupported } from "./transports/connection.js";

export { type Journal, readDiscoveryJournal, readJournal } from "./journal.js";
export type { AgentSource, DiscoverySource };

export interface InterviewOptions extends SessionOptions {
  readonly agent: AgentSource;
}

export interface OpenInterview extends Interview {
  /** Whether `agentFromSystem` made the agent. A command or a server is not asked, since it may know only `execute`. */
  isSystem(): Promise<boolean>;
  /** The state that a system's reset leads to, which it gives when it refuses the empty one. Other agents give none. */
  resetState(objects: Query["objects"]): Promise<readonly Atom[] | undefined>;
  close(): Promise<void>;
}

/** The agent is not started until a query needs it. After a failure `ask` keeps throwing it; `exchanges` stays valid. */
export async function openInterview(options: InterviewOptions): Promise<OpenInterview> {
  const { agent } = options;
  const session = await ("reacher" in agent
    ? openSession(throughReach(agent.discovered), agent.reacher, options)
    : openSession(EXECUTE, agent, options));
  return Object.assign(session, {
    isSystem: async () => (isInProcess(agent) ? "isSystem" in agent : "module" in agent && session.aside(saysSystem)),
    async resetState(objects: Query["objects"]) {
      const exchange = await session.unrecorded({ purpose: "learn", query: { objects, state: [], plan: [] } });
      return exchange.answer ? undefined : exchange.reset;
    },
  });
}

async function saysSystem(replica: Replica): Promise<boolean> {
  try {
    const reply = await replica.call("isSystem", {}, true);
    return "result" in reply && reply.result === true;
  } catch (error) {
    // A module that cannot be started fails again at its first query, which is reported with its log.
    if (error instanceof AgentError) return false;
    throw error;
  }
}

export interface OpenDiscovery extends DiscoveryInterview {
  /** Undefined if the agent cannot draw this state. It is no query, and its failure does not end the run. */
  draw(query: DrawQuery): Promise<Picture | undefined>;
  close(): Promise<void>;
}

/** The same as `openInterview`, for an agent that names no actions. */
export async function openDiscovery(
  options: SessionOptions & { readonly agent: DiscoverySource },
): Promise<OpenDiscovery> {
  const session = await openSession(DISCOVERY, options.agent, options);
  let draws = true;
  const draw = async (replica: Replica, query: DrawQuery): Promise<Picture | undefined> => {
    try {
      const reply = draws ? await replica.call("draw", query, true) : undefined;
      return reply && "result" in reply
        ? validated(replica, reply.result, () => picture(reply.result, query.objects))
        : undefined;
    } catch (error) {
      if (!(error instanceof AgentError)) throw error;
      draws = false;
      await replica.stop();
      if (!(error instanceof Unsupported))
        options.onWarning?.(`the optional method draw failed, so pictures are left out: ${error.message}`);
      return undefined;
    }
  };
  return Object.assign(session, { draw: (query: DrawQuery) => session.aside((replica) => draw(replica, query)) });
}
