import { type Atom, atomText } from "../../core/atom.js";
import { citationText } from "../../evidence/proof.js";
import type { Contradiction } from "../../formats/assessment.js";
import { difference, has, type Probe } from "./prober.js";

const MOST_NAMED = 5;

export function contradiction(
  cause: Contradiction["cause"],
  explanation: string,
  ...probes: Pick<Probe, "citation">[]
): Contradiction {
  return { cause, explanation, evidence: probes.map(({ citation }) => citation) };
}

/** What a step did, as far as that differs from what it did in `other`. */
export function outcome(probe: Probe, other: Probe): string {
  if (probe.ran !== other.ran) return probe.ran ? "worked" : "failed";
  const differing = difference(probe.after, other.after).sort();
  const changed = (one: Atom): boolean =>
    [probe, other].some(({ state, after }) => has(state, one) !== has(after, one));
  const before = difference(probe.state, other.state);
  const atom = differing.find((one) => !has(before, one)) ?? differing.find(changed);
  return atom ? `left ${atomText(atom)} ${has(probe.after, atom)}` : "did the same";
}

/** Two attempts at one step. An atom is named as the condition only if their states differ in nothing else. */
export function contrast(one: Probe, other: Probe): string {
  const differing = difference(one.state, other.state);
  const [step, did, didOther] = [atomText(one.step), outcome(one, other), outcome(other, one)];
  if (differing.length === 1) {
    const [atom] = differing;
    return (
      `${step} ${did} when ${atomText(atom)} was ${has(one.state, atom)} (${citationText(one.citation)}), and ` +
      `${didOther} when ${atomText(atom)} was ${has(other.state, atom)} (${citationText(other.citation)}).`
    );
  }
  const named = differing.slice(0, MOST_NAMED).map(atomText).join(", ");
  const more = differing.length > MOST_NAMED ? ` and ${differing.length - MOST_NAMED} more` : "";
  return `${step} ${did} (${citationText(one.citation)}) and ${didOther} (${citationText(other.citation)}), in states that differ in ${named}${more}.`;
}
