/** Explains a conflict from its steps alone, where they cannot be asked again: those of a trace, or out of reach. */
import { type Atom, atomKey, atomText } from "../../core/atom.js";
import { type Conflict, citationText } from "../../evidence/proof.js";
import type { Contradiction } from "../../formats/assessment.js";
import type { OwnAtoms } from "./own-atoms.js";
import { difference, has, type Seen } from "./prober.js";
import { contradiction } from "./wording.js";

export function describeClash({ part }: Conflict, atoms: OwnAtoms, steps: readonly Seen[]): Contradiction | undefined {
  const did = (seen: Seen, atom: Atom): string => {
    const verb = has(seen.state, atom) === has(seen.after, atom) ? "left" : "made";
    return `${atomText(seen.step)} ${verb} ${atomText(atom)} ${has(seen.after, atom)} (${citationText(seen.citation)})`;
  };
  const [first, ...rest] = steps;
  const traced = steps.some(({ citation }) => "trace" in citation);
  const orAFault = traced ? ", or a trace that is incomplete or of another agent" : "";
  if (part === "stray" && !first.ran) {
    const [atom] = difference(first.state, first.after);
    const change = atom && `made ${atomText(atom)} ${has(first.after, atom)} (${citationText(first.citation)})`;
    const text = `${atomText(first.step)} failed, and yet ${change}. A step that fails must change nothing.`;
    return atom && contradiction("unknown", text, first);
  }
  if (part === "stray") {
    const own = atoms.keys(first);
    const atom = difference(first.state, first.after).find((one) => !own.has(atomKey(one)));
    const cause = `The likely cause is a change to an object that it was not given${orAFault}.`;
    return atom && contradiction("other-object", `${did(first, atom)}. ${cause}`, first);
  }
  for (const other of part === "effect" ? rest.filter(({ ran }) => ran) : []) {
    const values = (atom: Atom, seen: Seen): boolean[] =>
      [seen.state, seen.after].map((state) => has(state, atoms.ground(atom, seen)));
    // An add or a delete gives the same value after both steps, and no effect changes it in neither.
    const odd = atoms.lifted.find((atom) => {
      const [[before, after], [otherBefore, otherAfter]] = [values(atom, first), values(atom, other)];
      return after !== otherAfter && (before !== after || otherBefore !== otherAfter);
    });
    if (!odd) continue;
    const same = atomKey(first.step) === atomKey(other.step) && difference(first.state, other.state).length === 0;
    const [cause, words] = same
      ? (["chance", "chance"] as const)
      : atoms.agree(first, other)
        ? (["other-object", "an effect that depends on an object that it was not given"] as const)
        : (["conditional-effect", "an effect that depends on the situation"] as const);
    const clash = `${did(first, atoms.ground(odd, first))}, but ${did(other, atoms.ground(odd, other))}.`;
    return contradiction(cause, `${clash} The likely cause is ${words}${orAFault}.`, first, other);
  }
  const failure = steps.find(({ ran }) => !ran);
  const successes = steps.filter(({ ran }) => ran);
  if (!failure || successes.length === 0) return undefined;
  const text =
    `${atomText(failure.step)} failed (${citationText(failure.citation)}), although every condition that it lacked was also ` +
    `lacking in a step that worked (${successes.map(({ citation }) => citationText(citation)).join("; ")}). ` +
    `The likely cause is an either-or condition${orAFault}.`;
  return contradiction("disjunction", text, failure, ...successes);
}
