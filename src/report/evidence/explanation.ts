/** The stored explanation of a contradiction, whose atoms and steps are in PDDL. */
import type { Atom } from "../../core/atom.js";
import type { Signature } from "../../core/vocabulary.js";
import type { Inline } from "../document.js";
import { listed } from "../words/english.js";
import type { EvidenceContext } from "./context.js";

/** An atom or a step, with the verb and the value around it, as in "made (lit a) false" and "(lit a) was true". */
const MENTION = /((?:\b(?:made|left) )?\([^()]+\)(?: (?:was )?(?:true|false)\b)?)/;
const PARTS = /^(made|left)? ?\((.+)\)( (?:was )?(true|false))?$/s;
const LEADS: Readonly<Record<string, string>> = { made: "made it so that ", left: "ended so that " };

const fits = (signatures: readonly Signature[], [name, ...terms]: Atom): boolean =>
  signatures.some((one) => one.name === name && one.parameters.length === terms.length);

export function atomsNamed({ vocabulary }: EvidenceContext, explanation: string): Atom[] {
  const lists = [...explanation.matchAll(/\(([^()]+)\)/g)].map(([, inside]) => inside.split(" "));
  return lists.filter((atom) => fits(vocabulary.predicates, atom));
}

/** Puts the atoms and steps into words. A name that could be either is left as it is. */
export function inWords({ vocabulary, words }: EvidenceContext, explanation: string): Inline[] {
  return explanation.split(MENTION).flatMap((piece, at): Inline[] => {
    if (at % 2 === 0) return [piece.replace(/when it was (true|false)/, "otherwise")];
    const [, verb, inside, ending = "", value] = PARTS.exec(piece) as RegExpExecArray;
    const [atom, start] = [inside.split(" "), verb ? `${verb} ` : ""];
    const [predicate, action] = [vocabulary.predicates, vocabulary.actions].map((some) => fits(some, atom));
    if (predicate && value) return [LEADS[verb] ?? "", ...words.fact(atom, value === "true")];
    if (predicate === action) return [predicate ? { code: piece } : piece];
    if (predicate) return [start, "“", ...words.fact(atom), "”"];
    const objects = listed(atom.slice(1).map((term) => [{ name: term }]));
    return [start, `“${words.title(atom[0])}”`, atom.length > 1 ? " with " : "", ...objects, ending];
  });
}
