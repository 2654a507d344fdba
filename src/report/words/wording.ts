/**
 * Literals, formulas, facts and steps in words. Each comes as a clause, such as "the rover is at the starting site", to be
 * built into a longer sentence. `sentence` finishes one, and `plain` makes it a string for a terminal.
 */
import { type Atom, EQUALS, type Literal, literalOf, type Step } from "../../core/atom.js";
import type { Condition, Effect } from "../../core/domain.js";
import type { Formula } from "../../core/formula.js";
import { ROOT_TYPE } from "../../core/types.js";
import type { Signature, Vocabulary } from "../../core/vocabulary.js";
import { readRule } from "../../pddl/index.js";
import type { Inline } from "../document.js";
import { capitalised, listed, wordsOf } from "./english.js";
import { conditionWords, effectWords, type Lexicon } from "./formula.js";
import { phrasingFromName, quotedPhrasing } from "./from-name.js";
import type { Glossary, Phrasing } from "./glossary.js";
import { type Role, roleNames, toldApart, typeWords } from "./roles.js";

const SAME: Phrasing = { true: "{0} is the same as {1}", false: "{0} is not the same as {1}" };
const LITERAL = /(\(not \([^()]+\)\)|\([^()]+\))/;
const NO_GLOSSARY: Glossary = { predicates: new Map(), capabilities: new Map(), types: new Map() };

export class Wording {
  /** The predicates whose sentences were made from their names. */
  readonly unglossed: readonly string[];
  private readonly phrasings: ReadonlyMap<string, Phrasing>;

  constructor(
    private readonly vocabulary: Vocabulary,
    private readonly glossary: Glossary = NO_GLOSSARY,
  ) {
    const missing = vocabulary.predicates.filter(({ name }) => !glossary.predicates.has(name));
    const drafts = vocabulary.predicates.map((predicate) => ({
      predicate,
      phrasing: glossary.predicates.get(predicate.name) ?? phrasingFromName(predicate),
    }));
    // `boarded` and `not-boarded` are different facts, and must not read alike.
    const readings = ({ predicate, phrasing }: (typeof drafts)[number]): string[] =>
      [phrasing.true, phrasing.false].map((text) => `${text} ${predicate.parameters[0]?.type}`);
    const uses = new Map<string, number>();
    for (const reading of drafts.flatMap(readings)) uses.set(reading, (uses.get(reading) ?? 0) + 1);
    const made = drafts.map((draft) => {
      const shared = readings(draft).some((reading) => uses.get(reading) !== 1);
      return [draft.predicate.name, shared ? quotedPhrasing(draft.predicate) : draft.phrasing] as const;
    });
    this.phrasings = new Map([...made, ...glossary.predicates, [EQUALS, SAME]]);
    this.unglossed = missing.map(({ name }) => name);
  }

  /** "Drive to another site". */
  title(capability: string): string {
    return this.glossary.capabilities.get(capability) ?? capitalised(wordsOf(capability).join(" "));
  }

  /** For each parameter: "the starting site" and "a starting site". */
  roles({ parameters }: Signature): Role[] {
    return roleNames(parameters, this.glossary.types);
  }

  /** "the rover is not at the starting site". Takes a literal, or its text as in a claim. */
  literal(capability: Signature, literal: Literal | string): Inline[] {
    const { atom, positive } = typeof literal === "string" ? literalOf(literal) : literal;
    const roles = this.roles(capability);
    const terms = atom.slice(1).map((term): Inline => {
      const at = capability.parameters.findIndex(({ name }) => name === term);
      return at < 0 ? { name: term } : { role: roles[at].the };
    });
    return this.fill(atom[0], positive, terms);
  }

  /**
   * Any condition or effect of a capability, or its text in PDDL: "every passenger who is aboard and wants the floor
   * is then served".
   */
  formula(capability: Signature, part: "precondition" | "effect", given: Formula | string): Inline[] {
    const { name, parameters } = capability;
    const formula =
      typeof given === "string" ? readRule({ name, text: given }, part, this.vocabulary, parameters) : given;
    const lexicon: Lexicon = {
      roles: new Map(this.roles(capability).map(({ the }, at) => [parameters[at].name, the])),
      noun: (variable) =>
        variable.type === ROOT_TYPE
          ? roleNames([variable], this.glossary.types)[0].the.slice("the ".length)
          : typeWords(variable.type, this.glossary.types),
      fact: (predicate, value, terms) => this.fill(predicate, value, terms),
    };
    return part === "effect" ? effectWords(lexicon, formula as Effect) : conditionWords(lexicon, formula as Condition);
  }

  /** "Drive to another site, with digger as the rover and ridge as the site". */
  step(step: Step): Inline[] {
    const capability = this.vocabulary.actions.find(({ name }) => name === step[0]);
    return [
      this.title(step[0]),
      ...(capability && step.length > 1 ? [", with ", ...this.objectsInRoles(capability, step)] : []),
    ];
  }

  /** "rover", for a type. */
  noun(type: string): string {
    return typeWords(type, this.glossary.types);
  }

  /** A claim's reason, with the literals that it names put into words. */
  reason(capability: Signature, text: string): Inline[] {
    return text.split(LITERAL).flatMap((piece, at) => {
      const known = at % 2 === 1 && this.phrasings.has(literalOf(piece).atom[0]);
      return known ? ["“", ...this.literal(capability, piece), "”"] : piece;
    });
  }

  /** "digger is at ridge". */
  fact([predicate, ...objects]: Atom, value = true): Inline[] {
    const terms = objects.map((name) => ({ name }));
    return this.fill(predicate, value, terms);
  }

  /** Of any objects: "a rover can drive from site A to site B". */
  anyFact({ name, parameters }: Signature, value = true): Inline[] {
    const nouns = parameters.map(({ type }) => typeWords(type, this.glossary.types));
    const terms = toldApart(nouns).map(({ a }) => ({ role: a }));
    return this.fill(name, value, terms);
  }

  /** "digger as the rover and ridge as the site". */
  objectsInRoles(capability: Signature, [, ...objects]: Step): Inline[] {
    const roles = this.roles(capability);
    return listed(objects.map((name, at) => [{ name }, ` as ${roles[at]?.the ?? "an object"}`]));
  }

  private fill<Term>(predicate: string, value: boolean, terms: readonly Term[]): (string | Term)[] {
    const parameters = terms.map(() => ({ name: "", type: "" }));
    const phrasing = this.phrasings.get(predicate) ?? phrasingFromName({ name: predicate, parameters });
    const pieces = phrasing[`${value}`].split(/\{(\d+)\}/);
    return pieces.map((piece, at) => (at % 2 === 0 ? piece : (terms[Number(piece)] ?? ""))).filter(Boolean);
  }
}
