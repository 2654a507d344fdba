/** PDDL capabilities. Two are equivalent if they apply in the same states with the same result, as `assay diff` decides. */
import { atomKey, atomText, type Literal, literalOf, literalText } from "../../core/atom.js";
import { diffModels } from "../../core/diff.js";
import type { Domain } from "../../core/domain.js";
import { InputError, UnsupportedError } from "../../core/errors.js";
import { modelOf } from "../../core/model.js";
import { pick, type Random } from "../../core/random.js";
import { readDomain } from "../../pddl/index.js";
import { headOf, readExpressions } from "../../pddl/sexpr.js";
import { Unparsable } from "../client/index.js";
import { atomInWords, type Glossary } from "./glossary.js";
import { below, type Comparison, type Formula, type Language, numbered } from "./language.js";
import { sharesNotation } from "./replies.js";

const NAME = "act";

function compare(original: Domain, returned: Domain): Comparison {
  try {
    const { equal, changes, signatures } = diffModels(modelOf(original, NAME), modelOf(returned, NAME));
    const details = changes.map(({ part, literal, change }) => `${part} ${literal} ${change}`);
    if (signatures.length > 0) details.push("another name or number of parameters");
    return equal ? { verdict: "equivalent" } : { verdict: "different", detail: details.join("; ") };
  } catch (error) {
    if (!(error instanceof UnsupportedError)) throw error;
    return { verdict: "unknown", detail: "the reply has a disjunction, a quantifier or a conditional effect" };
  }
}

function inWords(domain: Domain, parameters: readonly string[], glossary: Glossary): string {
  const [{ precondition, effect }] = modelOf(domain, NAME).actions;
  const all = (literals: readonly Literal[]): string =>
    literals
      .map(({ atom, positive }) => `${positive ? "true" : "false"} that ${atomInWords(atom, glossary)}`)
      .join(", and ");
  const when = precondition.length > 0 ? `when it is ${all(precondition)}` : "at any time";
  return `The action ${NAME} takes ${parameters.join(", ")}. It can be done ${when}. It makes it ${all(effect)}.`;
}

export function capabilityFormula(text: string, predicates: readonly string[], parameters: readonly string[]): Formula {
  const domainWith = (action: string): Domain =>
    readDomain({ name: NAME, text: `(define (domain d) (:predicates ${predicates.join(" ")})\n${action}\n)` });
  return {
    text,
    vocabulary: `Action: ${NAME}\nParameters, in order: ${parameters.join(" ")}\nPredicates: ${predicates.join(" ")}`,
    names: predicates.map((predicate) => ({ text: predicate, atom: literalOf(predicate).atom })),
    inWords: (glossary) => inWords(domainWith(text), parameters, glossary),
    isCopiedIn: (description) => sharesNotation(description, text, /\(\s?pred\d+(?:\s+\??\w+){1,2}\s?\)/gi),
    read(reply) {
      try {
        const expressions = readExpressions({ name: NAME, text: reply });
        if (expressions.length !== 1 || headOf(expressions[0]) !== ":action")
          throw new Unparsable("the reply is not one (:action ...)");
        const returned = domainWith(reply);
        return async () => compare(domainWith(text), returned);
      } catch (error) {
        throw error instanceof InputError ? new Unparsable("the reply is not valid PDDL over the vocabulary") : error;
      }
    },
  };
}

function generate(random: Random, size: number): Formula {
  const parameters = numbered("?x", 2 + below(random, 2));
  const predicates = numbered("pred", 2 + size).map((name) => [name, ...["?a", "?b"].slice(0, 1 + below(random, 2))]);
  /** The literals have different atoms, and none repeats one of `known`: each says something. */
  const draw = (count: number, positiveShare: number, known: readonly Literal[]): Literal[] => {
    const drawn = new Map<string, Literal>();
    while (drawn.size < count) {
      const atom = pick(random, predicates).map((term, index) => (index === 0 ? term : pick(random, parameters)));
      const earlier = known.find((literal) => atomKey(literal.atom) === atomKey(atom));
      drawn.set(atomKey(atom), { atom, positive: earlier ? !earlier.positive : random() < positiveShare });
    }
    return [...drawn.values()];
  };
  const precondition = draw(size === 1 ? 0 : 1 + below(random, size - 1), 0.7, []);
  const effect = draw(size - precondition.length, 0.5, precondition);
  const all = (literals: readonly Literal[]): string => atomText(["and", ...literals.map(literalText)]);
  const text = `(:action ${NAME} :parameters ${atomText(parameters)} :precondition ${all(precondition)} :effect ${all(effect)})`;
  const used = new Set([...precondition, ...effect].map(({ atom }) => atom[0]));
  return capabilityFormula(text, predicates.filter(([name]) => used.has(name)).map(atomText), parameters);
}

export const CAPABILITY: Language = {
  noun: "PDDL action",
  syntax:
    "The form is (:action NAME :parameters (...) :precondition (and ...) :effect (and ...)), without types. " +
    "Each (and ...) lists atoms, such as (PREDICATE ?x1), and negated ones, such as (not (PREDICATE ?x1)).",
  generate,
};
