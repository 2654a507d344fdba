/** Seeded random domains: inside the model class, or with one observable step outside it. */
import { castDraft, produce } from "immer";
import { type Atom, atomKey, type Literal } from "../../src/core/atom.js";
import type { Condition, Domain, Effect } from "../../src/core/domain.js";
import { domainOf, type Model } from "../../src/core/model.js";
import { pick, seeded, shuffled } from "../../src/core/random.js";
import { Candidates } from "../../src/lifted/candidates.js";

const TYPES = new Map([
  ["thing", ["object"]],
  ["box", ["thing"]],
  ["place", ["object"]],
]);

/**
 * With `subtypes`, a literal may need a subtype of its parameter, and `thing` has two. No add is then ill-typed.
 * With `ground`, there are more actions, and many atoms without arguments.
 */
export function randomModel(
  seed: number | string,
  { negatives = true, equalities = true, subtypes = false, ground = false } = {},
): Model {
  const random = seeded(seed);
  const upTo = (most: number) => Math.floor(random() * (most + 1));
  const list = <T>(length: number, make: (index: number) => T) => Array.from({ length }, (_, index) => make(index));
  const parameters = (count: number) =>
    list(count, (index) => ({
      name: `?x${index}`,
      type: pick(random, ["thing", "thing", "box", subtypes ? "bag" : "place"]),
    }));
  const vocabulary = {
    name: "random",
    types: subtypes ? new Map([...TYPES, ["bag", ["thing"]]]) : TYPES,
    constants: new Map(list(pick(random, [0, 0, 1, 2]), (index) => [`c${index}`, pick(random, [...TYPES.keys()])])),
    predicates: list(2 + upTo(3), (index) => ({
      name: `p${index}`,
      parameters: parameters(pick(random, [0, 1, 1, 1, 2, 2])),
    })),
    functions: [],
    actions: list(1 + upTo(3), (index) => ({ name: `a${index}`, parameters: parameters(upTo(3)) })),
  };
  if (ground) {
    vocabulary.predicates.push(...list(8 + upTo(4), (index) => ({ name: `g${index}`, parameters: [] })));
    vocabulary.actions.push(...list(1 + upTo(4), (index) => ({ name: `b${index}`, parameters: parameters(upTo(1)) })));
  }
  const actions = vocabulary.actions.map((action) => {
    const candidates = new Candidates(vocabulary, action, { wellTypedOnly: !subtypes });
    const { atoms, count } = candidates;
    const some = <T>(from: readonly T[], most: number) => shuffled(random, from).slice(0, upTo(most));
    const pairs = atoms.slice(count);
    const equal = equalities && pairs.length > 0 && random() < 0.08;
    let forbidden = 0;
    const precondition = some(atoms.slice(0, count), 4).map((atom) => ({
      atom,
      positive: equal || !negatives || random() > 0.25 || ++forbidden > 2,
    }));
    const required = precondition.filter(({ positive }) => positive);
    const effect = [
      ...some(atoms.slice(0, count), 4).map((atom) => ({ atom, positive: random() < 0.5 })),
      // Deleting a required atom is the usual case. Adding one shows only with equal arguments.
      ...some(required, 2).map(({ atom }) => ({ atom, positive: random() < 0.4 })),
    ];
    const terms = equal
      ? [{ atom: pick(random, pairs), positive: true }]
      : some(pairs, 2).map((atom) => ({ atom, positive: false }));
    const given = required.map(({ atom }) => atoms.indexOf(atom));
    const typed = ({ atom, positive }: Literal) => !positive || candidates.isWellTypedGiven(atoms.indexOf(atom), given);
    return {
      ...action,
      precondition: [...precondition, ...(equal || random() < 0.4 ? terms : [])],
      effect: effect.filter(typed),
      cost: [],
    };
  });
  return { ...vocabulary, actions };
}

/** A random domain in which one action has a conditional effect or a disjunction over atoms that are otherwise free. */
export function randomOutsider(seed: number, kind: "when" | "or"): { domain: Domain; action: string } {
  for (let attempt = 0; ; attempt++) {
    const random = seeded(`outsider ${seed} ${attempt}`);
    const model = randomModel(`${seed} ${attempt}`, { equalities: false });
    const index = Math.floor(random() * model.actions.length);
    const action = model.actions[index];
    const { atoms, count } = new Candidates(model, action, { wellTypedOnly: true });
    const unused = (literals: readonly { atom: Atom }[]) =>
      atoms.slice(0, count).filter((atom) => !literals.some((one) => atomKey(one.atom) === atomKey(atom)));
    const free = shuffled(random, unused(action.precondition));
    const conditions = free.slice(0, kind === "or" ? pick(random, [2, 2, 3]) : pick(random, [1, 1, 2]));
    const [changed] = shuffled(
      random,
      unused([...action.precondition, ...action.effect, ...conditions.map((atom) => ({ atom }))]),
    );
    if (kind === "or" ? conditions.length < 2 : conditions.length === 0 || !changed) continue;
    const operands = conditions.map(
      (atom): Condition =>
        random() < 0.65 ? { kind: "atom", atom } : { kind: "not", operand: { kind: "atom", atom } },
    );
    const body: Effect = { kind: random() < 0.5 ? "add" : "delete", atom: changed };
    const domain = produce(domainOf(model), ({ actions }) => {
      const { precondition, effect } = actions[index];
      if (kind === "or" && precondition.kind === "and") precondition.operands.push(castDraft({ kind, operands }));
      if (kind === "when" && effect.kind === "and")
        effect.operands.push(castDraft<Effect>({ kind, condition: { kind: "and", operands }, body }));
    });
    return { domain, action: action.name };
  }
}

/** The constants, and `count` objects of each type. */
export function objectsFor({ constants, types }: Model | Domain, count: number): Map<string, string> {
  const objects = [...types.keys()].flatMap((type) =>
    Array.from({ length: count }, (_, index) => [`${type}${index}`, type] as const),
  );
  return new Map([...constants, ...objects]);
}
