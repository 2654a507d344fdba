import { createHash } from "node:crypto";
import type { Atom } from "../core/atom.js";
import type { AtomTable } from "../core/atom-table.js";
import type { Query } from "./agent.js";
import { type Exchange, type Request, stepsAttempted } from "./exchange.js";

/** The exchanges so far, indexed to answer a repeated query and to find the way back to a state. */
export class History {
  /** By rising id, whatever the order in which they arrived. */
  readonly exchanges: Exchange[] = [];
  steps = 0;
  private readonly byId = new Map<number, Exchange>();
  private readonly cache = new Map<string, Exchange>();
  /** Filled on demand, since most runs never continue a query. */
  private readonly ends = new Map<Exchange, string | undefined>();

  constructor(private readonly table: AtomTable) {}

  /** Equal for requests that one answer serves, and undefined for those that must reach the agent. */
  cacheKey({ purpose, query }: Request): string | undefined {
    return purpose === "learn" && !query.continue ? this.startOf(query) + JSON.stringify(query.plan) : undefined;
  }

  cached(key: string): Exchange | undefined {
    return this.cache.get(key);
  }

  get(id: number): Exchange | undefined {
    return this.byId.get(id);
  }

  add(exchange: Exchange, cacheKey: string | undefined): void {
    this.exchanges.splice(this.exchanges.findLastIndex(({ id }) => id < exchange.id) + 1, 0, exchange);
    this.byId.set(exchange.id, exchange);
    this.steps += stepsAttempted(exchange);
    if (cacheKey !== undefined && !this.cache.has(cacheKey)) this.cache.set(cacheKey, exchange);
  }

  startOf({ objects, state }: Query): string {
    return this.situation(objects, state);
  }

  /** Where an exchange left the agent, comparable with `startOf`. After a refusal nobody knows. */
  endOf(exchange: Exchange): string | undefined {
    const { query, answer } = exchange;
    if (answer && !this.ends.has(exchange)) this.ends.set(exchange, this.situation(query.objects, answer.state));
    return this.ends.get(exchange);
  }

  /** The exchanges before id `before` that lead from a reset to `situation`, each continuing the one before it. */
  chainTo(situation: string, before: number): Exchange[] {
    const chain: Exchange[] = [];
    let wanted = situation;
    for (const link of this.exchanges.toReversed()) {
      if (link.id >= before || link.purpose === "replay" || this.endOf(link) !== wanted) continue;
      if (!link.query.continue) return [link, ...chain.reverse()];
      const start = this.startOf(link.query);
      // A query that changed nothing is not worth paying for again.
      if (start !== wanted) chain.push(link);
      wanted = start;
    }
    throw new Error("a query continues from a state in which no earlier query ended");
  }

  /** Equal for the same objects and atoms, in whatever order and however often they are listed. */
  private situation(objects: Query["objects"], state: readonly Atom[]): string {
    const ids = state.map((atom) => this.table.id(atom));
    // No predicate has an empty name, so these cannot be taken for atoms.
    for (const name in objects) ids.push(this.table.id(["", objects[name], name]));
    const sorted = new Uint32Array(ids).sort();
    let count = 0;
    for (const id of sorted) if (count === 0 || id !== sorted[count - 1]) sorted[count++] = id;
    return createHash("sha256").update(sorted.subarray(0, count)).digest("base64");
  }
}
