import { EQUALS, isVariable } from "../../../core/atom.js";
import type { Action } from "../../../core/domain.js";
import { type Formula, partsOf } from "../../../core/formula.js";
import { membersOf, ROOT_TYPE } from "../../../core/types.js";
import type { Vocabulary } from "../../../core/vocabulary.js";
import { ActionRules } from "../../../evidence/adl/action-rules.js";
import type { RuleSpace } from "../../../evidence/adl/space.js";
import { Instances } from "../../../evidence/rules/examples.js";
import type { OldModel } from "../../drift/comparison.js";
import { assume } from "./assume.js";

/** The actions of the old model that can be compared: it knew them in full, and today's vocabulary can say them. */
export class OldRules {
  /** By action. They get no examples, and so stay as the old model was. */
  readonly rules = new Map<string, ActionRules>();
  private readonly actions: readonly Action[];

  constructor({ domain, gaps }: OldModel, today: Vocabulary) {
    this.actions = domain.actions.filter((action) => !gaps.has(action.name) && isSayable(action, today));
    for (const signature of today.actions) {
      const action = this.actions.find(({ name }) => name === signature.name);
      if (!action) continue;
      const rules = new ActionRules(today, signature, new Instances(today));
      assume(rules, action);
      this.rules.set(action.name, rules);
    }
  }

  /** Makes the old rules the first guess of a space. */
  assumeIn(space: RuleSpace): void {
    for (const action of this.actions) if (space.covers(action.name)) assume(space.rulesOf(action.name), action);
  }
}

function isSayable(action: Action, { actions, predicates, constants, types }: Vocabulary): boolean {
  const arities = new Map(predicates.map(({ name, parameters }) => [name, parameters.length])).set(EQUALS, 2);
  const fits = (formula: Formula): boolean => {
    if ("atom" in formula) {
      const [predicate, ...terms] = formula.atom;
      return arities.get(predicate) === terms.length && terms.every((term) => isVariable(term) || constants.has(term));
    }
    const quantified = "variables" in formula ? formula.variables.flatMap(({ type }) => membersOf(type)) : [];
    return quantified.every((type) => type === ROOT_TYPE || types.has(type)) && partsOf(formula).every(fits);
  };
  const same = actions.some((one) => one.name === action.name && one.parameters.length === action.parameters.length);
  return same && fits(action.precondition) && fits(action.effect);
}
