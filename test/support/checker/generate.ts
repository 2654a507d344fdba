/** Random agents that are small enough for the checker, and the ways to question them. */
import { produce } from "immer";
import type { Agent } from "../../../src/agents/agent.js";
import { simulatedAgent } from "../../../src/agents/simulated.js";
import { type Atom, atomKey, atomText, literalText } from "../../../src/core/atom.js";
import { domainOf, type Model } from "../../../src/core/model.js";
import { pick, type Random, shuffled } from "../../../src/core/random.js";
import { vocabularyOf } from "../../../src/core/vocabulary.js";
import { writeVocabulary } from "../../../src/pddl/index.js";
import { objectsFor, randomModel } from "../random-domain.js";
import { after, groundings, randomProblem, type Start } from "../reachable.js";
import { isListable } from "./check.js";
import { readDomain } from "./pddl.js";
import { keyOf, Schema } from "./schema.js";

/** Of all actions together, since their effects are listed jointly. */
const ATOMS = { fewest: 3, most: 9 };

export const upTo = (random: Random, most: number): number => Math.floor(random() * (most + 1));

export const vocabularyText = (model: Model): string => writeVocabulary(vocabularyOf(model));

function schemasOf(model: Model): Schema[] {
  const vocabulary = readDomain(vocabularyText(model));
  return vocabulary.actions.map((action) => new Schema(vocabulary, action));
}

/** A random model without the actions that are too large. Its literals may be on a subtype of a parameter's type. */
export function smallModel(random: Random, negatives = true): Model {
  for (;;) {
    const model = randomModel(random(), { negatives, subtypes: random() < 0.4 });
    let atoms = 0;
    const kept = schemasOf(model).map((schema) => {
      const fits = isListable(schema) && schema.atoms.length > 0 && atoms + schema.atoms.length <= ATOMS.most;
      if (fits) atoms += schema.atoms.length;
      return fits;
    });
    if (atoms < ATOMS.fewest) continue;
    const small = { ...model, actions: model.actions.filter((_, at) => kept[at]) };
    return random() < 0.3 ? changed(random, small, negatives) : small;
  }
}

/** With one literal more or less, or with another sign. */
export function changed(random: Random, model: Model, negatives = true): Model {
  const at = upTo(random, model.actions.length - 1);
  const schema = schemasOf(model)[at];
  const part = pick(random, ["precondition", "effect"] as const);
  const atom = pick(random, part === "effect" ? schema.atoms : schema.candidates);
  const positive = random() < 0.5 || (part === "precondition" && !negatives && atom[0] !== "=");
  return produce(model, ({ actions }) => {
    const others = actions[at][part].filter((one) => atomKey(one.atom) !== atomKey(atom));
    const dropped = others.length < actions[at][part].length && random() < 0.7;
    actions[at][part] = dropped ? others : [...others, { atom: [...atom], positive }];
    // The checker knows only well-typed states.
    const illTyped = schema.illTypedUnder(schema.modelOf(actions[at]).precondition);
    actions[at].effect = actions[at].effect.filter((one) => !(one.positive && illTyped & schema.bitOf(one.atom)));
  });
}

export function smallProblem(random: Random, model: Model, most: number): Start {
  return randomProblem(model, objectsFor(model, 1 + upTo(random, most - 1)), random());
}

export function problemText({ constants }: Pick<Model, "constants">, { objects, init }: Start): string {
  const declared = [...objects].flatMap(([name, type]) => (constants.has(name) ? [] : `${name} - ${type}`));
  return `(define (problem p) (:domain random) (:objects ${declared.join(" ")}) (:init ${init.map(atomText).join(" ")}) (:goal (and)))`;
}

export interface TraceLine {
  readonly state?: readonly Atom[];
  readonly unknown?: readonly Atom[];
  readonly action?: Atom;
  readonly success?: boolean;
}

export const traceText = (lines: readonly TraceLine[]): string => lines.map((line) => JSON.stringify(line)).join("\n");

/** A random walk with failed steps, after which the state may be left out. `slips` is the chance that a possible step fails. */
export function randomTrace(random: Random, model: Model, { objects, init }: Start, slips = 0): TraceLine[] {
  const [domain, steps] = [domainOf(model), groundings(model.actions, model, objects)];
  const lines: TraceLine[] = [{ state: init }];
  let state = init;
  for (let left = 1 + upTo(random, 24); left > 0; left--) {
    const tried = shuffled(random, steps).slice(0, pick(random, [1, 8]));
    const action = tried.find((step) => after(domain, objects, state, step)) ?? tried[0];
    const next = random() < slips ? undefined : after(domain, objects, state, action);
    state = next ?? state;
    lines.push(next ? { action } : { action, success: false }, ...(next || random() < 0.5 ? [{ state }] : []));
  }
  return lines;
}

/**
 * With one atom of one state flipped, as a faulty logger might. If it can, it takes an atom about the next step's
 * arguments, so that this step still fits some model.
 */
export function garbled(random: Random, model: Model, { objects }: Start, lines: readonly TraceLine[]): TraceLine[] {
  const inner = [...lines.keys()].filter((at) => at > 0 && lines[at].state && lines[at + 1]);
  const turns = inner.filter((at) => lines[at - 1].action?.[0] !== lines[at + 1].action?.[0]);
  if (inner.length === 0) return [...lines];
  const at = pick(random, turns.length > 0 ? turns : inner);
  const [{ state = [] }, { action = [] }] = lines.slice(at);
  const all = groundings(model.predicates, model, objects);
  const near = all.filter((atom) => atom.slice(1).every((name) => action.includes(name)));
  const atom = pick(random, near.length > 0 ? near : all);
  const others = state.filter((one) => atomKey(one) !== atomKey(atom));
  return lines.with(at, { state: others.length === state.length ? [...others, atom] : others });
}

/** The checker tries every value of those that a trace's first state hides. */
const MOST_HIDDEN_AT_FIRST = 3;

/** Gives a way to write these lines, or a garbled copy, with the same atoms hidden. Some states may stay whole. */
export function hiding(
  random: Random,
  model: Model,
  { objects }: Start,
  lines: readonly TraceLine[],
): (lines: readonly TraceLine[]) => string {
  const [share, whole, listsFalse] = [pick(random, [0.2, 0.5, 0.8, 0.95]), pick(random, [0, 0, 0.4]), random() < 0.25];
  const schemas = new Map(schemasOf(model).map((schema) => [schema.name, schema]));
  const named = lines.flatMap(({ action }) => (action && schemas.get(action[0])?.ground(action).groups) ?? []);
  const keys = new Set([...named.map(({ atom }) => atom), ...groundings(model.predicates, model, objects).map(keyOf)]);
  const all = [...keys].map((key) => key.split(" "));
  const hidden = lines.map((_, at) => {
    const some = at > 0 && random() < whole ? [] : all.filter(() => random() < share);
    return at === 0 ? shuffled(random, some).slice(0, MOST_HIDDEN_AT_FIRST) : some;
  });
  const among = (atoms: readonly Atom[], atom: Atom): boolean => atoms.some((one) => keyOf(one) === keyOf(atom));
  const asJson = ({ state, ...step }: TraceLine, at: number): TraceLine =>
    state ? { state: state.filter((atom) => !among(hidden[at], atom)), unknown: hidden[at] } : step;
  return (written) => {
    if (!listsFalse) return traceText(written.map(asJson));
    // This form has no failed steps.
    const entries = written.flatMap(({ state, action, success }, at) => {
      if (success === false || (state && written[at - 1]?.success === false)) return [];
      if (action) return `(:action ${atomText(action)})`;
      const seen = all.filter((atom) => !among(hidden[at], atom));
      return `(:state ${seen.map((atom) => literalText({ atom, positive: among(state ?? [], atom) })).join(" ")})`;
    });
    return ["(observation", ...entries, ")"].join("\n");
  };
}

/** Has an agent give the state after each step too. */
export function withTraces(agent: Agent): Agent {
  return {
    async execute(query, context) {
      const trace: (readonly Atom[])[] = [];
      for (const step of query.plan) {
        const answer = await agent.execute({ ...query, state: trace.at(-1) ?? query.state, plan: [step] }, context);
        if (answer.executed === 0) break;
        trace.push(answer.state);
      }
      return { executed: trace.length, state: trace.at(-1) ?? query.state, trace };
    },
  };
}

export const following = (model: Model): Agent => simulatedAgent(domainOf(model));
