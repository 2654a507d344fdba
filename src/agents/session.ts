/**
 * An interview passes each query through the cache and the budgets to a pool of replicas, each behind a
 * transport. Each answer comes back through the validator and the journal before anyone sees it.
 * What differs between `execute` and the methods of discovery is in a `Protocol`.
 */

import { setMaxListeners } from "node:events";
import pLimit from "p-limit";
import { AtomTable } from "../core/atom-table.js";
import { Fault } from "../core/errors.js";
import { checked, type Given } from "../core/options.js";
import type { Vocabulary } from "../core/vocabulary.js";
import type { Entry } from "../formats/journal.js";
import type { Agent } from "./agent.js";
import { examine } from "./examine.js";
import { type Interview, OutOfBudget } from "./exchange.js";
import { fingerprint } from "./fingerprint.js";
import { History } from "./history.js";
import { RecordedInterview } from "./interview.js";
import { type JournalOptions, openJournal } from "./journal.js";
import { connectionOptions } from "./options.js";
import type { AnyExchange, AnyRequest, Protocol } from "./protocols/protocol.js";
import { Replica } from "./replica.js";
import { ReplicaPool } from "./replica-pool.js";
import { connectorsOf, type DiscoverySource, isInProcess } from "./source.js";
import { graceMilliseconds, within } from "./transports/connection.js";
import { Validator } from "./validate.js";

/** `workers` counts copies of a command or module, or overlapping calls to an agent object. URLs are one replica each. */
export interface SessionOptions extends Given<typeof connectionOptions> {
  readonly vocabulary: Vocabulary;
  /** At most this many queries, those of a resumed journal included. */
  readonly budget?: number;
  /** At most this many attempted steps, likewise. */
  readonly stepBudget?: number;
  readonly journal?: JournalOptions;
  /**
   * Exchanges are journalled and counted against the budgets, but not kept: `exchanges` stays empty, a repeated
   * query reaches the agent again, and no query may have `continue`.
   */
  readonly forget?: boolean;
  /** Ends the agent, and makes `ask` throw the signal's reason. */
  readonly signal?: AbortSignal;
  /** Told of a replica's failure that the run survives. */
  readonly onWarning?: (message: string) => void;
}

export interface Session<Asked, Told> extends Interview<Asked, Told> {
  knows(request: Asked): boolean;
  /** Does something that is no query with a replica, once no batch is under way. */
  aside<Result>(work: (replica: Replica) => Promise<Result>): Promise<Result>;
  /** Puts a request that is no experiment, and so is neither numbered nor journalled. */
  unrecorded(request: Asked): Promise<Told>;
  close(): Promise<void>;
}

export async function openSession<Asked extends AnyRequest, Told extends Asked & AnyExchange>(
  protocol: Protocol<Asked, Told>,
  agent: Agent | DiscoverySource,
  options: SessionOptions,
): Promise<Session<Asked, Told>> {
  const {
    vocabulary,
    workers,
    timeout,
    budget = Infinity,
    stepBudget = Infinity,
    signal,
  } = checked(connectionOptions, options);
  const connectors = await connectorsOf(agent, workers);
  const table = new AtomTable();
  const validator = new Validator(vocabulary, table);
  const history = new History(protocol, table, options.forget);
  const recall = (entry: Entry): void => {
    const exchange = protocol.parse(entry, table);
    if (!exchange)
      throw new Fault(`the journal is that of another command, which asks ${entry.method}; choose another --out`);
    if (exchange.answer) protocol.answer(validator, exchange, exchange.answer);
    history.add(exchange, history.cacheKey(exchange));
  };
  const journal = options.journal && (await openJournal(options.journal, fingerprint(vocabulary), recall));

  const over = new AbortController();
  setMaxListeners(0, over.signal);
  const replicas = connectors.map((connector) => new Replica(connector, timeout, over.signal));
  const pool = new ReplicaPool(replicas, options.onWarning ?? (() => {}));
  const record = (exchange: Told): void => journal?.append(exchange.method ?? protocol.methods[0], exchange);
  const limits = { queries: budget, steps: stepBudget };
  const interview = new RecordedInterview({ protocol, pool, history, validator, budget: limits, record });

  const end = (reason: unknown): Promise<void> => {
    over.abort(reason);
    return pool.stop();
  };
  const abort = (): void => void end(signal?.reason);
  signal?.addEventListener("abort", abort);
  if (signal?.aborted) abort();

  const turn = pLimit(1);
  const inTurn = <Result>(work: () => Promise<Result>): Promise<Result> =>
    turn(async () => {
      try {
        over.signal.throwIfAborted();
        return await work();
      } catch (error) {
        if (error instanceof OutOfBudget) throw error;
        await end(error);
        throw over.signal.reason;
      }
    });
  let closing: Promise<void> | undefined;
  const close = async (): Promise<void> => {
    signal?.removeEventListener("abort", abort);
    await Promise.all([end(new Error("the interview is closed")), turn(() => {})]);
    journal?.close();
    if (isInProcess(agent)) await within(graceMilliseconds(false), (async () => agent.close?.())());
  };
  return {
    exchanges: interview.exchanges,
    width: interview.width,
    get remaining(): Interview["remaining"] {
      return interview.remaining;
    },
    ask: (batch) => inTurn(() => interview.ask(batch)),
    knows: (request) => interview.knows(request),
    aside: (work) => inTurn(() => work(replicas.reduce((best, one) => (one.strikes < best.strikes ? one : best)))),
    unrecorded: (request) =>
      inTurn(async () => {
        let told: Told | undefined;
        const run = async (replica: Replica): Promise<void> => {
          told = await examine(protocol, replica, validator, request, 0);
        };
        await pool.run([{ continuesOn: () => false, run }]);
        return told as Told;
      }),
    close: () => (closing ??= close()),
  };
}
