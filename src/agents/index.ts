/** The ways in to an agent. `session.ts` has the machinery that they share. */
import { AgentError } from "../core/errors.js";
import type { DrawQuery, Picture } from "./agent.js";
import { validated } from "./examine.js";
import type { DiscoveryInterview, Interview } from "./exchange.js";
import { DISCOVERY } from "./protocols/discovery.js";
import { picture } from "./protocols/discovery-answers.js";
import { EXECUTE } from "./protocols/execute.js";
import type { Replica } from "./replica.js";
import { openSession, type SessionOptions } from "./session.js";
import type { AgentSource, DiscoverySource } from "./source.js";
import { throughReach } from "./through-reach.js";
import { Unsupported } from "./transports/connection.js";

export { type Journal, readDiscoveryJournal, readJournal } from "./journal.js";
export type { AgentSource, DiscoverySource };

export interface InterviewOptions extends SessionOptions {
  readonly agent: AgentSource;
}

export type OpenInterview = Interview & { close(): Promise<void> };

/** The agent is not started until a query needs it. After a failure `ask` keeps throwing it; `exchanges` stays valid. */
export function openInterview(options: InterviewOptions): Promise<OpenInterview> {
  const { agent } = options;
  return "reacher" in agent
    ? openSession(throughReach(agent.discovered), agent.reacher, options)
    : openSession(EXECUTE, agent, options);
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
      return reply && "result" in reply ? validated(replica, reply.result, () => picture(reply.result)) : undefined;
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
