/**
 * An interview passes each query through the cache and the budgets to a fleet of replicas, each behind a
 * transport. Each answer comes back through the validator and the journal before anyone sees it.
 */
import { setMaxListeners } from "node:events";
import { AtomTable } from "../core/atom-table.js";
import { InputError } from "../core/errors.js";
import type { Vocabulary } from "../core/vocabulary.js";
import { type Exchange, type Interview, OutOfBudget, type Request } from "./exchange.js";
import { Fleet } from "./fleet.js";
import { History } from "./history.js";
import { RecordedInterview } from "./interview.js";
import { fingerprint } from "./journal/fingerprint.js";
import { type JournalOptions, openJournal } from "./journal/write.js";
import { Replica } from "./replica.js";
import { type AgentSource, connectorsOf } from "./source.js";
import { graceMilliseconds, within } from "./transports/connection.js";
import { Validator } from "./validate.js";

export { type Journal, readJournal } from "./journal/read.js";
export type { AgentSource };

export interface InterviewOptions {
  readonly agent: AgentSource;
  readonly vocabulary: Vocabulary;
  /** Copies of a command or module, or overlapping calls to an agent object. URLs are one replica each. Default 1. */
  readonly workers?: number;
  /** Seconds for one answer. Default 60. */
  readonly timeout?: number;
  /** At most this many queries, those of a resumed journal included. */
  readonly budget?: number;
  /** At most this many attempted steps, likewise. */
  readonly stepBudget?: number;
  readonly journal?: JournalOptions;
  /** Ends the agent, and makes `ask` throw the signal's reason. */
  readonly signal?: AbortSignal;
  /** Told of a replica's failure that the run survives. */
  readonly onWarning?: (message: string) => void;
}

export type OpenInterview = Interview & { close(): Promise<void> };

/** The agent is not started until a query needs it. After a failure `ask` keeps throwing it; `exchanges` stays valid. */
export async function openInterview(options: InterviewOptions): Promise<OpenInterview> {
  const { agent, vocabulary, workers = 1, timeout = 60, budget = Infinity, stepBudget = Infinity, signal } = options;
  if (!Number.isInteger(workers) || workers < 1) throw new InputError(`workers must be 1 or more, not ${workers}`);
  if (!(timeout > 0)) throw new InputError(`timeout must be a positive number of seconds, not ${timeout}`);
  const connectors = await connectorsOf(agent, workers);
  const table = new AtomTable();
  const validator = new Validator(vocabulary, table);
  const journal =
    options.journal && (await openJournal(options.journal, table, { fingerprint: fingerprint(vocabulary), validator }));
  const history = new History(table);
  for (const exchange of journal?.earlier ?? []) history.add(exchange, history.cacheKey(exchange));

  const over = new AbortController();
  setMaxListeners(0, over.signal);
  const replicas = connectors.map((connector) => new Replica(connector, timeout, over.signal));
  const fleet = new Fleet(replicas, options.onWarning ?? (() => {}));
  const record = (exchange: Exchange): void => journal?.append(exchange);
  const limits = { queries: budget, steps: stepBudget };
  const interview = new RecordedInterview({ fleet, history, validator, budget: limits, record });

  const end = (reason: unknown): Promise<void> => {
    over.abort(reason);
    return fleet.stop();
  };
  const abort = (): void => void end(signal?.reason);
  signal?.addEventListener("abort", abort);
  if (signal?.aborted) abort();

  const askNow = async (batch: readonly Request[]): Promise<Exchange[]> => {
    try {
      over.signal.throwIfAborted();
      return await interview.ask(batch);
    } catch (error) {
      if (error instanceof OutOfBudget) throw error;
      await end(error);
      throw over.signal.reason;
    }
  };
  let turn: Promise<unknown> = Promise.resolve();
  let closing: Promise<void> | undefined;
  const close = async (): Promise<void> => {
    signal?.removeEventListener("abort", abort);
    await Promise.all([end(new Error("the interview is closed")), turn]);
    journal?.close();
    if ("execute" in agent) await within(graceMilliseconds(false), (async () => agent.close?.())());
  };
  return {
    exchanges: interview.exchanges,
    width: interview.width,
    get remaining(): Interview["remaining"] {
      return interview.remaining;
    },
    ask(batch: readonly Request[]): Promise<Exchange[]> {
      const result = turn.then(() => askNow(batch));
      turn = result.catch(() => {});
      return result;
    },
    close: () => (closing ??= close()),
  };
}
