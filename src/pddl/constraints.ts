/** `(:constraints ...)`, in a file of its own or in a problem. */

import type { Condition } from "../core/domain.js";
import { type Names, namesOf } from "../core/names.js";
import { type Constraint, isTrivial, type Property, TRUE_CONDITION } from "../core/property.js";
import { didYouMean } from "../core/suggest.js";
import type { Objects, Parameter, Vocabulary } from "../core/vocabulary.js";
import { bodyOf } from "./definition.js";
import { expected, expectList, expectName, operandsOf, unsupported } from "./expect.js";
import { readCondition } from "./formula.js";
import { typedGroups } from "./layout.js";
import { fail } from "./place.js";
import { constraintSections } from "./problem.js";
import { type Scope, scopeOf, withVariables } from "./scope.js";
import { type Expression, headOf, isList, type List, readExpressions, wordOf } from "./sexpr.js";
import type { Source } from "./source.js";
import { readVariableList } from "./typed-list.js";
import { formulaText } from "./write-formula.js";

const OPERATORS = ["always", "sometime-before", "at-most-once"];
/** Each of these asks for something to happen, or counts time. A plan may stop at any point, and takes no time. */
const REFUSED = ["sometime", "sometime-after", "within", "always-within", "hold-during", "hold-after"];
const KNOWN = "always, sometime-before, at-most-once and (always (possible ...))";

interface Context {
  readonly scope: Scope;
  readonly variables: readonly Parameter[];
}

/** Whether a list starts with an operator, and not with a predicate of that name. Only a predicate takes just words. */
function operatorOf(found: Expression): string | undefined {
  if (!isList(found) || !found.items.some(isList)) return undefined;
  const head = headOf(found) ?? "";
  if (head === "at" && wordOf(found.items[1]) === "end") return "at end";
  return [...OPERATORS, ...REFUSED, "possible", "preference"].includes(head) ? head : undefined;
}

function operatorsIn(found: Expression): List[] {
  if (!isList(found)) return [];
  return operatorOf(found) ? [found] : found.items.flatMap(operatorsIn);
}

function refuseOthers(list: List): void {
  const operator = operatorOf(list) ?? "";
  if (operator === "at end" || REFUSED.includes(operator))
    unsupported(list, `only ${KNOWN} can be checked; constraints with "${operator}"`);
}

function plainCondition(found: Expression, { scope }: Context): Condition {
  const [nested] = operatorsIn(found);
  if (!nested) return readCondition(found, scope);
  refuseOthers(nested);
  const hint = "; write (always (possible CONDITION)) or (always (imply CONDITION (possible CONDITION)))";
  return fail(nested, `${headOf(nested)} cannot stand inside a condition${headOf(nested) === "possible" ? hint : ""}`);
}

/** Reads what stands under any `and` and `forall`. */
function throughout<T>(found: Expression, context: Context, read: (list: List, context: Context) => T[]): T[] {
  const list = expectList(found, "a constraint in brackets");
  if (list.items.length === 0 || headOf(list) === "and")
    return bodyOf(list).flatMap((part) => throughout(part, context, read));
  if (headOf(list) !== "forall") return read(list, context);
  const [declared, body] = operandsOf(list, 2, "(forall (VARIABLES) CONSTRAINT)");
  const own = readVariableList(declared, context.scope.types);
  const twice = own.find(({ name }) => context.variables.some((outer) => outer.name === name));
  if (twice) fail(declared, `variable ${twice.name} is already declared by a forall around this one`);
  return throughout(
    body,
    { scope: withVariables(context.scope, own), variables: [...context.variables, ...own] },
    read,
  );
}

function readAlways(body: Expression, outer: Context): Constraint[] {
  const always = (found: Expression, context: Context): Constraint[] => [
    { kind: "always", variables: context.variables, condition: plainCondition(found, context) },
  ];
  if (operatorsIn(body).length === 0) return always(body, outer);
  return throughout(body, outer, (list, context): Constraint[] => {
    const [guard, inner] = headOf(list) === "imply" ? operandsOf(list, 2, "(imply CONDITION CONDITION)") : [];
    const possible = inner ?? list;
    if (!isList(possible) || operatorOf(possible) !== "possible") return always(list, context);
    const condition = plainCondition(operandsOf(possible, 1, "(possible CONDITION)")[0], context);
    const premise = guard ? plainCondition(guard, context) : TRUE_CONDITION;
    return [{ kind: "possible", variables: context.variables, premise, condition }];
  });
}

function readConstraint(list: List, context: Context): Constraint[] {
  const [kind, { variables }] = [headOf(list) ?? "", context];
  if (kind === "always") return readAlways(operandsOf(list, 1, "(always CONDITION)")[0], context);
  if (kind === "at-most-once")
    return [{ kind, variables, condition: plainCondition(operandsOf(list, 1, `(${kind} CONDITION)`)[0], context) }];
  if (kind === "sometime-before") {
    const [condition, earlier] = operandsOf(list, 2, `(${kind} CONDITION EARLIER-CONDITION)`);
    return [
      { kind, variables, condition: plainCondition(condition, context), earlier: plainCondition(earlier, context) },
    ];
  }
  refuseOthers(list);
  if (kind === "preference") fail(list, "a preference cannot stand inside another");
  const hint =
    kind === "possible" || context.scope.predicate.has(kind) || ["not", "or", "imply", "exists"].includes(kind)
      ? "; put it inside (always ...)"
      : didYouMean(kind, [...OPERATORS, "preference", "forall"]);
  return expected(list, "always, sometime-before or at-most-once", hint);
}

interface Entry {
  readonly name: string | undefined;
  readonly constraints: readonly Constraint[];
}

function readEntry(list: List, context: Context): Entry[] {
  if (headOf(list) !== "preference") return [{ name: undefined, constraints: readConstraint(list, context) }];
  const named = wordOf(list.items[1]) !== undefined;
  const parts = operandsOf(list, named ? 2 : 1, "(preference NAME CONSTRAINT)");
  const name = named ? expectName(parts[0], "the preference's name") : undefined;
  return [{ name, constraints: throughout(parts[parts.length - 1], context, readConstraint) }];
}

/** What a file holds: a problem's sections, or sections alone, or the constraints without their keyword. */
function entriesIn(source: Source, names: Names): Expression[] {
  const forms = readExpressions(source, names);
  if (forms.some((form) => headOf(form) === "define")) return constraintSections(source, names).flatMap(bodyOf);
  return forms.flatMap((form) => {
    const head = headOf(form) ?? "";
    if (head === ":constraints") return bodyOf(form as List);
    return head.startsWith(":") ? expected(form, "(:constraints ...)", didYouMean(head, [":constraints"])) : [form];
  });
}

/** In the order of the sources. As in PDDL3, preferences with one name are one property. */
export function readProperties(sources: readonly Source[], vocabulary: Vocabulary, objects: Objects): Property[] {
  const context = { scope: scopeOf(vocabulary, objects), variables: [] };
  const names = namesOf(vocabulary, objects.keys());
  const entries = sources
    .flatMap((source) => entriesIn(source, names))
    .flatMap((found) => throughout(found, context, readEntry));
  const taken = new Set(entries.map(({ name }) => name));
  const properties = new Map<string, Map<string, Constraint>>();
  let unnamed = 0;
  const freshName = (): string => (taken.has(`constraint-${++unnamed}`) ? freshName() : `constraint-${unnamed}`);
  for (const { name = freshName(), constraints } of entries) {
    const texts = constraints.map((one) => [constraintText(one, vocabulary), one] as const);
    properties.set(name, new Map([...(properties.get(name) ?? []), ...texts]));
  }
  return [...properties].map(([name, constraints]) => ({ name, constraints: [...constraints.values()] }));
}

function constraintText(constraint: Constraint, vocabulary: Vocabulary): string {
  const text = (condition: Condition): string => formulaText(condition, vocabulary);
  const condition = text(constraint.condition);
  const body =
    constraint.kind !== "possible"
      ? `(${constraint.kind} ${condition}${"earlier" in constraint ? ` ${text(constraint.earlier)}` : ""})`
      : isTrivial(constraint.premise)
        ? `(always (possible ${condition}))`
        : `(always (imply ${text(constraint.premise)} (possible ${condition})))`;
  const { variables } = constraint;
  return variables.length > 0 ? `(forall (${typedGroups(variables, vocabulary).join(" ")}) ${body})` : body;
}

/** On one line, without its name. */
export function propertyText({ constraints }: Property, vocabulary: Vocabulary): string {
  const texts = constraints.map((constraint) => constraintText(constraint, vocabulary));
  return texts.length === 1 ? texts[0] : `(${["and", ...texts].join(" ")})`;
}
