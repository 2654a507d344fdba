import { expect, test } from "vitest";
import { agentFromWorld, type World } from "../../src/agents/from-world.js";

interface Kettle {
  degrees: number;
}

const context = { signal: new AbortController().signal };
const objects = { kettle: "pot" };
const [COLD, WARM, HOT] = [
  [],
  [["warm", "kettle"]],
  [
    ["warm", "kettle"],
    ["hot", "kettle"],
  ],
];

/** It only ever heats, in place, and never stops by itself. */
function* heat(kettle: Kettle) {
  for (;;) {
    kettle.degrees += 10;
    yield kettle;
  }
}

const kettle = (changes: Partial<World<Kettle>> = {}) =>
  agentFromWorld<Kettle>({
    start: (random) => ({ degrees: random() * 20 }),
    objects: () => objects,
    predicates: {
      warm: { types: ["pot"], holds: ({ degrees }) => degrees >= 40 },
      hot: { types: ["pot"], all: ({ degrees }) => (degrees >= 80 ? [["kettle"]] : []) },
    },
    sample: (facts, random) => ({
      degrees: (facts.holds("hot", "kettle") ? 80 : facts.holds("warm", "kettle") ? 40 : 0) + random(),
    }),
    agent: { play: heat, pursue: heat },
    maxSteps: 50,
    ...changes,
  });

test("a demonstration is in the vocabulary, without the steps that it cannot see", async () => {
  expect(await kettle().demonstrate({ seed: 1 }, context)).toEqual({ objects, trace: [COLD, WARM, HOT] });
});

test("the agent is stopped at the target, whatever the order of its atoms", async () => {
  expect(await kettle().reach({ objects, from: COLD, to: WARM }, context)).toEqual({
    reached: true,
    trace: [COLD, WARM],
  });
  expect((await kettle().reach({ objects, from: COLD, to: HOT.toReversed() }, context)).reached).toBe(true);
  expect(await kettle().reach({ objects, from: WARM, to: WARM }, context)).toEqual({ reached: true, trace: [WARM] });
});

test("an agent that never arrives is cut off", async () => {
  expect(await kettle().reach({ objects, from: WARM, to: COLD }, context)).toEqual({
    reached: false,
    trace: [WARM, HOT],
  });
});

test("a start is refused if the sampler has none, or builds another", async () => {
  const from = (agent, query) => agent.reach({ objects, from: COLD, to: WARM, ...query }, context);
  await expect(from(kettle({ sample: () => undefined }), {})).rejects.toMatchObject({ code: 1 });
  await expect(from(kettle(), { from: [["hot", "kettle"]] })).rejects.toMatchObject({
    code: 1,
    message: expect.stringContaining("(warm kettle) is true"),
  });
  await expect(from(kettle(), { objects: { ...objects, pan: "pot" } })).rejects.toMatchObject({ code: 1 });
});

test("a predicate without an evaluator is an error, not a refusal", async () => {
  await expect(kettle().reach({ objects, from: [["full", "kettle"]], to: WARM }, context)).rejects.toThrow(
    /no evaluator for the predicate "full"/,
  );
});

test("the same query gets the same hidden state, and an agent may be asynchronous", async () => {
  const starts: number[] = [];
  async function* pursue(state: Kettle) {
    starts.push(state.degrees);
    yield* heat(state);
  }
  for (const to of [WARM, WARM, HOT])
    await kettle({ agent: { play: heat, pursue } }).reach({ objects, from: COLD, to }, context);
  expect(starts[1]).toBe(starts[0]);
  expect(starts[2]).not.toBe(starts[0]);
});

test("an aborted query stops", async () => {
  await expect(kettle().demonstrate({ seed: 1 }, { signal: AbortSignal.abort(new Error("enough")) })).rejects.toThrow(
    "enough",
  );
});

test("it draws only if the world does", async () => {
  expect(kettle().draw).toBeUndefined();
  const agent = kettle({ draw: ({ degrees }) => ({ rows: [degrees >= 80 ? "~" : "_"], legend: {} }) });
  expect((await agent.draw?.({ objects, state: HOT }))?.rows).toEqual(["~"]);
});
