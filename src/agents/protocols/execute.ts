import type { AtomTable } from "../../core/atom-table.js";
import type { Answer, Query } from "../agent.js";
import { type Exchange, type Request, stepsAttempted } from "../exchange.js";
import { damaged, type Entry, tuples, typing } from "../journal/format.js";
import type { Protocol } from "./protocol.js";

/** For an agent whose actions have names. */
export const EXECUTE: Protocol<Request, Exchange> = {
  methods: ["execute"],
  send: (replica, { query }) => replica.call("execute", query, !query.continue),
  answer: (validator, { query }, result) => validator.answer(query, result),
  parse,
  shown: ({ query: { plan, state, objects } }) => ({ plan, state, objects }),
  identity: ({ purpose, query }, digest) =>
    purpose === "learn" && !query.continue ? digest(query) + JSON.stringify(query.plan) : undefined,
  stepsAsked: ({ query }) => query.plan.length,
  stepsTaken: stepsAttempted,
  continues: ({ query }) => (query.continue ? query : undefined),
  endOf: ({ query, answer }) => answer && { objects: query.objects, state: answer.state },
};

function parse({ id, purpose, params, reply }: Entry, table: AtomTable): Exchange {
  const objects = typing(params.objects, "params");
  const [state, plan] = ["state", "plan"].map((field) => tuples(params[field], field, table));
  const query = { objects, state, plan, ...(params.continue === true && { continue: true }) };
  if (typeof reply === "string") return { id, purpose, query, refusal: reply };
  return { id, purpose, query, answer: parseAnswer(reply, query, table) };
}

function parseAnswer(result: Record<string, unknown>, { plan }: Query, table: AtomTable): Answer {
  const { executed, trace } = result;
  if (typeof executed !== "number" || !Number.isInteger(executed) || executed < 0 || executed > plan.length) {
    throw damaged('"executed" does not fit the plan');
  }
  const state = tuples(result.state, "state", table);
  if (trace === undefined) return { executed, state };
  if (!Array.isArray(trace) || trace.length !== executed) throw damaged('"trace" does not fit "executed"');
  return { executed, state, trace: trace.map((item: unknown) => tuples(item, "trace", table)) };
}
