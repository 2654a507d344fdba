/** One of the two domains under comparison, with what it needs from the other to judge the same states. */
import { dependencies } from "../../core/axioms.js";
import type { Action, Domain } from "../../core/domain.js";
import { isA, ROOT_TYPE } from "../../core/types.js";
import { type ConditionalEffect, conditionalEffects } from "../effects.js";
import { EQUALITY, type Formula, isLiteral, Scope } from "../formula.js";

/** A conjunction. Its first variables are the parameters of its action or rule. */
export interface Body {
  readonly types: readonly string[];
  readonly parts: readonly Formula[];
}

/** One literal of a conditional effect. */
export interface EffectRule extends Body, Pick<ConditionalEffect, "variables"> {
  readonly predicate: string;
  readonly terms: readonly number[];
  readonly positive: boolean;
}

/** The two domains with the same constants in the same order, and with each other's types and predicates. */
function aligned(before: Domain, after: Domain): Domain[] {
  const [was, now] = [before, after].map(({ predicates }) => new Map(predicates.map((one) => [one.name, one])));
  const aritiesAgree = [...was].every(
    ([name, one]) => (now.get(name) ?? one).parameters.length === one.parameters.length,
  );
  return [before, after].map((own, side) => {
    const [other, declared] = side === 0 ? [after, was] : [before, now];
    const { axioms = [] } = own;
    // A learned model marks a predicate as derived without knowing its rules, and then the other's serve both.
    const lacks = (name: string): boolean =>
      (declared.get(name) ?? { derived: true }).derived === true && !axioms.some((axiom) => axiom.name === name);
    return {
      ...own,
      types: new Map([...other.types, ...own.types]),
      constants: new Map([...before.constants, ...after.constants, ...own.constants]),
      predicates: [...own.predicates, ...other.predicates.filter(({ name }) => !declared.has(name))],
      axioms: [...axioms, ...(other.axioms ?? []).filter(({ name }) => aritiesAgree && lacks(name))],
    };
  });
}

export class Side {
  /** The bodies of each predicate's rules. */
  readonly rules = new Map<string, Body[]>();
  /** For each of those predicates, a number that it shares only with those that need the very same rules. */
  readonly definitions = new Map<string, number>();

  static pair(before: Domain, after: Domain): Side[] {
    const numbers = new Map<string, number>();
    const intern = (text: string): number => numbers.get(text) ?? numbers.set(text, numbers.size).size - 1;
    const types = [...new Set([ROOT_TYPE, ...before.types.keys(), ...after.types.keys()])];
    return aligned(before, after).map((domain) => new Side(domain, types, intern));
  }

  private constructor(
    readonly domain: Domain,
    /** Those of both domains. */
    readonly types: readonly string[],
    private readonly intern: (text: string) => number,
  ) {
    const { axioms = [] } = domain;
    const texts = axioms.map(({ name, parameters, body }) => {
      const scope = new Scope(domain).declare(parameters);
      const rule = { types: scope.types, parts: scope.conjuncts(body) };
      this.rules.set(name, [...(this.rules.get(name) ?? []), rule]);
      return `${name} ${parameters.map(({ type }) => this.typeText(type))} ${this.text(rule)}`;
    });
    for (const [name, used] of dependencies(axioms)) {
      const needed = texts.filter((_, at) => axioms[at].name === name || used.has(axioms[at].name));
      this.definitions.set(name, intern(needed.sort().join("\n")));
    }
  }

  precondition({ parameters, precondition }: Action): Body {
    const scope = new Scope(this.domain).declare(parameters);
    return { types: scope.types, parts: scope.conjuncts(precondition) };
  }

  effects({ parameters, effect }: Action): EffectRule[] {
    const scope = new Scope(this.domain).declare(parameters);
    return conditionalEffects(effect, scope).flatMap(({ variables, parts, literals }) =>
      literals.map(({ predicate, terms, positive }) => {
        const { name } = this.domain.predicates[predicate];
        return { types: scope.types, variables, parts, predicate: name, terms, positive };
      }),
    );
  }

  /**
   * Bodies or effect rules with the same text mean the same, on either side and among any objects. The text leaves out
   * the names of variables and the order of conjuncts.
   */
  text(body: Body | EffectRule): string {
    const names = new Map<number, string>();
    const terms = (list: readonly number[]): string[] => list.map((term) => names.get(term) ?? String(term));
    const block = (variables: readonly number[], parts: readonly Formula[], depth: number): string => {
      for (const [at, variable] of variables.entries()) names.set(variable, `${depth}.${at}`);
      const texts = parts.map((part) => {
        if (!isLiteral(part)) return `${part.positive}${block(part.variables, part.parts, depth + 1)}`;
        const name = part.predicate === EQUALITY ? "=" : this.domain.predicates[part.predicate].name;
        return `${part.positive}(${name} ${this.definitions.get(name)} ${terms(part.terms)})`;
      });
      return `(${variables.map((variable) => this.typeText(body.types[variable]))};${texts.sort()})`;
    };
    if (!("terms" in body)) return block([], body.parts, 0);
    return `${block(body.variables, body.parts, 0)} ${body.positive} ${terms(body.terms)}`;
  }

  /** Stands for the objects that the type admits, since the two domains may order their types differently. */
  typeText(type: string): number {
    const { types, constants } = this.domain;
    return this.intern([...this.types, ...constants.values()].map((own) => Number(isA(types, own, type))).join(""));
  }
}
