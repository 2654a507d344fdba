/**
 * The names of discovered capabilities and the order of their parameters are accidents of a run. Across runs,
 * capabilities are the same if their effects are, up to renaming. Of several with one effect, the closest pair up.
 */
import { castDraft } from "immer";
import { type Atom, isVariable, type Literal, literalText, substitute } from "../../core/atom.js";
import type { ActionModel, Model } from "../../core/model.js";
import { tidyLiterals } from "../../core/normal-form.js";
import { produce } from "../../core/produce.js";
import type { Parameter } from "../../core/vocabulary.js";

type Renaming = ReadonlyMap<string, string>;

interface Pair {
  readonly old: ActionModel;
  readonly current: ActionModel;
  /** `old` under the name and parameters of `current`, followed by those that only `old` has. */
  readonly renamed: ActionModel;
  readonly distance: number;
}

/** Bounds the search among parameters that nothing tells apart. */
const MAX_RENAMINGS = 2000;

/** The two models with equal names and parameters for matching capabilities, and different names for all others. */
export function matchedByEffects(before: Model, after: Model): [Model, Model] {
  const pairs = before.actions.flatMap((old) => after.actions.flatMap((current) => pairOf(old, current) ?? []));
  const partners = new Map<ActionModel, ActionModel>();
  const extras = new Map<ActionModel, ActionModel["parameters"]>();
  for (const { old, current, renamed } of pairs.sort((a, b) => a.distance - b.distance)) {
    if (partners.has(old) || extras.has(current)) continue;
    partners.set(old, renamed);
    extras.set(current, renamed.parameters.slice(current.parameters.length));
  }
  const taken = new Set([...before.actions, ...after.actions].map(({ name }) => name));
  return [
    produce(before, ({ actions }) => {
      for (const [at, old] of before.actions.entries()) {
        const partner = partners.get(old);
        if (partner) actions[at] = castDraft(partner);
        else if (after.actions.some(({ name }) => name === old.name))
          actions[at].name = unused(old.name, "-before", taken);
      }
    }),
    produce(after, ({ actions }) => {
      for (const [at, current] of after.actions.entries()) actions[at].parameters.push(...(extras.get(current) ?? []));
    }),
  ];
}

function pairOf(old: ActionModel, current: ActionModel): Pair | undefined {
  if (old.effect.length !== current.effect.length) return undefined;
  let [best, count]: [Pair | undefined, number] = [undefined, 0];
  for (const ofEffect of effectRenamings(old.effect, current.effect, new Map())) {
    for (const renaming of completions(old.parameters, current.parameters, ofEffect)) {
      const renamed = rename(old, current, renaming);
      const [was, now] = [renamed, current].map(
        ({ precondition }) => new Set(tidyLiterals(renamed, precondition).map(literalText)),
      );
      const shared = [...was].filter((text) => now.has(text)).length;
      const retyped = current.parameters.filter(({ type }, at) => type !== renamed.parameters[at].type).length;
      const distance = was.size + now.size - 2 * shared + 10 * retyped + renamed.parameters.length / 100;
      if (!best || distance < best.distance) best = { old, current, renamed, distance };
      if (++count === MAX_RENAMINGS) return best;
    }
  }
  return best;
}

function* effectRenamings(
  old: readonly Literal[],
  current: readonly Literal[],
  renaming: Renaming,
): Generator<Renaming> {
  if (old.length === 0) yield renaming;
  for (const other of old.length > 0 ? current : []) {
    const next = old[0].positive === other.positive && unified(old[0].atom, other.atom, renaming);
    if (next)
      yield* effectRenamings(
        old.slice(1),
        current.filter((one) => one !== other),
        next,
      );
  }
}

function unified(old: Atom, current: Atom, renaming: Renaming): Renaming | undefined {
  const next = new Map(renaming);
  const fits = (term: string, at: number): boolean => {
    if (!isVariable(term) || !isVariable(current[at])) return term === current[at];
    if (!next.has(term) && ![...next.values()].includes(current[at])) next.set(term, current[at]);
    return next.get(term) === current[at];
  };
  return old.length === current.length && old.every(fits) ? next : undefined;
}

/** A parameter that serves only the precondition may stand for any other of its type, or for none. */
function* completions(
  old: readonly Parameter[],
  current: readonly Parameter[],
  renaming: Renaming,
): Generator<Renaming> {
  const [first, ...rest] = old;
  if (!first) {
    yield renaming;
    return;
  }
  const free = current.filter(({ name, type }) => type === first.type && ![...renaming.values()].includes(name));
  for (const { name } of renaming.has(first.name) ? [] : free)
    yield* completions(rest, current, new Map(renaming).set(first.name, name));
  yield* completions(rest, current, renaming);
}

function rename(old: ActionModel, current: ActionModel, renaming: Renaming): ActionModel {
  const taken = new Set(current.parameters.map(({ name }) => name));
  const names = new Map(old.parameters.map(({ name }) => [name, renaming.get(name) ?? unused(name, "-before", taken)]));
  const own = old.parameters.map(({ name, type }) => ({ name: names.get(name) as string, type }));
  const shared = current.parameters.map((parameter) => own.find(({ name }) => name === parameter.name) ?? parameter);
  const literal = ({ atom, positive }: Literal): Literal => ({ atom: substitute(atom, names), positive });
  return {
    ...old,
    name: current.name,
    parameters: [...shared, ...own.filter((parameter) => !shared.includes(parameter))],
    precondition: old.precondition.map(literal),
    effect: old.effect.map(literal),
  };
}

function unused(wanted: string, suffix: string, taken: Set<string>): string {
  let name = wanted;
  while (taken.has(name)) name += suffix;
  taken.add(name);
  return name;
}
