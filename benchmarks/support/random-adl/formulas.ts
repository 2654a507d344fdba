/** Random conditions and effects in the shapes that people write: well typed, and each quantified variable is used. */
import { type Atom, atomKey, EQUALS } from "../../../src/core/atom.js";
import type { Condition, Effect } from "../../../src/core/domain.js";
import { pick, type Random } from "../../../src/core/random.js";
import { isA } from "../../../src/core/types.js";
import type { Parameter, Predicate, Vocabulary } from "../../../src/core/vocabulary.js";

/** The variables that a formula may use. */
type Scope = readonly Parameter[];

const DRAWS = 12;

/** The vocabulary has no atom for these variables, so the action or rule must be drawn again. */
export class NoAtom extends Error {}

export function several<T>(count: number, make: (index: number) => T): T[] {
  return Array.from({ length: count }, (_, index) => make(index));
}

function conjunction(operands: Condition[]): Condition {
  return operands.length === 1 ? operands[0] : { kind: "and", operands };
}

/** The formulas of one action or rule. It avoids atoms that it has used, which would make parts redundant. */
export class Formulas {
  private readonly read = new Set<string>();
  private readonly changed = new Set<string>();
  private variables = 0;

  constructor(
    private readonly vocabulary: Vocabulary,
    private readonly random: Random,
  ) {}

  /** With `about`, the literal mentions that variable. */
  literal(scope: Scope, about?: Parameter, positive = 0.7): Condition {
    const equality = this.random() < 0.1 ? this.equality(scope, about) : undefined;
    const atom = equality ?? this.atom(this.vocabulary.predicates, this.read, scope, about);
    const operand: Condition = { kind: "atom", atom };
    return this.random() < (equality ? 0.25 : positive) ? operand : { kind: "not", operand };
  }

  /** A disjunction, implication or quantifier, with at most `depth` of them inside one another. */
  compound(scope: Scope, depth: number, about?: Parameter): Condition {
    const part = (inner: Scope, topic?: Parameter): Condition =>
      depth > 1 && this.random() < 0.6 ? this.compound(inner, depth - 1, topic) : this.literal(inner, topic);
    const alternative = (topic?: Parameter): Condition =>
      this.random() < 0.25 ? conjunction([this.literal(scope), part(scope, topic)]) : part(scope, topic);
    const shape = pick(this.random, ["or", "or", "imply", "exists", "exists", "none", "forall", "forall"] as const);
    if (shape === "or") {
      return {
        kind: "or",
        operands: several(pick(this.random, [2, 2, 3]), (at) => alternative(at ? undefined : about)),
      };
    }
    if (shape === "imply") return { kind: "imply", premise: this.literal(scope, about), conclusion: alternative() };
    const { variables, inner, guards } = this.quantified(scope);
    const rest = about || this.random() < 0.8 ? [part(inner, about ?? pick(this.random, variables))] : [];
    if (shape === "forall") {
      const premise = conjunction(guards);
      const body: Condition = rest[0]
        ? { kind: "imply", premise, conclusion: rest[0] }
        : { kind: "not", operand: premise };
      return { kind: "forall", variables, body };
    }
    const some: Condition = { kind: "exists", variables, body: conjunction([...guards, ...rest]) };
    return shape === "exists" ? some : { kind: "not", operand: some };
  }

  change(scope: Scope, about?: Parameter): Effect {
    const basic = this.vocabulary.predicates.filter(({ derived }) => !derived);
    return { kind: this.random() < 0.55 ? "add" : "delete", atom: this.atom(basic, this.changed, scope, about) };
  }

  /** A conditional or quantified effect, with at most `depth` levels in it and its condition together. */
  complexEffect(scope: Scope, depth: number): Effect {
    const { random } = this;
    const test = (inner: Scope, about?: Parameter): Condition =>
      depth > 1 && random() < 0.45 ? this.compound(inner, depth - 1, about) : this.literal(inner, about);
    const results = (inner: Scope, about?: Parameter): Effect => {
      const operands = several(pick(random, [1, 1, 2]), () => this.change(inner, random() < 0.9 ? about : undefined));
      if (depth > 1 && random() < 0.12) operands.push(this.complexEffect(inner, depth - 1));
      return operands.length === 1 ? operands[0] : { kind: "and", operands };
    };
    if (random() < 0.45) {
      const condition = conjunction(several(pick(random, [1, 1, 2]), () => test(scope)));
      return { kind: "when", condition, body: results(scope) };
    }
    const { variables, inner, guards } = this.quantified(scope);
    const last = variables[variables.length - 1];
    if (variables.length === 1 && random() < 0.15) return { kind: "forall", variables, body: this.change(inner, last) };
    const condition = conjunction([...guards, ...(random() < 0.55 ? [test(inner, last)] : [])]);
    return { kind: "forall", variables, body: { kind: "when", condition, body: results(inner, last) } };
  }

  /** New variables, and for each an atom that picks out its objects. */
  private quantified(scope: Scope): { variables: Parameter[]; inner: Scope; guards: Condition[] } {
    const { predicates } = this.vocabulary;
    const types = predicates.flatMap(({ parameters }) => parameters.map(({ type }) => type));
    const variables = several(this.random() < 0.15 ? 2 : 1, () => ({
      name: `?v${this.variables++}`,
      type: pick(this.random, types),
    }));
    const inner = [...scope, ...variables];
    const guards = variables.map(
      (variable): Condition => ({ kind: "atom", atom: this.atom(predicates, this.read, inner, variable) }),
    );
    return { variables, inner, guards };
  }

  private equality(scope: Scope, about = pick(this.random, scope)): Atom | undefined {
    if (!about) return undefined;
    const { types, constants } = this.vocabulary;
    const others = [...scope, ...[...constants].map(([name, type]) => ({ name, type }))].filter(
      ({ name, type }) => name !== about.name && (isA(types, type, about.type) || isA(types, about.type, type)),
    );
    return others.length > 0 ? [EQUALS, about.name, pick(this.random, others).name] : undefined;
  }

  private atom(predicates: readonly Predicate[], used: Set<string>, scope: Scope, about?: Parameter): Atom {
    const { types, constants } = this.vocabulary;
    const named = [...constants].map(([name, type]) => ({ name, type }));
    let fallback: Atom | undefined;
    for (let draw = 0; draw < DRAWS * predicates.length; draw++) {
      const { name, parameters } = pick(this.random, predicates);
      const terms = parameters.map(({ type }) => {
        const fitting = (this.random() < 0.15 ? named : scope).filter((term) => isA(types, term.type, type));
        return pick(this.random, fitting)?.name;
      });
      if (terms.some((term) => term === undefined) || (about && !terms.includes(about.name))) continue;
      // An atom such as (link ?x ?x) is rare in real domains.
      if (new Set(terms).size < terms.length && this.random() < 0.95) continue;
      fallback = [name, ...terms];
      if (!used.has(atomKey(fallback))) break;
    }
    if (!fallback || (used.has(atomKey(fallback)) && this.random() < 0.8)) throw new NoAtom();
    used.add(atomKey(fallback));
    return fallback;
  }
}
