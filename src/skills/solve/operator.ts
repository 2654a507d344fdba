/** What a skill's operator says of abstract states. */
import { type Atom, atomKey, EQUALS, literalOf, substitute } from "../../core/atom.js";
import { bind } from "../../core/vocabulary.js";
import type { Operator } from "../../formats/skills.js";

/** Its precondition holds `before`, and its effects lead to exactly `after`. */
export function predicts(
  operator: Operator,
  args: readonly string[],
  before: readonly Atom[],
  after: readonly Atom[],
): boolean {
  const binding = bind(operator, args);
  const atoms = new Set(before.map(atomKey));
  const applicable = operator.precondition.map(literalOf).every(({ atom, positive }) => {
    const ground = substitute(atom, binding);
    return positive === (ground[0] === EQUALS ? ground[1] === ground[2] : atoms.has(atomKey(ground)));
  });
  if (!applicable) return false;
  for (const { atom, positive } of operator.effect.map(literalOf))
    atoms[positive ? "add" : "delete"](atomKey(substitute(atom, binding)));
  return after.length === atoms.size && after.every((atom) => atoms.has(atomKey(atom)));
}
