import type { Contradiction } from "../formats/assessment.js";

/** One attempted step: of a query, or of a trace file. Steps count from 0. */
export type Citation =
  { readonly query: number; readonly step: number } | { readonly trace: string; readonly step: number };

/** People count steps from 1. */
export function citationText(citation: Citation): string {
  if ("trace" in citation) return `${citation.trace}, step ${citation.step + 1}`;
  return citation.step === 0 ? `query ${citation.query}` : `query ${citation.query}, step ${citation.step + 1}`;
}

/** The steps that a conclusion rests on. Nested, so that conclusions share their premises without copying. */
export type Proof = Citation | readonly Proof[];

/** Each step of a proof once, the decisive one first. */
export function citationsOf(proof: Proof): Citation[] {
  if ("step" in proof) return [proof];
  const citations: Citation[] = [];
  const seen = new Set<Proof>();
  const pending: Proof[] = [proof];
  for (let next = pending.pop(); next; next = pending.pop()) {
    if (seen.has(next)) continue;
    seen.add(next);
    if ("step" in next) citations.push(next);
    else for (let index = next.length - 1; index >= 0; index--) pending.push(next[index]);
  }
  return citations;
}

/** Observations that no model of the class fits. */
export interface Conflict {
  /** What went wrong: whether a step ran, what it did to its own atoms, or a change to an atom that is not its own. */
  readonly part: "precondition" | "effect" | "stray";
  /** The actions that may be at fault. */
  readonly actions: readonly string[];
  readonly proof: Proof;
  /** Given if the cause is plain, so that no query need look for it. */
  readonly contradiction?: Contradiction;
  /** What went wrong, in words, if it was found between the partial states of a trace. */
  readonly account?: string;
}
