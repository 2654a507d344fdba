/**
 * A journal is JSON Lines: a header, and then one exchange a line in the order in which the answers arrived.
 * Each names its JSON-RPC method, so that other methods need no new format. Readers ignore unknown fields.
 */
import type { Atom } from "../../core/atom.js";
import type { AtomTable } from "../../core/atom-table.js";
import type { Answer, Query } from "../agent.js";
import { type Exchange, PURPOSES } from "../exchange.js";
import { isRecord, isTuple, jsonText } from "../json.js";
import { Fault } from "../validate.js";

export const FORMAT = 1;
export const HEADER_START = '{"journal":"assay",';

export function headerLine(fingerprint: string): string {
  return `${HEADER_START}"format":${FORMAT},"vocabulary":"${fingerprint}"}\n`;
}

export function exchangeLine({ id, purpose, query, answer, refusal }: Exchange): string {
  return `${JSON.stringify({ id, purpose, method: "execute", params: query, result: answer, refusal })}\n`;
}

/** The fingerprint of the vocabulary that a header names. */
export function parseHeader(line: Record<string, unknown> | undefined): string {
  if (line?.journal !== "assay") throw new Fault("this is not the header of a journal of queries");
  const { format, vocabulary } = line;
  if (typeof format === "number" && format > FORMAT) {
    throw new Fault(`the journal has format ${format}, and this version reads format ${FORMAT}; upgrade agent-assay`);
  }
  if (format !== FORMAT || typeof vocabulary !== "string") throw damaged("the header lacks its format or vocabulary");
  return vocabulary;
}

export function damaged(cause: string): Fault {
  return new Fault(`the journal is damaged: ${cause}`);
}

export function parseExchange(line: Record<string, unknown> | undefined, table: AtomTable): Exchange {
  if (!line) throw damaged("the line is not a JSON object");
  const { id, method, params, result, refusal } = line;
  const purpose = PURPOSES.find((known) => known === line.purpose);
  if (typeof id !== "number" || !Number.isSafeInteger(id) || id < 1) throw damaged('"id" is not a positive integer');
  if (method !== "execute") throw new Fault(`this version does not know the method ${jsonText(method)}`);
  if (!purpose) throw new Fault(`this version does not know the purpose ${jsonText(line.purpose)}`);
  const query = parseQuery(params, table);
  if (typeof refusal === "string") return { id, purpose, query, refusal };
  return { id, purpose, query, answer: parseAnswer(result, query, table) };
}

function parseQuery(params: unknown, table: AtomTable): Query {
  if (!isRecord(params) || !isTyping(params.objects)) throw damaged('"params" does not give each object a type');
  const [state, plan] = ["state", "plan"].map((field) => tuples(params[field], field, table));
  return { objects: params.objects, state, plan, ...(params.continue === true && { continue: true }) };
}

function parseAnswer(result: unknown, { plan }: Query, table: AtomTable): Answer {
  if (!isRecord(result)) throw damaged('the line has neither "result" nor "refusal"');
  const { executed, trace } = result;
  if (typeof executed !== "number" || !Number.isInteger(executed) || executed < 0 || executed > plan.length) {
    throw damaged('"executed" does not fit the plan');
  }
  const state = tuples(result.state, "state", table);
  if (trace === undefined) return { executed, state };
  if (!Array.isArray(trace) || trace.length !== executed) throw damaged('"trace" does not fit "executed"');
  return { executed, state, trace: trace.map((item: unknown) => tuples(item, "trace", table)) };
}

function isTyping(value: unknown): value is Record<string, string> {
  return isRecord(value) && Object.values(value).every((type) => typeof type === "string");
}

/** Interned, so that a long journal takes a pointer for each atom and not an array. */
function tuples(value: unknown, field: string, table: AtomTable): Atom[] {
  if (!Array.isArray(value) || !value.every(isTuple)) throw damaged(`"${field}" is not a list of lists of strings`);
  return value.map((tuple) => table.atom(table.id(tuple)));
}
