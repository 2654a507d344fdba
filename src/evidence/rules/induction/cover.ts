/** Top-down induction from examples of any size: sequential covering, with a search for one rule at a time. */
import { pick, type Random, seeded, shuffled } from "../../../core/random.js";
import { EQUALITY } from "../../../lifted/formula.js";
import type { Concept, Item } from "../concept.js";
import { equality, type Rule, range, sizeOf, type Union } from "../rule.js";
import { prune } from "./prune.js";
import { searchRules } from "./search.js";

/** The search sees samples, so that its time does not grow with the log. The whole log checks what it finds. */
const POSITIVES = 24;
const NEGATIVES = 24;
const NEW_NEGATIVES = 12;
const MOST_SEARCHES = 14;
/** For one rule: how often a literal may be tried on a binding. It takes some seconds. */
const MOST_EFFORT = 20_000_000;
const MOST_RULES = 40;

/**
 * Rules that fit every example. They begin with those of `start` that no example refutes.
 * Undefined if none are found that are shorter than `limit`.
 */
export function cover(concept: Concept, start: Union, limit = Infinity): Union | undefined {
  const random = seeded(concept.examples.length);
  const positives = concept.examples.flatMap((example) => concept.positives(example));
  const negatives = nearMisses(concept, positives, random);
  const rules = start.filter((one) => {
    const wrong = falsePositives(concept, one, random);
    negatives.push(...wrong);
    return wrong.length === 0;
  });
  for (;;) {
    const open = positives.filter((item) => !concept.holds(item, rules));
    if (open.length === 0)
      return anchored(concept, tidied(concept, prune(concept, rules), positives, negatives, random), positives);
    const [next] = consistentRules(concept, shuffled(random, open), negatives, random, limit - sizeOf(rules) + 1);
    if (!next || rules.push(next) > MOST_RULES || sizeOf(rules) >= limit + sizeOf([next])) return undefined;
  }
}

/**
 * Where a robot is only ever in one room, "it leaves every room" is a shorter rule than "it leaves the room that the
 * step names". The second is what a person would say, and it claims less.
 */
function anchored(concept: Concept, given: Union, positives: readonly Item[]): Union {
  const { head, arity } = concept;
  const rules = given.map((one) => {
    const covered = head.length > 0 ? positives.filter((item) => concept.holds(item, [one])) : [];
    const atoms = head.flatMap((variable) => {
      const named = range(0, arity).find((at) => covered.every(({ binding }) => binding[at] === binding[variable]));
      const isFree = !one.atoms.some(({ predicate, terms }) => predicate === EQUALITY && terms.includes(variable));
      return isFree && covered.length > 0 && named !== undefined ? equality(variable, named) : [];
    });
    return atoms.length > 0 ? { ...one, atoms: [...one.atoms, ...atoms] } : one;
  });
  return rules.some((one, at) => one !== given[at]) ? prune(concept, rules) : given;
}

/** A rule is made to cover all that it can. Once later rules cover some of that, a shorter one may do in its place. */
function tidied(concept: Concept, given: Union, positives: readonly Item[], negatives: Item[], random: Random): Union {
  let rules = given;
  for (const one of given.length > 1 ? given : []) {
    const others = rules.filter((other) => other !== one);
    const own = positives.filter((item) => !concept.holds(item, others));
    const shorter =
      own.length > 0 && sizeOf([one]) > 2
        ? consistentRules(concept, shuffled(random, own), negatives, random, sizeOf([one]) - 1)
        : [];
    const found = shorter.find(
      (other) => sizeOf([other]) < sizeOf([one]) && own.every((item) => concept.holds(item, [other])),
    );
    if (found || own.length === 0) rules = found ? [...others, found] : others;
  }
  return rules;
}

/** Short rules that hold for the first of the positives and for no negative item, the best first. */
export function consistentRules(
  concept: Concept,
  positives: readonly Item[],
  negatives: Item[],
  random: Random,
  limit = Infinity,
): Rule[] {
  const effort = { left: MOST_EFFORT };
  for (let count = 0; count < MOST_SEARCHES; count++) {
    const found = searchRules(concept, positives.slice(0, POSITIVES), negatives, limit, effort);
    if (found.length === 0) return [];
    const wrong = found.map((one) => falsePositives(concept, one, random));
    if (wrong[0].length === 0) return found.filter((_, at) => wrong[at].length === 0);
    negatives.push(...wrong[0], ...wrong.slice(1).flatMap((items) => items.slice(0, 2)));
  }
  return [];
}

function falsePositives(concept: Concept, one: Rule, random: Random): Item[] {
  const found: Item[] = [];
  for (const example of shuffled(random, concept.examples)) {
    if (concept.kind === "precondition" && example.after) continue;
    concept.eachHead(
      one,
      example.state,
      example.binding,
      (binding) =>
        concept.label(example, binding) === false && found.push({ example, state: example.state, binding }) > 0,
    );
    if (found.length >= NEW_NEGATIVES) break;
  }
  return found;
}

/** Negative items, many of which differ from a positive one in a single object of the head. */
export function nearMisses(concept: Concept, positives: readonly Item[], random: Random): Item[] {
  const found = new Map<string, Item>();
  const { examples, head, types, predicate, kind } = concept;
  for (let count = 0; count < 8 * NEGATIVES && found.size < NEGATIVES && positives.length > 0; count++) {
    const near = head.length > 0 && count % 2 === 0 ? pick(random, positives) : undefined;
    const example = near?.example ?? pick(random, examples);
    const { state } = example;
    const any = (variable: number): number => pick(random, state.instance.ofType(types[variable]).members);
    const changed = pick(random, head);
    const objects =
      kind === "delete"
        ? pick(random, state.factsOf(predicate))?.objects
        : head.map((variable) => (near && variable !== changed ? near.binding[variable] : any(variable)));
    if (!objects || objects.some((object) => object === undefined)) continue;
    const binding = [...example.binding, ...objects];
    if (concept.label(example, binding) === false)
      found.set(`${examples.indexOf(example)} ${objects}`, { example, state, binding });
  }
  return [...found.values()];
}
