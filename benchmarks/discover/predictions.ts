import { type Atom, atomKey, EQUALS, isVariable, type Literal, substitute } from "../../src/core/atom.js";
import type { ActionModel, Model } from "../../src/core/model.js";

/** A step as the facts that it changes. */
export const signed = (added: string[], deleted: string[]): string =>
  [...new Set([...added.map((key) => `+${key}`), ...deleted.map((key) => `-${key}`)])].sort().join();

/** The changes that the model allows in a state. */
export function predictions(
  model: Model,
  objects: Readonly<Record<string, string>>,
  state: readonly Atom[],
): Set<string> {
  const keys = new Set(state.map(atomKey));
  const holds = (atom: Atom): boolean => (atom[0] === EQUALS ? atom[1] === atom[2] : keys.has(atomKey(atom)));
  const names = Object.keys(objects);
  const steps = new Set<string>();
  const extend = (action: ActionModel, binding: ReadonlyMap<string, string>): void => {
    const free = action.parameters.filter(({ name }) => !binding.has(name));
    if (free.length === 0) {
      const [adds, deletes] = [true, false].map((sign) =>
        action.effect.filter(({ positive }) => positive === sign).map(({ atom }) => atomKey(substitute(atom, binding))),
      );
      steps.add(
        signed(
          adds.filter((key) => !keys.has(key)),
          deletes.filter((key) => keys.has(key) && !adds.includes(key)),
        ),
      );
      return;
    }
    // The parameter with the fewest objects left goes next.
    const choices = free.map(({ name, type }) => {
      const decided = ({ atom }: Literal): boolean =>
        atom.includes(name) && free.every((other) => other.name === name || !atom.includes(other.name));
      const checks = action.precondition
        .filter(decided)
        .map(({ atom, positive }) => ({ atom: substitute(atom, binding), positive }));
      const fits = (object: string): boolean =>
        checks.every(({ atom, positive }) => holds(atom.map((term) => (term === name ? object : term))) === positive);
      return { name, left: names.filter((object) => objects[object] === type && fits(object)) };
    });
    const [{ name, left }] = choices.sort((a, b) => a.left.length - b.left.length);
    for (const object of left) extend(action, new Map(binding).set(name, object));
  };
  for (const action of model.actions) {
    const ground = action.precondition.filter(({ atom }) => !atom.some(isVariable));
    if (ground.every(({ atom, positive }) => holds(atom) === positive)) extend(action, new Map());
  }
  steps.delete("");
  return steps;
}
