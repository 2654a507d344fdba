/** The traces of `demonstrate` and `reach`, as attempts at capabilities. */

import type { Atom } from "../../../core/atom.js";
import type { Folder } from "../../../folder/read.js";
import type { Citation } from "../../../formats/discovery.js";
import { type Attempt, recordedAttempt, valuesIn, type Witness } from "../../evidence/attempt.js";
import { differing } from "../../evidence/contradiction.js";
import { noteChanges } from "../../evidence/witness.js";
import type { Findings } from "./findings.js";

export function traceOf({ exchanges }: Findings, { query }: Citation): readonly (readonly Atom[])[] {
  return exchanges.get(query)?.answer?.trace ?? [];
}

export function attemptAt(findings: Findings, capability: string, citation: Citation): Attempt {
  const [trace, step] = [traceOf(findings, citation), [capability, ...citation.args]];
  if (!citation.missed) return recordedAttempt(step, trace[citation.step], trace[citation.step + 1]);
  const short = shortfallOf(findings, citation).achieved.length > 0 ? "Ended differently" : "Did not get there";
  return { ...recordedAttempt(step, trace[0]), outcome: citation.missed === "detour" ? "Took a detour" : short };
}

/** Of a `reach`: the new facts of the target that came about, and the facts in which the end differs from the target. */
export function shortfallOf(findings: Findings, citation: Citation): { achieved: Atom[]; differing: Atom[] } {
  const [exchange, trace] = [findings.exchanges.get(citation.query), traceOf(findings, citation)];
  if (exchange?.method !== "reach") return { achieved: [], differing: [] };
  const [{ to }, end] = [exchange.query, trace.at(-1) ?? []];
  const [atStart, atEnd] = [valuesIn(trace[0]), valuesIn(end)];
  return { achieved: to.filter((atom) => !atStart(atom) && atEnd(atom)), differing: differing([to, end]) };
}

export function witnessOf({ record }: Folder, findings: Findings): Witness {
  // A citation does not name its capability: that is the one that holds it.
  const owners = new Map<unknown, string>();
  const examples = new Map<string, Citation[]>();
  for (const [at, { name, claims, contradiction }] of record.capabilities.entries()) {
    const { example } = findings.capabilities[at];
    examples.set(name, [example]);
    for (const citation of [example, ...claims.flatMap(({ evidence }) => evidence), ...(contradiction?.evidence ?? [])])
      owners.set(citation, name);
  }
  const exchanges = [...findings.exchanges.values()];
  const changes = new Set<string>();
  for (const { answer } of exchanges) noteChanges(answer?.trace ?? [], changes);
  return {
    attempt(citation) {
      const owner = owners.get(citation);
      return owner === undefined ? undefined : attemptAt(findings, owner, citation as Citation);
    },
    successes: (capability) => examples.get(capability) ?? [],
    changed: (predicate, value) => changes.has(`${value} ${predicate}`),
    refusals: exchanges.flatMap(({ id, refusal }) => (refusal === undefined ? [] : { query: id, message: refusal })),
  };
}
