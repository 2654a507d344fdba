/** Seeded drift. As in the DAAISy paper, a tuple is an atom over distinct parameters in one part of one action. */
import { produce } from "immer";
import { type Atom, atomKey, isVariable } from "../../src/core/atom.js";
import { diffModels } from "../../src/core/diff.js";
import type { Model } from "../../src/core/model.js";
import { normalForm } from "../../src/core/normal-form.js";
import { pick, type Random, shuffled } from "../../src/core/random.js";
import { Candidates } from "../../src/lifted/candidates.js";

interface Tuple {
  readonly action: number;
  readonly part: "precondition" | "effect";
  readonly atom: Atom;
}

/** Positive, negative or absent. */
type Mode = boolean | undefined;

function tuplesOf(model: Model): Tuple[] {
  return model.actions.flatMap((signature, action) => {
    const { atoms, count } = new Candidates(model, signature, { wellTypedOnly: true });
    return atoms
      .slice(0, count)
      .filter(([, ...terms]) => terms.every(isVariable) && new Set(terms).size === terms.length)
      .flatMap((atom) => (["precondition", "effect"] as const).map((part) => ({ action, part, atom })));
  });
}

function modeOf({ actions }: Model, { action, part, atom }: Tuple): Mode {
  const signs = actions[action][part].filter((one) => atomKey(one.atom) === atomKey(atom));
  return signs.length > 0 ? signs.some(({ positive }) => positive) : undefined;
}

function altered(model: Model, tuple: Tuple, random: Random): Model {
  const { action, part, atom } = tuple;
  const others = [true, false, undefined].filter((mode) => mode !== modeOf(model, tuple));
  const positive = pick(random, others);
  return produce(model, ({ actions }) => {
    actions[action][part] = actions[action][part].filter((one) => atomKey(one.atom) !== atomKey(atom));
    if (positive !== undefined) actions[action][part].push({ atom: [...atom], positive });
  });
}

/** Gives this share of the tuples another mode. */
export function drifted(model: Model, share: number, random: Random): Model {
  const tuples = shuffled(random, tuplesOf(model));
  return tuples.slice(0, Math.round(share * tuples.length)).reduce((last, one) => altered(last, one, random), model);
}

/** Adds one precondition or changes one effect, so that behaviour differs. Undefined if no tuple allows that. */
export function withOneChange(model: Model, part: Tuple["part"], random: Random): Model | undefined {
  for (const tuple of shuffled(random, tuplesOf(model))) {
    if (tuple.part !== part || (part === "precondition" && modeOf(model, tuple) !== undefined)) continue;
    const changed = altered(model, tuple, random);
    if (normalForm(changed, changed.actions[tuple.action]) && !diffModels(model, changed).equal) return changed;
  }
  return undefined;
}
