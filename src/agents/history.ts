import { createHash } from "node:crypto";
import type { AtomTable } from "../core/atom-table.js";
import type { AnyExchange, AnyRequest, Protocol, Situation } from "./protocols/protocol.js";

/** The exchanges so far, indexed to answer a repeated query and to find the way back to a state. */
export class History<Asked extends AnyRequest, Told extends Asked & AnyExchange> {
  /** By rising id, whatever the order in which they arrived. */
  readonly exchanges: Told[] = [];
  queries = 0;
  steps = 0;
  lastId = 0;
  private readonly byId = new Map<number, Told>();
  private readonly cache = new Map<string, Told>();
  /** Filled on demand, since most runs never continue a query. */
  private readonly ends = new Map<Told, string | undefined>();

  /** With `forget`, exchanges are only counted. */
  constructor(
    private readonly protocol: Protocol<Asked, Told>,
    private readonly table: AtomTable,
    private readonly forget = false,
  ) {}

  /** Equal for requests that one answer serves, and undefined for those that must reach the agent. */
  cacheKey(request: Asked): string | undefined {
    return this.forget ? undefined : this.protocol.identity(request, (situation) => this.situation(situation));
  }

  cached(key: string): Told | undefined {
    return this.cache.get(key);
  }

  get(id: number): Told | undefined {
    return this.byId.get(id);
  }

  add(exchange: Told, cacheKey: string | undefined): void {
    this.queries++;
    this.steps += this.protocol.stepsTaken(exchange);
    this.lastId = Math.max(this.lastId, exchange.id);
    if (this.forget) return;
    this.exchanges.splice(this.exchanges.findLastIndex(({ id }) => id < exchange.id) + 1, 0, exchange);
    this.byId.set(exchange.id, exchange);
    if (cacheKey !== undefined && !this.cache.has(cacheKey)) this.cache.set(cacheKey, exchange);
  }

  /** Where the agent must already be for this request, if it continues another. */
  startOf(request: Asked): string | undefined {
    const start = this.protocol.continues(request);
    return start && this.situation(start);
  }

  /** Where an exchange left the agent, comparable with `startOf`. Nothing goes on from a refusal or an episode's end. */
  endOf(exchange: Told): string | undefined {
    const end = this.ends.has(exchange) ? undefined : this.protocol.endOf(exchange);
    if (end) this.ends.set(exchange, this.situation(end));
    return this.ends.get(exchange);
  }

  /** The exchanges before id `before` that lead from a reset to `situation`, each continuing the one before it. */
  chainTo(situation: string, before: number): Told[] {
    const chain: Told[] = [];
    let wanted = situation;
    for (const link of this.exchanges.toReversed()) {
      if (link.id >= before || link.purpose === "replay" || this.endOf(link) !== wanted) continue;
      const start = this.startOf(link);
      if (start === undefined) return [link, ...chain.reverse()];
      // A query that changed nothing is not worth paying for again.
      if (start !== wanted) chain.push(link);
      wanted = start;
    }
    throw new Error("a query continues from a state in which no earlier query ended");
  }

  /** Equal for the same objects and atoms, in whatever order and however often they are listed. */
  private situation({ objects, state }: Situation): string {
    const ids = state.map((atom) => this.table.id(atom));
    // No predicate has an empty name, so these cannot be taken for atoms.
    for (const name in objects) ids.push(this.table.id(["", objects[name], name]));
    const sorted = new Uint32Array(ids).sort();
    let count = 0;
    for (const id of sorted) if (count === 0 || id !== sorted[count - 1]) sorted[count++] = id;
    return createHash("sha256").update(sorted.subarray(0, count)).digest("base64");
  }
}
