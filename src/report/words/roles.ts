/** Names for parameters, by role and type: `?from - site` is "starting site", and `?x - rover` is "rover". */
import { membersOf, ROOT_TYPE } from "../../core/types.js";
import type { Parameter } from "../../core/vocabulary.js";
import { nth, wordsOf } from "./english.js";

const ROLES = new Map([
  ...["from", "src", "start"].map((word) => [word, "starting"] as const),
  ...["to", "dst", "dest"].map((word) => [word, "destination"] as const),
  ...["here", "cur", "curr"].map((word) => [word, "current"] as const),
  ["prev", "previous"],
]);

export function typeWords(type: string, names: ReadonlyMap<string, string>): string {
  return membersOf(type)
    .map((member) => names.get(member) ?? wordsOf(member).join(" "))
    .join(" or ");
}

/** Without articles, and all different. */
export function roleNames(parameters: readonly Parameter[], typeNames: ReadonlyMap<string, string>): string[] {
  const nouns = parameters.map(({ name, type }) => {
    const noun = typeWords(type, typeNames);
    const role = wordsOf(name)
      .map((word) => word.replace(/\d+$/, ""))
      // A letter or two, or a short form of the type, says nothing that the type does not.
      .filter((word) => ROLES.has(word) || (word.length > 2 && !abbreviates(word, `${type} ${noun}`)))
      .map((word) => ROLES.get(word) ?? word);
    const isNoun = type === ROOT_TYPE && role.length > 0 && ![...ROLES.values()].includes(role.at(-1) as string);
    return (isNoun || role.at(-1)?.endsWith(noun) ? role : [...role, noun]).join(" ");
  });
  const names = nouns.map((noun, at) => {
    const before = nouns.slice(0, at).filter((other) => other === noun).length;
    return before > 0 || nouns.includes(noun, at + 1) ? nth(before, noun) : noun;
  });
  return new Set(names).size === names.length ? names : nouns.map((noun, at) => `${noun} no. ${at + 1}`);
}

function abbreviates(word: string, type: string): boolean {
  return type.split(/[-_ ()]+/).some((part) => part.startsWith(word));
}
