import { AgentError } from "../core/errors.js";
import type { Query } from "./agent.js";
import type { Exchange, Request } from "./exchange.js";
import { jsonText } from "./json.js";
import type { Replica } from "./replica.js";
import { quoted } from "./transports/connection.js";
import { Fault, type Validator } from "./validate.js";

/** The plan first, and each part clipped apart, so that a large state cannot crowd out the rest. */
function queryText({ plan, state, objects }: Query): string {
  const parts = Object.entries({ plan, state, objects });
  return `{${parts.map(([name, part]) => `"${name}":${quoted(jsonText(part), undefined, 300)}`).join(",")}}`;
}

/** Puts one query to one replica. A failure's message gains the query, and the answer if there was one. */
export async function examine(replica: Replica, validator: Validator, request: Request, id: number): Promise<Exchange> {
  const { purpose, query } = request;
  const shown = (): string => `\n  query ${id}: ${queryText(query)}`;
  const reply = await replica.call("execute", query, !query.continue).catch((error: unknown) => {
    if (error instanceof AgentError) error.message += shown();
    throw error;
  });
  if ("refusal" in reply) return { id, purpose, query, refusal: reply.refusal };
  try {
    return { id, purpose, query, answer: validator.answer(query, reply.result) };
  } catch (error) {
    if (!(error instanceof Fault)) throw error;
    const [fault, answer] = [error.message, jsonText(reply.result)].map((text) => quoted(text, replica.conceal));
    throw new AgentError(`the agent's answer is invalid: ${fault}${shown()}\n  answer: ${answer}`);
  }
}
