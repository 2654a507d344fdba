import { expect, test } from "vitest";
import { simulatedAgent } from "../../src/agents/simulated.js";
import { assess, domainFrom } from "../support/assess.js";
import { resettable } from "../support/reachable.js";

const times = (count: number, make) => Array.from({ length: count }, (_, at) => make(at));

async function failuresBeforeSuccess(domain, objects: string[], init, action: string) {
  const problem = { name: "p", objects: new Map(objects.map((name) => [name, "object"])), init };
  const agent = resettable(simulatedAgent(domain), [problem]);
  const options = { start: "reachable", problems: [problem], positivePreconditions: true, audit: 0, exploreLimit: 300 };
  const { exchanges } = await assess(domain, { agent, ...options });
  const attempts = exchanges.filter(({ query }) => query.plan.at(-1)[0] === action);
  return attempts.findIndex(({ query, answer }) => answer.executed === query.plan.length);
}

test("an action is tried on what another has brought about, before every object that has more true atoms", async () => {
  const marks = times(6, (at) => `m${at}`);
  const domain =
    domainFrom(`(define (domain shop) (:predicates (raw ?x) (cut ?x) (sold ?x) ${marks.map((m) => `(${m} ?x)`).join(" ")})
    (:action saw :parameters (?x) :precondition (raw ?x) :effect (and (not (raw ?x)) (cut ?x)))
    (:action sell :parameters (?x) :precondition (cut ?x) :effect (sold ?x)))`);
  // Each has four of the marks, so no failure rules out another. Only the plank is raw.
  const sets = times(64, (bits) => marks.filter((_, at) => (bits >> at) & 1)).filter(({ length }) => length === 4);
  const init = [["raw", "plank"], ...sets.flatMap((own, at) => own.map((mark) => [mark, `o${at}`]))];
  const failures = await failuresBeforeSuccess(domain, ["plank", ...sets.map((_, at) => `o${at}`)], init, "sell");
  expect(failures).toBeGreaterThanOrEqual(0);
  expect(failures).toBeLessThan(sets.length / 2);
});
