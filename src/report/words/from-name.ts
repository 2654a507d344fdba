/** Sentences for a predicate that the glossary leaves out, from the grammar of its name. Unsure names are quoted. */
import type { Signature } from "../../core/vocabulary.js";
import { plain } from "../document.js";
import { indefinite, listed, wordsOf } from "./english.js";
import type { Phrasing } from "./glossary.js";

const PREPOSITION = /^(at|in|on|of|from|to|for|with|by|above|below|under|over|near|inside|behind|before|after)$/;
const PARTICIPLE =
  /^(.+[^e]ed|done|made|held|sent|built|taken|seen|known|broken|lit|lent|sold|paid|bought|written|hidden|frozen)$/;
const ADJECTIVE =
  /^(.{3,}(ing|ible|ful|less)|.{4,}able|empty|full|free|clear|clean|dirty|open|idle|busy|ready|alive|dead|active|safe|adjacent|hot|cold|wet|dry|on|off|up|down)$/;
const VERB = /^.{2,}[^aiosu]s$/;
/** The past tense of a common irregular verb, and its stem. */
const PAST = new Map(Object.entries({ wrote: "write", took: "take", gave: "give", chose: "choose", saw: "see" }));
const SHORT = new Map(
  Object.entries({ avail: "available", adj: "adjacent", conn: "connected", loc: "location", pos: "position" }),
);
/** What the agent does to the one object, which is therefore not the subject. */
const DONE_TO = /^(holding|carrying|wearing|using|facing|gripping|lifting|towing)$/;
const ACTOR = /hand|arm|gripper|robot|agent|hoist|crane|player/;
const PLACE = /^(table|floor|ground|shelf|cabin|lift|box|bag|taxi|truck|car|ferry|tray|kitchen|index)$/;
const WAY = /^(door|road|link|path|edge|route|bridge|street|connection|passage|corridor|flight)$/;
const MEASURE = /^(height|weight|size|colou?r|level|value|status|state|type|shape|name|price|position|location)$/;
const COMPARATIVE = /^(smaller|larger|bigger|higher|lower|greater|less|older|newer|heavier|lighter|earlier|later)$/;

/** Subject, verb when true, verb when false, and the rest. */
type Clause = readonly [subject: string, yes: string, no: string, rest: string];

const is = (subject: string, rest: string): Clause => [subject, "is", "is not", rest];
const describes = (word: string): boolean => PARTICIPLE.test(word) || ADJECTIVE.test(word);

export function phrasingFromName({ name, parameters }: Signature): Phrasing {
  const words = wordsOf(name).map((word) => SHORT.get(word) ?? word);
  if (words[0] === "not" && words.length > 1) {
    const opposite = phrasingFromName({ name: words.slice(1).join("-"), parameters });
    return { true: opposite.false, false: opposite.true };
  }
  const types = parameters.map(({ type }) => type);
  const clause =
    types.length === 0
      ? circumstance(words)
      : (anyArity(words, types) ?? way(words, parameters) ?? (types.length === 1 ? property : relation)(words, types));
  return clause ? phrasingOf(clause) : quotedPhrasing({ name, parameters });
}

/** Clumsy, but it cannot be mistaken for another predicate. */
export function quotedPhrasing({ name, parameters }: Signature): Phrasing {
  const quoted = `“${wordsOf(name).join(" ")}”`;
  if (parameters.length === 1) return phrasingOf(is("{0}", `marked ${quoted}`));
  if (parameters.length === 2) return phrasingOf(is("{0}", `linked to {1} by ${quoted}`));
  return phrasingOf([quoted, "is true", "is false", parameters.length > 0 ? `of ${slots(0, parameters.length)}` : ""]);
}

function phrasingOf([subject, yes, no, rest]: Clause): Phrasing {
  return { true: `${subject} ${yes} ${rest}`.trim(), false: `${subject} ${no} ${rest}`.trim() };
}

/** "{1}, {2} and {3}". */
function slots(from: number, to: number): string {
  return plain(listed(Array.from({ length: to - from }, (_, at) => `{${from + at}}`)));
}

/** A predicate without arguments, such as `hand-empty`. */
function circumstance(words: readonly string[]): Clause | undefined {
  const [owner, last] = [words.slice(0, -1), words.at(-1) as string];
  if (owner.length === 0 || owner.some((word) => PREPOSITION.test(word) || describes(word))) return undefined;
  if (owner[0] === "has" || owner[0] === "have") return ["the agent", "has", "has no", words.slice(1).join(" ")];
  return describes(last) && !/^(is|can|no)$/.test(owner[0]) ? is(`the ${owner.join(" ")}`, last) : undefined;
}

/** A noun for what leads from one place to another of its type. */
function way([noun, ...rest]: readonly string[], [from, to, ...more]: Signature["parameters"]): Clause | undefined {
  if (rest.length + more.length > 0 || from.type !== to?.type || !WAY.test(noun)) return undefined;
  return ["there", `is ${indefinite(noun)}`, `is no ${noun}`, "from {0} to {1}"];
}

function anyArity(words: readonly string[], types: readonly string[]): Clause | undefined {
  const { length } = types;
  const [first, second] = words;
  if (second === undefined) return undefined;
  const tail = words.slice(1).join(" ");
  const then = (link: string): string =>
    length > 1 ? `${tail} ${PREPOSITION.test(words.at(-1) as string) ? "" : link}${slots(1, length)}` : tail;
  const has = first === "has" || first === "have";
  // In `has-key`, the noun may repeat the type of what is had.
  if (has && length === 2 && tail === types[1]) return ["{0}", "has", "does not have", "{1}"];
  if (has && length === 2 && words.length === 2 && MEASURE.test(tail)) return is(`the ${tail} of {0}`, "{1}");
  if (has) return ["{0}", "has", "has no", then("for ")];
  if (first === "can") return ["{0}", "can", "cannot", then("")];
  if (first === "is") return is("{0}", then("for "));
  if (describes(first) && PREPOSITION.test(second)) return is("{0}", `${first} ${then("for ")}`);
  if (PARTICIPLE.test(first)) return [tail, "has been", "has not been", `${first} for ${slots(0, length)}`];
  return undefined;
}

function property(words: readonly string[], [type]: readonly string[]): Clause | undefined {
  const [owner, last] = [words.slice(0, -1).join(" "), words.at(-1) as string];
  if (words.length === 2 && /^(at|in|inside|near)$/.test(last) && !describes(owner))
    return is(`the ${owner}`, `${last} {0}`);
  if (words.length === 2 && /^(in|on|under)$/.test(owner) && last !== type && PLACE.test(last))
    return is("{0}", `${owner} the ${last}`);
  if (words.length === 1 && DONE_TO.test(last) && !ACTOR.test(type)) return is("the agent", `${last} {0}`);
  if (!describes(last) || words.slice(0, -1).some((word) => PREPOSITION.test(word))) return undefined;
  if (owner === "" || owner === type) return is("{0}", last);
  return owner.endsWith("ing") ? is("{0}", `${owner} ${last}`) : is(`the ${owner} of {0}`, last);
}

function relation(words: readonly string[], types: readonly string[]): Clause | undefined {
  const [first, last, all] = [words[0], words.at(-1) as string, words.join(" ")];
  const [others, short] = [slots(1, types.length), words.length <= 2];
  const tail = [...words.slice(1), others].join(" ");
  if (COMPARATIVE.test(first) && short && (last === first || last === "than"))
    return is("{0}", `${first} than ${others}`);
  if (last === "of" && words.length > 1) return is("{0}", `the ${all} ${others}`);
  if (words.length === 1 && PAST.has(first)) return ["{0}", first, `did not ${PAST.get(first)}`, others];
  if (VERB.test(first) && short && (last === first || PREPOSITION.test(last)))
    return ["{0}", first, `does not ${stem(first)}`, tail];
  // In `at-lander` and `robot-at`, the noun repeats the type of an argument.
  if (PREPOSITION.test(first) && short) return is("{0}", `${types.includes(last) ? first : all} ${others}`);
  if (PREPOSITION.test(last) && short)
    return is("{0}", `${first === types[0] || last === "at" ? last : all} ${others}`);
  if (words.length === 1 && describes(first)) {
    const link = first.endsWith("ing")
      ? ""
      : /^(connected|adjacent|linked|attached)$/.test(first)
        ? "to "
        : /^(located|parked|stored|placed|situated)$/.test(first)
          ? "at "
          : "for ";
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
