/**
 * To compare two recursive definitions head-on is hard for the solver. But if one round of each derives the same from
 * any atoms at all, then by induction they define the same, and one of them can serve both sides.
 */
import { dependencies } from "../../core/axioms.js";
import type { Domain } from "../../core/domain.js";
import { ROOT_TYPE } from "../../core/types.js";
import type { Signature } from "../../core/vocabulary.js";
import { type AskOptions, ask } from "./ask.js";
import { roundQuestion } from "./questions.js";
import { Side } from "./side.js";

/** The derived predicates become basic ones, which may hold of any objects. */
function withoutRules({ domain, rules }: Side): Domain {
  const predicates = domain.predicates.map(({ name, parameters }) => ({
    name,
    parameters: rules.has(name) ? parameters.map((one) => ({ ...one, type: ROOT_TYPE })) : parameters,
  }));
  return { ...domain, predicates, axioms: [] };
}

const mostParameters = (signatures: readonly Signature[]): number =>
  signatures.reduce((most, { parameters }) => Math.max(most, parameters.length), 0);

/** `bounded`: the new sides are known to mean what the old ones do only for questions with up to `spare` objects. */
export function withSharedRules(
  sides: readonly Side[],
  spare: number,
  options: AskOptions,
): { sides: readonly Side[]; bounded: boolean } {
  const [before, after] = sides;
  const [old = [], current = []] = sides.map(({ domain }) => domain.axioms);
  const unchanged = { sides, bounded: false };
  const isShared = (name: string): boolean => before.definitions.get(name) === after.definitions.get(name);
  if (old.every(({ name }) => isShared(name))) return unchanged;
  if (before.types.some((type) => before.typeText(type) !== after.typeText(type))) return unchanged;

  const basic = Side.pair(withoutRules(before), withoutRules(after));
  // The unknowns of a later question are further objects to this one.
  const objects = spare + mostParameters(before.domain.actions) + mostParameters(before.domain.predicates);
  const answers = new Map<string, unknown>();
  for (const { name, parameters } of old) {
    const isComparable = current.some((axiom) => axiom.name === name && axiom.parameters.length === parameters.length);
    if (answers.has(name) || isShared(name) || !isComparable) continue;
    const rules = sides.map((side) => side.rules.get(name) ?? []);
    answers.set(name, ask(basic, roundQuestion(basic, rules, parameters.length), objects, options));
  }
  const agrees = (name: string): boolean =>
    isShared(name) || ["not here", "nowhere"].some((no) => no === answers.get(name));
  const uses = dependencies([...old, ...current]);
  const alike = new Set([...answers.keys()].filter((name) => [name, ...(uses.get(name) ?? [])].every(agrees)));
  if (alike.size === 0) return unchanged;
  const axioms = [...old.filter(({ name }) => alike.has(name)), ...current.filter(({ name }) => !alike.has(name))];
  return {
    sides: Side.pair(before.domain, { ...after.domain, axioms }),
    bounded: [...alike].some((name) => answers.get(name) === "not here"),
  };
}
