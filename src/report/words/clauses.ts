/** The little grammar that a glossary's sentence gives away: whether it starts with its subject, and where its verb is. */
import type { Inline } from "../document.js";

/** A quantified variable. Whether it needs a letter is known only once the whole sentence is. */
export interface Variable {
  readonly noun: string;
}

/** Words in which a variable is introduced, as in "every passenger", or referred to, as in "that passenger". */
export type Words = readonly (Inline | { readonly introduces: Variable } | { readonly refers: Variable })[];

const VERB =
  /^ (then )?(is|has|can|cannot|does|was|may|must|will|(?!as |across |towards |plus |minus |times )[a-z]+s)( |$)/;
const OWNED = /^the ([\p{L} ]+) of $/u;
const PERSON =
  /\b(passenger|person|user|author|member|customer|driver|child|patient|student|player|worker|employee|guest|reader)$/i;

export const isPerson = ({ noun }: Variable): boolean => PERSON.test(noun);

const isMention = (part: Words[number] | undefined, variable: Variable): boolean =>
  typeof part === "object" && "refers" in part && part.refers === variable;

export const mentions = (words: Words, variable: Variable): number =>
  words.filter((part) => isMention(part, variable)).length;

/** " is aboard", of "that passenger is aboard". */
export function verbPhrase([subject, ...rest]: Words, variable: Variable): Words | undefined {
  return isMention(subject, variable) && typeof rest[0] === "string" && VERB.test(rest[0]) ? rest : undefined;
}

/** " whose origin is the floor", of "the origin of that passenger is the floor". */
export function whosePhrase([start, ...rest]: Words, variable: Variable): Words | undefined {
  const [owned, verb] = [typeof start === "string" && OWNED.exec(start)?.[1], verbPhrase(rest, variable)];
  return owned && verb ? [` whose ${owned}`, ...verb] : undefined;
}

/** " the lift is at", of "the lift is at that floor". */
export function gapPhrase(clause: Words, variable: Variable): Words | undefined {
  const before = clause.at(-2);
  if (!isMention(clause.at(-1), variable) || mentions(clause, variable) > 1 || typeof before !== "string") return;
  const fits = /^(?!.*(\b(is|not|no|and|or)|[,”]) $|.*”).*[a-z] $/.test(before);
  return fits ? [" ", ...clause.slice(0, -2), before.trimEnd()] : undefined;
}

/** A clause as the result of a step, which sets it apart from a condition in the same sentence: "it is then served". */
export function asResult(clause: Words): Words {
  const at = typeof clause[0] !== "string" ? 1 : OWNED.test(clause[0]) ? 2 : 0;
  const text = clause[at];
  if (typeof text !== "string") return [...clause, " afterwards"];
  const marked = text.replace(at === 0 ? /^(the \S+|“[^”]*”) is( not)? / : /^() is( not)? /, (_, subject, not) =>
    not ? `${subject} is no longer ` : `${subject} is then `,
  );
  if (marked !== text) return clause.with(at, marked);
  return at > 0 && VERB.test(text) ? clause.with(at, ` then${text}`) : [...clause, " afterwards"];
}

export function joined(items: readonly Words[], separator: string, last = separator): Words {
  return items
    .flatMap((item, at) => [at === 0 ? "" : at < items.length - 1 ? separator : last, ...item])
    .filter(Boolean);
}
