/** Readable names: a capability's from the effect that sets it apart, and a parameter's from its type and part. */

import type { Literal } from "../../../core/atom.js";
import type { ActionModel } from "../../../core/model.js";
import { membersOf, ROOT_TYPE } from "../../../core/types.js";
import type { Vocabulary } from "../../../core/vocabulary.js";
import type { LiftedLiteral } from "../../../lifted/formula.js";
import type { Schema } from "../schema.js";
import { verbFor } from "./verbs.js";

const noun = (type: string): string => (membersOf(type).length > 1 || type === ROOT_TYPE ? "thing" : type);

/** The two terms that differ, if one atom is deleted and the other added, and they differ in nothing else. */
function shift<Term>(deleted: readonly Term[], added: readonly Term[]): [Term, Term] | undefined {
  const places = [...deleted.keys()].filter((at) => deleted[at] !== added[at]);
  return deleted.length === added.length && places.length === 1 ? [deleted[places[0]], added[places[0]]] : undefined;
}

const PLACING = /^(at|in|on)$/;

function places(predicate: string): boolean {
  return predicate.split(/[-_]/).some((word) => PLACING.test(word));
}

/** The parameters that something moves from and to, if the effect moves anything. */
export function movement({ predicates }: Vocabulary, effect: readonly LiftedLiteral[]): readonly number[] {
  const pairs = effect.flatMap((deleted) =>
    effect
      .filter((added) => added.positive && !deleted.positive && added.predicate === deleted.predicate)
      .filter((added) => places(predicates[added.predicate].name) && added.terms.at(-1) !== deleted.terms.at(-1))
      .map((added) => shift(deleted.terms, added.terms)),
  );
  return pairs.find((pair) => pair?.every((term) => term >= 0)) ?? [];
}

export function parameterNames(
  vocabulary: Vocabulary,
  { types, effect, core }: Schema,
  precondition: readonly LiftedLiteral[],
): string[] {
  const stems = types.map(noun);
  for (const [at, term] of movement(vocabulary, effect).entries()) stems[term] = ["from", "to"][at];
  for (const { predicate, terms, positive } of precondition)
    if (positive && terms.length === 1 && terms[0] >= core && places(vocabulary.predicates[predicate].name))
      stems[terms[0]] = "here";
  return numbered(stems, "").map((stem) => `?${stem}`);
}

/** From the user's predicates and types, and a few verbs. */
export function capabilityNames(actions: readonly Omit<ActionModel, "name">[]): string[] {
  const phrases = actions.map((action) => phrasesOf(action));
  const owners = (wanted: string): number => phrases.filter((some) => some.some(({ kind }) => kind === wanted)).length;
  // An effect that no other capability has comes first. Otherwise the kind of effect decides.
  const order = ({ kind, rank }: Phrase): number => (owners(kind) === 1 ? rank - 3.9 : rank + owners(kind) / 100);
  const ranked = phrases.map((some) => [
    ...new Set(some.toSorted((a, b) => order(a) - order(b)).map(({ text }) => text)),
  ]);
  const first = ranked.map(([text]) => text);
  const names = first.map((name, at) => {
    const rivals = [...first.keys()].filter((other) => other !== at && first[other] === name);
    if (rivals.length === 0) return name;
    const effect = ranked[at].find((text) => rivals.every((other) => !ranked[other].includes(text)));
    if (effect) return `${name}-and-${effect}`;
    const words = ({ atom, positive }: Literal): string =>
      `${positive ? "" : "not-"}${atom[0] === "=" ? (atom[2].startsWith("?") ? "same" : atom[2]) : atom[0]}`;
    const twins = rivals.filter((other) => ranked[other].length === ranked[at].length);
    const conditions = actions[at].precondition.map(words);
    const own = conditions.find((text) =>
      twins.every((other) => !actions[other].precondition.map(words).includes(text)),
    );
    return own && twins.length > 0 ? `${name}-when-${own}` : name;
  });
  return numbered(names, "-");
}

interface Phrase {
  readonly text: string;
  /** The same for effects on one predicate in one direction. */
  readonly kind: string;
  /** The lower, the more such an effect tends to say. */
  readonly rank: number;
}

function phrasesOf({ parameters, effect }: Omit<ActionModel, "name">): Phrase[] {
  const nounOf = (term: string): string | undefined => {
    const word = noun(parameters.find(({ name }) => name === term)?.type ?? term);
    return word === "thing" ? undefined : word;
  };
  return effect.map(({ atom, positive }) => {
    const [predicate, ...terms] = atom;
    const [subject, object] = terms.map(nounOf);
    const words = predicate.split(/[-_]/);
    const placeless = words.filter((word) => !PLACING.test(word));
    const placing = places(predicate);
    const partner = effect.find(
      (other) => other.positive !== positive && other.atom[0] === predicate && shift(atom, other.atom),
    );
    const phrase = (rank: number, ...parts: (string | undefined)[]): Phrase => ({
      text: [...new Set(parts.filter(Boolean))].join("-"),
      kind: `${partner && placing ? "moved" : positive} ${predicate}`,
      rank,
    });
    const verb = words.length === 1 && !partner ? verbFor(predicate, positive) : undefined;
    if (verb) return phrase(0.2, verb, subject);
    if (partner && !placing) return phrase(4, "change", ...words);
    if (partner)
      return phrase(1, "move", ...(placeless.length > 0 ? placeless : [terms.length > 1 ? subject : undefined]));
    if (/^(has|have|holds|holding|carry|carries|carrying)$/.test(words[0]))
      return phrase(positive ? 0 : 2.2, positive ? "get" : "release", ...words.slice(1), subject);
    if (terms.length === 1 && /^(at|to|in|near|beside)$/.test(words[words.length - 1]))
      return positive ? phrase(0.5, "go", ...words, subject) : phrase(2, "leave", subject ?? predicate);
    if (terms.length === 2 && placing) {
      const where = positive ? words.filter((word) => word !== subject) : ["from"];
      const onto = positive && !PLACING.test(words[words.length - 1]) ? undefined : object;
      const text = [positive ? "put" : "take", subject, ...where, onto].filter(Boolean).join("-");
      return phrase(positive ? 0.5 : 2, text);
    }
    return phrase(
      positive ? 1.5 + Number(terms.length === 0) / 10 : 3,
      "make",
      subject,
      positive ? undefined : "not",
      ...words,
      object,
    );
  });
}

/** Equal stems become `stem`, `stem2` and so on. */
function numbered(stems: readonly string[], separator: string): string[] {
  const taken = new Set<string>();
  return stems.map((stem) => {
    let name = stem;
    for (let number = 2; taken.has(name) || (name !== stem && stems.includes(name)); number++)
      name = `${stem}${separator}${number}`;
    taken.add(name);
    return name;
  });
}
