/**
 * Any condition or effect as one clause. Where the sentences for its facts allow it, a quantifier becomes a noun
 * phrase: "every passenger who is aboard and wants the floor is then served". Brackets keep deeper nesting unambiguous.
 */
import { type Atom, EQUALS } from "../../core/atom.js";
import type { Condition, Effect } from "../../core/domain.js";
import type { Parameter } from "../../core/vocabulary.js";
import type { Inline } from "../document.js";
import {
  asResult,
  gapPhrase,
  isPerson,
  joined,
  mentions,
  type Variable,
  verbPhrase,
  type Words,
  whosePhrase,
} from "./clauses.js";
import { indefinite } from "./english.js";

export interface Lexicon {
  /** "the starting site", for each parameter. */
  readonly roles: ReadonlyMap<string, string>;
  noun(variable: Parameter): string;
  fact(predicate: string, value: boolean, terms: Words): Words;
}

type Scope = ReadonlyMap<string, Variable>;

/** A `list` is clauses joined by "and". A `complex` one would swallow whatever followed it, or be swallowed. */
interface Clause {
  readonly words: Words;
  readonly form: "simple" | "list" | "complex";
  /** The two sides, if it says that they are not the same. */
  readonly unequal?: Words;
}

const complex = (...words: Words): Clause => ({ words, form: "complex" });
const enclosed = ({ words, form }: Clause): Words => (form === "complex" ? ["(", ...words, ")"] : words);
const not = (operand: Condition): Condition => (operand.kind === "not" ? operand.operand : { kind: "not", operand });

export function conditionWords(lexicon: Lexicon, condition: Condition): Inline[] {
  return named(lexicon, new Writer(lexicon).condition(condition, new Map()).words);
}

export function effectWords(lexicon: Lexicon, effect: Effect): Inline[] {
  return named(lexicon, all(new Writer(lexicon).results(effect, new Map()), "nothing changes").words);
}

/** Moves a negation one level inward, unless it stands before an atom or an `exists`. */
function inward(condition: Condition): Condition {
  if ("operands" in condition && condition.operands.length === 1) return inward(condition.operands[0]);
  if (condition.kind !== "not") return condition;
  const inner = condition.operand;
  switch (inner.kind) {
    case "not":
      return inward(inner.operand);
    case "and":
    case "or":
      return inward({ kind: inner.kind === "and" ? "or" : "and", operands: inner.operands.map(not) });
    case "imply":
      return { kind: "and", operands: [inner.premise, not(inner.conclusion)] };
    case "forall":
      return { kind: "exists", variables: inner.variables, body: not(inner.body) };
    default:
      return condition;
  }
}

function operandsOf(kind: "and" | "or", given: Condition): Condition[] {
  const condition = inward(given);
  return condition.kind === kind ? condition.operands.flatMap((operand) => operandsOf(kind, operand)) : [condition];
}

function all(clauses: readonly Clause[], none = "nothing is needed"): Clause {
  if (clauses.length < 2) return clauses[0] ?? { words: [none], form: "simple" };
  return { words: joined(clauses.map(enclosed), ", ", " and "), form: "list" };
}

class Writer {
  constructor(private readonly lexicon: Lexicon) {}

  condition(given: Condition, scope: Scope): Clause {
    const condition = inward(given);
    switch (condition.kind) {
      case "atom":
        return this.fact(condition.atom, true, scope);
      case "not": {
        const { operand } = condition;
        if (operand.kind === "atom") return this.fact(operand.atom, false, scope);
        return this.exists(operand as Condition & { kind: "exists" | "forall" }, false, scope);
      }
      case "and":
        return all(this.conjuncts(condition, scope));
      case "or":
        return either(operandsOf("or", condition).map((operand) => this.condition(operand, scope)));
      case "imply":
        return provided(this.conjuncts(condition.premise, scope), this.conjuncts(condition.conclusion, scope), "then ");
      case "exists":
        return this.exists(condition, true, scope);
      case "forall":
        return this.forall(condition.variables, inward(condition.body), scope);
    }
  }

  results(effect: Effect, scope: Scope): Clause[] {
    switch (effect.kind) {
      case "add":
      case "delete":
        return [{ words: asResult(this.fact(effect.atom, effect.kind === "add", scope).words), form: "simple" }];
      case "and":
        return effect.operands.flatMap((operand) => this.results(operand, scope));
      case "when": {
        const results = this.results(effect.body, scope);
        return results.length > 0 ? [provided(this.conjuncts(effect.condition, scope), results, "")] : [];
      }
      case "forall": {
        const [variables, inner] = this.declare(effect.variables, scope);
        const { body } = effect;
        const results = this.results(body.kind === "when" ? body.body : body, inner);
        const conditions = body.kind === "when" ? this.conjuncts(body.condition, inner) : [];
        return results.length > 0 ? [every(variables, conditions, results, "")] : [];
      }
    }
  }

  private conjuncts(condition: Condition, scope: Scope): Clause[] {
    return operandsOf("and", condition).map((operand) => this.condition(operand, scope));
  }

  private fact([predicate, ...terms]: Atom, value: boolean, scope: Scope): Clause {
    const said = terms.map((term): Words[number] => {
      const [refers, role] = [scope.get(term), this.lexicon.roles.get(term)];
      return refers ? { refers } : role ? { role } : { name: term };
    });
    const unequal = predicate === EQUALS && !value ? said : undefined;
    return { words: this.lexicon.fact(predicate, value, said), form: "simple", unequal };
  }

  private declare(parameters: readonly Parameter[], scope: Scope): [Variable[], Scope] {
    const variables = parameters.map((parameter) => ({ noun: this.lexicon.noun(parameter) }));
    return [variables, new Map([...scope, ...parameters.map(({ name }, at) => [name, variables[at]] as const)])];
  }

  private forall(declared: readonly Parameter[], body: Condition, scope: Scope): Clause {
    const options = operandsOf("or", body);
    const [denied, rest] = [true, false].map((wanted) => options.filter(({ kind }) => (kind === "not") === wanted));
    if (rest.length === 0) return this.exists({ variables: declared, body: not(body) }, false, scope);
    const { premise, conclusion } =
      body.kind === "imply"
        ? body
        : ({
            premise: { kind: "and", operands: denied.map(not) },
            conclusion: { kind: "or", operands: rest },
          } as const);
    const [variables, inner] = this.declare(declared, scope);
    return every(variables, this.conjuncts(premise, inner), this.conjuncts(conclusion, inner), "then ");
  }

  private exists(formula: { variables: readonly Parameter[]; body: Condition }, value: boolean, scope: Scope): Clause {
    if (formula.variables.length === 0) return this.condition(value ? formula.body : not(formula.body), scope);
    const [variables, inner] = this.declare(formula.variables, scope);
    const conditions = this.conjuncts(formula.body, inner);
    const article = ({ noun }: Variable): string => (value ? indefinite(noun).slice(0, -noun.length) : "no ");
    const [first] = variables;
    if (variables.length > 1) {
      const nouns = variables.map((introduces) => [
        value || introduces === first ? article(introduces) : "",
        { introduces },
      ]);
      const such = conditions.length > 0 ? [" such that ", ...all(conditions).words] : [];
      return complex("there are ", ...joined(nouns, ", ", " and "), ...such);
    }
    const [only] = conditions;
    const verb = conditions.length === 1 && only.form === "simple" && verbPhrase(only.words, first);
    if (verb) return { words: [value ? "some " : "no ", { introduces: first }, ...verb], form: "simple" };
    return complex("there is ", article(first), { introduces: first }, ...relative(first, conditions).words);
  }
}

function either(options: readonly Clause[]): Clause {
  if (options.length < 2) return options[0] ?? { words: ["the impossible holds"], form: "simple" };
  const separator = options.some(({ form }) => form === "list") ? "; or " : options.length > 2 ? ", or " : " or ";
  return complex("either ", ...joined(options.map(enclosed), separator));
}

/** `then` is empty before an effect, which has a "then" of its own. */
function provided(conditions: readonly Clause[], results: readonly Clause[], then: string): Clause {
  if (conditions.length === 0) return all(results);
  const premise = all(conditions);
  const long = premise.words.some((part) => typeof part === "string" && /[,;]/.test(part));
  return complex("if ", ...(long ? enclosed(premise) : premise.words), `, ${then}`, ...all(results).words);
}

function every(
  variables: readonly Variable[],
  conditions: readonly Clause[],
  results: readonly Clause[],
  then: string,
): Clause {
  if (variables.length === 0) return provided(conditions, results, then);
  const nouns = joined(
    variables.map((introduces) => [{ introduces }]),
    ", ",
    " and ",
  );
  const [first] = variables;
  const { words, plain } = relative(first, conditions);
  if (variables.length > 1 || !plain)
    return complex("for every ", ...nouns, ", ", ...provided(conditions, results, then).words);
  const verbs = results.map(({ words, form }) => (form === "simple" && verbPhrase(words, first)) || []);
  return verbs.length > 0 && verbs.every(({ length }) => length > 0)
    ? complex("every ", ...nouns, ...words, ...joined(verbs, ",", " and"))
    : complex("for every ", ...nouns, ...words, ", ", ...all(results).words);
}

/** " who is aboard and whose origin is the floor". It is `plain` if it can do without "for which". */
function relative(variable: Variable, conditions: readonly Clause[]): { words: Words; plain: boolean } {
  const [others, verbs, phrases]: Words[][] = [[], [], []];
  const rest: Clause[] = [];
  for (const clause of conditions) {
    const words = clause.form === "simple" ? clause.words : [];
    const other = clause.unequal?.filter((side) => mentions([side], variable) === 0);
    const [verb, whose, gap] = [verbPhrase, whosePhrase, gapPhrase].map((phrase) => phrase(words, variable));
    if (other?.length === 1) others.push(other);
    else if (verb) verbs.push(verb);
    else if (whose || gap) phrases.push(whose ?? [" that", ...(gap as Words)]);
    else rest.push(clause);
  }
  const [who, whom] = isPerson(variable) ? ["who", "whom"] : ["that", "which"];
  const parts = [
    ...(verbs.length > 0 ? [[` ${who}`, ...joined(verbs, ",", " and")]] : []),
    ...phrases,
    ...(rest.length > 0 ? [[` for ${whom} `, ...all(rest).words]] : []),
  ];
  const comma = parts.length > 0 ? "," : "";
  const except = others.length > 0 ? [`${comma} other than `, ...joined(others, ", ", " and "), comma] : [];
  return { words: [...except, ...joined(parts, " and")], plain: rest.length === 0 };
}

/** A variable is "that site", unless something else in the sentence is a site too. Then it is "site X". */
function named({ roles }: Lexicon, words: Words): Inline[] {
  const variables = words.flatMap((part) => (typeof part === "object" && "introduces" in part ? part.introduces : []));
  const nouns = [...variables.map(({ noun }) => noun), ...roles.values()];
  const lettered = variables.filter(
    (variable) => mentions(words, variable) > 0 && nouns.filter((noun) => noun.includes(variable.noun)).length > 1,
  );
  const name = (variable: Variable, determiner: string): Inline => {
    const at = lettered.indexOf(variable);
    return { role: at < 0 ? determiner + variable.noun : `${variable.noun} ${"XYZUVW"[at] ?? `X${at + 1}`}` };
  };
  return words.filter(Boolean).map((part) => {
    if (typeof part === "string") return part;
    return "introduces" in part ? name(part.introduces, "") : "refers" in part ? name(part.refers, "that ") : part;
  });
}
