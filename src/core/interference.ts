/** Whether steps can run at the same time, by the rule of PDDL 2.1: none may change what another reads or undoes. */
import { atomText, type Step, substitute } from "./atom.js";
import type { Domain } from "./domain.js";
import { type Formula, literalsIn, partsOf } from "./formula.js";
import { extensions } from "./semantics.js";
import { bind, type Objects } from "./vocabulary.js";

/** How a step may use an atom, by the kind of formula that names it. Two steps can share an atom only if they use it alike. */
type Use = "atom" | "add" | "delete";

export interface Interference {
  /** Indices of the steps. */
  readonly first: number;
  readonly second: number;
  /** The atom, or the predicate if a derived atom may follow from it. */
  readonly over: string;
}

/** The first two steps that interfere. Every conditional effect counts, so the answer holds in any state. */
export function interference(domain: Domain, objects: Objects, steps: readonly Step[]): Interference | undefined {
  const users = new Map<string, Map<Use, number>>();
  for (const [second, step] of steps.entries()) {
    const own = usesOf(domain, objects, step);
    for (const [over, use] of own) {
      const [, first] = [...(users.get(over) ?? [])].find(([other]) => other !== use) ?? [];
      if (first !== undefined) return { first, second, over };
    }
    for (const [over, use] of own) users.set(over, (users.get(over) ?? new Map()).set(use, second));
  }
  return undefined;
}

function usesOf(domain: Domain, objects: Objects, [name, ...args]: Step): [string, Use][] {
  const uses: [string, Use][] = [];
  const visit = (formula: Formula, binding: ReadonlyMap<string, string>): void => {
    if ("atom" in formula) {
      const { kind, atom } = formula;
      uses.push([atomText(substitute(atom, binding)), kind]);
      // A derived atom counts as reading the whole of each predicate that it follows from.
      if (kind !== "atom") uses.push([atom[0], "add"]);
      else for (const predicate of sourcesOf(domain, atom[0])) uses.push([predicate, kind]);
    } else if ("variables" in formula) {
      for (const inner of extensions({ types: domain.types, objects }, formula.variables, binding))
        visit(formula.body, inner);
    } else for (const part of partsOf(formula)) visit(part, binding);
  };
  const action = domain.actions.find((one) => one.name === name);
  if (action) for (const part of [action.precondition, action.effect]) visit(part, bind(action, args));
  return uses;
}

/** The predicates that the rules of a derived one read, at any remove. */
function sourcesOf({ axioms = [] }: Domain, predicate: string): string[] {
  const reached = new Set([predicate]);
  for (const head of reached) {
    const bodies = axioms.filter(({ name }) => name === head).map(({ body }) => body);
    for (const { atom } of bodies.flatMap((body) => literalsIn(body))) reached.add(atom[0]);
  }
  return [...reached].slice(1);
}
