/** What has changed in an action. Only a step of today's that the old rules get wrong makes a change. */
import type { Step } from "../../../core/atom.js";
import type { ActionRules } from "../../../evidence/adl/action-rules.js";
import { describe } from "../../../evidence/adl/describe.js";
import { pointOf, type RuleSpace } from "../../../evidence/adl/space.js";
import type { Example } from "../../../evidence/rules/examples.js";
import type { Point } from "../../../evidence/rules/point.js";
import type { Capability } from "../../../formats/assessment.js";
import type { Mismatch, RuleChange } from "../../../formats/drift.js";
import type { State } from "../../../lifted/state.js";
import { mismatchOf, type Outcome } from "../../drift/mismatch.js";
import type { OldRules } from "./old-rules.js";

const MOST_CITATIONS = 5;

/** The rules do not predict derived atoms, so those are no part of an outcome. */
function basic(state: State): State {
  const { predicates } = state.instance.vocabulary;
  const derived = predicates.flatMap((one, predicate) => (one.derived ? state.factsOf(predicate) : []));
  return derived.length > 0 ? state.with(derived.map((fact) => ({ fact, positive: false }))) : state;
}

function outcomeOf(state: State | undefined): Outcome {
  return state ? { result: "runs", state: basic(state).atoms() } : { result: "fails" };
}

function expected(rules: ActionRules, point: Point): State | undefined {
  return rules.runs(point) ? rules.successor(point) : undefined;
}

/** The single steps that the old rules get wrong, the plainest first. */
export function wrongExamples(old: ActionRules, today: ActionRules): Example[] {
  return today.examples.all.filter((example) => {
    const [end, { after }] = [expected(old, example), example];
    return end && after ? !basic(end).equals(basic(after)) : end !== after;
  });
}

export function wrongSteps(old: ActionRules, today: ActionRules): Mismatch[] {
  return wrongExamples(old, today).flatMap((example) => {
    const { state, binding, after, source } = example;
    const step: Step = [old.action.name, ...binding.map((object) => state.instance.names[object])];
    return mismatchOf([step], outcomeOf(expected(old, example)), outcomeOf(after), source) ?? [];
  });
}

/** The plans that the old rules get wrong, of which it is not known at which step. */
export function wrongPlans(old: OldRules, today: RuleSpace): Mismatch[] {
  // Nor can they say what the later steps of a plan find, if that is derived.
  if (today.vocabulary.predicates.some(({ derived }) => derived)) return [];
  return today.plans.flatMap(({ observation }) => {
    const { before, steps, after, source } = observation;
    if (!steps.every(([name]) => old.rules.has(name))) return [];
    const end = steps.reduce<State | undefined>(
      (state, step) => state && expected(old.rules.get(step[0]) as ActionRules, pointOf(state, step)),
      today.stateOf(observation, before),
    );
    return mismatchOf(steps, outcomeOf(end), { result: "runs", state: after }, source) ?? [];
  });
}

/** `capability` has today's rules, and `wrong` are the single steps that refute the `old` ones. */
export function ruleChanges(old: ActionRules, capability: Capability, wrong: readonly Mismatch[]): RuleChange[] {
  const versions = [describe(old, "tested").capability, capability];
  return (["precondition", "effect"] as const).flatMap((part) => {
    // A step that the old precondition forbade may show an effect that the old rules had no need of.
    const own = wrong.filter(({ before, now }) => (part === "effect" ? now === "runs" : before !== now));
    const [was, is] = versions.map(({ rules = [] }) => rules.flatMap((one) => (one.part === part ? one.formula : [])));
    const [before, after] = [was.filter((one) => !is.includes(one)), is.filter((one) => !was.includes(one))];
    if (own.length === 0 || before.length + after.length === 0) return [];
    const [widens, narrows] = (["runs", "fails"] as const).map((result) => own.some(({ now }) => now === result));
    return {
      capability: capability.name,
      part,
      before,
      after,
      status: capability.status === "tested" ? "tested" : "guess",
      ...(part === "precondition" && { direction: widens && narrows ? "mixed" : widens ? "widens" : "narrows" }),
      evidence: own.slice(0, MOST_CITATIONS).flatMap(({ evidence }) => evidence),
    };
  });
}
