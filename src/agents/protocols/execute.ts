import type { AtomTable } from "../../core/atom-table.js";
import { Fault } from "../../core/errors.js";
import { damaged, type Entry } from "../../formats/journal.js";
import { type Exchange, type Request, stepsAttempted } from "../exchange.js";
import { interned, type Protocol } from "./protocol.js";

/** For an agent whose actions have names. */
export const EXECUTE: Protocol<Request, Exchange> = {
  methods: ["execute"],
  send: (replica, { query }) => replica.call("execute", query, !query.continue),
  answer: (validator, { query }, result, conceal) => validator.answer(query, result, conceal),
  reset: (validator, { query }, state) => validator.reset(query, state),
  parse,
  shown: ({ query: { plan, state, objects } }) => ({ plan, state, objects }),
  identity: ({ purpose, query }, digest) =>
    purpose === "learn" && !query.continue ? digest(query) + JSON.stringify(query.plan) : undefined,
  stepsAsked: ({ query }) => query.plan.length,
  stepsTaken: stepsAttempted,
  continues: ({ query }) => (query.continue ? query : undefined),
  endOf: ({ query, answer }) => (answer && !answer.ended ? { objects: query.objects, state: answer.state } : undefined),
};

function parse(entry: Entry, table: AtomTable): Exchange | undefined {
  if (entry.method !== "execute") return undefined;
  const { id, purpose, params, result, refusal = "", reset } = entry;
  const [state, plan] = [interned(params.state, table), interned(params.plan, table)];
  const query = { objects: params.objects, state, plan, ...(params.continue && { continue: true }) };
  if (!result) return { id, purpose, query, refusal, ...(reset && { reset }) };
  const { executed, message, ended, truncated, tools } = result;
  const trace = result.trace?.map((atoms) => interned(atoms, table));
  if (executed > plan.length) throw new Fault(damaged('"executed" does not fit the plan'));
  if (trace && trace.length !== executed) throw new Fault(damaged('"trace" does not fit "executed"'));
  if (tools && tools.length > Math.min(plan.length, executed + 1))
    throw new Fault(damaged('"tools" does not fit the plan'));
  const optional = {
    ...(tools && { tools }),
    ...(truncated && { truncated }),
    ...(trace && { trace }),
    ...(message && { message }),
    ...(ended && { ended }),
  };
  return { id, purpose, query, answer: { executed, state: interned(result.state, table), ...optional } };
}
