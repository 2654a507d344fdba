/** Takes out of a concept's rules whatever no example needs. */
import { ROOT_TYPE } from "../../../core/types.js";
import { EQUALITY } from "../../../lifted/formula.js";
import type { Concept, Item } from "../concept.js";
import {
  compile,
  edited,
  isInequality,
  type Part,
  pathsIn,
  type Rule,
  type RuleAtom,
  renumbered,
  rule,
  TYPE,
  type Union,
} from "../rule.js";

const SAMPLE = 24;

/** The result gets no item wrong that `rules` get right. `wanted` are positive items that it should cover if it can. */
export function prune(concept: Concept, rules: Union, wanted: readonly Item[] = []): Union {
  const shares = sharesOf(concept, rules, wanted);
  for (;;) {
    // Most examples refute nothing, so they only check the result.
    const pruned = greedily(concept, rules, shares);
    const broken = pruned !== rules && concept.examples.find((example) => concept.breaks(rules, pruned, example));
    if (!broken) return pruned.map((one) => (concept.rules.includes(one) ? one : renumbered(one)));
    concept.decisive.unshift(broken);
  }
}

function greedily(concept: Concept, rules: Union, shares: ReadonlyMap<RuleAtom, number>): Union {
  const { decisive, vocabulary } = concept;
  let current = rules;
  const attempt = (part: Part, replacement?: RuleAtom): boolean => {
    const candidate = edited(current, part, replacement);
    if (candidate === current) return false;
    const at = decisive.findIndex((example) => concept.breaks(rules, candidate, example));
    if (at < 0) current = candidate;
    else decisive.unshift(...decisive.splice(at, 1));
    return at < 0;
  };
  for (let before: Union | undefined; before !== current; ) {
    before = current;
    const all = pathsIn(current).map((path) => path[path.length - 1]);
    for (const one of all) if (!isInequality(one)) attempt(one.id);
    for (const one of all) if (isInequality(one)) attempt(one.id);
    const rank = (atom: RuleAtom): number =>
      atom.predicate === TYPE ? -1 : (shares.get(atom) ?? 1) - (atom.predicate === EQUALITY ? 0.001 : 0);
    for (const atom of all.flatMap(({ atoms }) => atoms).sort((a, b) => rank(a) - rank(b))) {
      if (isLastAnchor(concept, current, atom) || attempt(atom) || atom.type === undefined) continue;
      const wider = vocabulary.types.get(atom.type)?.filter((type) => type !== ROOT_TYPE);
      wider?.some((type) => attempt(atom, { ...atom, type }));
    }
  }
  return current;
}

/** An effect on an argument or a constant is not taken for one on all objects, until an example shows it on another. */
function isLastAnchor({ head, arity }: Concept, rules: Union, atom: RuleAtom): boolean {
  const anchors = ({ predicate, terms }: RuleAtom): boolean =>
    predicate === EQUALITY && terms[0] === atom.terms[0] && terms[1] < arity;
  if (!head.includes(atom.terms[0]) || !anchors(atom)) return false;
  return rules.some(({ atoms }) => atoms.includes(atom) && atoms.filter(anchors).length === 1);
}

/** For each atom of a new rule, the share of the wanted items in which it can be true. The rarest are dropped first. */
function sharesOf(concept: Concept, rules: Union, wanted: readonly Item[]): Map<RuleAtom, number> {
  const sample = wanted.filter((_, at) => at % Math.ceil(wanted.length / SAMPLE) === 0);
  const share = ({ first, end }: Rule, atom: RuleAtom): number => {
    const matcher = compile(rule(first, end, [atom]));
    return sample.filter(({ state, binding }) => matcher.holds(state, binding)).length / sample.length;
  };
  const fresh = sample.length > 1 ? rules.filter(({ id }) => !concept.rules.some((old) => old.id === id)) : [];
  return new Map(fresh.flatMap((one) => one.atoms.map((atom) => [atom, share(one, atom)] as const)));
}
