/**
 * Random domains whose actions are hard to run for the first time: they need equal arguments and false atoms.
 * docs/benchmarks/first-success.md states the distribution. Every action can run, and none resembles another.
 */
import { Aliasing } from "../../src/core/aliasing.js";
import { type Atom, atomKey, EQUALS, type Literal } from "../../src/core/atom.js";
import type { ActionModel, Model } from "../../src/core/model.js";
import { pick, type Random, seeded, shuffled } from "../../src/core/random.js";
import type { Signature, Vocabulary } from "../../src/core/vocabulary.js";
import { Candidates } from "../../src/lifted/candidates.js";
import { objectsFor } from "../../test/support/random-domain.js";
import { OBJECTS_PER_TYPE } from "./random-task.js";

const ARITIES = [0, 1, 1, 1, 2, 2, 2, 3];
const EQUALITIES = [0, 0, 1, 1, 2];
/** The chance of an inequality, and that a negative condition is made to share its predicate with a positive one. */
const [AN_INEQUALITY, BOTH_SIGNS] = [0.25, 0.25];

const between = (random: Random, least: number, most: number): number =>
  least + Math.floor(random() * (most - least + 1));
const list = <T>(length: number, make: (index: number) => T): T[] => Array.from({ length }, (_, at) => make(at));

export function guardedTask(seed: number): { model: Model; init: Atom[] } {
  const random = seeded(`guarded ${seed}`);
  const types = list(between(random, 1, 3), (at) => `t${at}`);
  const signature = (name: string, arity: number): Signature => ({
    name,
    parameters: list(arity, (at) => ({ name: `?x${at}`, type: pick(random, types) })),
  });
  const vocabulary: Vocabulary = {
    name: "random",
    types: new Map(types.map((type) => [type, ["object"]])),
    constants: new Map(list(pick(random, [0, 0, 1, 2]), (at) => [`c${at}`, pick(random, types)])),
    predicates: list(between(random, 4, 10), (at) => signature(`p${at}`, pick(random, ARITIES))),
    functions: [],
    actions: list(between(random, 3, 6), (at) => signature(`a${at}`, between(random, 2, 5))),
  };
  const byPredicate = random() < 0.5;
  const actions = vocabulary.actions.map((action) => guardedAction(vocabulary, action, byPredicate, random));
  const model = { ...vocabulary, actions };
  return { model, init: randomState(model, random) };
}

/** If `byPredicate`, each predicate is as likely as any other, and otherwise each atom is. */
function guardedAction(vocabulary: Vocabulary, action: Signature, byPredicate: boolean, random: Random): ActionModel {
  const { atoms, count } = new Candidates(vocabulary, action, { wellTypedOnly: true });
  const precondition: Literal[] = [];
  let aliasing = Aliasing.none(vocabulary, action);
  const apart = (): Atom[] =>
    atoms
      .slice(count)
      .filter(([, one, other]) => ![aliasing, undefined].includes(aliasing.merge(one, other) as Aliasing));
  for (let left = pick(random, EQUALITIES); left > 0 && apart().length > 0; left--) {
    const atom = pick(random, apart());
    aliasing = aliasing.merge(atom[1], atom[2]) ?? aliasing;
    precondition.push({ atom, positive: true });
  }
  if (random() < AN_INEQUALITY && apart().length > 0)
    precondition.push({ atom: pick(random, apart()), positive: false });
  const draw = (from: readonly Atom[]): Atom => {
    const predicate = pick(random, [...new Set(from.map(([name]) => name))]);
    return pick(random, byPredicate ? from.filter(([name]) => name === predicate) : from);
  };
  let free = atoms.slice(0, count);
  const require = (positive: boolean, preferred: readonly Atom[] = []): void => {
    if (free.length === 0) return;
    const atom = draw(preferred.length > 0 ? preferred : free);
    free = free.filter((other) => atomKey(aliasing.apply(other)) !== atomKey(aliasing.apply(atom)));
    precondition.push({ atom, positive });
  };
  for (let left = between(random, 1, 5); left > 0; left--) require(true);
  const required = precondition.filter(({ atom, positive }) => positive && atom[0] !== EQUALS).map(({ atom }) => atom);
  for (let at = 0, negatives = between(random, 0, 3); at < negatives; at++) {
    const shares = at === 0 && random() < BOTH_SIGNS;
    require(false, shares ? free.filter(([name]) => required.some(([other]) => other === name)) : []);
  }
  const effect = [
    ...list(count > 0 ? between(random, 1, 3) : 0, () => ({ atom: draw(atoms.slice(0, count)), positive: true })),
    ...shuffled(random, required)
      .slice(0, between(random, 0, 2))
      .map((atom) => ({ atom, positive: false })),
  ];
  return { ...action, precondition, effect, cost: [] };
}

/** Each predicate has a density of its own. The state says nothing about the actions. */
function randomState(model: Model, random: Random): Atom[] {
  const objects = [...objectsFor(model, OBJECTS_PER_TYPE)];
  return model.predicates.flatMap(({ name, parameters }) => {
    const density = random() / 2;
    const atoms = parameters.reduce<Atom[]>(
      (heads, { type }) =>
        heads.flatMap((head) => objects.filter(([, own]) => own === type).map(([object]): Atom => [...head, object])),
      [[name]],
    );
    return atoms.filter(() => random() < density);
  });
}
