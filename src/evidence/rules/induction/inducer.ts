/** Keeps a concept's rules fitted to its examples, and as short as it can. */
import type { Concept, Item } from "../concept.js";
import { isConstant, objectsIn } from "../point.js";
import { isInequality, pathsIn, sizeOf, type Union } from "../rule.js";
import { repairs } from "./bottom.js";
import { cover } from "./cover.js";
import { prune } from "./prune.js";

/** A state with more atoms than this is too full of accidents to be read as a rule. */
const MOST_SEED_ATOMS = 40;
/** Matching a rule about more objects of one type takes time that grows with their factorial. */
const MOST_ALIKE = 6;
const MOST_ALTERNATIVES = 6;
/** Rules that are being induced anew may outgrow the old ones by this much, since later pruning may shorten them. */
const SLACK = 6;
/** Of repairs for one example. Past it, two examples that differ only in names must disagree. */
const MOST_REPAIRS = 60;

/** The item to learn from next: of the smallest example, and with a head that has fewest objects in common with it. */
export function smallestError(concept: Concept): Item | undefined {
  let best: readonly Item[] = [];
  for (const [example, items] of concept.errors) if (!best[0] || example.size < best[0].example.size) best = items;
  return mostGeneric(best);
}

function mostGeneric(items: readonly Item[]): Item | undefined {
  const variety = ({ binding, state }: Item): number =>
    new Set(binding.filter((object) => object >= state.instance.vocabulary.constants.size)).size;
  return items.reduce<Item | undefined>(
    (best, item) => (best && variety(best) >= variety(item) ? best : item),
    undefined,
  );
}

/** Mends the rules for an item of an example from which nothing can be taken away. Returns whether it could. `fixed` says that the objects could not be taken away. */
export function repair(concept: Concept, seed: Item, fixed: boolean): boolean {
  if (!isSmall(seed)) return false;
  const wanted = [...concept.errors.values()].flat().filter((item) => concept.label(item.example, item.binding));
  const rules = repaired(concept, concept.rules, seed, wanted);
  if (!rules) return false;
  concept.adopt(rules);
  shorten(concept, fixed && counts(rules));
  return true;
}

/** Mends the rules for every item. Returns whether it could. `thorough` searches top-down, and reads no example as a rule. */
export function fit(concept: Concept, thorough: boolean): boolean {
  if (concept.errors.size === 0) return true;
  const searched = (): boolean => {
    const old = concept.rules;
    const rules = cover(concept, old) ?? (old.length > 0 ? cover(concept, []) : undefined);
    if (!rules) return false;
    concept.adopt(rules);
    // Rules that are only ever added to pile up, so now and then the search starts afresh.
    const due = rules.length <= 2 || rules.length !== old.length;
    if (due && rules.some(({ id }) => old.some((one) => one.id === id)))
      offer(concept, cover(concept, [], sizeOf(rules)));
    return true;
  };
  if (thorough) return searched();
  const repairsOf = new Map<Item["example"], number>();
  for (let seed = smallestError(concept); seed; seed = smallestError(concept)) {
    repairsOf.set(seed.example, (repairsOf.get(seed.example) ?? 0) + 1);
    const stuck = (repairsOf.get(seed.example) as number) > MOST_REPAIRS;
    if (stuck || !repair(concept, seed, false)) return searched();
  }
  return true;
}

function isSmall({ state, binding }: Item): boolean {
  const { instance } = state;
  const others = [...objectsIn({ state, binding })].filter(
    (object) => !binding.includes(object) && !isConstant(instance, object),
  );
  const types = others.map((object) => instance.typeOf(object));
  return (
    state.facts().length <= MOST_SEED_ATOMS &&
    types.every((type) => types.filter((other) => other === type).length <= MOST_ALIKE)
  );
}

function offer(concept: Concept, rules: Union | undefined): void {
  if (rules && sizeOf(rules) < sizeOf(concept.rules)) concept.adopt(rules);
}

/** Repairs follow the order of the answers, so induction from all of them at once may find shorter rules. */
function shorten(concept: Concept, topDown: boolean): void {
  if (pathsIn(concept.rules).length > 1) offer(concept, induceBottomUp(concept));
  if (topDown && concept.errors.size === 0) offer(concept, cover(concept, [], sizeOf(concept.rules)));
}

/** Whether a rule wants two different objects of its own, which mostly stands for "all of them" among fixed objects. */
function counts(rules: Union): boolean {
  return pathsIn(rules).some((path) => {
    const [last, owner] = [path[path.length - 1], path[path.length - 2]];
    return owner && isInequality(last) && last.atoms[0].terms.every((term) => term >= owner.first);
  });
}

/** Rules for all the items that the present rules get right, from the smallest example up. */
function induceBottomUp(concept: Concept): Union | undefined {
  const limit = sizeOf(concept.rules) + SLACK;
  const isSettled = (item: Item): boolean =>
    !concept.errors.has(item.example) || concept.holds(item) === concept.label(item.example, item.binding);
  let rules: Union | undefined = [];
  let wanted = concept.examples.flatMap((example) => concept.positives(example));
  for (const example of concept.examples) {
    for (let count = 0; ; count++) {
      const seed = mostGeneric(concept.errorsOn(example, rules).filter(isSettled));
      if (!seed) break;
      if (count > MOST_REPAIRS || !isSmall(seed)) return undefined;
      wanted = wanted.filter((item) => !concept.holds(item, rules));
      rules = repaired(concept, rules, seed, wanted);
      if (!rules || sizeOf(rules) > limit) return undefined;
    }
  }
  const result = rules;
  return concept.examples.some((example) => concept.breaks(concept.rules, result, example)) ? undefined : result;
}

function repaired(concept: Concept, rules: Union, seed: Item, wanted: readonly Item[]): Union | undefined {
  const value = concept.label(seed.example, seed.binding) as boolean;
  if (!concept.decisive.includes(seed.example)) concept.decisive.unshift(seed.example);
  const candidates = repairs(rules, seed.state, seed.binding, concept.types, value)
    .slice(0, MOST_ALTERNATIVES)
    .map((candidate) => prune(concept, candidate, wanted));
  if (candidates.length < 2) return candidates[0];
  const costs = candidates.map(
    (candidate) => sizeOf(candidate) + concept.examples.filter((one) => concept.errorsOn(one, candidate)[0]).length,
  );
  return candidates[costs.indexOf(Math.min(...costs))];
}
