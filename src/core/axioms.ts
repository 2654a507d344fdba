// Derived predicates, as Thiébaux, Hoffmann and Nebel define them ("In defense of PDDL axioms", 2005).
import type { Axiom, Domain } from "./domain.js";
import { InputError } from "./errors.js";
import { literalsIn } from "./formula.js";
import type { Predicate } from "./vocabulary.js";

/** The rules make a predicate depend on its own negation, so they do not say which atoms are true. */
export class UnstratifiableError extends InputError {
  constructor(
    readonly axiom: Axiom,
    negated: string,
  ) {
    const cycle = negated === axiom.name ? "itself" : `${negated}, which depends on ${axiom.name}`;
    super(`the derived predicates cannot be stratified: this rule for ${axiom.name} negates ${cycle}`);
  }
}

/** For each predicate that has rules, those with rules that it depends on, directly or through others. */
export function dependencies(axioms: readonly Axiom[]): Map<string, Set<string>> {
  const uses = new Map(axioms.map(({ name }) => [name, new Set<string>()]));
  for (const { name, body } of axioms) {
    for (const { atom } of literalsIn(body)) if (uses.has(atom[0])) uses.get(name)?.add(atom[0]);
  }
  for (const used of uses.values()) for (const name of used) for (const other of uses.get(name) ?? []) used.add(other);
  return uses;
}

/**
 * The axioms in the order to evaluate them: apply each stratum until it derives nothing more, then go on to the next.
 * A stratum negates only predicates of earlier ones.
 */
export function stratify(axioms: readonly Axiom[]): Axiom[][] {
  const usesBy = dependencies(axioms);
  const uses = axioms.flatMap((axiom) =>
    literalsIn(axiom.body)
      .filter(({ atom }) => usesBy.has(atom[0]))
      .map(({ atom, positive }) => ({ axiom, used: atom[0], positive })),
  );
  for (const { axiom, used, positive } of uses) {
    if (!positive && usesBy.get(used)?.has(axiom.name)) throw new UnstratifiableError(axiom, used);
  }
  const levels = new Map<string, number>();
  const levelOf = (name: string): number => levels.get(name) ?? 0;
  for (let raised = true; raised; ) {
    raised = false;
    for (const { axiom, used, positive } of uses) {
      const least = levelOf(used) + (positive ? 0 : 1);
      if (least <= levelOf(axiom.name)) continue;
      levels.set(axiom.name, least);
      raised = true;
    }
  }
  const strata: Axiom[][] = [];
  for (const axiom of axioms) {
    strata[levelOf(axiom.name)] ??= [];
    strata[levelOf(axiom.name)].push(axiom);
  }
  return strata;
}

/** The derived predicates that the domain has no rule for, as in a vocabulary or a learned domain. */
export function underivable({ predicates, axioms = [] }: Pick<Domain, "predicates" | "axioms">): Predicate[] {
  const defined = new Set(axioms.map(({ name }) => name));
  return predicates.filter(({ name, derived }) => derived && !defined.has(name));
}
