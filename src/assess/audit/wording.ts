import { type Atom, atomText } from "../../core/atom.js";
import type { Citation } from "../../evidence/proof.js";
import type { Contradiction } from "../assessment.js";
import { difference, has, type Probe } from "./prober.js";

/** People count steps from 1. */
export function at(citation: Citation): string {
  if ("trace" in citation) return `${citation.trace}, step ${citation.step + 1}`;
  return citation.step === 0 ? `query ${citation.query}` : `query ${citation.query}, step ${citation.step + 1}`;
}

export function contradiction(cause: Contradiction["cause"], explanation: string, ...probes: Probe[]): Contradiction {
  return { cause, explanation, evidence: probes.map(({ citation }) => citation) };
}

/** What a step did, as far as that differs from what it did in `other`. */
export function outcome(probe: Probe, other: Probe, ignored?: Atom): string {
  if (probe.ran !== other.ran) return probe.ran ? "worked" : "failed";
  const differing = difference(probe.after, other.after).sort();
  const atom = differing.find((one) => `${one}` !== `${ignored}`) ?? ignored;
  return atom ? `left ${atomText(atom)} ${has(probe.after, atom)}` : "did the same";
}

/** Two attempts whose states differ in one atom alone. */
export function contrast(one: Probe, other: Probe, atom: Atom): string {
  return (
    `${atomText(one.step)} ${outcome(one, other, atom)} when ${atomText(atom)} was ${has(one.state, atom)} ` +
    `(${at(one.citation)}), and ${outcome(other, one, atom)} when it was ${has(other.state, atom)} (${at(other.citation)}).`
  );
}
