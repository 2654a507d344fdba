/** The user's words for a vocabulary. Every entry is optional, and every entry given must fit. */

import { InputError } from "../../core/errors.js";
import { isRecord } from "../../core/json.js";
import { Names } from "../../core/names.js";
import { didYouMean } from "../../core/suggest.js";
import { ROOT_TYPE } from "../../core/types.js";
import type { Signature, Vocabulary } from "../../core/vocabulary.js";
import { parseJson } from "../../folder/read-json.js";
import { fieldText } from "../../formats/check.js";
import type { Source } from "../../pddl/index.js";
import { fail } from "../../pddl/place.js";

/** Clauses in which `{0}`, `{1}` and so on stand for the arguments. */
export interface Phrasing {
  readonly true: string;
  readonly false: string;
}

export interface Glossary {
  readonly predicates: ReadonlyMap<string, Phrasing>;
  readonly capabilities: ReadonlyMap<string, string>;
  readonly types: ReadonlyMap<string, string>;
}

type Path = readonly string[];

interface Entry {
  readonly value: unknown;
  readonly path: Path;
}

/** A phrase is repeated for every claim that uses it. */
const LONGEST = 300;
/** As in `predicates.free.true`. */
const DEPTH = 3;

/** Throws an `InputError` that names the place and the cause. */
export function checkGlossary(source: Source, vocabulary: Vocabulary): Glossary {
  const json = parseJson(source);
  const keys = keysOf(source);
  const refuse = (path: Path, cause: string): never => {
    const at = keys.get(JSON.stringify(path));
    const message = path.length > 0 ? `${fieldText(path)}: ${cause}` : cause;
    if (at !== undefined) fail({ source, at }, message);
    throw new InputError(`${source.name}: ${message}`);
  };
  /** An object's entries by their names, which match as they do in PDDL. */
  const entries = (value: unknown, path: Path, known: readonly string[], unknown: string, example: string) => {
    if (!isRecord(value)) return refuse(path, `expected an object, such as ${example}`);
    const [found, names] = [new Map<string, Entry>(), new Names(known)];
    for (const [key, item] of Object.entries(value)) {
      const name = names.of(key.trim());
      if (!known.includes(name)) refuse([...path, key], `${unknown}${didYouMean(name, known)}`);
      if (found.has(name)) refuse([...path, key], "given twice");
      found.set(name, { value: item, path: [...path, key] });
    }
    return found;
  };
  const text = ({ value, path }: Entry): string => {
    const phrase =
      typeof value === "string" ? value.replace(/\s+/g, " ").trim() : refuse(path, "expected text in quotes");
    if (phrase.length > LONGEST) refuse(path, `longer than the limit of ${LONGEST} characters`);
    return phrase || refuse(path, "the text is empty");
  };

  const phrasing = ({ parameters }: Signature, value: unknown, path: Path): Phrasing => {
    const example = '{"true": "{0} is empty", "false": "{0} is busy"}';
    const sides = entries(value, path, ["true", "false"], 'expected "true" or "false"', example);
    const [yes, no] = ["true", "false"].map((side) => {
      const entry = sides.get(side) ?? refuse(path, `the sentence for "${side}" is missing`);
      const clause = text(entry).replace(/(?<!\.)\.$/, "");
      const fault = slotFault(clause, parameters.length);
      return fault ? refuse(entry.path, fault) : clause;
    });
    return yes === no ? refuse(path, 'the sentences for "true" and "false" are the same') : { true: yes, false: no };
  };

  const parts = ["predicates", "capabilities", "types"];
  const expected = 'expected "predicates", "capabilities" or "types"';
  const top = entries(json, [], parts, expected, '{"predicates": {...}, "capabilities": {...}}');
  const part = <Value>(
    key: string,
    noun: string,
    known: readonly string[],
    read: (entry: Entry, index: number) => Value,
  ): Map<string, Value> => {
    const { value, path } = top.get(key) ?? { value: {}, path: [] };
    const found = entries(value, path, known, `the vocabulary has no such ${noun}`, `{"${known[0] ?? "name"}": ...}`);
    return new Map([...found].map(([name, entry]) => [name, read(entry, known.indexOf(name))]));
  };
  const { predicates, actions, types } = vocabulary;
  const names = (signatures: readonly Signature[]): string[] => signatures.map(({ name }) => name);
  return {
    predicates: part("predicates", "predicate", names(predicates), ({ value, path }, index) =>
      phrasing(predicates[index], value, path),
    ),
    capabilities: part("capabilities", "action", names(actions), text),
    types: part("types", "type", [...types.keys(), ROOT_TYPE], text),
  };
}

/** A sentence that left out an argument would read the same for two different facts. */
function slotFault(clause: string, arity: number): string | undefined {
  const slots = Array.from({ length: arity }, (_, at) => `{${at}}`);
  const stray = clause.match(/\{\s*\??[\w-]*\s*\}/g)?.find((slot) => !slots.includes(slot));
  if (stray) return `${stray} is not an argument; this predicate has ${slots.join(", ") || "none"}`;
  const missing = slots.find((slot) => !clause.includes(slot));
  return missing && `the sentence leaves out ${missing}; it must name every argument`;
}

/** The path and offset of each key in valid JSON. A repeated key is refused: the parser would silently drop the first. */
function keysOf(source: Source): Map<string, number> {
  const [open, offsets] = [[] as string[], new Map<string, number>()];
  for (const { 0: token, 1: key, 2: colon, index: at } of source.text.matchAll(
    /("[^"\\]*(?:\\.[^"\\]*)*")(\s*:)?|[{}[]/g,
  )) {
    if (token === "[") break;
    if (token === "{") open.push("");
    else if (token === "}") open.pop();
    else if (colon && open.length <= DEPTH) {
      open[open.length - 1] = JSON.parse(key);
      const path = JSON.stringify(open);
      if (offsets.has(path)) fail({ source, at }, `${fieldText(open)}: given twice`);
      offsets.set(path, at);
    }
  }
  return offsets;
}
