/** Makes a learning query serve the audit too, by varying the atoms that cannot matter to what it teaches. */
import type { Query } from "../../../agents/agent.js";
import type { Random } from "../../../core/random.js";
import type { Evidence } from "../../../evidence/strips/evidence.js";
import type { Grounding, VersionSpace } from "../../../evidence/strips/version-space.js";
import { type Bit, candidateOf } from "../../../lifted/candidates.js";
import { type Conditions, valuesFor } from "./atoms.js";
import { LIKELIEST, lackingAliasing, lackingWith, ranked } from "./equalities.js";

/** The steps of larger actions are left as they are, since their start states would grow too large. */
const MOST_CANDIDATES = 512;
/** Beside those between a precondition's own terms. */
const OTHER_EQUALITIES = 2;

interface PlannedStep {
  readonly grounding: Grounding;
  readonly values: Bit[];
  /** Its groups that no earlier step has overwritten. */
  readonly initial: readonly number[];
  /** What it may require if the plan gets as far as this step. */
  readonly conditions: Conditions;
  /** Those of them that it violates. */
  readonly tested: readonly number[];
}

/** An agent of the class runs as many of its steps as it would have, and the answer shows no less. */
export function varied(query: Query, evidence: Evidence, random: Random): Query {
  if (query.plan.every(([name]) => evidence.space(name).candidates.count > MOST_CANDIDATES)) return query;
  const state = evidence.table.ids(query.state);
  const { steps, fixed } = traced(query, evidence);
  for (const step of steps.reverse()) {
    const { space, pattern, atoms } = step.grounding;
    if (space.candidates.count > MOST_CANDIDATES) continue;
    const free = step.initial.filter(
      (group) => !fixed.has(atoms[group]) && !space.candidates.restricted.includes(pattern.groups[group][0]),
    );
    for (const group of step.initial) step.values[group] = state.has(atoms[group]) ? 1 : 0;
    for (const group of free) step.values[group] = random() < 0.5 ? 1 : 0;
    prepareReversal(step, new Set(free));
    for (const group of free) {
      fixed.add(atoms[group]);
      state[step.values[group] ? "add" : "delete"](atoms[group]);
    }
  }
  return { ...query, state: [...state].map((atom) => evidence.table.atom(atom)) };
}

/** The steps, and the atoms whose first value may decide whether one of them runs, or what it shows. */
function traced({ state, plan }: Query, evidence: Evidence): { steps: PlannedStep[]; fixed: Set<number> } {
  const current = evidence.table.ids(state);
  const [fixed, overwritten, unsure] = [new Set<number>(), new Set<number>(), new Set<number>()];
  const cleared = new Map<VersionSpace, ReadonlySet<number>>();
  const steps = plan.map((step): PlannedStep => {
    const grounding = evidence.space(step[0]).ground(step.slice(1));
    const { space, pattern, atoms } = grounding;
    const values = atoms.map((atom): Bit => (current.has(atom) ? 1 : 0));
    const refuted = cleared.get(space) ?? new Set();
    const conditions = { mayRequire: (literal: number) => space.mayRequire(literal) && !refuted.has(literal) };
    const tested = [...space.violations(pattern, (group) => values[group]).filter(conditions.mayRequire)];
    // An atom with an unknown effect on it has only a guessed value, and a step may not violate what it seems to.
    const guessed = (literal: number): boolean => unsure.has(atoms[pattern.groupOf[candidateOf(literal)]]);
    cleared.set(space, new Set([...refuted, ...tested.filter((literal) => !guessed(literal))]));
    const initial = [...atoms.keys()].filter((group) => !overwritten.has(atoms[group]));
    for (const group of space.relevant(pattern)) {
      const [atom, members] = [atoms[group], pattern.groups[group]];
      const [kept, flipped] = [values[group], 1 - values[group]].map((one) =>
        space.effects.outcome(members, one as Bit),
      );
      const matters = valuesFor(conditions, members).length < 2 || kept === undefined || unsure.has(atom);
      if (matters && !overwritten.has(atom)) fixed.add(atom);
      if (kept === undefined || (flipped === undefined && !fixed.has(atom) && !overwritten.has(atom))) unsure.add(atom);
      else if (kept === flipped) overwritten.add(atom);
    }
    evidence.advance(current, step);
    return { grounding, values, initial, conditions, tested };
  });
  return { steps, fixed };
}

/**
 * If the step fails, the audit will ask its reverse. Equal arguments force some atoms of that one, so with their
 * opposites here, it can try equalities too.
 */
function prepareReversal({ grounding, values, conditions, tested }: PlannedStep, free: ReadonlySet<number>): void {
  const { space, pattern } = grounding;
  if (tested.length !== 1 || candidateOf(tested[0]) >= space.candidates.count) return;
  const precondition = { space, literal: tested[0] };
  let [aliasing, others] = [lackingAliasing(precondition), 0];
  for (const { equality, own } of ranked(precondition).slice(0, LIKELIEST)) {
    if (!own && others >= OTHER_EQUALITIES) break;
    const merged = lackingWith(precondition, [equality], aliasing);
    if (merged === aliasing) continue;
    const wanted = new Map<number, Bit>();
    let reversible = true;
    for (const members of space.candidates.pattern(merged.args).groups) {
      // An open literal that falls together with the tested one is most likely not required.
      const deciding = members.includes(candidateOf(tested[0])) ? [candidateOf(tested[0])] : members;
      const possible = valuesFor(conditions, deciding, tested[0]);
      const varying = members
        .filter((one) => valuesFor(conditions, [one]).length === 2)
        .map((one) => pattern.groupOf[one]);
      const leader = varying.find((group) => !free.has(group)) ?? varying[0];
      const value = possible.length === 1 ? ((1 - possible[0]) as Bit) : values[leader];
      for (const group of varying) wanted.set(group, value);
      reversible &&= possible.length > 0 && varying.every((group) => free.has(group) || values[group] === value);
    }
    if (!reversible && !own) continue;
    [aliasing, others] = [merged, others + Number(!own)];
    for (const [group, value] of wanted) if (free.has(group)) values[group] = value;
  }
}
