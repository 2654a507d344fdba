/** Whether a failure that no condition on an action's arguments explains is better explained by one on other objects. */
import { type Atom, atomKey, atomText } from "../../core/atom.js";
import { citationText } from "../../evidence/proof.js";
import type { Contradiction } from "../../formats/assessment.js";
import type { OwnAtoms } from "./own-atoms.js";
import type { Seen } from "./prober.js";
import { contradiction } from "./wording.js";

/** With fewer successes, some link to another object nearly always tells them from the failure, by chance. */
const CONVINCING = 6;

/** A step's atoms about other objects, by their form: `(wrote a b)` is "wrote, the first argument, another object". */
function formsOf(atoms: OwnAtoms, seen: Seen): Map<string, Atom> {
  const [own, args] = [atoms.keys(seen), seen.step.slice(1)];
  const others = seen.state.filter((atom) => !own.has(atomKey(atom)));
  return new Map(others.map((atom) => [`${[atom[0], ...atom.slice(1).map((term) => args.indexOf(term))]}`, atom]));
}

/** A sentence on a link between an argument and another object that tells the failure from every success, if one does. */
export function linkClue(atoms: OwnAtoms, failure: Seen, successes: readonly Seen[], shown: Seen): string {
  const [present, elsewhere] = [formsOf(atoms, failure), successes.map((success) => formsOf(atoms, success))];
  const isLinked = (atom: Atom, { step }: Seen): boolean => atom.slice(1).some((term) => step.includes(term, 1));
  const extra = [...present].find(
    ([form, atom]) => isLinked(atom, failure) && !elsewhere.some((forms) => forms.has(form)),
  );
  const missing = [...formsOf(atoms, shown)].find(
    ([form, atom]) => isLinked(atom, shown) && !present.has(form) && elsewhere.every((forms) => forms.has(form)),
  );
  return extra
    ? ` ${atomText(extra[1])} held when it failed, and no fact like it when it worked.`
    : missing
      ? ` A fact like ${atomText(missing[1])} held whenever it worked, and none when it failed.`
      : "";
}

/** `successes` are all that are known of the action as single steps. */
export function otherObjects(atoms: OwnAtoms, failure: Seen, successes: readonly Seen[]): Contradiction | undefined {
  const twin = successes.find((success) => atoms.agree(success, failure));
  if (!twin && successes.length < CONVINCING) return undefined;
  const shown = twin ?? successes[0];
  const clue = linkClue(atoms, failure, successes, shown);
  if (!twin && !clue) return undefined;
  const pair = `${atomText(failure.step)} failed (${citationText(failure.citation)}) and ${atomText(shown.step)} worked (${citationText(shown.citation)})`;
  const text = twin
    ? `${pair}, although the facts about their own objects were the same.${clue} The likely cause is a condition on an object that it was not given.`
    : `${pair}.${clue} The likely cause is a condition on an object that it was not given, or else an either-or condition.`;
  return contradiction("other-object", text, failure, shown);
}
