/**
 * A request is known by a hash of its server, body and sample number. It is answered by the journal, by a like request
 * under way, or else by the server, within the limits on concurrency and requests. Every reply is kept, parsable or
 * not, since it was paid for. A failure is not kept, so a rerun tries again. What comes back is a value or a counted
 * failure, and never a default.
 */
import { createHash } from "node:crypto";
import { setMaxListeners } from "node:events";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import pLimit from "p-limit";
import { AgentError } from "../../core/errors.js";
import { REQUESTS, REQUESTS_HEADER } from "../../formats/llm/requests.js";
import { openLog } from "../../io/log.js";
import { type Body, connect } from "./server.js";
import { settingsOf } from "./settings.js";
import { countFailure, noUsage } from "./tally.js";
import {
  type Client,
  type ClientOptions,
  type Failure,
  type Outcome,
  type Reply,
  type Request,
  Unparsable,
} from "./types.js";

const JOURNAL = "requests.jsonl";
const FIRST_WAIT = 0.5;
const LONGEST_WAIT = 60;
/** After so many requests in a row have used up their retries, the server is taken to be down. */
const PATIENCE = 10;

/** Runs `work` with a client whose journal is in the folder `out`, which `claimFolder` has made. */
export async function withClient<T>(
  options: ClientOptions & { readonly out: string },
  work: (client: Client) => Promise<T>,
): Promise<T> {
  const settings = settingsOf(options);
  const send = await connect(settings);
  const replies = new Map<string, Reply>();
  const journal = await openLog(join(options.out, JOURNAL), REQUESTS, {
    header: REQUESTS_HEADER,
    resume: true,
    onEntry: ({ key, reply }) => replies.set(key, reply),
  });
  // `signal` cuts requests off. After `halt`, none starts, but those under way are paid for and may end.
  const signal = AbortSignal.any(options.signal ? [options.signal] : []);
  const halt = new AbortController();
  const stopped = AbortSignal.any([signal, halt.signal]);
  setMaxListeners(0, signal, stopped);
  const [usage, slot] = [noUsage(), pLimit(settings.concurrency)];
  const underWay = new Map<string, Promise<Reply | Failure>>();
  let streak = 0;

  async function buy(key: string, body: Body, keepTopAt?: RegExp): Promise<Reply | Failure> {
    let failure: Failure = { ok: false, kind: "unasked", cause: "the budget of requests was spent" };
    for (let attempt = 0; usage.requests < settings.budget; attempt++) {
      stopped.throwIfAborted();
      usage.requests++;
      const answer = await send(body, signal, keepTopAt);
      if (!("fault" in answer)) {
        journal.append({ key, request: body, reply: answer });
        replies.set(key, answer);
        usage.inputTokens += answer.inputTokens;
        usage.outputTokens += answer.outputTokens;
        streak = 0;
        return answer;
      }
      const { fault, cause, wait = NaN } = answer;
      failure = { ok: false, kind: "failed", cause };
      if (fault === "request") break;
      if (fault === "fatal" || attempt === settings.retries) {
        if (fault === "passing" && ++streak < PATIENCE) break;
        const what = { fatal: "refused the request", gone: "cannot be reached", passing: "keeps failing" }[fault];
        halt.abort(new AgentError(`the server at ${settings.url} ${what}: ${cause}`));
        throw halt.signal.reason;
      }
      const seconds = Math.min(LONGEST_WAIT, wait >= 0 ? wait : FIRST_WAIT * 2 ** attempt);
      await sleep(1000 * seconds, undefined, { signal: stopped }).catch(() => stopped.throwIfAborted());
    }
    return failure;
  }

  async function obtain(request: Request): Promise<Reply | Failure> {
    stopped.throwIfAborted();
    const body = bodyOf(request, settings.parameters);
    const key = createHash("sha256")
      .update(JSON.stringify([settings.url, body, request.sample ?? 0, request.keepTopAt?.source]))
      .digest("hex");
    const earlier = replies.get(key) ?? underWay.get(key);
    if (earlier) {
      const reply = await earlier;
      if (!("ok" in reply)) usage.reused++;
      return reply;
    }
    const bought = slot(() => buy(key, body, request.keepTopAt)).finally(() => underWay.delete(key));
    underWay.set(key, bought);
    return bought;
  }

  try {
    return await work({
      async ask(request, parse) {
        const reply = await obtain(request);
        const outcome = "ok" in reply ? reply : parsed(reply, parse);
        if (!outcome.ok) countFailure(usage, outcome);
        options.onProgress?.(usage);
        return outcome;
      },
      map: (items, each) =>
        pLimit(settings.concurrency).map(items, (item, index) => {
          stopped.throwIfAborted();
          return each(item, index);
        }),
      usage: () => structuredClone(usage),
    });
  } finally {
    halt.abort();
    await Promise.allSettled(underWay.values());
    journal.close();
  }
}

function bodyOf({ model, messages, temperature = 0, maxTokens, topLogprobs }: Request, parameters: Body): Body {
  const logprobs = topLogprobs === undefined ? {} : { logprobs: true, top_logprobs: topLogprobs };
  const body = { model, messages, temperature, max_tokens: maxTokens, ...logprobs, ...parameters };
  const fields = Object.entries(body).filter(([, value]) => value !== undefined && value !== null);
  return Object.fromEntries(fields.sort(([a], [b]) => (a < b ? -1 : 1)));
}

function parsed<T>(reply: Reply, parse: (reply: Reply) => T | undefined): Outcome<T> {
  let cause = "the reply is not of the form asked for";
  try {
    if (reply.withheld) throw new Unparsable("the model refused, or a content filter stopped it");
    const value = parse(reply);
    if (value !== undefined) return { ok: true, value, text: reply.text };
  } catch (error) {
    if (!(error instanceof Unparsable)) throw error;
    cause = error.message;
  }
  if (reply.truncated) cause += " (cut off at --max-tokens)";
  return { ok: false, kind: "unparsable", cause, text: reply.text };
}
