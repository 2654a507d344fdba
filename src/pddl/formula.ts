// Conditions and effects. The s-expression reader has already bounded the depth of this recursion.

import { EQUALS } from "../core/atom.js";
import type { Condition, CostTerm, Effect } from "../core/domain.js";
import { didYouMean } from "../core/suggest.js";
import { bodyOf } from "./definition.js";
import { expected, expectList, numberOf, operandsOf, unsupported } from "./expect.js";
import { readAtom, readBasicAtom, readFunctionTerm, readTerm, type Scope, TOTAL_COST, withVariables } from "./scope.js";
import { type Expression, headOf, isList, type List, wordOf } from "./sexpr.js";
import { readVariableList } from "./typed-list.js";

/** The words that no predicate may be named, since a formula could not use it. */
export const CONNECTIVES: ReadonlySet<string> = new Set(["and", "or", "not", "imply", "forall", "exists", "when"]);

/** `()` is the empty conjunction. */
function connectiveOf(list: List): string | undefined {
  return list.items.length === 0 ? "and" : headOf(list);
}

function readEquality(list: List, scope: Scope): Condition {
  const terms = operandsOf(list, 2, "(= TERM TERM)");
  const numeric = (term: Expression): boolean =>
    isList(term) || (numberOf(term) !== undefined && !scope.objects.has(term.word));
  if (terms.some(numeric)) unsupported(list, "numeric conditions (=)");
  return { kind: "atom", atom: [EQUALS, ...terms.map((term) => readTerm(term, scope))] };
}

export function readCondition(found: Expression, scope: Scope): Condition {
  const list = expectList(found, "a condition in brackets");
  const kind = connectiveOf(list);
  switch (kind) {
    case "and":
    case "or":
      return { kind, operands: bodyOf(list).map((operand) => readCondition(operand, scope)) };
    case "not":
      return { kind, operand: readCondition(operandsOf(list, 1, "(not CONDITION)")[0], scope) };
    case "imply": {
      const [premise, conclusion] = operandsOf(list, 2, "(imply CONDITION CONDITION)");
      return { kind, premise: readCondition(premise, scope), conclusion: readCondition(conclusion, scope) };
    }
    case "forall":
    case "exists": {
      const [declared, body] = operandsOf(list, 2, `(${kind} (VARIABLES) CONDITION)`);
      const variables = readVariableList(declared, scope.types);
      return { kind, variables, body: readCondition(body, withVariables(scope, variables)) };
    }
    case EQUALS:
      return readEquality(list, scope);
    case "when":
      return expected(list, "a condition", "; when belongs in an effect, and imply in a condition");
    default:
      return { kind: "atom", atom: readAtom(list, scope) };
  }
}

/** The end of a message about a function that may be a slip for `total-cost`. */
export function costHint(name = ""): string {
  return name === TOTAL_COST ? "" : didYouMean(name, [TOTAL_COST]);
}

function isCost(list: List, scope: Scope): boolean {
  if (headOf(list) !== "increase") return false;
  const [, target] = list.items;
  const name = headOf(target) ?? wordOf(target);
  if (costHint(name) && !scope.predicate.has("increase"))
    unsupported(target, "numeric effects other than costs", costHint(name));
  return name === TOTAL_COST;
}

export function readCostValue(found: Expression): number {
  const value = numberOf(found);
  return value !== undefined && value >= 0 ? value : expected(found, "a number that is not negative");
}

function readCost(list: List, scope: Scope): CostTerm {
  const [target, amount] = operandsOf(list, 2, "(increase (total-cost) AMOUNT)");
  readFunctionTerm(target, scope);
  if (numberOf(amount) !== undefined) return readCostValue(amount);
  const term = readFunctionTerm(amount, scope);
  return term[0] === TOTAL_COST ? unsupported(amount, "costs that depend on total-cost") : term;
}

function readChange(found: Expression, kind: "add" | "delete", scope: Scope): Effect {
  const head = headOf(found) ?? "";
  if (head === EQUALS || CONNECTIVES.has(head)) expected(found, kind === "add" ? "an effect" : "an atom to delete");
  return { kind, atom: readBasicAtom(found, scope, "an effect") };
}

/** Costs go to `costs`, which is absent under `when` and `forall`: there they would depend on the state. */
export function readEffect(found: Expression, scope: Scope, costs?: CostTerm[]): Effect {
  const list = expectList(found, "an effect in brackets");
  if (isCost(list, scope)) {
    (costs ?? unsupported(list, "costs under when or forall")).push(readCost(list, scope));
    return { kind: "and", operands: [] };
  }
  const kind = connectiveOf(list);
  switch (kind) {
    case "and": {
      const parts = bodyOf(list).map((operand) => readEffect(operand, scope, costs));
      return { kind, operands: parts.filter((part) => part.kind !== "and" || part.operands.length > 0) };
    }
    case "not":
      return readChange(operandsOf(list, 1, "(not ATOM)")[0], "delete", scope);
    case "when": {
      const [condition, body] = operandsOf(list, 2, "(when CONDITION EFFECT)");
      return { kind, condition: readCondition(condition, scope), body: readEffect(body, scope) };
    }
    case "forall": {
      const [declared, body] = operandsOf(list, 2, "(forall (VARIABLES) EFFECT)");
      const variables = readVariableList(declared, scope.types);
      return { kind, variables, body: readEffect(body, withVariables(scope, variables)) };
    }
    default:
      return readChange(list, "add", scope);
  }
}
