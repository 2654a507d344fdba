import type { Random } from "../../../core/random.js";
import { byDirections, type Formula, type Language } from "../language.js";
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

function vocabularyOf({ arities, constants }: Names): string {
  const names = [...arities.keys()].sort(new Intl.Collator("en", { numeric: true }).compare);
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
    isCopiedIn: (description) =>
      sharesNotation(respelled(description), text, /[¬∧∨∀∃]/g) || isTransliterated(description, text),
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
