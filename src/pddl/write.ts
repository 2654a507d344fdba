import { atomText, type Literal } from "../core/atom.js";
import { underivable } from "../core/axioms.js";
import type { Action, Axiom, Condition, Domain, Effect } from "../core/domain.js";
import { partsOf } from "../core/formula.js";
import { domainOf, type Model } from "../core/model.js";
import { widenedPredicates } from "../core/typing.js";
import type { Signature, Vocabulary } from "../core/vocabulary.js";
import { block, comments, NARROWER, typedGroups } from "./layout.js";
import { requirementsOf } from "./requirements.js";
import { TOTAL_COST } from "./scope.js";
import { fieldLines, formulaLines, type Style } from "./write-formula.js";

/** Comments for a written domain. */
export interface DomainNotes {
  /** Above the domain. */
  header?: string[];
  /** Above each action, by its name. */
  actions?: Map<string, string[]>;
  /** Beside the first line of a condition or an effect, at any depth. The key is the very object that the domain holds. */
  formulas?: Map<Condition | Effect, string>;
}

/** Comments for a written model. */
export interface Notes extends Omit<DomainNotes, "formulas"> {
  /** Beside a literal. The key is the very object that the model holds. */
  literals?: Map<Literal, string>;
}

function declaration({ name, parameters }: Signature, vocabulary: Vocabulary): string {
  return atomText([name, ...typedGroups(parameters, vocabulary)]);
}

function section(keyword: string, items: readonly string[]): string[] {
  return items.length > 0 ? block(keyword, items) : [];
}

/** `written` are the predicates as other tools are to read them. */
function declarations(vocabulary: Vocabulary, features: readonly string[], written = vocabulary.predicates): string[] {
  const { types, constants, predicates, functions } = vocabulary;
  const subtypes = [...types].flatMap(([name, parents]) => parents.map((type) => ({ name, type })));
  const objects = [...constants].map(([name, type]) => ({ name, type }));
  const requirements = [":strips", ...(types.size > 0 ? [":typing"] : []), ...features];
  if (predicates.some(({ derived }) => derived)) requirements.push(":derived-predicates");
  if (functions.length > 0) requirements.push(":action-costs");
  const numbers = functions.map((signature) => `${declaration(signature, vocabulary)} - number`);
  return [
    `(:requirements ${requirements.join(" ")})`,
    ...section(":types", typedGroups(subtypes, vocabulary)),
    ...section(":constants", typedGroups(objects, vocabulary)),
    ...section(
      ":predicates",
      predicates.map((own, at) =>
        [...new Set([written[at], own])].map((one) => declaration(one, vocabulary)).join(NARROWER),
      ),
    ),
    ...section(":functions", numbers),
  ];
}

function actionLines(vocabulary: Vocabulary, { name, parameters }: Signature, body: readonly string[]): string[] {
  return block(`:action ${name}`, [`:parameters (${typedGroups(parameters, vocabulary).join(" ")})`, ...body]);
}

function bodyLines({ precondition, effect, cost }: Action, style: Style): string[] {
  const costs = cost.map((term) => `(increase (${TOTAL_COST}) ${typeof term === "number" ? term : atomText(term)})`);
  return [...fieldLines(":precondition", precondition, style), ...fieldLines(":effect", effect, style, costs)];
}

function axiomLines(axiom: Axiom, style: Style): string[] {
  return block(`:derived ${declaration(axiom, style.vocabulary)}`, formulaLines(axiom.body, style, 4));
}

/** Other planners want a body, and a rule that derives an atom from itself says nothing. */
function unknownRuleLines({ name, parameters }: Signature, style: Style): string[] {
  // A predicate's declaration may repeat a variable, but a rule's head may not.
  const repeats = new Set(parameters.map((parameter) => parameter.name)).size < parameters.length;
  const head = repeats ? parameters.map(({ type }, index) => ({ name: `?x${index + 1}`, type })) : parameters;
  const body: Condition = { kind: "atom", atom: [name, ...head.map((parameter) => parameter.name)] };
  const note = `The rules that derive ${name} are not known. Add them before planning with this file.`;
  return [...comments([note]), ...axiomLines({ name, parameters: head, body }, style)];
}

function domainText(name: string, lines: readonly string[], header?: readonly string[]): string {
  return [...comments(header), ...block(`define (domain ${name})`, lines), ""].join("\n");
}

/** Keeps the domain's names and orders, so that other planners read it with the user's problem files. */
export function writeDomain(domain: Domain, notes: DomainNotes = {}): string {
  return domainWith(domain.predicates, domain, notes);
}

function domainWith(predicates: Domain["predicates"], domain: Domain, notes: DomainNotes): string {
  const style: Style = { vocabulary: domain, notes: notes.formulas };
  // Our reader lets `total-cost` go undeclared, but others don't.
  const undeclared =
    domain.actions.some(({ cost }) => cost.length > 0) && !domain.functions.some(({ name }) => name === TOTAL_COST);
  const functions = undeclared ? [{ name: TOTAL_COST, parameters: [] }, ...domain.functions] : domain.functions;
  const definitions = [
    ...(domain.axioms ?? []).map((axiom) => axiomLines(axiom, style)),
    ...underivable(domain).map((predicate) => unknownRuleLines(predicate, style)),
    ...domain.actions.map((action) => [
      ...comments(notes.actions?.get(action.name)),
      ...actionLines(domain, action, bodyLines(action, style)),
    ]),
  ];
  const head = declarations({ ...domain, functions }, requirementsOf(domain), predicates);
  return domainText(domain.name, [...head, ...definitions.flatMap((lines) => ["", ...lines])], notes.header);
}

/** A type checker rejects `(open ?i)` if `open` wants a subtype of `?i`, so such a predicate is declared more widely. */
export function writeModel(model: Model, notes: Notes = {}): string {
  const domain = domainOf(model);
  const literals = model.actions.flatMap(({ precondition, effect }) => [...precondition, ...effect]);
  const written = domain.actions.flatMap(({ precondition, effect }) => [...partsOf(precondition), ...partsOf(effect)]);
  const formulas = new Map(written.map((formula, index) => [formula, notes.literals?.get(literals[index]) ?? ""]));
  return domainWith(widenedPredicates(model), domain, { ...notes, formulas });
}

export function writeVocabulary(vocabulary: Vocabulary): string {
  const derived = vocabulary.predicates.filter((predicate) => predicate.derived);
  const marks = derived.map((predicate) => `(:derived ${declaration(predicate, vocabulary)})`);
  const actions = vocabulary.actions.flatMap((action) => ["", ...actionLines(vocabulary, action, [])]);
  return domainText(vocabulary.name, [...declarations(vocabulary, []), ...marks, ...actions]);
}
