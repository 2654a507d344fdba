/** Sentences for a predicate that the glossary leaves out, from the grammar of its name. Unsure names are quoted. */
import type { Signature } from "../../core/vocabulary.js";
import { plain } from "../document.js";
import { listed, wordsOf } from "./english.js";
import type { Phrasing } from "./glossary.js";

const PREPOSITION = /^(at|in|on|of|from|to|for|with|by|above|below|under|over|near|inside|behind|before|after)$/;
const PARTICIPLE =
  /^(.+[^e]ed|done|made|held|sent|built|taken|seen|known|broken|lit|lent|sold|paid|bought|written|hidden|frozen)$/;
const ADJECTIVE =
  /^(.{3,}(ing|ible|ful|less)|.{4,}able|empty|full|free|clear|clean|dirty|open|idle|busy|ready|alive|dead|active|safe|adjacent|hot|cold|wet|dry|on|off|up|down)$/;
const VERB = /^.{2,}[^aiosu]s$/;
/** The past tense of a common irregular verb, and its stem. */
const PAST = new Map(Object.entries({ wrote: "write", took: "take", gave: "give", chose: "choose", saw: "see" }));

/** Subject, verb when true, verb when false, and the rest. */
type Clause = readonly [subject: string, yes: string, no: string, rest: string];

const is = (subject: string, rest: string): Clause => [subject, "is", "is not", rest];
const describes = (word: string): boolean => PARTICIPLE.test(word) || ADJECTIVE.test(word);

export function phrasingFromName({ name, parameters }: Signature): Phrasing {
  const words = wordsOf(name);
  if (words[0] === "not" && words.length > 1) {
    const opposite = phrasingFromName({ name: words.slice(1).join("-"), parameters });
    return { true: opposite.false, false: opposite.true };
  }
  const types = parameters.map(({ type }) => type);
  const clause =
    types.length === 0
      ? undefined
      : (anyArity(words, types) ?? (types.length === 1 ? property : relation)(words, types));
  return clause ? phrasingOf(clause) : quotedPhrasing({ name, parameters });
}

/** Clumsy, but it cannot be mistaken for another predicate. */
export function quotedPhrasing({ name, parameters }: Signature): Phrasing {
  const quoted = `“${wordsOf(name).join(" ")}”`;
  if (parameters.length === 1) return phrasingOf(is("{0}", `marked ${quoted}`));
  return phrasingOf([quoted, "is true", "is false", parameters.length > 0 ? `of ${slots(0, parameters.length)}` : ""]);
}

function phrasingOf([subject, yes, no, rest]: Clause): Phrasing {
  return { true: `${subject} ${yes} ${rest}`.trim(), false: `${subject} ${no} ${rest}`.trim() };
}

/** "{1}, {2} and {3}". */
function slots(from: number, to: number): string {
  return plain(listed(Array.from({ length: to - from }, (_, at) => `{${from + at}}`)));
}

function anyArity(words: readonly string[], { length }: readonly string[]): Clause | undefined {
  const [first, second] = words;
  if (second === undefined) return undefined;
  const tail = words.slice(1).join(" ");
  const then = (link: string): string =>
    length > 1 ? `${tail} ${PREPOSITION.test(words.at(-1) as string) ? "" : link}${slots(1, length)}` : tail;
  if (first === "has" || first === "have") return ["{0}", "has", "has no", then("for ")];
  if (first === "can") return ["{0}", "can", "cannot", then("")];
  if (first === "is") return is("{0}", then("for "));
  if (describes(first) && PREPOSITION.test(second)) return is("{0}", `${first} ${then("for ")}`);
  if (PARTICIPLE.test(first)) return [tail, "has been", "has not been", `${first} for ${slots(0, length)}`];
  return undefined;
}

function property(words: readonly string[], [type]: readonly string[]): Clause | undefined {
  const [owner, last] = [words.slice(0, -1).join(" "), words.at(-1) as string];
  if (words.length === 2 && last === "at") return is(`the ${owner}`, "at {0}");
  if (!describes(last) || words.slice(0, -1).some((word) => PREPOSITION.test(word))) return undefined;
  if (owner === "" || owner === type) return is("{0}", last);
  return owner.endsWith("ing") ? is("{0}", `${owner} ${last}`) : is(`the ${owner} of {0}`, last);
}

function relation(words: readonly string[], types: readonly string[]): Clause | undefined {
  const [first, last, all] = [words[0], words.at(-1) as string, words.join(" ")];
  const [others, short] = [slots(1, types.length), words.length <= 2];
  const tail = [...words.slice(1), others].join(" ");
  if (last === "of" && words.length > 1) return is("{0}", `the ${all} ${others}`);
  if (words.length === 1 && PAST.has(first)) return ["{0}", first, `did not ${PAST.get(first)}`, others];
  if (VERB.test(first) && short && (last === first || PREPOSITION.test(last)))
    return ["{0}", first, `does not ${stem(first)}`, tail];
  // In `at-lander` and `robot-at`, the noun repeats the type of an argument.
  if (PREPOSITION.test(first) && short) return is("{0}", `${types.includes(last) ? first : all} ${others}`);
  if (PREPOSITION.test(last) && short)
    return is("{0}", `${first === types[0] || last === "at" ? last : all} ${others}`);
  if (words.length === 1 && describes(first)) {
    const link = first.endsWith("ing") ? "" : /^(connected|adjacent|linked|attached)$/.test(first) ? "to " : "for ";
    return /^(up|down)$/.test(first) ? undefined : is("{0}", `${first} ${link}${others}`);
  }
  if (last === "has" && short) return ["{0}", "has", "does not have", others];
  const isNoun = !words.some((word) => PREPOSITION.test(word) || describes(word));
  return isNoun && types.length === 2 && (words.length > 1 || types[0] !== types[1])
    ? is(`the ${all} of {0}`, "{1}")
    : undefined;
}

function stem(verb: string): string {
  return verb.replace(/ies$/, "y").replace(/(ch|sh|ss|x)es$|s$/, "$1");
}
