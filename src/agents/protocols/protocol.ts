/** All that the interview, the history and the journal need to know of a set of JSON-RPC methods. */
import type { Atom } from "../../core/atom.js";
import type { AtomTable } from "../../core/atom-table.js";
import type { Entry } from "../../formats/journal.js";
import type { Answered, Purpose } from "../exchange.js";
import type { Replica } from "../replica.js";
import type { Conceal, Reply } from "../transports/connection.js";
import type { Validator } from "../validate.js";

export interface AnyRequest {
  readonly purpose: Purpose;
  readonly method?: string;
  readonly query: object;
}

export type AnyExchange = Answered<AnyRequest, object>;

export interface Situation {
  readonly objects: Readonly<Record<string, string>>;
  readonly state: readonly Atom[];
}

export interface Protocol<Asked extends AnyRequest, Told extends Asked & AnyExchange> {
  /** The first is that of a request which names none. */
  readonly methods: readonly string[];
  send(replica: Replica, request: Asked, validator: Validator): Promise<Reply>;
  /** The answer in normal form. Throws a `Fault` if `result` is no answer to the request. */
  answer(validator: Validator, request: Asked, result: unknown, conceal?: Conceal): object;
  /** Likewise for the state that a system gives with a refusal. */
  reset?(validator: Validator, request: Asked, state: unknown): Atom[];
  /** Undefined for an entry of another protocol. */
  parse(entry: Entry, table: AtomTable): Told | undefined;
  /** The parts of a query for a message, the most telling first. */
  shown(request: Asked): object;
  /** Equal for requests that one answer serves, and undefined for those that must reach the agent. */
  identity(request: Asked, digest: (situation: Situation) => string): string | undefined;
  /** What a request may take from the budget of steps, and what an exchange did take. */
  stepsAsked(request: Asked): number;
  stepsTaken(exchange: Told): number;
  /** Where the agent must already be for a request, if anywhere, and where an exchange left it. */
  continues(request: Asked): Situation | undefined;
  endOf(exchange: Told): Situation | undefined;
}

/** So that a long journal takes a pointer for each atom, and not an array. */
export function interned(tuples: readonly Atom[], table: AtomTable): Atom[] {
  return tuples.map((tuple) => table.atom(table.id(tuple)));
}
