/**
 * A journal is JSON Lines: a header, and then one exchange a line in the order in which the answers arrived.
 * Each names its JSON-RPC method, so that other methods need no new format. Readers ignore unknown fields.
 */
import type { Atom } from "../../core/atom.js";
import type { AtomTable } from "../../core/atom-table.js";
import { isRecord, isTuple, isTyping, jsonText } from "../../core/json.js";
import { PURPOSES, type Purpose } from "../exchange.js";
import type { AnyExchange } from "../protocols/protocol.js";
import { Fault } from "../validate.js";

export const FORMAT = 1;
const METHODS = ["execute", "demonstrate", "reach"];
export const HEADER_START = '{"journal":"assay",';

export function headerLine(fingerprint: string): string {
  return `${HEADER_START}"format":${FORMAT},"vocabulary":"${fingerprint}"}\n`;
}

export function exchangeLine(method: string, { id, purpose, query, answer, refusal }: AnyExchange): string {
  return `${JSON.stringify({ id, purpose, method, params: query, result: answer, refusal })}\n`;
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

/** A line whose `params` and `result` are left to the protocol of its method. */
export interface Entry {
  readonly id: number;
  readonly purpose: Purpose;
  readonly method: string;
  readonly params: Record<string, unknown>;
  /** The result, or the words of a refusal. */
  readonly reply: Record<string, unknown> | string;
}

export function parseEntry(line: Record<string, unknown> | undefined): Entry {
  if (!line) throw damaged("the line is not a JSON object");
  const { id, params, result, refusal } = line;
  const purpose = PURPOSES.find((known) => known === line.purpose);
  const method = METHODS.find((known) => known === line.method);
  if (typeof id !== "number" || !Number.isSafeInteger(id) || id < 1) throw damaged('"id" is not a positive integer');
  if (!method) throw new Fault(`this version does not know the method ${jsonText(line.method)}`);
  if (!purpose) throw new Fault(`this version does not know the purpose ${jsonText(line.purpose)}`);
  if (!isRecord(params)) throw damaged('"params" is not an object');
  if (typeof refusal === "string") return { id, purpose, method, params, reply: refusal };
  if (!isRecord(result)) throw damaged('the line has neither "result" nor "refusal"');
  return { id, purpose, method, params, reply: result };
}

export function typing(value: unknown, field: string): Record<string, string> {
  if (isTyping(value)) return value;
  throw damaged(`"${field}" does not give each object a type`);
}

/** Interned, so that a long journal takes a pointer for each atom and not an array. */
export function tuples(value: unknown, field: string, table: AtomTable): Atom[] {
  if (!Array.isArray(value) || !value.every(isTuple)) throw damaged(`"${field}" is not a list of lists of strings`);
  return value.map((tuple) => table.atom(table.id(tuple)));
}
