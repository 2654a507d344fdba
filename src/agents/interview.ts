import { AgentError } from "../core/errors.js";
import { examine } from "./examine.js";
import { type Exchange, type Interview, OutOfBudget, type Request } from "./exchange.js";
import type { Fleet, Job } from "./fleet.js";
import type { History } from "./history.js";
import type { Replica } from "./replica.js";
import type { Validator } from "./validate.js";

export interface InterviewParts {
  readonly fleet: Fleet;
  readonly history: History;
  readonly validator: Validator;
  readonly budget: Interview["remaining"];
  /** Stores an exchange before anyone sees it. */
  readonly record: (exchange: Exchange) => void;
}

/** Numbers, caches, budgets and records the queries that a fleet answers. It takes one batch at a time. */
export class RecordedInterview implements Interview {
  private lastId: number;
  /** What the budgets would still allow if all the queries of the batch under way attempted every step. */
  private spare = { queries: 0, steps: 0 };

  constructor(private readonly parts: InterviewParts) {
    this.lastId = this.exchanges.at(-1)?.id ?? 0;
  }

  get exchanges(): readonly Exchange[] {
    return this.parts.history.exchanges;
  }

  get width(): number {
    return this.parts.fleet.replicas.length;
  }

  get remaining(): Interview["remaining"] {
    const { budget, history } = this.parts;
    return {
      queries: Math.max(0, budget.queries - history.exchanges.length),
      steps: Math.max(0, budget.steps - history.steps),
    };
  }

  async ask(batch: readonly Request[]): Promise<Exchange[]> {
    const { fleet, history } = this.parts;
    const firstId = this.lastId + 1;
    const fresh: { request: Request; key?: string; id: number }[] = [];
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
    await fleet.run(fresh.map(({ request, key, id }) => this.job(request, id, key, firstId)));
    return ids.flatMap((id) => history.get(id) ?? []);
  }

  private job(request: Request, id: number, key: string | undefined, firstId: number): Job {
    const { history } = this.parts;
    const start = request.query.continue ? history.startOf(request.query) : undefined;
    const continuesOn = ({ position }: Replica): boolean => {
      const last = start !== undefined && position !== undefined && history.get(position);
      return last ? history.endOf(last) === start : false;
    };
    const run = async (replica: Replica): Promise<void> => {
      if (start !== undefined && !continuesOn(replica)) await this.replay(replica, history.chainTo(start, firstId));
      await this.put(replica, request, id, key);
    };
    return { continuesOn, run };
  }

  private async put(replica: Replica, request: Request, id: number, key?: string): Promise<Exchange> {
    const exchange = await examine(replica, this.parts.validator, request, id);
    this.parts.record(exchange);
    this.parts.history.add(exchange, key);
    replica.position = id;
    return exchange;
  }

  private async replay(replica: Replica, chain: readonly Exchange[]): Promise<void> {
    const { history } = this.parts;
    if (!this.reserve(chain))
      throw new OutOfBudget("the budget does not cover a replay of the queries to be continued");
    let id = this.lastId;
    this.lastId += chain.length;
    for (const link of chain) {
      const again = await this.put(replica, { purpose: "replay", query: link.query }, ++id);
      if (history.endOf(again) === history.endOf(link)) continue;
      const outcome = again.answer ? "ended in another state" : `was refused (${again.refusal})`;
      throw new AgentError(`the agent cannot be brought back: query ${link.id}, replayed as query ${id}, ${outcome}`);
    }
  }

  private reserve(requests: readonly Request[]): boolean {
    const queries = this.spare.queries - requests.length;
    const steps = requests.reduce((left, { query }) => left - query.plan.length, this.spare.steps);
    if (queries < 0 || steps < 0) return false;
    this.spare = { queries, steps };
    return true;
  }
}
