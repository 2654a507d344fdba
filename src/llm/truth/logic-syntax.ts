/** First-order logic without functions or equality. A proposition is a predicate of no arguments. */
export type Connective = "∧" | "∨" | "→" | "↔";
export type Quantifier = "∀" | "∃";

export type Logic =
  | { readonly kind: "atom"; readonly name: string; readonly terms: readonly string[] }
  | { readonly kind: "¬"; readonly operand: Logic }
  | { readonly kind: Connective; readonly operands: readonly Logic[] }
  | { readonly kind: Quantifier; readonly variable: string; readonly body: Logic };

export interface Names {
  /** Each predicate's number of arguments. */
  readonly arities: ReadonlyMap<string, number>;
  readonly constants: ReadonlySet<string>;
}

export function logicText(formula: Logic): string {
  const part = (inner: Logic): string => ("operands" in inner ? `(${logicText(inner)})` : logicText(inner));
  if (formula.kind === "atom") return formula.name + (formula.terms.length > 0 ? `(${formula.terms.join(", ")})` : "");
  if ("body" in formula) return `${formula.kind}${formula.variable}. ${part(formula.body)}`;
  const closed = (inner: Logic): string => ("body" in inner ? `(${logicText(inner)})` : part(inner));
  return formula.kind === "¬" ? `¬${closed(formula.operand)}` : formula.operands.map(closed).join(` ${formula.kind} `);
}

export function namesOf(formula: Logic): Names {
  const names = { arities: new Map<string, number>(), constants: new Set<string>() };
  const visit = (inner: Logic, bound: readonly string[]): void => {
    if (inner.kind === "atom") {
      names.arities.set(inner.name, inner.terms.length);
      for (const term of inner.terms) if (!bound.includes(term)) names.constants.add(term);
    } else if ("body" in inner) visit(inner.body, [...bound, inner.variable]);
    else for (const operand of inner.kind === "¬" ? [inner.operand] : inner.operands) visit(operand, bound);
  };
  visit(formula, []);
  return names;
}

/** A finite structure over the objects 0 to `size` - 1. */
export interface Structure {
  readonly size: number;
  constant(name: string): number;
  holds(predicate: string, objects: readonly number[]): boolean;
}

export function isTrue(
  formula: Logic,
  structure: Structure,
  binding: ReadonlyMap<string, number> = new Map(),
): boolean {
  const value = (inner: Logic): boolean => isTrue(inner, structure, binding);
  switch (formula.kind) {
    case "atom":
      return structure.holds(
        formula.name,
        formula.terms.map((term) => binding.get(term) ?? structure.constant(term)),
      );
    case "¬":
      return !value(formula.operand);
    case "∧":
      return formula.operands.every(value);
    case "∨":
      return formula.operands.some(value);
    case "→":
      return !value(formula.operands[0]) || value(formula.operands[1]);
    case "↔":
      return value(formula.operands[0]) === value(formula.operands[1]);
    default: {
      const cases = Array.from({ length: structure.size }, (_, object) =>
        new Map(binding).set(formula.variable, object),
      );
      return cases[formula.kind === "∀" ? "every" : "some"]((inner) => isTrue(formula.body, structure, inner));
    }
  }
}
