import { expect, test, vi } from "vitest";
import { agentFromSimulator, type Simulator } from "../../src/agents/from-simulator.js";
import { onward, open, tour } from "./support.js";

interface Walker {
  readonly room: string;
}

const simulator: Simulator<Walker> = {
  load: (facts) => ({ room: facts.objects("room").find((room) => facts.holds("at", room)) ?? "a" }),
  step: async (state, _action, from, to) => state.room === from && to !== "a" && { room: to },
  predicates: { at: { types: ["room"], holds: (state, room) => state.room === room } },
};

test("runs a plan up to its first failure, and continues without loading again", async () => {
  const load = vi.fn(simulator.load);
  const interview = await open(agentFromSimulator({ ...simulator, load }));
  expect((await interview.ask([tour("abac")]))[0].answer).toEqual({ executed: 1, state: [["at", "b"]] });
  expect((await interview.ask([onward("bc")]))[0].answer).toEqual({ executed: 1, state: [["at", "c"]] });
  expect(load).toHaveBeenCalledTimes(1);
});

test("refuses a state that the simulator cannot hold", async () => {
  const everywhere = ["a", "b"].map((room) => ["at", room]);
  const interview = await open(agentFromSimulator(simulator));
  const [twice, nowhere] = await interview.ask([tour("ab", { state: everywhere }), tour("ab", { state: [] })]);
  expect(twice.refusal).toContain("(at b) is false");
  expect(nowhere.refusal).toContain("(at a) is true");
});

test("an object of a subtype needs its supertype", async () => {
  const request = tour("ab", { objects: { a: "cellar", b: "room" } });
  await expect((await open(agentFromSimulator(simulator))).ask([request])).rejects.toThrow('"supertypes"');
  const interview = await open(agentFromSimulator({ ...simulator, supertypes: { cellar: "room" } }));
  expect((await interview.ask([request]))[0].answer?.executed).toBe(1);
});

test.each<[Partial<Simulator<Walker>>, string]>([
  [{ predicates: {} }, 'no evaluator for the predicate "at"'],
  [{ load: (facts) => ({ room: facts.all("att")[0][0] }) }, 'load asks for "att"'],
  [{ step: () => true as never }, "must return the next state or false"],
])("mistake %# is named", async (mistake, message) => {
  await expect((await open(agentFromSimulator({ ...simulator, ...mistake }))).ask([tour("ab")])).rejects.toThrow(
    message,
  );
});
