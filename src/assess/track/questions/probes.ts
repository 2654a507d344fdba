/** Queries for an agent, each with its expected information gain. */
import { type Atom, atomKey, type Step, substitute } from "../../../core/atom.js";
import { pick, type Random } from "../../../core/random.js";
import { bind } from "../../../core/vocabulary.js";
import { candidateOf, signOf } from "../../../evidence/candidates.js";
import { type ActionFeatures, ADDS, DELETES, FORBIDS, REQUIRES, ROLES } from "../features.js";
import type { Walker } from "./walk.js";

const [WALKS, LONGEST_WALK] = [12, 10];

export interface Probe {
  readonly state: readonly Atom[];
  readonly plan: readonly Step[];
  readonly gain: number;
}

export interface Outlook {
  readonly probability: (feature: number) => number;
  readonly gain: (chance: number) => number;
  readonly init: readonly Atom[];
  readonly random: Random;
}

/** A ground atom of a step. Each pair is by the value that the atom starts with. */
interface Setting {
  readonly atom: Atom;
  /** The chance that the step fails for it. */
  readonly risk: readonly [number, number];
  /** What there is to learn from its value afterwards. */
  readonly lesson: readonly [number, number];
}

/**
 * One step from a state made for it, with features taken as independent. From the state most likely to suit, atoms
 * are flipped as long as success stays the likelier outcome: a routine probe tries every new precondition at once,
 * and after a failure the suspects are halved. Or else a single precondition in doubt is violated.
 */
export function stepProbe(owner: ActionFeatures, args: readonly string[], outlook: Outlook): Probe {
  const { gain, probability, random } = outlook;
  const settings = settingsOf(owner, args, outlook);
  const safest = settings.map(({ risk }) => Number(risk[1] <= risk[0]));
  const allowed = owner.candidates
    .pattern(args)
    .violated.reduce((all, one) => all * (1 - probability(owner.first + ROLES * candidateOf(one) + signOf(one))), 1);
  const worth = (values: readonly number[]): number => {
    const success = settings.reduce((all, { risk }, at) => all * (1 - risk[values[at]]), allowed);
    return gain(success) + success * settings.reduce((sum, { lesson }, at) => sum + lesson[values[at]], 0);
  };
  const bold = safest.slice();
  let spent = settings.reduce((sum, { risk }, at) => sum + risk[safest[at]], 1 - allowed);
  const order = settings.map((_, at) => [random(), at]).sort((a, b) => a[0] - b[0]);
  for (const [, at] of order) {
    const [{ risk, lesson }, from, to] = [settings[at], safest[at], 1 - safest[at]];
    const better = gain(risk[to]) + lesson[to] > gain(risk[from]) + lesson[from];
    if (!better || spent + risk[to] - risk[from] > 0.5) continue;
    bold[at] = to;
    spent += risk[to] - risk[from];
  }
  const singles = settings.flatMap(({ risk }, at) =>
    Math.max(...risk) > 0.2 ? [safest.with(at, 1 - safest[at])] : [],
  );
  const rated = [bold, safest, ...singles].map((values) => ({ values, gain: worth(values) }));
  const best = rated.reduce((one, other) => (other.gain > one.gain ? other : one));
  const named = new Set(settings.map(({ atom }) => atomKey(atom)));
  const state = [
    ...outlook.init.filter((atom) => !named.has(atomKey(atom))),
    ...settings.filter((_, at) => best.values[at]).map(({ atom }) => atom),
  ];
  return { state, plan: [[owner.action.name, ...args]], gain: best.gain };
}

function settingsOf(
  { action, candidates, first }: ActionFeatures,
  args: readonly string[],
  outlook: Outlook,
): Setting[] {
  const { probability, gain } = outlook;
  const binding = bind(action, args);
  return candidates.pattern(args).groups.map((group) => {
    const any = (role: number): number =>
      1 - group.reduce((none, candidate) => none * (1 - probability(first + ROLES * candidate + role)), 1);
    return {
      atom: substitute(candidates.atoms[group[0]], binding),
      risk: [any(REQUIRES), any(FORBIDS)],
      lesson: [gain(any(ADDS)), gain(any(DELETES) * (1 - any(ADDS)))],
    };
  });
}

/** For an agent that starts only in the problem's initial state: walks, half of them with any step at the end. */
export function walkProbes(walker: Walker, validity: (plan: readonly Step[]) => number, outlook: Outlook): Probe[] {
  const { random, gain, init } = outlook;
  return Array.from({ length: WALKS }, (_, index) => {
    const plan = walker.walk(index % 2 ? Math.floor(random() * LONGEST_WALK) : LONGEST_WALK, random);
    const action = pick(random, walker.model.actions);
    const args = index % 2 ? walker.arguments(action, true, random) : undefined;
    if (args) plan.push([action.name, ...args]);
    return { state: init, plan, gain: plan.length > 0 ? gain(validity(plan)) : 0 };
  });
}
