/** Names for parameters, by role and type: `?from - site` is "starting site", and `?x - rover` is "rover". */
import { membersOf, ROOT_TYPE } from "../../core/types.js";
import type { Parameter } from "../../core/vocabulary.js";
import { indefinite, lettered, wordsOf } from "./english.js";

const ROLES = new Map([
  ...["from", "src", "start"].map((word) => [word, "starting"] as const),
  ...["to", "dst", "dest"].map((word) => [word, "destination"] as const),
  ...["here", "cur", "curr"].map((word) => [word, "current"] as const),
  ["prev", "previous"],
]);

/** A role written onto a type's name, as in `?curbsrc`. */
const GLUED = /^(.+?)(from|to|src|dest)$/;
const VAGUE = /^(obj|loc|pos|arg|var)$/;
const ADJECTIVE = /^(starting|destination|current|previous|new|old|next|first|last|other|upper|lower)$/;

export function typeWords(type: string, names: ReadonlyMap<string, string>): string {
  return membersOf(type)
    .map((member) => names.get(member) ?? wordsOf(member).join(" "))
    .join(" or ");
}

/** "the rover" and "a rover". Where two parameters share a noun, both forms are "site A" and "site B". */
export interface Role {
  readonly the: string;
  readonly a: string;
}

export function toldApart(nouns: readonly string[]): Role[] {
  return nouns.map((noun, at) => {
    if (nouns.indexOf(noun) === nouns.lastIndexOf(noun)) return { the: `the ${noun}`, a: indefinite(noun) };
    const name = lettered(noun, nouns.slice(0, at).filter((other) => other === noun).length);
    return { the: name, a: name };
  });
}

export function roleNames(parameters: readonly Parameter[], typeNames: ReadonlyMap<string, string>): Role[] {
  const nouns = parameters.map(({ name, type }) => {
    const noun = typeWords(type, typeNames);
    const role = wordsOf(name)
      .map((word) => word.replace(/\d+$/, "").replace(GLUED, (all, stem, end) => (type.startsWith(stem) ? end : all)))
      // A letter or two, or a short form of the type, says nothing that the type does not.
      .filter(
        (word) =>
          ROLES.has(word) ||
          (word.length > 2 && !abbreviates(word, `${type} ${noun}`) && (type === ROOT_TYPE || !VAGUE.test(word))),
      )
      .map((word) => ROLES.get(word) ?? word);
    const isNoun = type === ROOT_TYPE && role.length > 0 && !ADJECTIVE.test(role.at(-1) as string);
    return (isNoun || role.at(-1)?.endsWith(noun) ? role : [...role, noun]).join(" ");
  });
  return toldApart(nouns);
}

function abbreviates(word: string, type: string): boolean {
  return type.split(/[-_ ()]+/).some((part) => part.startsWith(word) || (part[0] === word[0] && !/[aeiou]/.test(word)));
}
