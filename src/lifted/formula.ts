/** Conditions in numbers, and in one normal form: literals, and existentially quantified conjunctions, maybe negated. */
import { type Atom, atomText, EQUALS } from "../core/atom.js";
import type { Condition } from "../core/domain.js";
import type { Parameter, Vocabulary } from "../core/vocabulary.js";
import { type Binding, objectOf, predicateNumber } from "./problem-instance.js";
import type { State } from "./state.js";

/** The predicate of `(= a b)`. */
export const EQUALITY = -1;

export interface LiftedLiteral {
  readonly predicate: number;
  /** See `objectOf`. */
  readonly terms: readonly number[];
  readonly positive: boolean;
}

/** Some values of `variables` meet all the `parts` or, if it is not positive, none do. */
export interface Exists {
  readonly variables: readonly number[];
  readonly parts: readonly Formula[];
  /** The variables that it takes from outside. */
  readonly terms: readonly number[];
  readonly positive: boolean;
}

export type Formula = LiftedLiteral | Exists;

export function isLiteral(formula: Formula): formula is LiftedLiteral {
  return "predicate" in formula;
}

export function literalHolds({ predicate, terms, positive }: LiftedLiteral, state: State, binding: Binding): boolean {
  if (predicate === EQUALITY) return (objectOf(terms[0], binding) === objectOf(terms[1], binding)) === positive;
  return state.has(state.instance.find(predicate, terms, binding)) === positive;
}

/** The names in force at one place in a formula. Each variable that is declared gets a position of its own. */
export class Scope {
  constructor(
    private readonly vocabulary: Vocabulary,
    /** The objects that may be named, by number. */
    private readonly objects: readonly string[] = [...vocabulary.constants.keys()],
    /** The type of each variable declared so far, here or in any scope derived from the same one. */
    readonly types: string[] = [],
    /** The variables that this scope adds to `outer`. */
    readonly variables: readonly number[] = [],
    private readonly declared: readonly Parameter[] = [],
    private readonly outer?: Scope,
  ) {}

  declare(parameters: readonly Parameter[]): Scope {
    const variables = parameters.map(({ type }) => this.types.push(type) - 1);
    return new Scope(this.vocabulary, this.objects, this.types, variables, parameters, this);
  }

  literal(atom: Atom, positive: boolean): LiftedLiteral {
    const terms: number[] = [];
    for (let at = 1; at < atom.length; at++) terms.push(this.term(atom[at], atom));
    return { predicate: atom[0] === EQUALS ? EQUALITY : predicateNumber(this.vocabulary, atom), terms, positive };
  }

  /** Formulas that all hold just when the condition has the value `positive`. */
  conjuncts(condition: Condition, positive = true): Formula[] {
    switch (condition.kind) {
      case "atom":
        return [this.literal(condition.atom, positive)];
      case "not":
        return this.conjuncts(condition.operand, !positive);
      case "and":
      case "or": {
        const all = condition.kind === "and";
        const parts: Formula[] = [];
        for (const operand of condition.operands) parts.push(...this.conjuncts(operand, all));
        return all === positive ? parts : [exists([], parts, false)];
      }
      case "imply": {
        const parts = [...this.conjuncts(condition.premise), ...this.conjuncts(condition.conclusion, false)];
        return positive ? [exists([], parts, false)] : parts;
      }
      case "exists":
      case "forall": {
        const [inner, some] = [this.declare(condition.variables), condition.kind === "exists"];
        return [exists(inner.variables, inner.conjuncts(condition.body, some), some === positive)];
      }
    }
  }

  private term(name: string, atom: Atom): number {
    for (let at = 0; at < this.declared.length; at++) if (this.declared[at].name === name) return this.variables[at];
    if (this.outer) return this.outer.term(name, atom);
    const object = this.objects.indexOf(name);
    if (object < 0) throw new Error(`${name} is not declared in ${atomText(atom)}`);
    return ~object;
  }
}

/** Positive quantifiers among the parts are merged into it, so that one join serves them all. */
function exists(own: readonly number[], given: readonly Formula[], positive: boolean): Formula {
  if (own.length === 0 && given.length === 1) return { ...given[0], positive: given[0].positive === positive };
  const variables = [...own];
  const parts: Formula[] = [];
  for (const part of given) {
    if (isLiteral(part) || !part.positive) parts.push(part);
    else {
      variables.push(...part.variables);
      parts.push(...part.parts);
    }
  }
  const terms: number[] = [];
  for (const part of parts)
    for (const term of part.terms)
      if (term >= 0 && !variables.includes(term) && !terms.includes(term)) terms.push(term);
  return { variables, parts, terms, positive };
}
