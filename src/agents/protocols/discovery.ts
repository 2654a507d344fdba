import type { AtomTable } from "../../core/atom-table.js";
import type { Entry } from "../../formats/journal.js";
import type { DiscoveryRequest, Inquiry } from "../exchange.js";
import { demonstration, reachAnswer } from "./discovery-answers.js";
import { interned, type Protocol } from "./protocol.js";

/** For an agent that names no actions. Each query starts afresh, and nobody can say beforehand how long it will be. */
export const DISCOVERY: Protocol<DiscoveryRequest, Inquiry> = {
  methods: ["demonstrate", "reach"],
  send: (replica, { method, query }) => replica.call(method, query, true),
  answer: (validator, { method, query }, result) =>
    method === "reach" ? reachAnswer(validator, query, result) : demonstration(validator, result),
  parse,
  shown: ({ method, query }) =>
    method === "reach" ? { from: query.from, to: query.to, objects: query.objects } : query,
  // A query is confirmed once, so a resumed run can use that answer too.
  identity: ({ purpose, method, query }, digest) =>
    method === "reach"
      ? purpose + [query.from, query.to].map((state) => digest({ objects: query.objects, state })).join()
      : String(query.seed),
  stepsAsked: () => 0,
  stepsTaken: ({ answer }) => (answer ? answer.trace.length - 1 : 0),
  continues: () => undefined,
  endOf: () => undefined,
};

function parse(entry: Entry, table: AtomTable): Inquiry | undefined {
  if (entry.method === "execute") return undefined;
  const { id, purpose, method, params, result, refusal = "" } = entry;
  const trace = result?.trace.map((atoms) => interned(atoms, table)) ?? [];
  if (method === "demonstrate") {
    const head = { id, purpose, method, query: params };
    return result ? { ...head, answer: { ...result, trace } } : { ...head, refusal };
  }
  const query = { ...params, from: interned(params.from, table), to: interned(params.to, table) };
  const head = { id, purpose, method, query };
  return result ? { ...head, answer: { ...result, trace } } : { ...head, refusal };
}
