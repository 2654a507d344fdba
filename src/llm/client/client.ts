/**
 * A request is known by a hash of its server, body and sample number. It is answered by the journal, by a like request
 * under way, or else by the server, within the limits on concurrency and requests. Every reply is kept, parsable or
 * not, since it was paid for. A failure is not kept, so a rerun tries again. What comes back is a value or a counted
 * failure, and never a default.
 */
import { setMaxListeners } from "node:events";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import pLimit from "p-limit";
import { AgentError } from "../../core/errors.js";
import { isRecord } from "../../core/json.js";
import { REQUESTS, REQUESTS_HEADER, unpackVector } from "../../formats/llm/requests.js";
import { openLog } from "../../io/log.js";
import { type Call, chatCall, embeddingCall, parametersIn, samplingOf } from "./body.js";
import { Patience } from "./patience.js";
import { connect } from "./server.js";
import { settingsOf } from "./settings.js";
import { countFailure, countReply, noUsage } from "./tally.js";
import {
  type Body,
  type Client,
  type ClientOptions,
  type Failure,
  type Outcome,
  type Reply,
  Unparsable,
} from "./types.js";

const JOURNAL = "requests.jsonl";
const FIRST_WAIT = 0.5;
const LONGEST_WAIT = 60;

interface Exchange {
  /** Those that were sent for this reply, in whichever run. */
  readonly parameters: Body;
  readonly reply: Reply;
}

/** Runs `work` with a client whose journal is in the folder `out`, which `claimFolder` has made. */
export async function withClient<T>(
  options: ClientOptions & { readonly out: string },
  work: (client: Client) => Promise<T>,
): Promise<T> {
  const settings = settingsOf(options);
  const send = await connect(settings);
  const exchanges = new Map<string, Exchange>();
  const journal = await openLog(join(options.out, JOURNAL), REQUESTS, {
    header: REQUESTS_HEADER,
    resume: true,
    onEntry: ({ key, request, reply }) =>
      exchanges.set(key, { parameters: isRecord(request) ? parametersIn(request) : {}, reply }),
  });
  // `signal` cuts requests off. After `halt`, none starts, but those under way are paid for and may end.
  const signal = AbortSignal.any(options.signal ? [options.signal] : []);
  const halt = new AbortController();
  const stopped = AbortSignal.any([signal, halt.signal]);
  setMaxListeners(0, signal, stopped);
  const [usage, slot, patience] = [noUsage(), pLimit(settings.concurrency), new Patience()];
  const underWay = new Map<string, Promise<Exchange | Failure>>();
  const refusesHints = new Set<string>();
  let asked = 0;

  async function buy(call: Call, number: number): Promise<Exchange | Failure> {
    let failure: Failure = { ok: false, kind: "unasked", cause: "the budget of requests was spent" };
    for (let retries = 0; usage.requests < settings.budget; ) {
      stopped.throwIfAborted();
      usage.requests++;
      const hints = refusesHints.has(call.model) ? {} : call.hints;
      const body = { ...call.body, ...hints };
      const answer = await send({ ...call, body }, signal);
      if (!("fault" in answer)) {
        const exchange = { parameters: parametersIn(body), reply: answer };
        journal.append({ key: call.key, request: body, reply: answer });
        exchanges.set(call.key, exchange);
        usage.inputTokens += answer.inputTokens;
        usage.outputTokens += answer.outputTokens;
        patience.answered(call, number, "server");
        return exchange;
      }
      const { fault, cause, wait = FIRST_WAIT * 2 ** retries } = answer;
      failure = { ok: false, kind: "failed", cause };
      if (fault === "request" && Object.keys(hints).some((name) => cause.includes(name))) {
        refusesHints.add(call.model);
      } else if ((fault === "passing" || fault === "gone") && retries++ < settings.retries) {
        const milliseconds = 1000 * Math.min(LONGEST_WAIT, wait);
        await sleep(milliseconds, undefined, { signal: stopped }).catch(() => stopped.throwIfAborted());
      } else {
        const what = patience.failed(call, number, answer);
        if (!what) return fault === "passing" ? failure : { ...failure, detail: "refused" };
        halt.abort(new AgentError(`the server at ${settings.url} ${what}: ${cause}`));
        throw halt.signal.reason;
      }
    }
    return failure;
  }

  async function obtain(call: Call): Promise<Exchange | Failure> {
    stopped.throwIfAborted();
    const [{ key }, number] = [call, ++asked];
    const earlier = exchanges.get(key) ?? underWay.get(key);
    if (earlier) {
      const exchange = await earlier;
      if ("ok" in exchange) return exchange;
      usage.reused++;
      patience.answered(call, number, "journal");
      return exchange;
    }
    const bought = slot(() => buy(call, number)).finally(() => underWay.delete(key));
    underWay.set(key, bought);
    return bought;
  }

  async function ask<T>(call: Call, parse: (reply: Reply) => T | undefined): Promise<Outcome<T>> {
    const exchange = await obtain(call);
    if ("reply" in exchange) countReply(usage, call.prompt, exchange.reply, exchange.parameters);
    const outcome = "reply" in exchange ? parsed(exchange.reply, parse) : exchange;
    if (!outcome.ok) countFailure(usage, outcome);
    options.onProgress?.(usage);
    return outcome;
  }

  try {
    return await work({
      concurrency: settings.concurrency,
      ask: (request, parse) => ask(chatCall(request, settings), parse),
      embed: (request) => ask(embeddingCall(request, settings), vectorIn),
      sampling: (defaults) => samplingOf(defaults, settings),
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

function vectorIn({ embedding = "" }: Reply): Float32Array {
  const vector = unpackVector(embedding);
  if (vector.every(Number.isFinite) && vector.some((value) => value !== 0)) return vector;
  throw new Unparsable("the embedding is all zeros, or not finite");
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
  const failure = { ok: false, kind: "unparsable", cause, text: reply.text } as const;
  // A cause is quoted to the model when it is asked again, so its wording is part of stored requests.
  return reply.truncated ? { ...failure, cause: `${cause} (cut off at --max-tokens)`, detail: "repliesCut" } : failure;
}
