/** Traces with unknown atoms. Effects and a whole first state fix every later state, so each first state is tried. */
import type { Atom } from "./pddl.js";
import { keyOf, product, type Schema, type Signs, valueAfter } from "./schema.js";

/** Undefined for an atom that was not seen. */
export type Glimpse = (atom: string) => boolean | undefined;

export interface Walk {
  /** Those that some state lists. */
  readonly atoms: readonly string[];
  /** One more than the steps. */
  readonly states: readonly Glimpse[];
  /** A step that is `void` changed nothing, and shows nothing else. */
  readonly steps: readonly { readonly step: Atom; readonly outcome: "worked" | "failed" | "void" }[];
}

/** A step of an action, with the mask of the candidates that held before it. */
export interface Tried {
  readonly action: number;
  readonly values: number;
  readonly failed: boolean;
}

export const isWalk = (text: string): boolean => text.startsWith("(observation") || text.includes('"unknown"');

export const UNSEEN: Glimpse = () => undefined;

export function readWalk(text: string): Walk {
  const [atoms, states, steps]: [Set<string>, Glimpse[], Walk["steps"][number][]] = [new Set(), [], []];
  const see = (listed: [string, boolean | undefined][], others: false | undefined): void => {
    const values = new Map(listed);
    for (const atom of values.keys()) atoms.add(atom);
    states.push((atom) => (values.has(atom) ? values.get(atom) : others));
  };
  const act = (step: Atom, worked: boolean): void => {
    if (states.length === steps.length) states.push(UNSEEN);
    steps.push({ step, outcome: worked ? "worked" : "failed" });
  };
  for (const line of text.split("\n")) {
    const literals = [...line.slice(1).matchAll(/(\(not )?\(([^()]+)\)/g)];
    if (line.startsWith("(:action")) act(literals[0][2].split(" "), true);
    if (line.startsWith("(:state"))
      see(
        literals.map(([, not, atom]) => [atom, !not]),
        undefined,
      );
    if (!line.startsWith("{")) continue;
    const { state, unknown = [], action, success = true } = JSON.parse(line);
    const as = (all: Atom[], value?: true) => all.map((atom): [string, true | undefined] => [keyOf(atom), value]);
    if (action) act(action, success);
    else see([...as(state, true), ...as(unknown)], false);
  }
  if (states.length === steps.length) states.push(UNSEEN);
  return { atoms: [...atoms], states, steps };
}

/** Gives, for a choice of effects, every way in which the walks may have gone. */
export function waysOf(schemas: readonly Schema[], walks: readonly Walk[]): (effects: readonly Signs[]) => Tried[][] {
  const steps = walks.flatMap((walk) =>
    walk.steps.map(({ step, outcome }) => {
      const action = schemas.findIndex(({ name }) => name === step[0]);
      return { walk, action, outcome, ...schemas[action].ground(step) };
    }),
  );
  const histories = walks.flatMap((walk) => {
    const own = steps.filter((step) => step.walk === walk);
    const atoms = new Set([...walk.atoms, ...own.flatMap(({ groups }) => groups.map(({ atom }) => atom))]);
    return [...atoms].map((atom) => ({
      offset: steps.indexOf(own[0]),
      seen: walk.states.map((state) => state(atom)),
      masks: own.map(({ groups }) => groups.find((group) => group.atom === atom)?.mask ?? 0),
    }));
  });
  /** The atom's value before each step, unless that goes against what was seen. */
  const follow = ({ offset, seen, masks }: (typeof histories)[number], first: boolean, effects: readonly Signs[]) => {
    const held: number[] = [];
    for (let at = 0, value = first; seen[at] !== !value; at++) {
      if (at === masks.length) return [{ offset, held }];
      held.push(value ? masks[at] : 0);
      const { action, outcome } = steps[offset + at];
      if (outcome === "worked") value = valueAfter(effects[action], masks[at], value);
    }
    return [];
  };
  return (effects) => {
    const options = [];
    for (const history of histories) {
      const found = [...follow(history, false, effects), ...follow(history, true, effects)];
      if (found.length === 0) return [];
      if (history.masks.some(Boolean)) options.push(found);
    }
    const add = (values: readonly number[], chosen: readonly { offset: number; held: number[] }[]): number[] => {
      const sum = [...values];
      for (const { offset, held } of chosen) for (let at = 0; at < held.length; at++) sum[offset + at] |= held[at];
      return sum;
    };
    const fixed = add(
      steps.map(({ equal }) => equal),
      options.filter(({ length }) => length === 1).flat(),
    );
    return product(options.filter(({ length }) => length > 1)).map((chosen) =>
      add(fixed, chosen).flatMap((values, at) =>
        steps[at].outcome === "void"
          ? []
          : { action: steps[at].action, values, failed: steps[at].outcome === "failed" },
      ),
    );
  };
}
