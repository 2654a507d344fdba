import type { Random } from "../../../core/random.js";
import { atomInWords, type Glossary, meaningOf } from "../glossary.js";
import { byDirections, enumerated, type Formula, type Language } from "../language.js";
import { type Logic, logicText, type Names, namesOf } from "../logic-syntax.js";
import { sharesNotation } from "../replies.js";
import { isContingent, prenex, propositional, threeCnf } from "./grammar.js";
import { parseLogic, respelled, tokensOf } from "./parse.js";

const CONNECTIVES =
  "¬ is negation, ∧ is conjunction and ∨ is disjunction. They bind in that order, tightest first; parentheses group.";
const QUANTIFIERS =
  '"∀x1." means for all x1 and "∃x1." means there is an x1. Each reaches as far to the right as it can. ' +
  "A predicate takes its arguments in parentheses, and their order matters.";

const WORDS = new Map([
  ["and", "∧"],
  ["or", "∨"],
  ["not", "¬"],
]);

const LISTS = {
  "∧": "statements that all hold",
  "∨": "statements of which at least one holds",
  "→": "statements of which the first implies the second",
  "↔": "statements that are both true or both false",
};

const predicatesOf = ({ arities }: Names): string[] =>
  [...arities.keys()].sort(new Intl.Collator("en", { numeric: true }).compare);

function glossed(names: Names): Formula["names"] {
  return [...predicatesOf(names), ...[...names.constants].sort()].map((name) => {
    const terms = ["x", "y"].slice(0, names.arities.get(name) ?? 0);
    return { atom: [name, ...terms], text: logicText({ kind: "atom", name, terms }) };
  });
}

function inWords(formula: Logic, glossary: Glossary): string {
  const words = (inner: Logic): string => inWords(inner, glossary);
  if (formula.kind === "atom") return atomInWords([formula.name, ...formula.terms], glossary);
  if (formula.kind === "¬") return `it is not the case that ${words(formula.operand)}`;
  if ("operands" in formula) return `there are ${enumerated(LISTS[formula.kind], formula.operands.map(words))}`;
  const { kind, variable, body } = formula;
  return `${kind === "∀" ? `for every ${variable},` : `there is some ${variable} such that`} ${words(body)}`;
}

/** With each atom's meaning turned back into the atom, so that a copy cannot hide behind the meanings. */
function withoutMeanings(description: string, formula: Logic, glossary: Glossary): string {
  const atomsIn = (inner: Logic): Extract<Logic, { kind: "atom" }>[] => {
    if (inner.kind === "atom") return [inner];
    return ("body" in inner ? [inner.body] : inner.kind === "¬" ? [inner.operand] : inner.operands).flatMap(atomsIn);
  };
  return atomsIn(formula)
    .filter(({ name, terms }) => meaningOf([name, ...terms], glossary) !== undefined)
    .map((atom) => [atomInWords([atom.name, ...atom.terms], glossary).toLowerCase(), logicText(atom)])
    .sort(([a], [b]) => b.length - a.length)
    .reduce((text, [meaning, atom]) => text.replaceAll(meaning, atom), description.toLowerCase());
}

function vocabularyOf(all: Names): string {
  const [{ arities, constants }, names] = [all, predicatesOf(all)];
  if (!arities.get(names[0])) return `Propositions: ${names.join(", ")}`;
  const predicates = names.map((name) => `${name} (${arities.get(name) === 1 ? "one argument" : "two arguments"})`);
  return `Predicates: ${predicates.join(", ")}\nObjects: ${[...constants].sort().join(", ") || "none"}`;
}

/** The formula with words for its connectives, brackets and all. Without brackets, that is simply English. */
function isTransliterated(description: string, text: string): boolean {
  const matrix = text.replace(/^(?:[∀∃]\w+\. )+\((.*)\)$|^(?:[∀∃]\w+\. )+/, "$1");
  const spaced = (words: string): string =>
    tokensOf(words)
      .map((token) => WORDS.get(token) ?? token)
      .join(" ");
  return /(?<!\w)\(/.test(matrix) && spaced(description).includes(spaced(matrix));
}

export function logicFormula(original: Logic): Formula {
  const [text, names] = [logicText(original), namesOf(original)];
  return {
    text,
    vocabulary: vocabularyOf(names),
    names: glossed(names),
    inWords: (glossary) => `It says that ${inWords(original, glossary)}.`,
    isCopiedIn: (description, glossary = new Map()) =>
      sharesNotation(respelled(description), text, /[¬∧∨∀∃]/g) ||
      isTransliterated(description, text) ||
      isTransliterated(withoutMeanings(description, original, glossary), text),
    read(reply) {
      const returned = parseLogic(reply, names);
      return async (prover) =>
        logicText(returned) === text
          ? byDirections("yes", "yes")
          : byDirections(
              await prover.implies(original, returned, names),
              await prover.implies(returned, original, names),
            );
    },
  };
}

function language(
  noun: string,
  syntax: string,
  grammar: (random: Random, size: number) => Logic | undefined,
): Language {
  return {
    noun,
    syntax,
    needsProver: true,
    generate(random, size) {
      const formula = grammar(random, size);
      return formula && isContingent(random, formula) ? logicFormula(formula) : undefined;
    },
  };
}

export const THREE_CNF: Language = {
  ...language("formula of propositional logic", CONNECTIVES, threeCnf),
  sizeStep: 3,
};
export const PROPOSITIONAL = language("formula of propositional logic", CONNECTIVES, propositional);
export const FIRST_ORDER = language("formula of first-order logic", `${CONNECTIVES} ${QUANTIFIERS}`, prenex);
