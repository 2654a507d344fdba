/** Queries for an agent, each with its expected information gain. */
import { type Atom, atomKey, type Step, substitute } from "../../../core/atom.js";
import { pick, type Random } from "../../../core/random.js";
import { bind } from "../../../core/vocabulary.js";
import { candidateOf, signOf } from "../../../lifted/candidates.js";
import { type ActionFeatures, ADDS, DELETES, FORBIDS, REQUIRES, ROLES } from "../features.js";
import { overLanes } from "../filters/filter.js";
import type { Walker } from "./walk.js";

const [WALKS, LONGEST_WALK] = [12, 10];

/** A risk of failure below this comes of drift alone. */
const ROUTINE = 0.05;

export interface Probe {
  readonly state: readonly Atom[];
  readonly plan: readonly Step[];
  readonly gain: number;
}

export interface Outlook {
  /** That a feature holds, in each of a sample of 32 particles. */
  readonly chance: (feature: number, lane: number) => number;
  readonly gain: (chance: number) => number;
  readonly init: readonly Atom[];
  /** Whether an agent can be asked to start with this atom true. */
  readonly admits: (atom: Atom) => boolean;
  readonly random: Random;
}

/** A ground atom of a step. Each pair is by the value that the atom starts with. */
interface StepAtom {
  readonly atom: Atom;
  /** The chance that the step fails for it: in one particle, and in all. */
  readonly riskIn: (value: number, lane: number) => number;
  readonly risk: readonly [number, number];
  /** What there is to learn from its value afterwards. */
  readonly lesson: readonly [number, number];
}

/**
 * One step from a state made for it. From the state most likely to suit, atoms
 * are flipped until the risk of failure is `daring`: a routine probe tries every new precondition at once,
 * and after a failure the suspects are halved. Or else a single precondition in doubt is violated.
 */
export function stepProbe(owner: ActionFeatures, args: readonly string[], outlook: Outlook, daring: number): Probe {
  const { gain, chance, random } = outlook;
  const stepAtoms = stepAtomsOf(owner, args, outlook);
  const safest = stepAtoms.map(({ risk }) => Number(risk[1] <= risk[0]));
  const { violated } = owner.candidates.pattern(args);
  const allowed = (lane: number): number =>
    violated.reduce((all, one) => all * (1 - chance(owner.first + ROLES * candidateOf(one) + signOf(one), lane)), 1);
  const worth = (values: readonly number[]): number => {
    const success = overLanes((lane) =>
      stepAtoms.reduce((all, { riskIn }, at) => all * (1 - riskIn(values[at], lane)), allowed(lane)),
    );
    return gain(success) + success * stepAtoms.reduce((sum, { lesson }, at) => sum + lesson[values[at]], 0);
  };
  const bold = safest.slice();
  let spent = stepAtoms.reduce((sum, { risk }, at) => sum + risk[safest[at]], 1 - overLanes(allowed));
  const order = stepAtoms.map((_, at) => [random(), at]).sort((a, b) => a[0] - b[0]);
  for (const [, at] of order) {
    const [{ risk, lesson }, from, to] = [stepAtoms[at], safest[at], 1 - safest[at]];
    const [stay, flip] = [from, to].map((value) => gain(risk[value]) + lesson[value]);
    if (flip <= stay || spent + risk[to] - risk[from] > daring) continue;
    bold[at] = to;
    spent += risk[to] - risk[from];
  }
  const singles = stepAtoms.flatMap(({ risk }, at) =>
    Math.max(...risk) > 0.2 ? [safest.with(at, 1 - safest[at])] : [],
  );
  const rated = (daring > 0 ? [bold, safest, ...singles] : [safest]).map((values) => ({ values, gain: worth(values) }));
  const best = rated.reduce((one, other) => (other.gain > one.gain ? other : one));
  // Doubt levels off, so the lesser doubt about each atom would never have its turn. Some routine probes go to it.
  const contrary = best.values === bold && spent < ROUTINE && random() < 1 / 3;
  const isTrue = ({ risk }: StepAtom, at: number): boolean =>
    (best.values[at] === 1) !== (contrary && Math.max(...risk) < ROUTINE);
  const named = new Set(stepAtoms.map(({ atom }) => atomKey(atom)));
  const state = [
    ...outlook.init.filter((atom) => !named.has(atomKey(atom))),
    ...stepAtoms
      .filter(isTrue)
      .map(({ atom }) => atom)
      .filter(outlook.admits),
  ];
  return { state, plan: [[owner.action.name, ...args]], gain: best.gain };
}

function stepAtomsOf(
  { action, candidates, first }: ActionFeatures,
  args: readonly string[],
  outlook: Outlook,
): StepAtom[] {
  const { chance, gain } = outlook;
  const binding = bind(action, args);
  return candidates.pattern(args).groups.map((group) => {
    const any = (role: number, lane: number): number =>
      1 - group.reduce((none, candidate) => none * (1 - chance(first + ROLES * candidate + role, lane)), 1);
    const riskIn = (value: number, lane: number): number => any(value ? FORBIDS : REQUIRES, lane);
    const rises = overLanes((lane) => any(ADDS, lane));
    const falls = overLanes((lane) => any(DELETES, lane) * (1 - any(ADDS, lane)));
    return {
      atom: substitute(candidates.atoms[group[0]], binding),
      riskIn,
      risk: [overLanes((lane) => riskIn(0, lane)), overLanes((lane) => riskIn(1, lane))],
      lesson: [gain(rises), gain(falls)],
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
