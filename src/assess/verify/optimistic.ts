/**
 * One domain that can do all that any model within some bounds can, so that what holds in it holds in them all.
 * A step runs unless it is known to fail. An atom that an open effect may have changed is neither true nor false: its
 * predicate says whether it _may_ be true, and a second one whether it _must_ be.
 */
import { type Atom, EQUALS, isVariable, type Literal, literalText, type Step } from "../../core/atom.js";
import type { Action, Condition, Domain, Effect, Problem } from "../../core/domain.js";
import { literalsIn } from "../../core/formula.js";
import { conjunction } from "../../core/model.js";
import { objectsOfType } from "../../core/types.js";
import type { Vocabulary } from "../../core/vocabulary.js";
import { mapped, type Pattern, testsOf } from "../../planning/verify/index.js";
import type { OpenAction } from "./knowledge.js";

/** No name in PDDL starts with a colon. */
const MUST = ":must-";
const SURE = ":sure-";
/** Of one action's unexplained failures, only so many are heeded, which errs toward "may run". */
const MOST_FAILURES = 64;

export const isSure = ([name]: Step): boolean => name.startsWith(SURE);

export function openEffects({ certainEffects, possibleEffects }: OpenAction): Literal[] {
  const certain = new Set(certainEffects.map(literalText));
  return possibleEffects.filter((effect) => !certain.has(literalText(effect)));
}

export class Optimistic {
  readonly domain: Domain;
  readonly problem: Problem;
  /** The predicates that can matter to the patterns. The others are left out, with the parameters that only they name. */
  readonly relevant: ReadonlySet<string>;
  private readonly uncertain: ReadonlySet<string>;
  private readonly actions: readonly OpenAction[];

  /** `failures`: whether to heed those that no proved precondition explains. That is sharper, and makes a larger task. */
  constructor(
    vocabulary: Vocabulary,
    bounds: readonly OpenAction[],
    problem: Problem,
    patterns: readonly Pattern[],
    failures: boolean,
  ) {
    const waysBack = patterns.some(({ lost }) => lost);
    const inhabited = (type: string): boolean => objectsOfType(vocabulary.types, problem.objects, type).length > 0;
    const all = bounds
      .filter(({ parameters }) => parameters.every(({ type }) => inhabited(type)))
      .map((action) => ({ ...action, alternatives: action.alternatives.slice(0, failures ? MOST_FAILURES : 0) }));
    const relevant = new Set(patterns.flatMap(testsOf).flatMap((test) => literalsIn(test).map(({ atom }) => atom[0])));
    const matters = ({ atom }: Literal): boolean => relevant.has(atom[0]);
    for (let size = -1; size < relevant.size; ) {
      size = relevant.size;
      for (const { possibleEffects, required, alternatives, doubts } of all) {
        const read = [...required, ...alternatives.flat(), ...(waysBack ? doubts.map(({ literal }) => literal) : [])];
        if (possibleEffects.some(matters)) for (const { atom } of read) relevant.add(atom[0]);
      }
    }
    this.relevant = relevant;
    this.actions = all.filter(({ possibleEffects }) => possibleEffects.some(matters));
    this.uncertain = new Set(this.actions.flatMap(openEffects).flatMap((one) => (matters(one) ? one.atom[0] : [])));
    const doubled = vocabulary.predicates.filter(({ name }) => this.uncertain.has(name));
    this.domain = {
      ...vocabulary,
      predicates: [...vocabulary.predicates, ...doubled.map((one) => ({ ...one, name: MUST + one.name }))],
      actions: this.actions.flatMap((action) => [
        this.compiled(action, false),
        ...(waysBack ? [this.compiled(action, true)] : []),
      ]),
    };
    const twins = problem.init.filter(([name]) => this.uncertain.has(name)).map((atom) => this.must(atom));
    this.problem = { ...problem, init: [...problem.init, ...twins] };
  }

  /** A counterexample of any of the models has this shape here. A way back must be sure. */
  pattern(pattern: Pattern): Pattern {
    const lost = pattern.lost && this.condition(pattern.lost, false);
    return { ...mapped(pattern, (test) => this.condition(test, true)), lost, variables: pattern.variables };
  }

  /** The action of a step of this domain, and the objects of the parameters that it kept. */
  original([name, ...args]: Step): { action: OpenAction; binding: Map<string, string> } {
    const { parameters } = this.domain.actions.find((one) => one.name === name) as Action;
    const action = this.actions.find((one) => one.name === name.replace(SURE, "")) as OpenAction;
    return { action, binding: new Map(parameters.map((parameter, at) => [parameter.name, args[at]])) };
  }

  /** That the condition may hold, or else that it must. */
  private condition(condition: Condition, may: boolean): Condition {
    switch (condition.kind) {
      case "atom":
        return may ? condition : { kind: "atom", atom: this.must(condition.atom) };
      case "not":
        return { kind: "not", operand: this.condition(condition.operand, !may) };
      case "and":
      case "or":
        return { ...condition, operands: condition.operands.map((operand) => this.condition(operand, may)) };
      case "imply": {
        const { premise, conclusion } = condition;
        return { kind: "imply", premise: this.condition(premise, !may), conclusion: this.condition(conclusion, may) };
      }
      default:
        return { ...condition, body: this.condition(condition.body, may) };
    }
  }

  private must(atom: Atom): Atom {
    return atom[0] !== EQUALS && this.uncertain.has(atom[0]) ? atom.with(0, MUST + atom[0]) : atom;
  }

  /** A `sure` step is one that runs in every model. */
  private compiled(action: OpenAction, sure: boolean): Action {
    const required = [...action.required, ...(sure ? action.doubts.map(({ literal }) => literal) : [])];
    const alternatives = sure ? [] : action.alternatives;
    const cases = alternatives.map(
      (literals): Condition => ({ kind: "or", operands: literals.map((one) => conjunction([one])) }),
    );
    const [certain, possible] = [action.certainEffects, action.possibleEffects].map((effects) =>
      effects.filter(({ atom }) => this.relevant.has(atom[0])),
    );
    const changes = (effects: readonly Literal[], kind: "add" | "delete", twin: boolean): Effect[] =>
      effects
        .filter(({ atom, positive }) => positive === (kind === "add") && (!twin || this.uncertain.has(atom[0])))
        .map(({ atom }) => ({ kind, atom: twin ? this.must(atom) : atom }));
    const may = [...changes(possible, "add", false), ...changes(certain, "delete", false)];
    const must = [...changes(certain, "add", true), ...changes(possible, "delete", true)];
    const named = new Set(
      [...required, ...alternatives.flat(), ...possible].flatMap(({ atom }) => atom.filter(isVariable)),
    );
    return {
      name: (sure ? SURE : "") + action.name,
      parameters: action.parameters.filter(({ name }) => named.has(name)),
      precondition: this.condition({ kind: "and", operands: [conjunction(required), ...cases] }, !sure),
      effect: { kind: "and", operands: [...may, ...must] },
      cost: [],
    };
  }
}
