import { join } from "node:path";
import { expect, test } from "vitest";
import { stepsAttempted } from "../../src/agents/exchange.js";
import { simulatedAgent } from "../../src/agents/simulated.js";
import { VisitedStates } from "../../src/assess/strategy/visited-states.js";
import { isFailure, observationsOf } from "../../src/evidence/observation.js";
import { assess, domainFrom } from "../support/assess.js";
import { resettable } from "../support/reachable.js";
import { failure, objects, open, scratch, tour, vocabulary } from "./support.js";

const at = (room) => [["at", room]];
const answered = async (result, options = {}) =>
  (await (await open({ execute: () => result }, options)).ask([tour("abc")]))[0];

test.each([
  [{ message: 7 }, '"message" must be text, but is 7'],
  [{ ended: "yes" }, '"ended" must be true or false, but is "yes"'],
])("rejects %o", async (fields, fault) => {
  expect((await failure(answered({ executed: 0, state: at("a"), ...fields }))).message).toContain(fault);
});

test.each([
  { message: null, ended: null },
  { message: " \n", ended: false },
])("%o says nothing", async (fields) => {
  expect((await answered({ executed: 0, state: at("a"), ...fields })).answer).toStrictEqual({
    executed: 0,
    state: at("a"),
  });
});

test("both fields are journalled, the message as harmless text, and come back on resuming", async () => {
  const path = join(scratch(), "queries.jsonl");
  const first = await open(
    { execute: () => ({ executed: 1, state: at("b"), message: "no\u0007 way\n", ended: true }) },
    { journal: { path } },
  );
  await first.ask([tour("abc")]);
  await first.close();
  const { answer } = await answered(undefined, { journal: { path, resume: true } });
  expect(answer).toEqual({ executed: 1, state: at("b"), message: "no\\u0007 way", ended: true });
});

test.each([
  [{ executed: 1, state: at("b") }, true, 2],
  [{ executed: 1, state: at("b"), ended: true }, false, 1],
  [{ executed: 1, state: at("b"), ended: true, message: "you fell" }, true, 2],
  [{ executed: 0, state: at("a"), ended: true }, true, 1],
])("after %o, the next step has failed: %s", async (result, failed, steps) => {
  const exchange = await answered(result);
  expect([observationsOf(exchange).some(isFailure), stepsAttempted(exchange)]).toEqual([failed, steps]);
});

test("a state stays ended until the agent stops there and can go on", () => {
  const problem = { name: "rooms", objects: new Map(Object.entries(objects)), init: at("a") };
  const visited = new VisitedStates(vocabulary, [problem], true);
  const arrive = (ended) => {
    visited.follow({ id: 1, ...tour("ab"), answer: { executed: 1, state: at("b"), ended } });
    const place = visited.placeOf({ objects, state: at("b") });
    return [place.ended, visited.endsAt(place.state), visited.starts().includes(place), visited.position === place];
  };
  expect(arrive(true)).toEqual([true, true, false, false]);
  expect(visited.approach(tour("bc").query, 5)).toBeUndefined();
  expect(arrive(false)).toEqual([false, false, true, true]);
  expect(arrive(true)).toEqual([false, false, true, false]);
});

test("an explorer resets after an episode, and finds the long way round a pit", async () => {
  const domain = domainFrom(`(define (domain cave) (:predicates (at ?x) (next ?x ?y) (exit ?x) (out))
    (:action walk :parameters (?x ?y) :precondition (and (at ?x) (next ?x ?y)) :effect (and (not (at ?x)) (at ?y)))
    (:action leave :parameters (?x) :precondition (and (at ?x) (exit ?x)) :effect (out)))`);
  const init = [...at("a"), ["exit", "z"], ...["ap", "pz", "ab", "bc", "cd", "dz"].map((way) => ["next", ...way])];
  const problem = { name: "cave", objects: new Map([..."abcdpz"].map((cell) => [cell, "object"])), init };
  const simulated = simulatedAgent(domain);
  const agent = {
    async execute(query, context) {
      const fall = query.plan.findIndex(([name, , to]) => name === "walk" && to === "p");
      const answer = await simulated.execute({ ...query, plan: query.plan.slice(0, fall + 1 || undefined) }, context);
      return { ...answer, ended: answer.state.some(([name, cell]) => name === "at" && cell === "p") };
    },
  };
  const options = { agent: resettable(agent, [problem]), start: "reachable", problems: [problem], audit: 20 };
  const { exchanges, record } = await assess(domain, options);
  const falls = exchanges.filter(({ answer }) => answer.ended);
  expect(falls.length).toBeGreaterThan(0);
  expect(exchanges.filter(({ query }, index) => query.continue && exchanges[index - 1].answer.ended)).toEqual([]);
  expect(falls.slice(1).filter(({ query, answer }) => query.plan.length > answer.executed)).toEqual([]);
  expect(record.status).not.toBe("contradicted");
  expect(record.capabilities[1].successes).toBeGreaterThan(0);
});
