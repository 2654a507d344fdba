/** This uses `node:http`, since `fetch` gives up on any answer after five minutes, whatever the time-out. */

import http, { type IncomingMessage } from "node:http";
import https from "node:https";
import { AgentError, InputError } from "../../core/errors.js";
import {
  Busy,
  type Conceal,
  type Connection,
  type Connector,
  hasTooManyLists,
  MAX_ANSWER_BYTES,
  quoted,
  ReplicaDown,
  type Reply,
  TOO_LARGE,
  TOO_MANY,
} from "./connection.js";
import { proxyAdvice } from "./proxy.js";
import { retryAfterSeconds } from "./retry-after.js";
import { isRefusal, isRpcError, parseResponse, replyOf, requestText } from "./rpc.js";
import { concealer, urlText } from "./secrets.js";

type Headers = Readonly<Record<string, string>>;

const UNAUTHORISED = [401, 403];
/** These say that a later try may work, whatever error comes with them. */
const TEMPORARY = [429, 502, 503, 504];

class HttpConnection implements Connection {
  private lastId = 0;

  constructor(
    private readonly url: URL,
    private readonly headers: Headers,
    private readonly conceal: Conceal,
  ) {}

  async call(method: string, params: object, signal: AbortSignal): Promise<Reply> {
    const id = ++this.lastId;
    const agent = `the agent at ${urlText(this.url)}`;
    const [{ statusCode = 0, headers }, body] = await this.post(requestText(id, method, params), signal).catch(
      (error: NodeJS.ErrnoException) => {
        if (error instanceof AgentError) throw error;
        const cause = quoted(error.message || `${error.code}`, this.conceal);
        throw new ReplicaDown(`${agent} did not answer: ${cause}${proxyAdvice(this.url)}`);
      },
    );
    if (hasTooManyLists(body)) throw new AgentError(TOO_MANY);
    const response = parseResponse(body);
    const succeeded = statusCode >= 200 && statusCode < 300;
    // Some frameworks give every JSON-RPC error a failing status.
    const decisive = [...UNAUTHORISED, ...TEMPORARY].includes(statusCode);
    if (response && (succeeded || isRefusal(response.error) || (!decisive && isRpcError(response, id))))
      return replyOf(response, id, this.conceal);

    const status = `${agent} answered with HTTP ${statusCode}`;
    const text = body.trim() === "" ? "" : `\n  body: ${quoted(body.trim(), this.conceal)}`;
    if (succeeded) throw new AgentError(`${status}, but not with a JSON-RPC response${text}`);
    if (statusCode === 429 || statusCode >= 500) {
      throw new Busy(status + text, statusCode === 429, retryAfterSeconds(headers["retry-after"], headers.date));
    }
    if (statusCode < 400 && headers.location && URL.canParse(headers.location, this.url.href)) {
      const target = quoted(urlText(new URL(headers.location, this.url)), this.conceal);
      const advice = "Redirects are not followed, so that headers go only where you send them: give the final URL.";
      throw new AgentError(`${status}, a redirect to ${target}\n${advice}`);
    }
    const advice = UNAUTHORISED.includes(statusCode) ? "; check its credentials (--agent-header)" : "";
    throw new AgentError(status + advice + text);
  }

  async close(): Promise<void> {}

  private async post(body: string, signal: AbortSignal): Promise<[IncomingMessage, string]> {
    // A socket each: one that the server closed while it was idle would look like a crash. `agent: false` would do
    // that too, but only the global agent follows HTTP_PROXY.
    const headers = {
      "content-type": "application/json",
      accept: "application/json",
      connection: "close",
      ...this.headers,
    };
    const response = await new Promise<IncomingMessage>((resolve, reject) => {
      const options = { method: "POST", headers, signal };
      (this.url.protocol === "https:" ? https : http).request(this.url, options, resolve).on("error", reject).end(body);
    });
    const chunks: Buffer[] = [];
    let bytes = 0;
    for await (const chunk of response as AsyncIterable<Buffer>) {
      bytes += chunk.length;
      if (bytes > MAX_ANSWER_BYTES) throw new AgentError(TOO_LARGE);
      chunks.push(chunk);
    }
    return [response, new TextDecoder().decode(Buffer.concat(chunks))];
  }
}

/** What is malformed is named by its position, since any part of it may be a secret. */
export function httpConnectors(addresses: readonly string[], headers: Headers): Connector[] {
  if (addresses.length === 0) throw new InputError("an HTTP agent needs at least one URL");
  const urls = addresses.map((address, index) => {
    if (/^https?:\/\//i.test(address) && URL.canParse(address)) return new URL(address);
    throw new InputError(`agent URL ${index + 1} is not a valid URL that starts with http:// or https://`);
  });
  for (const [index, [name, value]] of Object.entries(headers).entries()) {
    try {
      http.validateHeaderName(name);
      http.validateHeaderValue(name, value);
    } catch {
      throw new InputError(`agent header ${index + 1} has a character that HTTP does not allow in its name or value`);
    }
  }
  const conceal = concealer(urls, headers);
  return urls.map((url) => ({ connect: () => new HttpConnection(url, headers, conceal), conceal }));
}
