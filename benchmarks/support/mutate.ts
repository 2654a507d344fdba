/** Copies of a domain that are written differently: with one small change, or with none in behaviour. */
import { isVariable } from "../../src/core/atom.js";
import { stratify, UnstratifiableError } from "../../src/core/axioms.js";
import type { Action, Condition, Domain, Effect } from "../../src/core/domain.js";
import { type Formula, partsOf } from "../../src/core/formula.js";
import { pick, type Random, shuffled } from "../../src/core/random.js";
import type { Parameter } from "../../src/core/vocabulary.js";

const not = (operand: Condition): Condition => ({ kind: "not", operand });

function withParts(formula: Formula, parts: readonly Formula[]): Formula {
  const [first, second] = parts;
  if ("operands" in formula) return { ...formula, operands: parts } as Formula;
  if (formula.kind === "not") return not(first as Condition);
  if (formula.kind === "imply") return { kind: "imply", premise: first, conclusion: second } as Condition;
  if (formula.kind === "when") return { kind: "when", condition: first, body: second } as Effect;
  return "body" in formula ? ({ ...formula, body: first } as Formula) : formula;
}

/** Replacements for this formula itself. `terms` are the variables and constants in force. */
function edits(formula: Formula, terms: readonly Parameter[], isEffect: boolean): Formula[] {
  if ("atom" in formula) {
    const { kind, atom } = formula;
    const opposite: Formula = kind === "atom" ? not(formula) : { kind: kind === "add" ? "delete" : "add", atom };
    const swapped = atom.flatMap((term, at) => {
      const type = at > 0 && terms.findLast(({ name }) => name === term)?.type;
      const others = terms.filter((other) => other.type === type && other.name !== term);
      // A domain may have dozens of constants, which would crowd out every other kind of change.
      const few = [...others.filter(({ name }) => isVariable(name)), ...others.slice(0, 1)].slice(0, 2);
      return few.map(({ name }) => ({ kind, atom: atom.with(at, name) }));
    });
    return [opposite, ...swapped];
  }
  if ("operands" in formula) {
    const parts = partsOf(formula);
    const dropped = parts.map((_, at) => withParts(formula, parts.toSpliced(at, 1)));
    return isEffect ? dropped : [...dropped, { ...formula, kind: formula.kind === "and" ? "or" : "and" } as Condition];
  }
  if (formula.kind === "imply") return [{ kind: "imply", premise: formula.conclusion, conclusion: formula.premise }];
  if (formula.kind === "when") return [formula.body];
  if (formula.kind === "not" || isEffect) return [];
  return [{ ...formula, kind: formula.kind === "forall" ? "exists" : "forall" } as Condition];
}

function mutants(formula: Formula, terms: readonly Parameter[], isEffect: boolean): Formula[] {
  const inner = "variables" in formula ? [...terms, ...formula.variables] : terms;
  const parts = partsOf(formula);
  const deeper = parts.flatMap((part, at) =>
    mutants(part, inner, isEffect && !(formula.kind === "when" && at === 0)).map((mutant) =>
      withParts(formula, parts.with(at, mutant)),
    ),
  );
  return [...edits(formula, terms, isEffect), ...deeper];
}

/** One part of one action or rule is negated, dropped, or given another argument, connective or quantifier. */
export function mutated(random: Random, domain: Domain): Domain {
  const { actions, axioms = [] } = domain;
  const constants = [...domain.constants].map(([name, type]) => ({ name, type }));
  const changed = <T extends Formula>(formula: T, parameters: readonly Parameter[], isEffect: boolean): T =>
    (pick(random, mutants(formula, [...constants, ...parameters], isEffect)) ?? formula) as T;
  const at = Math.floor(random() * (actions.length + axioms.length));
  if (at >= actions.length) {
    const axiom = axioms[at - actions.length];
    const body = changed(axiom.body, axiom.parameters, false);
    const rules = axioms.with(at - actions.length, { ...axiom, body });
    try {
      stratify(rules);
    } catch (error) {
      if (error instanceof UnstratifiableError) return mutated(random, domain);
      throw error;
    }
    return { ...domain, axioms: rules };
  }
  const action = actions[at];
  const change: Partial<Action> =
    random() < 0.5
      ? { precondition: changed(action.precondition, action.parameters, false) }
      : { effect: changed(action.effect, action.parameters, true) };
  return { ...domain, actions: actions.with(at, { ...action, ...change }) };
}

/** Splits some conditions on an atom in force, as `(a and c) or (not a and c)`, which no normal form undoes. */
function restated(random: Random, condition: Condition, inForce: readonly Condition[]): Condition {
  const atoms = [
    ...inForce,
    ...("operands" in condition ? condition.operands.filter(({ kind }) => kind === "atom") : []),
  ];
  const outer = "variables" in condition ? [] : atoms;
  const parts = partsOf(condition).map((part) => restated(random, part as Condition, outer));
  let result = withParts(condition, "operands" in condition ? shuffled(random, parts) : parts) as Condition;
  if (result.kind === "imply") result = { kind: "or", operands: [not(result.premise), result.conclusion] };
  else if ("variables" in result) {
    const { kind, variables, body } = result;
    result = not({ kind: kind === "forall" ? "exists" : "forall", variables: variables.toReversed(), body: not(body) });
  }
  const pivot = random() < 0.3 ? pick(random, inForce) : undefined;
  if (!pivot) return result;
  return { kind: "or", operands: [pivot, not(pivot)].map((one) => ({ kind: "and", operands: [one, result] })) };
}

/** Splits each `when` over its parts, and makes some changes depend on the atom's having the other value. */
function restatedEffect(random: Random, effect: Effect, required: readonly Condition[]): Effect {
  const again = (inner: Effect): Effect => restatedEffect(random, inner, required);
  if ("atom" in effect) {
    const needed = effect.kind === "delete" && random() < 0.5;
    return needed ? { kind: "when", condition: { kind: "atom", atom: effect.atom }, body: effect } : effect;
  }
  if (effect.kind === "and") return { kind: "and", operands: shuffled(random, effect.operands.map(again)) };
  if (effect.kind === "forall") return { ...effect, body: restatedEffect(random, effect.body, []) };
  const bodies = effect.body.kind === "and" ? effect.body.operands : [effect.body];
  const operands = bodies.map((body): Effect => {
    const condition = restated(random, { kind: "and", operands: [effect.condition, ...required.slice(0, 1)] }, []);
    return { kind: "when", condition, body: again(body) };
  });
  return { kind: "and", operands };
}

/** Behaves as the domain does in every state. */
export function rewritten(random: Random, domain: Domain): Domain {
  const actions = domain.actions.map((action): Action => {
    const { precondition, effect } = action;
    const required = precondition.kind === "and" ? precondition.operands : [precondition];
    return {
      ...action,
      precondition: restated(random, precondition, []),
      effect: restatedEffect(random, effect, required),
    };
  });
  // A rule's atoms are not split on, since that would negate derived ones.
  const axioms = domain.axioms?.flatMap((axiom) => {
    const bodies = axiom.body.kind === "or" ? axiom.body.operands : [axiom.body];
    return bodies.map((body) => ({ ...axiom, body: { kind: "and", operands: [body, body] } as Condition }));
  });
  return { ...domain, actions, ...(axioms && { axioms }) };
}
