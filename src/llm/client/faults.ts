/** What an error from the server means for the run. */
import { retryAfterSeconds } from "../../agents/transports/retry-after.js";
import { isRecord } from "../../core/json.js";

export interface Fault {
  /**
   * `prompt`: refused for its text. `request`: refused for another cause. `passing`: worth a retry. `gone`: no
   * connection. `fatal`: no request will do.
   */
  readonly fault: "prompt" | "request" | "passing" | "gone" | "fatal";
  readonly cause: string;
  /** Seconds that the server asks us to wait. */
  readonly wait?: number;
}

export interface ServerError {
  readonly status: number;
  readonly headers?: Headers;
  /** Its code and type, such as `insufficient_quota`. */
  readonly codes: readonly unknown[];
  readonly cause: string;
}

const ABOUT_PROMPT =
  /context.?(?:length|size|window)|too (?:long|large|many tokens)|maximum.* (?:tokens|length)|content.?(?:filter|policy|management)|invalid_prompt/i;
const ABOUT_REASONING = /max_completion_tokens.*instead|unsupported.*temperature|temperature.*(?:not |un)support/i;

/** OpenAI's servers put their words under `error`, older vLLM under `message`, and FastAPI under `detail`. */
export function errorText(body: unknown): string {
  if (typeof body === "string") return body;
  if (Array.isArray(body)) return body.map(errorText).join("; ");
  if (!isRecord(body)) return JSON.stringify(body) ?? "";
  const place = Array.isArray(body.loc) ? [body.loc.join(".")] : [];
  const said = [body.error, body.message, body.detail, body.msg].filter(Boolean).map(errorText);
  return said.length > 0 ? [...place, ...new Set(said)].join(": ") : JSON.stringify(body);
}

/** OpenAI's own header is the more exact. */
function waitOf(headers = new Headers()): number | undefined {
  const [after, milliseconds, date] = ["retry-after", "retry-after-ms", "date"].map((name) => headers.get(name) ?? "");
  const exact = Number.parseFloat(milliseconds) / 1000;
  return exact >= 0 ? exact : retryAfterSeconds(after, date);
}

export function faultOfStatus({ status, headers, codes, cause }: ServerError, keyName: string): Fault {
  const fatal = (advice: string): Fault => ({ fault: "fatal", cause: `${cause}; ${advice}` });
  if (status === 402 || codes.includes("insufficient_quota")) return fatal("check the account's credit and limits");
  if (status === 401 || status === 403) return fatal(`check the key in ${keyName}`);
  if (status < 400 || status === 404 || status === 405)
    return fatal("check the model's name and the URL, which often ends in /v1");
  if (status === 501) return fatal("check that the server was started for this kind of request");
  if (status >= 500 || [408, 409, 429].includes(status)) return { fault: "passing", cause, wait: waitOf(headers) };
  if (ABOUT_REASONING.test(cause))
    return { fault: "request", cause: `${cause}; a reasoning model needs --reasoning, and no --temperature` };
  return { fault: status === 413 || ABOUT_PROMPT.test([cause, ...codes].join(" ")) ? "prompt" : "request", cause };
}
