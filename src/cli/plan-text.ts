/** The sentences of `plan` and `validate`. Steps count from 1 here, as lines do. */

import type { Departure, Execution } from "../commands/plan/execute.js";
import type { Guarantee, Obstacle } from "../commands/plan/trust.js";
import type { GaveUp, NoPlan } from "../commands/plan.js";
import type { Validation } from "../commands/validate.js";
import { atomText, type Step } from "../core/atom.js";
import { oneLine } from "../core/text.js";
import { counted } from "./terminal.js";

const MOST_LISTED = 20;

const OBSTACLES: Record<Obstacle, string> = {
  discovered:
    "a discovered capability may need more than was seen, such as a fact about an object that it does not name.",
  chance: "the agent is unreliable, so any step may fail by chance.",
  episode: "the agent ends episodes, and the model does not say when. One may end before the plan does.",
  noise: "the model is an estimate from noisy traces, so nothing in it is proved.",
  edited: "model.pddl and model.safe.pddl no longer behave alike, so one of them was changed after it was learned.",
  "ill-typed":
    "the problem holds an atom that does not fit its predicate's types, and none like it is known to have been tested. Learn with this problem too.",
  refuted: "either the agent has changed, or one of the assessment's assumptions is false of it.",
};

function listed(label: string, items: readonly string[]): string[] {
  const lines = items.slice(0, MOST_LISTED).map((item) => `  ${label} ${item}`);
  return items.length > MOST_LISTED
    ? [...lines, `  and ${items.length - MOST_LISTED} more, which --json lists`]
    : lines;
}

export function guaranteeLines(guarantee: Guarantee | undefined, steps: number): string[] {
  if (!guarantee) return [];
  if (guarantee.status === "guaranteed") {
    return ["Guaranteed, under the assessment's assumptions: the plan relies only on what is proved."];
  }
  if (guarantee.status === "unknown") {
    if (guarantee.obstacle) return [`Not guaranteed: ${OBSTACLES[guarantee.obstacle]}`];
    if (guarantee.modelClass === "adl")
      return ["The agent may do otherwise: a model of the class adl can be tested, but promises nothing."];
    return ["Not guaranteed: the model is not fully proved, and its model.safe.pddl is not beside it to check with."];
  }
  const { executed, missing } = guarantee;
  const step = `step ${executed + 1}`;
  const cause =
    missing.length === 0
      ? `leaves out the capability of ${step}.`
      : executed < steps
        ? `does not allow ${step}.`
        : "does not predict that the goal is reached.";
  return [
    `Not guaranteed: the safe model ${cause}`,
    ...listed("may need", missing),
    "Any plan that is valid in model.safe.pddl is guaranteed.",
  ];
}

export function noPlanLines(result: NoPlan | GaveUp, withAgent = false): string[] {
  if (result.status === "gave-up") {
    const { limit, expanded } = result;
    return [
      `Gave up at the ${limit} limit, after expanding ${counted(expanded, "state")}.`,
      `A plan may or may not exist. Raise --${limit}-limit to search further.`,
    ];
  }
  const { status, modelStatus, missingValue } = result;
  const ruledOut = missingValue
    ? [`Some steps were ruled out because the problem gives ${missingValue} no value.`]
    : [];
  if (status === "unsolvable") {
    const scope = modelStatus === "exact" ? ["This holds for the agent, under the assessment's assumptions."] : [];
    if (modelStatus === "given" && withAgent) scope.push("That is in the model. The agent was not asked.");
    return ["No plan exists.", ...scope, ...ruledOut];
  }
  const why = modelStatus === "safe" ? "A safe model allows only what is proved" : `The model is ${modelStatus}`;
  return [
    "No plan was found in this model: a way to the goal was not observed.",
    `${why}, so the agent may still be able to reach the goal.`,
    ...ruledOut,
  ];
}

function departureLines(departure: Departure, plan: readonly Step[]): string[] {
  const step = (): string => `step ${departure.step + 1}, ${atomText(plan[departure.step])}`;
  if (departure.kind === "failed") return [`The agent departed from the model: it could not carry out ${step()}.`];
  const { agreed, missing, unexpected } = departure;
  const when = departure.step < 0 ? "before it carried out any step" : `after ${step()}`;
  return [
    `The agent departed from the model: its state was not as predicted ${when}.`,
    ...listed("predicted true, but false:", missing),
    ...listed("predicted false, but true:", unexpected),
    ...(agreed < departure.step
      ? [`It refused a shorter plan, so the cause may be any step from ${agreed + 1} on.`]
      : []),
  ];
}

export function executionLines(execution: Execution, plan: readonly Step[]): string[] {
  if (execution.status === "as-predicted")
    return ["The agent carried out the plan as predicted, and reached the goal."];
  if (execution.status === "refused") return [`The agent refused to try the plan: ${oneLine(execution.refusal)}`];
  const { departure, executed, goalReached, queries } = execution;
  const ending = goalReached ? "reached the goal all the same" : "did not reach the goal";
  return [
    ...departureLines(departure, plan),
    `It carried out ${executed} of ${counted(plan.length, "step")} and ${ending} (${counted(queries, "query", "queries")}).`,
  ];
}

export function validationLines(validation: Validation): string[] {
  const { valid, steps, cost, executed, failedStep, fault, missing, modelStatus, guarantee } = validation;
  if (valid)
    return [`The plan is valid: ${counted(steps, "step")}, cost ${cost}.`, ...guaranteeLines(guarantee, steps)];
  const cause = failedStep
    ? `step ${executed + 1}, ${atomText(failedStep)}, cannot be carried out`
    : `the goal does not hold after its ${counted(steps, "step")}`;
  const doubtful = modelStatus !== "given" && modelStatus !== "exact";
  return [
    `The plan is invalid: ${cause}.`,
    ...listed(fault === "cost" ? "no value for its cost" : "missing", missing),
    ...(doubtful ? [`That is in a ${modelStatus} model. The plan may still work on the agent.`] : []),
  ];
}
