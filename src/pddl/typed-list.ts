// Lists of the form `a b - type c`, in which types, objects and variables are declared.
import { didYouMean } from "../core/suggest.js";
import { eitherType, ROOT_TYPE, type TypeTree } from "../core/types.js";
import type { Objects, Parameter } from "../core/vocabulary.js";
import { bodyOf } from "./definition.js";
import { expected, expectList, expectName, expectVariable, expectWord } from "./expect.js";
import { LIMITS } from "./limits.js";
import { fail } from "./place.js";
import { type Expression, headOf, isList, type List, type Word, wordOf, writtenAs } from "./sexpr.js";

export interface Typed {
  readonly name: Word;
  readonly type: string;
}

function readType(found: Expression, types: TypeTree | undefined): string {
  if (isList(found) && (headOf(found) !== "either" || found.items.length < 2)) {
    expected(found, "a type or (either TYPE ...)");
  }
  const members = isList(found) ? bodyOf(found) : [found];
  if (members.length > LIMITS.width) fail(found, `more than the limit of ${LIMITS.width} types in one either`);
  const names = members.map((member) => {
    const name = expectName(member, "a type");
    if (!types || name === ROOT_TYPE || types.has(name)) return name;
    return fail(member, `type ${name} is not declared in :types${didYouMean(name, [...types.keys(), ROOT_TYPE])}`);
  });
  return eitherType([...new Set(names)]);
}

/** With `types`, every type must be one of them. Only with `mayBeEmpty` may a type have no names before it. */
export function readTypedList(items: readonly Expression[], types?: TypeTree, mayBeEmpty = false): Typed[] {
  const result: Typed[] = [];
  let pending: Word[] = [];
  const settle = (type: string): void => {
    for (const name of pending) result.push({ name, type });
    pending = [];
  };
  for (let index = 0; index < items.length; index++) {
    const item = expectWord(items[index], "a name");
    const { source, at, word } = item;
    if (word.startsWith("-") && pending.length === 0 && !mayBeEmpty) fail(item, 'expected a name before "-"');
    if (word === "-") {
      settle(readType(items[++index] ?? fail(item, 'expected a type after "-"'), types));
    } else if (word.startsWith("-")) {
      settle(readType({ source, at: at + 1, word: word.slice(1) }, types));
    } else if (word.endsWith("-") && (!types || types.has(wordOf(items[index + 1]) ?? ""))) {
      // Taken at its word, `a- block` would declare two untyped names.
      fail(item, `expected a space between ${word.slice(0, -1)} and "-"`);
    } else {
      pending.push(item);
    }
  }
  settle(ROOT_TYPE);
  return result;
}

const spelling = (name: Word): string => writtenAs(name).normalize("NFC");

/** The objects of these sections, after the `constants`. Repeating a declaration is harmless; changing it is not. */
export function readObjects(sections: readonly List[], types: TypeTree, constants: Objects = new Map()): Objects {
  const objects = new Map(constants);
  const spellings = new Map<string, string>();
  // Problem generators print `- board` even when there are no boards.
  for (const { name, type } of sections.flatMap((section) => readTypedList(bodyOf(section), types, true))) {
    const key = expectName(name, "an object's name");
    const [earlierType, earlier] = [objects.get(key) ?? type, spellings.get(key) ?? spelling(name)];
    if (earlierType !== type || earlier !== spelling(name)) {
      const first = `${constants.has(key) ? "the domain's constant " : ""}${earlier} - ${earlierType}`;
      const hint = earlier === spelling(name) ? "" : " (names ignore case)";
      fail(name, `duplicate object ${key}: ${spelling(name)} - ${type} is already declared as ${first}${hint}`);
    }
    objects.set(key, type);
    spellings.set(key, earlier);
  }
  return objects;
}

/** A predicate's variables only count its places, so they may repeat. */
export function readVariables(items: readonly Expression[], types: TypeTree, mayRepeat = false): Parameter[] {
  const seen = new Set<string>();
  return readTypedList(items, types).map(({ name, type }, index) => {
    if (index === LIMITS.width) fail(name, `more than the limit of ${LIMITS.width} variables in one list`);
    if (seen.has(name.word) && !mayRepeat) fail(name, `duplicate variable ${name.word}`);
    seen.add(name.word);
    return { name: expectVariable(name), type };
  });
}

export function readVariableList(found: Expression, types: TypeTree): Parameter[] {
  return readVariables(expectList(found, "variables in brackets, such as (?x - type)").items, types);
}
