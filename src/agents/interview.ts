import { AgentError } from "../core/errors.js";
import { oneLine } from "../core/text.js";
import { examine } from "./examine.js";
import { type Interview, OutOfBudget } from "./exchange.js";
import type { History } from "./history.js";
import type { AnyExchange, AnyRequest, Protocol } from "./protocols/protocol.js";
import type { Replica } from "./replica.js";
import type { Job, ReplicaPool } from "./replica-pool.js";
import type { Validator } from "./validate.js";

export interface InterviewParts<Asked extends AnyRequest, Told extends Asked & AnyExchange> {
  readonly protocol: Protocol<Asked, Told>;
  readonly pool: ReplicaPool;
  readonly history: History<Asked, Told>;
  readonly validator: Validator;
  readonly budget: Interview["remaining"];
  /** Stores an exchange before anyone sees it. */
  readonly record: (exchange: Told) => void;
}

/** Numbers, caches, budgets and records the queries that replicas answer. It takes one batch at a time. */
export class RecordedInterview<Asked extends AnyRequest, Told extends Asked & AnyExchange>
  implements Interview<Asked, Told>
{
  private lastId: number;
  /** What the budgets would still allow if all the queries of the batch under way attempted every step. */
  private spare = { queries: 0, steps: 0 };

  constructor(private readonly parts: InterviewParts<Asked, Told>) {
    this.lastId = parts.history.lastId;
  }

  get exchanges(): readonly Told[] {
    return this.parts.history.exchanges;
  }

  get width(): number {
    return this.parts.pool.replicas.length;
  }

  get remaining(): Interview["remaining"] {
    const { budget, history } = this.parts;
    return {
      queries: Math.max(0, budget.queries - history.queries),
      steps: Math.max(0, budget.steps - history.steps),
    };
  }

  async ask(batch: readonly Asked[]): Promise<Told[]> {
    const { pool, history } = this.parts;
    const firstId = this.lastId + 1;
    const fresh: { request: Asked; key?: string; id: number }[] = [];
    const pending = new Map<string, number>();
    const ids = batch.map((request): number => {
      const key = history.cacheKey(request);
      const known = key === undefined ? undefined : (history.cached(key)?.id ?? pending.get(key));
      if (known !== undefined) return known;
      const id = firstId + fresh.length;
      fresh.push({ request, key, id });
      if (key !== undefined) pending.set(key, id);
      return id;
    });
    this.spare = { ...this.remaining };
    if (!this.reserve(fresh.map(({ request }) => request))) throw new Error("a batch of queries exceeds the budget");
    this.lastId += fresh.length;
    const answered = new Map<number, Told>();
    await pool.run(fresh.map(({ request, key, id }) => this.job(request, id, key, firstId, answered)));
    return ids.flatMap((id) => answered.get(id) ?? history.get(id) ?? []);
  }

  knows(request: Asked): boolean {
    const key = this.parts.history.cacheKey(request);
    return key !== undefined && this.parts.history.cached(key) !== undefined;
  }

  private job(request: Asked, id: number, key: string | undefined, firstId: number, answered: Map<number, Told>): Job {
    const { history } = this.parts;
    const start = history.startOf(request);
    const continuesOn = ({ position }: Replica): boolean => {
      const last = start !== undefined && position !== undefined && history.get(position);
      return last ? history.endOf(last) === start : false;
    };
    const run = async (replica: Replica): Promise<void> => {
      if (start !== undefined && !continuesOn(replica)) await this.replay(replica, history.chainTo(start, firstId));
      answered.set(id, await this.put(replica, request, id, key));
    };
    return { continuesOn, run };
  }

  private async put(replica: Replica, request: Asked, id: number, key?: string): Promise<Told> {
    const exchange = await examine(this.parts.protocol, replica, this.parts.validator, request, id);
    this.parts.record(exchange);
    this.parts.history.add(exchange, key);
    replica.position = id;
    return exchange;
  }

  private async replay(replica: Replica, chain: readonly Told[]): Promise<void> {
    const { history } = this.parts;
    if (!this.reserve(chain))
      throw new OutOfBudget("the budget does not cover a replay of the queries to be continued");
    let id = this.lastId;
    this.lastId += chain.length;
    for (const link of chain) {
      const again = await this.put(replica, { ...link, purpose: "replay" }, ++id);
      if (history.endOf(again) === history.endOf(link)) continue;
      const outcome = again.answer ? "ended in another state" : `was refused (${oneLine(again.refusal)})`;
      throw new AgentError(`the agent cannot be brought back: query ${link.id}, replayed as query ${id}, ${outcome}`);
    }
  }

  private reserve(requests: readonly Asked[]): boolean {
    const queries = this.spare.queries - requests.length;
    const steps = requests.reduce((left, request) => left - this.parts.protocol.stepsAsked(request), this.spare.steps);
    if (queries < 0 || steps < 0) return false;
    this.spare = { queries, steps };
    return true;
  }
}
