/** Splits "do the two sides differ?" into questions for the solver, and leaves out those that the text answers. */
import type { Action } from "../../core/domain.js";
import { commonSubtype, eitherType, membersOf, ROOT_TYPE } from "../../core/types.js";
import { EQUALITY, type Formula, isLiteral } from "../formula.js";
import { FALSE, type Wire } from "../grounder.js";
import type { Fault } from "./counterexample.js";
import type { Body, EffectRule, Side } from "./side.js";
import type { Wanted } from "./universe.js";
import type { ArgumentTypes, UnknownState } from "./unknown-state.js";

export interface Question {
  readonly fault: Fault;
  /** Those of the step come first. */
  readonly unknowns: readonly Wanted[];
  /** The most quantifiers that stand inside one another, counted by their variables. */
  readonly depth: number;
  readonly argumentTypes: ArgumentTypes;
  /** The wire that is true where the sides differ in this way. */
  differs(state: UnknownState): Wire;
}

function depthOf(parts: readonly Formula[]): number {
  return parts.reduce(
    (most, part) => (isLiteral(part) ? most : Math.max(most, part.variables.length + depthOf(part.parts))),
    0,
  );
}

function typeOfTerm(side: Side, { types }: Body, term: number): string {
  return term < 0 ? [...side.domain.constants.values()][~term] : types[term];
}

const unionOf = (types: readonly string[]): string => eitherType([...new Set(types.flatMap(membersOf))]);

/** Admits each object that either side counts among one of the types, since they may differ just there. */
function anyOf(sides: readonly Side[], types: readonly string[]): Wanted {
  const type = unionOf(types);
  return sides.map(() => (sides[0].typeText(type) === sides[1].typeText(type) ? type : ROOT_TYPE));
}

/**
 * States hold well-typed atoms. But a body that uses a predicate on objects that can never fit it is meant for states
 * that break the declaration, so then those count too.
 */
function argumentTypesFor(sides: readonly Side[], bodies: readonly (readonly Body[])[]): ArgumentTypes {
  const tables = new Map(
    sides.map((side, index) => {
      const { predicates, types } = side.domain;
      const admitted = predicates.map(({ parameters }) => parameters.map(({ type }) => type));
      const widen = (body: Body, part: Formula): void => {
        if (!isLiteral(part)) for (const inner of part.parts) widen(body, inner);
        else if (part.predicate !== EQUALITY) {
          admitted[part.predicate] = admitted[part.predicate].map((declared, at) => {
            const used = typeOfTerm(side, body, part.terms[at]);
            return commonSubtype(types, [used, declared]) ? declared : unionOf([used, declared]);
          });
        }
      };
      for (const body of [...bodies[index], ...[...side.rules.values()].flat()]) {
        for (const part of body.parts) widen(body, part);
      }
      return [side, new Map(predicates.map(({ name }, at) => [name, admitted[at]]))];
    }),
  );
  return (side, predicate) => tables.get(side)?.get(predicate) ?? [];
}

/** `actions` has each side's version of one action. They have equally many parameters. */
export function actionQuestions(sides: readonly Side[], actions: readonly Action[]): Question[] {
  const parameters = actions[0].parameters.map((_, at) => actions.map((action) => action.parameters[at].type));
  const preconditions = sides.map((side, at) => side.precondition(actions[at]));
  const effects = sides.map((side, at) => side.effects(actions[at]));
  const bodies = sides.map((_, at) => [preconditions[at], ...effects[at]]);
  const argumentTypes = argumentTypesFor(sides, bodies);
  const depth = depthOf(preconditions.flatMap(({ parts }) => parts));
  const applies = (state: UnknownState): Wire[] =>
    sides.map((side, at) => state.holds(side, preconditions[at], state.universe.unknowns.slice(0, parameters.length)));
  const questions: Question[] = [];

  if (sides[0].text(preconditions[0]) !== sides[1].text(preconditions[1])) {
    for (const [allowing, fault] of (["only-before", "only-after"] as const).entries()) {
      const differs = (state: UnknownState): Wire =>
        state.circuit.and(applies(state).map((wire, at) => (at === allowing ? wire : wire ^ 1)));
      questions.push({ fault, unknowns: parameters, depth, argumentTypes, differs });
    }
  }

  // One name may have different arities on the two sides.
  const headOf = ({ predicate, terms }: EffectRule): string => `${predicate} ${terms.length}`;
  for (const [head, { predicate, terms }] of new Map(effects.flat().map((rule) => [headOf(rule), rule]))) {
    const rules = effects.map((all) => all.filter((rule) => headOf(rule) === head));
    const [was, now] = sides.map((side, at) => rules[at].map((rule) => side.text(rule)).sort());
    if (was.join("\n") === now.join("\n")) continue;
    const changed = terms.map((_, position) =>
      anyOf(
        sides,
        sides.flatMap((side, at) => rules[at].map((rule) => typeOfTerm(side, rule, rule.terms[position]))),
      ),
    );
    questions.push({
      fault: "effect",
      unknowns: [...parameters, ...changed],
      depth: Math.max(
        depth,
        ...rules
          .flat()
          .map((rule) => rule.variables.filter((one) => !rule.terms.includes(one)).length + depthOf(rule.parts)),
      ),
      argumentTypes,
      differs(state) {
        const { circuit, universe } = state;
        const [args, objects] = [
          universe.unknowns.slice(0, parameters.length),
          universe.unknowns.slice(parameters.length),
        ];
        const [one, other] = sides.map((side, at) => state.changes(side, rules[at], args, { predicate, objects }));
        return one === other ? FALSE : circuit.and([circuit.xor(one, other), ...applies(state)]);
      },
    });
  }
  return questions;
}

/** For a predicate of one arity that both sides have rules for. */
export function ruleQuestions(sides: readonly Side[], predicate: string, arity: number): Question[] {
  if (sides[0].definitions.get(predicate) === sides[1].definitions.get(predicate)) return [];
  const rules = sides.flatMap((side) => side.rules.get(predicate) ?? []);
  const unknowns = Array.from({ length: arity }, (_, at) =>
    anyOf(
      sides,
      rules.map(({ types }) => types[at]),
    ),
  );
  const differs = (state: UnknownState): Wire => {
    const [one, other] = sides.map((side) => state.atom(side, { predicate, objects: state.universe.unknowns }));
    return state.circuit.xor(one, other);
  };
  const depth = depthOf(rules.flatMap(({ parts }) => parts));
  return [{ fault: "derived", unknowns, depth, argumentTypes: argumentTypesFor(sides, [[], []]), differs }];
}

/** Whether one round of each side's `rules` derives other atoms. The `sides` take all predicates for basic ones. */
export function roundQuestion(sides: readonly Side[], rules: readonly (readonly Body[])[], arity: number): Question {
  const unknowns = Array.from({ length: arity }, (_, at) =>
    anyOf(
      sides,
      rules.flat().map(({ types }) => types[at]),
    ),
  );
  const differs = (state: UnknownState): Wire => {
    const [one, other] = sides.map((side, at) => state.derives(side, rules[at], state.universe.unknowns));
    return state.circuit.xor(one, other);
  };
  return { fault: "derived", unknowns, depth: 0, argumentTypes: argumentTypesFor(sides, rules), differs };
}
