/** Precision and recall of a model's literals, as `benchmarks/referee/score.py` defines them. */
import { EQUALS, type Literal, literalText } from "../../core/atom.js";
import type { ActionModel, Model } from "../../core/model.js";

const NEVER = "never applies";

const negation = ({ atom, positive }: Literal): string => literalText({ atom, positive: !positive });

/** What an action requires and does with distinct arguments, without the effects that can change nothing. */
function behaviourOf(action: ActionModel | undefined): Set<string> {
  if (!action) return new Set([NEVER]);
  const required = new Set(action.precondition.map(literalText));
  const impossible = (literal: Literal): boolean => {
    const [predicate, first, second] = literal.atom;
    return predicate === EQUALS ? (first === second) !== literal.positive : required.has(negation(literal));
  };
  if (action.precondition.some(impossible)) return new Set([NEVER]);
  const effects = new Set(action.effect.map(literalText));
  const changes = action.effect.filter(
    (literal) => !required.has(literalText(literal)) && (literal.positive || !effects.has(negation(literal))),
  );
  return new Set([
    ...action.precondition.filter(({ atom }) => atom[0] !== EQUALS).map((one) => `requires ${literalText(one)}`),
    ...changes.map((one) => `causes ${literalText(one)}`),
  ]);
}

/** The two models name their parameters alike. Where there is no literal to find, or none is claimed, none is amiss. */
export function overlapOf(truth: Model, learned: Model): { precision: number; recall: number } {
  const byName = new Map(learned.actions.map((action) => [action.name, action]));
  let [hits, claimed, wanted] = [0, 0, 0];
  for (const action of truth.actions) {
    const [expected, found] = [action, byName.get(action.name)].map(behaviourOf);
    hits += [...expected].filter((item) => found.has(item)).length;
    claimed += found.size;
    wanted += expected.size;
  }
  return { precision: claimed ? hits / claimed : 1, recall: wanted ? hits / wanted : 1 };
}
