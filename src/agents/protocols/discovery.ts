import type { Atom } from "../../core/atom.js";
import type { AtomTable } from "../../core/atom-table.js";
import type { DiscoveryRequest, Inquiry } from "../exchange.js";
import { damaged, type Entry, tuples, typing } from "../journal/format.js";
import { demonstration, reachAnswer } from "./discovery-answers.js";
import type { Protocol } from "./protocol.js";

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

function parse({ id, purpose, method, params, reply }: Entry, table: AtomTable): Inquiry {
  const traceOf = ({ trace }: Record<string, unknown>): Atom[][] => {
    if (!Array.isArray(trace) || trace.length === 0) throw damaged('"trace" is not a list of states');
    return trace.map((state: unknown) => tuples(state, "trace", table));
  };
  if (method === "demonstrate") {
    if (typeof params.seed !== "number") throw damaged('"params" has no seed');
    const head = { id, purpose, method, query: { seed: params.seed } } as const;
    if (typeof reply === "string") return { ...head, refusal: reply };
    return { ...head, answer: { objects: typing(reply.objects, "result"), trace: traceOf(reply) } };
  }
  const [from, to] = ["from", "to"].map((field) => tuples(params[field], field, table));
  const head = {
    id,
    purpose,
    method: "reach",
    query: { objects: typing(params.objects, "params"), from, to },
  } as const;
  if (typeof reply === "string") return { ...head, refusal: reply };
  if (typeof reply.reached !== "boolean") throw damaged('"reached" is neither true nor false');
  return { ...head, answer: { reached: reply.reached, trace: traceOf(reply) } };
}
