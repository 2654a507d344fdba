import { EQUALS } from "../core/atom.js";
import type { Action, CostTerm, Domain } from "../core/domain.js";
import { namesOf } from "../core/names.js";
import type { TypeTree } from "../core/types.js";
import { type Signature, type Vocabulary, vocabularyOf } from "../core/vocabulary.js";
import { bodyOf, readDefinition } from "./definition.js";
import { readDerived } from "./derived.js";
import { expected, expectList, expectName, expectWord, unknownWord, unsupported } from "./expect.js";
import { CONNECTIVES, readCondition, readEffect } from "./formula.js";
import { NARROWER } from "./layout.js";
import { fail } from "./place.js";
import { type Scope, scopeOf, withVariables } from "./scope.js";
import { type Expression, headOf, isList, type List } from "./sexpr.js";
import type { Source } from "./source.js";
import { readTypeTree } from "./type-tree.js";
import { readObjects, readVariableList, readVariables } from "./typed-list.js";

// Real files both omit requirements and declare ones they never use, so a feature is judged where it is used.
const SECTIONS = [":action", ":predicates", ":types", ":constants", ":functions", ":derived", ":requirements"];
const FIELDS = [":parameters", ":precondition", ":effect"];

function readSignatures(items: readonly Expression[], role: string, types: TypeTree): Signature[] {
  const signatures = new Map<string, Signature>();
  const shape = ({ parameters }: Signature): string => parameters.map(({ type }) => type).join(" ");
  for (const item of items) {
    const list = expectList(item, `a ${role} such as (name ?x - type)`);
    const name = expectName(list.items[0] ?? list, `a ${role}'s name`);
    if (CONNECTIVES.has(name)) expected(list.items[0], `a ${role}'s name`, ", which is a reserved word");
    const signature = { name, parameters: readVariables(bodyOf(list), types, true) };
    const earlier = signatures.get(name) ?? signature;
    if (shape(earlier) !== shape(signature)) fail(list, `duplicate ${role} ${name}, with other parameters than before`);
    signatures.set(name, earlier);
  }
  return [...signatures.values()];
}

/** The declarations of a `:functions` section, without the `- number` that may follow each. */
function numericFunctions(section: List): Expression[] {
  return bodyOf(section).filter((item, index) => {
    if (isList(item)) return true;
    const previous = section.items[index];
    const isType = item.word.startsWith("-") || (!isList(previous) && previous.word === "-");
    if (isType && !["-", "number", "-number"].includes(item.word)) unsupported(item, "functions that are not numbers");
    return !isType;
  });
}

function readFields(items: readonly Expression[]): Map<string, Expression> {
  const fields = new Map<string, Expression>();
  const what = ":parameters, :precondition or :effect";
  for (let index = 0; index < items.length; index += 2) {
    const item = items[index];
    if (isList(item) && index > 0) expected(item, what, "; several conditions or effects go inside (and ...)");
    const key = expectWord(item, what);
    if (!FIELDS.includes(key.word)) unknownWord(key, `expected ${what}, but found "${key.word}"`, FIELDS);
    if (fields.has(key.word)) fail(key, `expected one ${key.word} in an action, but this is a second`);
    fields.set(key.word, items[index + 1] ?? fail(key, `expected a list after ${key.word}`));
  }
  return fields;
}

function readAction(section: List, outer: Scope): Action {
  const name = expectName(section.items[1] ?? section, "the action's name");
  const fields = readFields(section.items.slice(2));
  const field = (key: string): Expression => fields.get(key) ?? { ...section, items: [] };
  const parameters = readVariableList(field(":parameters"), outer.types);
  const scope = withVariables(outer, parameters);
  const cost: CostTerm[] = [];
  const precondition = readCondition(field(":precondition"), scope);
  return { name, parameters, precondition, effect: readEffect(field(":effect"), scope, cost), cost };
}

const WIDENED = new RegExp(`^[ \\t]*\\([^;\\r\\n]*${NARROWER}(?=\\()`, "gim");

/** Takes the vocabulary's own declarations in place of those that a learned model widened. Positions stay. */
function narrowed(source: Source): Source {
  return { ...source, text: source.text.replace(WIDENED, (wide) => " ".repeat(wide.length)) };
}

/** Names that it shares with `like` are spelled as they are there. */
export function readDomain(source: Source, like?: Vocabulary): Domain {
  const { name, all } = readDefinition(narrowed(source), "domain", SECTIONS, like && namesOf(like));
  // A section that a misplaced bracket put in here would otherwise vanish.
  for (const flag of all(":requirements").flatMap(bodyOf)) expectWord(flag, "a requirement such as :strips");
  const types = readTypeTree(all(":types"));
  const constants = readObjects(all(":constants"), types);
  const declared = all(":predicates").flatMap(bodyOf);
  const predicates = readSignatures(
    declared.filter((item) => headOf(item) !== EQUALS),
    "predicate",
    types,
  );
  const functions = readSignatures(all(":functions").flatMap(numericFunctions), "function", types);
  const vocabulary: Vocabulary = { name, types, constants, predicates, functions, actions: [] };
  const domain = { ...vocabulary, ...readDerived(all(":derived"), vocabulary) };
  const scope = scopeOf(domain, constants);
  const actions = new Map<string, Action>();
  for (const section of all(":action")) {
    const action = readAction(section, scope);
    if (actions.has(action.name)) fail(section.items[1], `duplicate action ${action.name}`);
    actions.set(action.name, action);
  }
  return { ...domain, actions: [...actions.values()] };
}

/** Actions and axioms are checked before they are dropped: a fault there often means a missing declaration. */
export function readVocabulary(source: Source, like?: Vocabulary): Vocabulary {
  return vocabularyOf(readDomain(source, like));
}
