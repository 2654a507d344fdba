/**
 * An oracle that shares no code with the version space: it lists every model of a tiny vocabulary, and keeps those
 * that fit. A state is a bit mask over `GROUND`.
 */
export const GROUND = [["q"], ["p", "a"], ["p", "b"], ["p", "c"]];
export const OBJECTS = ["a", "b", "c"];
export const STATES = [...Array(1 << GROUND.length).keys()];
export const atomsOf = (state: number) => GROUND.filter((_, at) => state & (1 << at));

/** Each action's model is a row: for each candidate the value required, if any, and for each atom its effect. */
export function modelsOver(atoms: string[][], pairs: string[][]) {
  const rows = (length, options) =>
    length === 0 ? [[]] : rows(length - 1, options).flatMap((row) => options.map((option) => [...row, option]));
  const effects = rows(atoms.length, ["add", "delete", "none"]);
  const candidates = [...atoms, ...pairs];
  return rows(candidates.length, [undefined, false, true]).flatMap((requires) =>
    effects.map((effect) => ({ candidates, requires, effect })),
  );
}

/** The state after one step, or undefined if it fails. */
export function successor({ candidates, requires, effect }, state: number, [, x, y]: string[]): number | undefined {
  const object = (term) => (term === "?x" ? x : term === "?y" ? y : term);
  let [added, deleted] = [0, 0];
  for (let at = 0; at < candidates.length; at++) {
    const atom = candidates[at];
    const mask = atom[0] === "p" ? 2 << OBJECTS.indexOf(object(atom[1])) : 1;
    const value = atom[0] === "=" ? object(atom[1]) === object(atom[2]) : (state & mask) > 0;
    if (requires[at] === !value) return undefined;
    if (effect[at] === "add") added |= mask;
    if (effect[at] === "delete") deleted |= mask;
  }
  return (state & ~deleted) | added;
}

/** Runs a plan on a model of each action, as far as it goes. */
export function run(world, state: number, plan: string[][]) {
  let [executed, end] = [0, state];
  for (const step of plan) {
    const next = successor(world[step[0]], end, step);
    if (next === undefined) break;
    [executed, end] = [executed + 1, next];
  }
  return { executed, end };
}
