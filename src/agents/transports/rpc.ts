import { AgentError } from "../../core/errors.js";
import { isRecord, jsonText, parseRecord } from "../../core/json.js";
import { type Conceal, quoted, type Reply, Unsupported } from "./connection.js";

export const REFUSED = 1;
const METHOD_NOT_FOUND = -32601;

export type Response = Readonly<Record<string, unknown>>;

export function requestText(id: number, method: string, params: object): string {
  return JSON.stringify({ jsonrpc: "2.0", id, method, params });
}

/** The JSON-RPC response in `text`, or undefined if it is something else, such as a line of a log. */
export function parseResponse(text: string): Response | undefined {
  const message = parseRecord(text);
  return message && ("result" in message || "error" in message) ? message : undefined;
}

export function isRefusal(error: unknown): error is Record<string, unknown> {
  return isRecord(error) && error.code === REFUSED;
}

/** Whether the agent itself reports an error. Gateways send `error` objects too, but with neither the version nor the id. */
export function isRpcError({ jsonrpc, id: given, error }: Response, id: number): boolean {
  return isRecord(error) && Number.isInteger(error.code) && (jsonrpc === "2.0" || given === id);
}

export function refusalOf({ message, data }: Record<string, unknown>, conceal?: Conceal): Reply {
  const refusal = quoted(typeof message === "string" && message ? message : "refused", conceal);
  return isRecord(data) && Array.isArray(data.reset) ? { refusal, reset: data.reset } : { refusal };
}

/** Throws an `AgentError` unless `response` answers or refuses request `id`. */
export function replyOf(response: Response, id: number, conceal?: Conceal): Reply {
  const { error, result } = response;
  // An agent that could not read a request does not know its id, so the error comes first.
  if (error !== undefined && error !== null && !isRefusal(error)) {
    const Failure = isRecord(error) && error.code === METHOD_NOT_FOUND ? Unsupported : AgentError;
    throw new Failure(`the agent reported an error: ${quoted(jsonText(error), conceal, 1500)}`);
  }
  if (response.id !== id) {
    const fault = `the agent's response must repeat the id of its request, ${id}`;
    throw new AgentError(`${fault}\n  response: ${quoted(jsonText(response), conceal)}`);
  }
  return isRefusal(error) ? refusalOf(error, conceal) : { result };
}
