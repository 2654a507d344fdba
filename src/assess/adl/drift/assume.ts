/** Reads an action of the old model as rules, which today's answers then bear out or refute. */
import type { Action } from "../../../core/domain.js";
import { isA, ROOT_TYPE } from "../../../core/types.js";
import type { ActionRules } from "../../../evidence/adl/action-rules.js";
import { equality, type Rule, type RuleAtom, range, rule, TYPE } from "../../../evidence/rules/rule.js";
import { conditionalEffects } from "../../../lifted/effects.js";
import { type Exists, type Formula, isLiteral, Scope } from "../../../lifted/formula.js";

/** `action` must use only the names of the rules' vocabulary. */
export function assume(rules: ActionRules, action: Action): void {
  const { vocabulary, precondition } = rules;
  const { arity } = precondition;
  const scope = new Scope(vocabulary).declare(action.parameters);
  const { types } = scope;
  const parts = scope.conjuncts(action.precondition);
  precondition.adopt([ruleOf({ variables: [], parts }, range(0, arity), arity, types)]);
  for (const effect of conditionalEffects(action.effect, scope)) {
    for (const { predicate, terms, positive } of effect.literals) {
      const concept = rules.effectsOn(predicate)[positive ? 0 : 1];
      // A quantified variable of the changed atom is the head's own. Any other term is tied to the head.
      const places = range(0, arity);
      const ties = terms.flatMap((term, at): RuleAtom[] => {
        const head = concept.head[at];
        if (term < 0 || places[term] !== undefined) return [equality(head, places[term] ?? term)];
        places[term] = head;
        return isA(vocabulary.types, concept.types[head], types[term]) ? [] : [typed(head, types[term])];
      });
      const variables = effect.variables.filter((variable) => places[variable] === undefined);
      const body = ruleOf({ variables, parts: effect.parts }, places, concept.types.length, types);
      concept.adopt([...concept.rules, { ...body, atoms: [...ties, ...body.atoms] }]);
    }
  }
}

function typed(variable: number, type: string): RuleAtom {
  return { predicate: TYPE, terms: [variable], type };
}

/** `outer` has the rule's number for each variable in scope. Its own variables are numbered from `first`. */
function ruleOf(
  whole: Pick<Exists, "variables" | "parts">,
  outer: readonly number[],
  first: number,
  types: readonly string[],
): Rule {
  const places = outer.slice();
  const [atoms, negated]: [RuleAtom[], Formula[]] = [[], []];
  let end = first;
  const add = ({ variables, parts }: typeof whole): void => {
    for (const variable of variables) {
      if (types[variable] !== ROOT_TYPE) atoms.push(typed(end, types[variable]));
      places[variable] = end++;
    }
    for (const part of parts) {
      if (!part.positive) negated.push(part);
      else if (!isLiteral(part)) add(part);
      else atoms.push({ predicate: part.predicate, terms: part.terms.map((term) => places[term] ?? term) });
    }
  };
  add(whole);
  const exceptions = negated.map((part) =>
    ruleOf({ variables: [], parts: [{ ...part, positive: true }] }, places, end, types),
  );
  return rule(first, end, atoms, exceptions);
}
