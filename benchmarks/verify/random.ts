/** Random properties of CASES (2,000) random tasks, beside a plain search of all states. VAL judges the counterexamples. */
import { readFileSync, writeFileSync } from "node:fs";
import { Judge } from "../../src/assess/verify/judge.js";
import { atomText, type Step } from "../../src/core/atom.js";
import type { Action, Condition, Effect } from "../../src/core/domain.js";
import { bindingsOf, ground, type Property, TRUE_CONDITION } from "../../src/core/property.js";
import type { Parameter } from "../../src/core/vocabulary.js";
import { propertyText } from "../../src/pddl/index.js";
import { val } from "../planner/planners.js";
import { inScratch } from "../support/command.js";
import { writeTask } from "../support/random-adl.js";
import { type Case, randomCase, shortestViolation } from "../support/random-properties.js";
import { table } from "../support/table.js";

const CASES = Number(process.env.CASES ?? 2000);
const SHARES = { strips: 0.5, adl: 0.4, derived: 0.1 };
const MOST_STATES = 60;

const accepts = val();

/** VAL reads no `when` or `forall` inside a `when`, so each literal gets its own. */
function flattened(
  effect: Effect,
  variables: readonly Parameter[] = [],
  conditions: readonly Condition[] = [],
): Effect[] {
  if (effect.kind === "and") return effect.operands.flatMap((one) => flattened(one, variables, conditions));
  if (effect.kind === "forall") return flattened(effect.body, [...variables, ...effect.variables], conditions);
  if (effect.kind === "when") return flattened(effect.body, variables, [...conditions, effect.condition]);
  const body: Effect =
    conditions.length > 0 ? { kind: "when", condition: { kind: "and", operands: conditions }, body: effect } : effect;
  return [variables.length > 0 ? { kind: "forall", variables, body } : body];
}

/** VAL must reject the plan under the property, and accept it both without its last step and without the property. */
function valAgrees({ domain, problem }: Case, { constraints }: Property, plan: readonly Step[]): boolean {
  const world = { types: domain.types, objects: problem.objects };
  const each = constraints.flatMap((one) =>
    Array.from(bindingsOf(world, one.variables), (binding) => ground(one, binding)),
  );
  const actions = domain.actions.map(
    (action): Action => ({ ...action, effect: { kind: "and", operands: flattened(action.effect) } }),
  );
  return inScratch((folder) => {
    const paths = writeTask({ domain: { ...domain, actions }, problem: { ...problem, goal: TRUE_CONDITION } }, folder);
    const valid = (steps: readonly Step[]): boolean =>
      accepts({ name: "", ...paths }, steps.map((step) => `${atomText(step)}\n`).join(""));
    const runs = valid(plan);
    const section = `(:constraints ${propertyText({ name: "", constraints: each }, domain)})`;
    writeFileSync(
      paths.problem,
      readFileSync(paths.problem, "utf8").replace(/\)\s*$/, () => `\n  ${section})\n`),
    );
    return runs && !valid(plan) && (plan.length < 2 || valid(plan.slice(0, -1)));
  });
}

const row = table(
  "Tasks",
  "How many",
  "Properties",
  "Violated",
  "Longest",
  "As the plain search",
  "Given to VAL",
  "VAL agrees",
);
for (const [family, share] of Object.entries(SHARES)) {
  const count = { properties: 0, violated: 0, longest: 0, right: 0, judged: 0, agreed: 0 };
  for (let seed = 0; seed < share * CASES; seed++) {
    const drawn = randomCase(seed, family as keyof typeof SHARES, MOST_STATES);
    const found = await new Judge({ domain: drawn.domain, status: "given" }, drawn.problem, {}).all(drawn.properties);
    for (const [at, property] of drawn.properties.entries()) {
      const { status, run } = found[at];
      const right = (status === "holds" ? Infinity : run?.plan.length) === shortestViolation(drawn, property);
      const agreed = run && !run.deadEnd ? valAgrees(drawn, property, run.plan) : undefined;
      count.properties++;
      count.violated += Number(status === "violated");
      count.longest = Math.max(count.longest, run?.plan.length ?? 0);
      count.right += Number(right);
      count.judged += Number(agreed !== undefined);
      count.agreed += Number(agreed === true);
      if (right && agreed !== false) continue;
      console.error(
        `${family} ${seed}, ${property.name}, ${run?.plan.length} steps: ${right ? "VAL disagrees" : "wrong"}`,
      );
      process.exitCode = 1;
    }
  }
  row(family, share * CASES, ...Object.values(count));
}
