/** Actions, conditional effects and axioms in one form, whose ground instances one procedure can find. */
import type { Action, Axiom } from "../../core/domain.js";
import type { Vocabulary } from "../../core/vocabulary.js";
import { type Disjunct, disjuncts } from "../../lifted/disjuncts.js";
import { type ConditionalEffect, conditionalEffects } from "../../lifted/effects.js";
import { type Formula, isLiteral, type LiftedLiteral, Scope } from "../../lifted/formula.js";
import type { Database } from "./database.js";
import { type Pattern, type Schema, UNBOUND } from "./schema.js";

export interface Rule {
  /** Only for the rule of an action, whose instances are its steps. */
  readonly action?: Action;
  /** Only for the rule of an effect: the step that it belongs to. */
  readonly step?: Pattern;
  /** By slot. A binding has a slot for each variable, then one for each constant. */
  readonly types: readonly string[];
  /** What is left of the condition once a join has matched it: the literals that can change, and the compound parts. */
  readonly literals: readonly LiftedLiteral[];
  readonly compounds: readonly Formula[];
  /** Wherever the condition holds, one of these matches. */
  readonly schemas: readonly Schema[];
  readonly adds: readonly Pattern[];
  readonly deletes: readonly Pattern[];
  /** The instances found so far, if a join may find one twice or they are looked up. */
  readonly instances?: Pattern;
}

/** `indexed`: the instances will be looked up. */
function ruleOf(
  { variables, parts, literals: changes }: ConditionalEffect,
  types: readonly string[],
  database: Database,
  { step, indexed = false }: { step?: Pattern; indexed?: boolean },
): Rule {
  const blank = types.map(() => UNBOUND);
  const slotOf = (term: number): number => {
    if (term >= 0) return term;
    return blank.includes(~term) ? blank.indexOf(~term) : blank.push(~term) - 1;
  };
  const patterns = (formulas: readonly Formula[], wanted: boolean): Pattern[] =>
    formulas
      .filter(isLiteral)
      .filter(({ positive }) => positive === wanted)
      .map(({ predicate, terms }) => ({ relation: database.relationAt(predicate), slots: terms.map(slotOf) }));
  const isFluent = ({ predicate }: LiftedLiteral): boolean => database.relationAt(predicate).fluent;
  const restricts = (one: Disjunct): boolean =>
    one.parts.filter(isLiteral).some((literal) => literal.positive || !isFluent(literal));

  const members = types.map((type) => database.membersOf(type));
  const alternatives = disjuncts(parts, restricts);
  const bodies = alternatives.map((one) => {
    const required = [...(step ? [step] : []), ...patterns(one.parts, true)];
    for (const slot of variables) {
      if (!required.some(({ slots }) => slots.includes(slot)))
        required.push({ relation: members[slot], slots: [slot] });
    }
    return { required, forbidden: patterns(one.parts, false) };
  });
  const [adds, deletes] = [patterns(changes, true), patterns(changes, false)];
  const admits = members.map(({ count }) => count);
  const repeats = alternatives.length > 1 || alternatives.some((one) => one.variables.length > 0);
  const fluents = parts.filter(isLiteral).filter(isFluent);
  return {
    step,
    types,
    literals: [...fluents.filter(({ positive }) => positive), ...fluents.filter(({ positive }) => !positive)],
    compounds: parts.filter((part) => !isLiteral(part)),
    schemas: bodies.map((body) => ({ ...body, admits, blank: Int32Array.from(blank) })),
    adds,
    deletes,
    instances: indexed || repeats ? { relation: database.newRelation(variables.length), slots: variables } : undefined,
  };
}

/** The action's rule, which has its effects if none is conditional or quantified. Else each effect has a rule after it. */
export function actionRules(vocabulary: Vocabulary, action: Action, database: Database): Rule[] {
  const scope = new Scope(vocabulary).declare(action.parameters);
  const { variables, types } = scope;
  const parts = scope.conjuncts(action.precondition);
  const effects = conditionalEffects(action.effect, scope);
  const plain = effects.every((effect) => effect.variables.length + effect.parts.length === 0);
  const literals = plain ? effects.flatMap((effect) => effect.literals) : [];
  const own = { ...ruleOf({ variables, parts, literals }, types, database, { indexed: !plain }), action };
  const rule = (effect: ConditionalEffect): Rule =>
    ruleOf({ ...effect, variables: [...variables, ...effect.variables] }, types, database, { step: own.instances });
  return plain ? [own] : [own, ...effects.map(rule)];
}

export function axiomRule(vocabulary: Vocabulary, { name, parameters, body }: Axiom, database: Database): Rule {
  const scope = new Scope(vocabulary).declare(parameters);
  const head = scope.literal([name, ...parameters.map((parameter) => parameter.name)], true);
  const effect = { variables: scope.variables, parts: scope.conjuncts(body), literals: [head] };
  return ruleOf(effect, scope.types, database, { indexed: true });
}

/** The number of the atom, or of the instance, that a pattern names under a binding. It is -1 if that was not reached. */
export function lookUp({ relation, slots }: Pattern, binding: Int32Array): number {
  return relation.atomOf(relation.project(slots, binding));
}
