/** An action's rules with their evidence, as `assessment.json` holds them. */
import { literalText } from "../../core/atom.js";
import { type Formula, partsOf } from "../../core/formula.js";
import type { Capability, RuleRecord, TestRecord } from "../../formats/assessment.js";
import { formulaText } from "../../pddl/write-formula.js";
import type { Description } from "../hypothesis-space.js";
import type { Example } from "../rules/examples.js";
import { isConstant, type Point } from "../rules/point.js";
import type { ActionRules } from "./action-rules.js";
import { disagreements, type Mutant, mutantsOf } from "./mutants.js";
import { type Origin, type WrittenAction, written } from "./pddl/action.js";
import { witnessOf } from "./witnesses.js";

/** A random state with more atoms than this does not come about twice. */
const MOST_COMPARED = 300;

export function describe(rules: ActionRules, status: Capability["status"]): Description {
  const { action, successes, failures, precondition } = rules;
  const head = { name: action.name, status, parameters: action.parameters, successes, failures, claims: [] };
  if (precondition.rules.length === 0) return { capability: { ...head, rules: [] } };
  const text = written(rules);
  const records = [
    ...partsOf(text.action.precondition).map((formula) => recordOf(rules, text, "precondition", formula)),
    ...partsOf(text.action.effect).map((formula) => recordOf(rules, text, "effect", formula)),
  ];
  return { capability: { ...head, rules: records, tests: testsOf(rules) }, action: text.action };
}

function recordOf(rules: ActionRules, text: WrittenAction, part: RuleRecord["part"], formula: Formula): RuleRecord {
  const mutants = rules.concepts.flatMap(mutantsOf);
  const literals: RuleRecord["literals"][number][] = [];
  const origins: Origin[] = [];
  const refuted: Mutant[] = [];
  const own: Mutant[] = [];
  const visit = (inner: Formula, positive: boolean): void => {
    if (inner.kind === "add" || inner.kind === "delete") origins.push(...(text.effects.get(inner) ?? []));
    const mutant = inner.kind === "atom" && mutants.find(({ atom }) => atom && atom === text.atoms.get(inner));
    if (mutant) {
      const witness = witnessOf(rules, mutant);
      const pair = witness ? [witness.met.source, witness.missed.source] : [];
      literals.push({
        literal: literalText({ atom: inner.atom, positive }),
        witness: positive ? pair : pair.reverse(),
      });
      const whole = mutants.find(({ atom, path }) => !atom && path[1] === mutant.path[1] && path.length === 2);
      refuted.push(whole ?? mutant);
      own.push(mutant);
    }
    for (const below of partsOf(inner)) visit(below, inner.kind !== "not" || below.kind !== "atom");
  };
  visit(formula, true);
  const shows = (example: Example): boolean =>
    part === "precondition"
      ? !example.after && refuted.some((mutant) => disagreements(mutant, example, 1).length > 0)
      : origins.some(({ concept, rule }) => concept.positives(example).some((item) => concept.holds(item, [rule])));
  const examples = rules.examples.all.filter(shows);
  const evidence = examples.slice(0, 1).map(({ source }) => source);
  // A test in the middle of a plan is no example, but the end of the plan bore it out.
  const packed = rules.passed.successes.filter(
    (point) =>
      origins.some(({ concept, rule }) =>
        concept.eachHead(rule, point.state, point.binding, (binding) => concept.isVisible({ ...point, binding })),
      ) && !rules.examples.find(point),
  );
  // Many failures may show a condition as a whole, while a part of it was fitted to a single step.
  const support = (part === "precondition" ? own : []).map(
    (mutant) => rules.examples.all.filter((example) => disagreements(mutant, example, 1).length > 0).length,
  );
  return {
    part,
    formula: formulaText(formula, rules.vocabulary),
    examples: Math.min(examples.length + packed.length, ...support),
    evidence,
    literals,
  };
}

/** What the tests aimed at is measured on the tests themselves, so that it holds for a resumed run too. */
function testsOf({ passed: taken, repeated, concepts }: ActionRules): TestRecord {
  const seen = new Set<string>();
  const isFresh = (point: Point): boolean => {
    const { state, binding } = point;
    if (repeated.has(point)) return false;
    if (state.facts().length > MOST_COMPARED) return true;
    const key = `${binding.map((object) => state.instance.names[object])} ${state.atoms().sort().join(" ")}`;
    return seen.size < seen.add(key).size;
  };
  const passed = { successes: taken.successes.filter(isFresh), failures: taken.failures.filter(isFresh) };
  const all = [...passed.successes, ...passed.failures];
  const mutants = concepts.flatMap(mutantsOf);
  const aimed = (chosen: readonly Mutant[]): number => {
    const hits = (points: readonly Point[], some: readonly Mutant[]): number =>
      points.filter((point) => some.some((mutant) => disagreements(mutant, point, 1).length > 0)).length;
    const ofPrecondition = chosen.filter(({ concept }) => concept.kind === "precondition");
    return hits(passed.successes, chosen) + hits(passed.failures, ofPrecondition);
  };
  // Taking out a part that has an odd number of rules above it lets the rule hold more often.
  const widens = ({ path, atom }: Mutant): boolean => (path.length % 2 === 1) === (atom !== undefined);
  const repeats = ({ state, binding }: Point): boolean =>
    binding.some((object, at) => binding.indexOf(object) < at || isConstant(state.instance, object));
  return {
    successes: passed.successes.length,
    failures: passed.failures.length,
    justMet: aimed(mutants.filter((mutant) => !widens(mutant))),
    justMissed: aimed(mutants.filter(widens)),
    equalArguments: all.filter(repeats).length,
  };
}
