// Checks on the shape of one expression. Each failure says what was expected and what came.
import { UnsupportedError } from "../core/errors.js";
import { didYouMean } from "../core/suggest.js";
import { fail } from "./place.js";
import { type Expression, headOf, isList, type List, type Word, wordOf } from "./sexpr.js";

/** Real names go beyond PDDL's own rule, so only the punctuation that a slip would hide in a name is refused. */
const NOT_A_NAME = /^$|^[-?:=]|[,"[\]{}\p{C}\uFFFD]/u;
/** The dashes and quotes of a word processor. Such a dash before a type would pass for one more object. */
const TYPOGRAPHIC = /[\u2010-\u201F\u2212]/;
const NUMBER = /^[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?$/;

const FEATURES: Record<string, string[]> = {
  "durative actions": [":durative-action", ":duration"],
  "PDDL 1.2 axioms": [":axiom"],
  "processes and events": [":process", ":event"],
  "trajectory constraints in a domain": [":constraints", ":safety"],
  "hierarchical tasks": [":task", ":method", ":htn", ":expansion"],
  "sensing actions": [":observe"],
  "local variables": [":vars"],
  "domain extensions": [":extends"],
  "timeless facts": [":timeless"],
  preferences: ["preference"],
  "probabilistic effects": ["probabilistic", ":goal-reward"],
  "non-deterministic outcomes": ["oneof", "unknown"],
  "numeric conditions": ["<", "<=", ">", ">="],
  "numeric effects": ["increase", "decrease", "assign", "scale-up", "scale-down"],
  "arithmetic expressions": ["+", "-", "*", "/"],
};

export function expected(found: Expression, what: string, hint = ""): never {
  const shown = isList(found) ? `(${headOf(found) ?? ""}${found.items.length > 0 ? " ..." : ""})` : found.word;
  fail(found, `expected ${what}, but found "${shown}"${hint}`);
}

export function unsupported(place: Expression, feature: string, hint = ""): never {
  fail(place, `${feature} are not supported${hint}`, UnsupportedError);
}

/** Fails on a word that is none of `known`, naming the feature of PDDL that it belongs to, if it does. */
export function unknownWord(found: Word, message: string, known: Iterable<string>): never {
  const feature = Object.keys(FEATURES).find((name) => FEATURES[name].includes(found.word));
  if (feature) unsupported(found, `${feature} (${found.word})`);
  fail(found, message + didYouMean(found.word, known));
}

export function expectList(found: Expression, what: string): List {
  return isList(found) ? found : expected(found, what);
}

export function expectWord(found: Expression, what: string): Word {
  return isList(found) ? expected(found, what) : found;
}

export function expectName(found: Expression, what: string): string {
  const { word } = expectWord(found, what);
  if (TYPOGRAPHIC.test(word)) expected(found, what, ', which has a typographic dash or quote; use a plain "-"');
  return NOT_A_NAME.test(word) ? expected(found, what) : word;
}

export function expectVariable(found: Word): string {
  const { word } = found;
  return word.startsWith("?") && !NOT_A_NAME.test(word.slice(1)) ? word : expected(found, "a variable such as ?x");
}

export function numberOf(found: Expression | undefined): number | undefined {
  const word = wordOf(found) ?? "";
  return NUMBER.test(word) && Number.isFinite(Number(word)) ? Number(word) : undefined;
}

/** What follows the head of a list that must look like `form`. */
export function operandsOf(list: List, count: number, form: string): Expression[] {
  const operands = list.items.slice(1);
  if (operands.length === count) return operands;
  const found = `${operands.length} ${operands.length === 1 ? "part" : "parts"}`;
  fail(operands[count] ?? list, `expected ${form}, but found ${found} after ${headOf(list)}`);
}
