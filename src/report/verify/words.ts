/** Properties and their verdicts in words. The terminal, the JUnit file and the reports all say the same. */
import { atomText } from "../../core/atom.js";
import type { Condition } from "../../core/domain.js";
import { type Constraint, isTrivial, negation, type Property } from "../../core/property.js";
import type { StoredProperty } from "../../formats/verification.js";
import type { Inline } from "../document.js";
import { counted, listed, sentence } from "../words/english.js";
import type { Wording } from "../words/wording.js";

function sayer({ variables }: Constraint, words: Wording): (condition: Condition) => Inline[] {
  return (condition) => words.formula({ name: "", parameters: variables }, "precondition", condition);
}

function constraintWords(constraint: Constraint, words: Wording): Inline[] {
  const { condition, variables } = constraint;
  const say = sayer(constraint, words);
  const nouns = words.roles({ name: "", parameters: variables }).map(({ the }) => [{ role: the.replace(/^the /, "") }]);
  const each = nouns.length > 0 ? ["for every ", ...listed(nouns), ": "] : [];
  switch (constraint.kind) {
    case "always":
      return condition.kind === "not"
        ? [...each, "it never happens that ", ...say(condition.operand)]
        : [...each, "at all times, ", ...say(condition)];
    case "at-most-once":
      return [...each, "there is at most one stretch of time in which ", ...say(condition)];
    case "sometime-before":
      return [...each, "before ", ...say(condition), ", there is a time when ", ...say(constraint.earlier)];
    case "possible": {
      const when = isTrivial(constraint.premise) ? ["whatever it has done"] : ["whenever ", ...say(constraint.premise)];
      return [...each, ...when, ", the agent can still bring it about that ", ...say(condition)];
    }
  }
}

export function propertyWords({ constraints }: Property, words: Wording): Inline[] {
  if (constraints.length === 0) return ["Nothing is asked."];
  return constraints.flatMap((one, at) => [at > 0 ? " " : "", ...sentence(constraintWords(one, words))]);
}

/** What is the case at the end of a counterexample to a constraint without variables. */
export function breachWords(constraint: Constraint, words: Wording): Inline[] {
  const say = sayer(constraint, words);
  const { condition } = constraint;
  switch (constraint.kind) {
    case "always":
      return sentence(["now ", ...say(negation(condition))]);
    case "at-most-once":
      return sentence(["now, for the second time, ", ...say(condition)]);
    case "sometime-before":
      return sentence([
        "now ",
        ...say(condition),
        ", and at no time before was it so that ",
        ...say(constraint.earlier),
      ]);
    case "possible":
      return sentence(["from here, no plan brings it about that ", ...say(condition)]);
  }
}

const HOLDS = new Map([
  ["model", "It holds in the model, for every plan from the initial state."],
  ["class", "It holds in every model that fits the answers, and so for the agent if the assumptions are true of it."],
  ["tests", "It holds in the model, which passed its tests. That is no proof: the rules may miss a case."],
]);

const VIOLATED = new Map([
  ["model", "The model allows this."],
  ["start", "This is so whatever the agent can do."],
  ["class", "Every model that fits the answers agrees on this."],
  ["tests", "This rests on the model, which passed its tests."],
]);

const PROOFS = new Map([
  ["reachability", "No counterexample exists even if no step ever undid anything."],
  ["invariants", "Invariants of the model rule out a counterexample."],
]);

const CAUSES = new Map([
  ["states", "The search met its limit on states; raise --state-limit."],
  ["time", "The check met its limit on time; raise --time-limit."],
  ["memory", "The check met its limit on memory; raise --memory-limit, or quantify over fewer objects."],
  ["open-claims", "The answers so far do not settle it."],
  ["unproved", "The model may lack something that the agent can do, or allow something that it cannot."],
  ["contradicted", "No model of the class fits the agent’s answers; if the class is strips, try --class adl."],
  ["departed", "The agent did not do what the model says, and no model that was learned explains why."],
  ["episodes", "The agent sometimes ends an episode, and the model does not say when, so a plan may be cut short."],
  ["untried", "The run ended, or the agent refused, before this could be tried."],
]);

/** What a verdict rests on, or why there is none. */
export function groundsOf({
  status,
  basis = "",
  proof = "",
  cause = "",
  states,
  witness,
  shortest,
}: StoredProperty): string {
  if (status === "unknown") return CAUSES.get(cause) ?? "";
  const searched = proof === "search" ? `The largest search met ${counted(states, "state")}.` : PROOFS.get(proof);
  if (status === "holds") return [HOLDS.get(basis), searched].filter(Boolean).join(" ");
  const queries = witness?.length ? `${witness.length > 1 ? "queries" : "query"} ${witness.join(", ")}` : undefined;
  return [
    queries &&
      `Confirmed: the agent ${basis === "agent" ? "did this" : "took these steps"} in ${queries} of the journal.`,
    VIOLATED.get(basis),
    shortest === false && "A shorter plan may exist.",
  ]
    .filter(Boolean)
    .join(" ");
}

/** Under `drift`: how the verdict compares with the old model's. */
export function changeOf({ status, before }: StoredProperty): string | undefined {
  if (before === undefined) return undefined;
  if (before === "unknown") return "The old model does not tell whether it held before.";
  if (before === "holds")
    return status === "violated"
      ? "The update made this possible: it held in the old model."
      : "It held in the old model.";
  return status === "holds"
    ? "The update put this right: the old model violates it."
    : "The old model violates it too.";
}

export const MOST_CLAIMS = 8;

/** One property for a terminal or a log, without its name. */
export function resultLines(property: StoredProperty): string[] {
  const { text, plan, candidate, breach, openClaims = [] } = property;
  const steps = (some: readonly (readonly string[])[]): string[] =>
    some.map((step, at) => `  ${at + 1}. ${atomText(step)}`);
  const claims = openClaims.map(
    ({ capability, part, literal }) => `  whether ${capability} has the ${part} ${literal}`,
  );
  const more = claims.length - MOST_CLAIMS;
  return [
    text,
    ...steps(plan ?? []),
    plan && `${plan.length > 0 ? `Step ${plan.length}` : "The initial state"} breaks it. ${breach?.text ?? ""}`,
    groundsOf(property),
    changeOf(property),
    ...(candidate?.length ? ["This plan may break it:", ...steps(candidate)] : []),
    ...(claims.length > 0 ? ["That depends on:", ...claims.slice(0, MOST_CLAIMS)] : []),
    more > 0 && `  and ${counted(more, "more open claim")}`,
  ].filter((line): line is string => Boolean(line));
}

/** "1 property is violated, and 2 hold." */
export function tally(properties: readonly Pick<StoredProperty, "status">[]): string {
  const verbs = {
    violated: ["is violated", "are violated"],
    unknown: ["is unknown", "are unknown"],
    holds: ["holds", "hold"],
  };
  const counts = Object.entries(verbs)
    .map(([status, verb]) => ({ verb, count: properties.filter((one) => one.status === status).length }))
    .filter(({ count }) => count > 0);
  const parts = counts.map(
    ({ verb, count }, at) =>
      `${at === 0 ? counted(count, "property", "properties") : count} ${verb[Number(count > 1)]}`,
  );
  return `${listed(parts).join("")}.`;
}
