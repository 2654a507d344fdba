import { atomText, EQUALS, type Literal, literalText } from "../core/atom.js";
import type { ActionModel, Model } from "../core/model.js";
import type { Parameter, Signature, Vocabulary } from "../core/vocabulary.js";
import { TOTAL_COST } from "./scope.js";

/** Comments for a written model. */
export interface Notes {
  /** Above the domain. */
  header?: string[];
  /** Above each action, by its name. */
  actions?: Map<string, string[]>;
  /** Beside a literal. The key is the very object that the model holds. */
  literals?: Map<Literal, string>;
}

/** Every character that some reader takes for the end of a line. */
const LINE_BREAK = /\r\n|[\n\v\f\r\u0085\u2028\u2029]/;

function comments(notes: readonly string[] = []): string[] {
  return notes.flatMap((note) => note.split(LINE_BREAK)).map((line) => `; ${line.replace(/\p{Cc}/gu, " ")}`.trimEnd());
}

function indented(lines: readonly string[]): string[] {
  return lines.map((line) => line && `  ${line}`);
}

/** `head`, then the items below it. The bracket closes on the last of them, unless a comment would swallow it. */
function block(head: string, items: readonly string[]): string[] {
  const lines = [`(${head}`, ...indented(items)];
  const last = lines[lines.length - 1];
  return last.includes(";") ? [...lines, ")"] : lines.with(-1, `${last})`);
}

function section(keyword: string, items: readonly string[]): string[] {
  return items.length > 0 ? block(keyword, items) : [];
}

/** Neighbours of one type share it: `a b - type`. */
function typedGroups(entries: readonly Parameter[], { types }: Vocabulary): string[] {
  const groups: Parameter[][] = [];
  entries.forEach((entry, index) => {
    if (entries[index - 1]?.type !== entry.type) groups.push([]);
    groups[groups.length - 1].push(entry);
  });
  return groups.map((group) => group.map(({ name }) => name).join(" ") + (types.size > 0 ? ` - ${group[0].type}` : ""));
}

function declarations(vocabulary: Vocabulary, features: readonly string[]): string[] {
  const { types, constants, predicates, functions } = vocabulary;
  const declaration = ({ name, parameters }: Signature): string =>
    atomText([name, ...typedGroups(parameters, vocabulary)]);
  const subtypes = [...types].flatMap(([name, parents]) => parents.map((type) => ({ name, type })));
  const objects = [...constants].map(([name, type]) => ({ name, type }));
  const requirements = [":strips", ...(types.size > 0 ? [":typing"] : []), ...features];
  if (functions.length > 0) requirements.push(":action-costs");
  const numbers = functions.map((signature) => `${declaration(signature)} - number`);
  return [
    `(:requirements ${requirements.join(" ")})`,
    ...section(":types", typedGroups(subtypes, vocabulary)),
    ...section(":constants", typedGroups(objects, vocabulary)),
    ...section(":predicates", predicates.map(declaration)),
    ...section(":functions", numbers),
  ];
}

function actionLines(vocabulary: Vocabulary, { name, parameters }: Signature, body: readonly string[]): string[] {
  return block(`:action ${name}`, [`:parameters (${typedGroups(parameters, vocabulary).join(" ")})`, ...body]);
}

function bodyLines({ precondition, effect, cost }: ActionModel, notes: Notes): string[] {
  const line = (literal: Literal): string => {
    const note = notes.literals?.get(literal);
    return [literalText(literal), ...comments(note ? [note.split(LINE_BREAK).join(" ")] : [])].join(" ");
  };
  const field = (keyword: string, items: string[]): string[] => {
    const [first, ...rest] = block("and", items);
    return [`${keyword} ${first}`, ...rest];
  };
  const costs = cost.map((term) => `(increase (${TOTAL_COST}) ${typeof term === "number" ? term : atomText(term)})`);
  return [...field(":precondition", precondition.map(line)), ...field(":effect", [...effect.map(line), ...costs])];
}

function domainText(name: string, lines: readonly string[], header?: readonly string[]): string {
  return [...comments(header), ...block(`define (domain ${name})`, lines), ""].join("\n");
}

/** Keeps the model's names and orders, so that other planners read it with the user's problem files. */
export function writeModel(model: Model, notes: Notes = {}): string {
  const conditions = model.actions.flatMap(({ precondition }) => precondition);
  const features = [
    ...(conditions.some(({ positive }) => !positive) ? [":negative-preconditions"] : []),
    ...(conditions.some(({ atom }) => atom[0] === EQUALS) ? [":equality"] : []),
  ];
  // Our reader lets `total-cost` go undeclared, but others don't.
  const undeclared =
    model.actions.some(({ cost }) => cost.length > 0) && !model.functions.some(({ name }) => name === TOTAL_COST);
  const functions = undeclared ? [{ name: TOTAL_COST, parameters: [] }, ...model.functions] : model.functions;
  const actions = model.actions.flatMap((action) => [
    "",
    ...comments(notes.actions?.get(action.name)),
    ...actionLines(model, action, bodyLines(action, notes)),
  ]);
  return domainText(model.name, [...declarations({ ...model, functions }, features), ...actions], notes.header);
}

export function writeVocabulary(vocabulary: Vocabulary): string {
  const actions = vocabulary.actions.flatMap((action) => ["", ...actionLines(vocabulary, action, [])]);
  return domainText(vocabulary.name, [...declarations(vocabulary, []), ...actions]);
}
