/**
 * A step that shows only a part of a capability's effect may belong to another capability, with another precondition.
 * Joining the two is a guess, so such steps count as evidence only where the guess makes no difference.
 */
import { EQUALITY, type LiftedLiteral, literalHolds } from "../../../lifted/formula.js";
import type { Example } from "../describe/generalise.js";
import { formOf, type Schema, sameAtom } from "../schema.js";

/**
 * The examples that `isWhole` says show the whole effect, and those of other forms that agree with them: apart from
 * what makes the form, the same `conditions` held before all of these as before all of those.
 */
export function testedExamples(
  schema: Schema,
  conditions: readonly LiftedLiteral[],
  examples: readonly Example[],
  isWhole: (example: Example) => boolean,
): Example[] {
  const { core, effect } = schema;
  const makesForm = (one: LiftedLiteral): boolean =>
    one.predicate === EQUALITY
      ? one.terms.every((term) => term >= 0 && term < core)
      : effect.some((other) => sameAtom(one, other));
  const whole = examples.filter(isWhole);
  const others = conditions.filter((one) => !makesForm(one));
  const [showing, needed] = [common(conditions.filter(makesForm), whole), common(others, whole)];
  const forms = new Map<string, Example[]>();
  for (const example of examples) {
    if (isWhole(example) || common(needed, [example]).length < needed.length) continue;
    const form = formOf(schema, example);
    forms.set(form, [...(forms.get(form) ?? []), example]);
  }
  const agreeing = [...forms.values()]
    .filter((some) => common(others, some).length === needed.length)
    .map((some) => ({ some, broken: showing.filter((one) => common([one], some).length === 0) }));
  const within = (free: readonly LiftedLiteral[]): typeof agreeing =>
    agreeing.filter(({ broken }) => broken.every((one) => free.includes(one)));
  // A conjunction that leaves out some literals allows every mix of them, so each mix must have been seen.
  let free: LiftedLiteral[] = [];
  for (const one of showing) {
    const wider = [...free, one];
    const changesNothing = effect.every((part) => wider.some((other) => sameAtom(part, other)));
    if (within(wider).length >= 2 ** wider.length - 1 - Number(changesNothing)) free = wider;
  }
  const tested = new Set([...whole, ...within(free).flatMap(({ some }) => some)]);
  return examples.filter((example) => tested.has(example));
}

function common(conditions: readonly LiftedLiteral[], examples: readonly Example[]): LiftedLiteral[] {
  return conditions.filter((one) => examples.every(({ state, args }) => literalHolds(one, state, args)));
}
