/** One attempt at one request. Retries are the client's, since each counts against the budget. */
import type { APIError as OpenAIError, ClientOptions as OpenAIOptions } from "openai";
import { proxyAdvice } from "../../agents/transports/proxy.js";
import { concealer } from "../../agents/transports/secrets.js";
import { InputError } from "../../core/errors.js";
import { isRecord } from "../../core/json.js";
import { clipped } from "../../core/text.js";
import { optional } from "../optional.js";
import type { Call } from "./body.js";
import { errorText, type Fault, faultOfStatus } from "./faults.js";
import { DEFAULT_KEY_NAME } from "./options.js";
import { chatReply, embeddingReply } from "./replies.js";
import type { ClientSettings } from "./settings.js";
import type { Reply } from "./types.js";

/** Local servers take a stand-in such as "EMPTY" or "a". To hide that in a reply would change its meaning. */
const SHORTEST_REAL_KEY = 12;

export type Send = (call: Call, signal: AbortSignal) => Promise<Reply | Fault>;

export async function connect({ url, key, keyName, timeout }: ClientSettings): Promise<Send> {
  const { OpenAI, APIError, APIConnectionTimeoutError } = await optional("openai", () => import("openai"));

  class Server extends OpenAI {
    constructor(options: OpenAIOptions) {
      super(options);
      if (keyName === DEFAULT_KEY_NAME) return;
      // The library took these from OPENAI_* variables, which belong to the account of that key alone.
      [this.organization, this.project, this._options.defaultHeaders] = [null, null, options.defaultHeaders];
    }

    /** The library drops all of a JSON body but its `error`. */
    protected override makeStatusError(status: number, body: object, text = "", headers: Headers): OpenAIError {
      const fields = isRecord(body) && isRecord(body.error) ? body.error : body;
      return body
        ? new APIError(status, { ...fields, message: errorText(body) }, undefined, headers)
        : new APIError(status, undefined, text, headers);
    }
  }

  const milliseconds = Math.ceil(timeout * 1000);
  let server: Server;
  try {
    server = new Server({
      baseURL: url,
      apiKey: key ?? "unused",
      adminAPIKey: null,
      defaultHeaders: key ? {} : { Authorization: null },
      maxRetries: 0,
      timeout: milliseconds,
      logLevel: "off",
      // Prompts go to the server that the user named, and to no other.
      fetchOptions: { redirect: "manual" },
    });
  } catch (error) {
    if (!(error instanceof TypeError)) throw error;
    throw new InputError('OPENAI_CUSTOM_HEADERS must hold a header a line, as in "X-Team: blue"');
  }
  const conceal = concealer([], key ? { key } : {});
  const concealReply = key && key.length >= SHORTEST_REAL_KEY ? conceal : (text: string): string => text;
  const shown = (cause: string): string => clipped(conceal(cause).trim().replace(/\s+/g, " "), 300);

  function faultOf(error: unknown): Fault {
    if (error instanceof SyntaxError) return { fault: "passing", cause: "the reply is not JSON" };
    let root = error as Error;
    while (root.cause instanceof Error) root = root.cause;
    const cause = shown(root.message || ((root as NodeJS.ErrnoException).code ?? root.name));
    if (!(error instanceof APIError) || error.status === undefined)
      return { fault: "gone", cause: cause + proxyAdvice(new URL(url)) };
    const { status, headers, code, type } = error;
    return faultOfStatus({ status, headers, codes: [code, type], cause }, keyName);
  }

  return async ({ path, body, keepTopAt }, outer) => {
    // The library's own timeout ends when the headers arrive.
    const late = AbortSignal.timeout(milliseconds);
    try {
      const answer = await server.post<unknown>(path, { body, signal: AbortSignal.any([outer, late]) });
      const reply = path === "/embeddings" ? embeddingReply(answer) : chatReply(answer, concealReply, keepTopAt);
      return "fault" in reply ? { ...reply, cause: shown(reply.cause) } : reply;
    } catch (error) {
      outer.throwIfAborted();
      const timedOut = late.aborted || error instanceof APIConnectionTimeoutError;
      return timedOut ? { fault: "passing", cause: `no reply in ${timeout} s` } : faultOf(error);
    }
  };
}
