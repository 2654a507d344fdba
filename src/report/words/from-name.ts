/** Sentences for a predicate that the glossary leaves out, from the grammar of its name. Unsure names are quoted. */
import type { Signature } from "../../core/vocabulary.js";
import { plain } from "../document.js";
import { listed, wordsOf } from "./english.js";
import type { Phrasing } from "./glossary.js";

const PREPOSITION = /^(at|in|on|of|from|to|for|with|by|above|below|under|over|near|inside|behind|before|after)$/;
const PARTICIPLE = /^(.{2,}[^e]ed|done|made|held|sent|built|taken|seen|known|broken|lit)$/;
const ADJECTIVE =
  /^(.{3,}(ing|able|ible|ful|less)|empty|full|free|clear|clean|dirty|open|idle|busy|ready|alive|dead|active|safe|adjacent|hot|cold|wet|dry|on|off|up|down)$/;
const VERB = /^.{2,}[^aiosu]s$/;

export function phrasingFromName({ name, parameters }: Signature): Phrasing {
  const words = wordsOf(name);
  if (words[0] === "not" && words.length > 1) {
    const opposite = phrasingFromName({ name: words.slice(1).join("-"), parameters });
    return { true: opposite.false, false: opposite.true };
  }
  // `at_lander` for a lander is just `at`.
  const kept = words.filter((word, at) => word !== parameters[0]?.type || (at > 0 && at < words.length - 1));
  const bare = kept.length === 1 && parameters.length > 1 && PREPOSITION.test(kept[0]);
  const [start, yes, no, end] = clause(bare ? kept : words, parameters);
  const text = (verb: string): string => [start, verb, end].filter(Boolean).join(" ");
  return { true: text(yes), false: text(no) };
}

type Clause = readonly [subject: string, yes: string, no: string, rest: string];

function clause(words: readonly string[], parameters: Signature["parameters"]): Clause {
  const slots = parameters.map((_, at) => `{${at}}`);
  const [first, last, all] = [words[0], words.at(-1) as string, words.join(" ")];
  const [tail, others] = [words.slice(1).join(" "), plain(listed(slots.slice(1)))];
  const is = (subject: string, rest: string): Clause => [subject, "is", "is not", rest];
  const then = (phrase: string, link: string): string =>
    others ? [phrase, PREPOSITION.test(last) ? "" : link, others].filter(Boolean).join(" ") : phrase;
  const describes = (word: string): boolean => PARTICIPLE.test(word) || ADJECTIVE.test(word);

  if (slots.length === 0) return [`“${all}”`, "is true", "is false", ""];
  if (tail && /^(has|have)$/.test(first)) return ["{0}", "has", "has no", then(tail, "for")];
  if (tail && first === "can") return ["{0}", "can", "cannot", then(tail, "")];
  if (tail && first === "is") return is("{0}", then(tail, "for"));
  if (others && last === "of" && tail) return is("{0}", `the ${all} ${others}`);
  if (others && PREPOSITION.test(last) && (!tail || describes(first) || first === "next"))
    return is("{0}", then(all, ""));
  if (tail && PREPOSITION.test(last) && words.length === 2 && !describes(first) && last !== "of") {
    if (!others) return is(`the ${first}`, `${last} {0}`);
    if (VERB.test(first)) return ["{0}", first, `does not ${stem(first)}`, `${last} ${others}`];
  }
  if (others && !tail && VERB.test(first)) return ["{0}", first, `does not ${stem(first)}`, others];
  if (others && !tail && first.endsWith("ing")) return is("{0}", then(all, ""));
  if (others && !tail && /^(connected|adjacent|linked|attached)$/.test(first)) return is("{0}", then(all, "to"));
  if (PARTICIPLE.test(first) && tail && !PREPOSITION.test(words[1]))
    return [tail, "has been", "has not been", `${first} for ${plain(listed(slots))}`];
  if (describes(first) && (!tail || PREPOSITION.test(words[1]))) return is("{0}", then(all, "for"));
  if (tail && describes(last) && !others) {
    const owner = words.slice(0, -1).join(" ");
    return is(owner === parameters[0].type ? "{0}" : `the ${owner} of {0}`, last);
  }
  if (slots.length === 2 && tail && !words.some((word) => PREPOSITION.test(word) || describes(word)))
    return is(`the ${all} of {0}`, "{1}");
  return [`“${all}”`, "is true", "is false", `of ${plain(listed(slots))}`];
}

function stem(verb: string): string {
  return verb.replace(/ies$/, "y").replace(/(ch|sh|ss|x)es$|s$/, "$1");
}
