import { AgentError, Fault } from "../core/errors.js";
import { jsonText } from "../core/json.js";
import { oneLine } from "../core/text.js";
import type { AnyExchange, AnyRequest, Protocol } from "./protocols/protocol.js";
import type { Replica } from "./replica.js";
import { quoted } from "./transports/connection.js";
import type { Validator } from "./validate.js";

/** Each part clipped apart, so that a large state cannot crowd out the rest. */
function queryText(parts: object): string {
  const texts = Object.entries(parts).map(([name, part]) => `"${name}":${quoted(jsonText(part), undefined, 300)}`);
  return `{${texts.join(",")}}`;
}

class InvalidAnswer extends AgentError {
  constructor(
    fault: string,
    readonly answer: string,
  ) {
    super(`the agent's answer is invalid: ${fault}`);
  }
}

/** Turns the `Fault` that `check` may throw into the agent's failure. */
export function validated<Result>(replica: Replica, result: unknown, check: () => Result): Result {
  try {
    return check();
  } catch (error) {
    if (!(error instanceof Fault)) throw error;
    const [fault, answer] = [error.message, jsonText(result)].map((text) => oneLine(quoted(text, replica.conceal)));
    throw new InvalidAnswer(fault, answer);
  }
}

/** Puts one query to one replica. A failure's message gains the query, and the answer if there was one. */
export async function examine<Asked extends AnyRequest, Told extends Asked & AnyExchange>(
  protocol: Protocol<Asked, Told>,
  replica: Replica,
  validator: Validator,
  request: Asked,
  id: number,
): Promise<Told> {
  const { purpose, method, query } = request;
  const head = { id, purpose, ...(method && { method }), query };
  try {
    const reply = await protocol.send(replica, request, validator);
    if ("refusal" in reply) {
      const reset =
        reply.reset && validated(replica, reply.reset, () => protocol.reset?.(validator, request, reply.reset));
      return { ...head, refusal: reply.refusal, ...(reset ? { reset } : {}) } as Told;
    }
    const answer = validated(replica, reply.result, () =>
      protocol.answer(validator, request, reply.result, replica.conceal),
    );
    return { ...head, answer } as Told;
  } catch (error) {
    if (error instanceof AgentError)
      error.message += `\n  ${id > 0 ? `query ${id}` : "asked for the state after a reset"}: ${method ? `${method} ` : ""}${queryText(protocol.shown(request))}`;
    if (error instanceof InvalidAnswer) error.message += `\n  answer: ${error.answer}`;
    throw error;
  }
}
