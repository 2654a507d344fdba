import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import courier from "../../examples/agent.js";
import { learn, plan, verify } from "../../src/index.js";
import { scratch, textOf } from "../support/cli.js";
import { courierLog } from "../support/noisy.js";

const [vocabulary, problem] = ["examples/vocabulary.pddl", "examples/problem.pddl"];

function saved(text: string, name = "log.jsonl"): string {
  const path = join(scratch(), name);
  writeFileSync(path, text);
  return path;
}

const effectsOf = ({ capabilities }) =>
  capabilities.map(({ claims }) =>
    claims
      .filter((one) => one.holds && one.part === "effect")
      .map((one) => one.literal)
      .sort(),
  );

const EFFECTS = [
  ["(not (robot-in ?from))", "(robot-in ?to)"],
  ["(holding ?p)", "(not (hand-empty))", "(not (parcel-in ?p ?r))"],
  ["(hand-empty)", "(not (holding ?p))", "(parcel-in ?p ?r)"],
];

/** Whoever enters a room empty-handed finds the box there: a real change, of an object that is no argument. */
const boxFollows = (state, [action, , to]) =>
  action === "move" && to === "store" && state.some(([name]) => name === "hand-empty")
    ? [...state.filter(([name, parcel]) => name !== "parcel-in" || parcel !== "box"), ["parcel-in", "box", to]]
    : state;

test("noisy traces give the model with probabilities, both rates and the wrong lines, and prove nothing", async () => {
  const { text, flips } = courierLog({ asTrue: 0.04, asFalse: 0.2, hidden: 0.2 });
  const out = scratch();
  const result = await learn({ vocabulary, traces: [saved(text)], noisy: true, out });
  expect(effectsOf(result)).toEqual(EFFECTS);
  expect(result.noise.wronglyTrue).toBeCloseTo(0.04, 1.4);
  expect(result.noise.wronglyFalse).toBeCloseTo(0.2, 1.4);
  expect(result.noise.suspects).toHaveLength(200);
  expect(result.noise.suspects.filter(({ line, literal }) => !flips.has(`${line} ${literal}`))).toEqual([]);
  const claims = result.capabilities.flatMap((one) => one.claims);
  expect(new Set(claims.map(({ status }) => status))).not.toContain("proved");
  const door = claims.find(({ part, literal }) => part === "precondition" && literal === "(door ?from ?to)");
  expect(door.holds && door.counts.before.true > 2 * door.counts.before.false).toBe(true);
  expect([result.status, result.safeModel, existsSync(join(out, "model.safe.pddl"))]).toEqual(["partial", "", false]);
  expect(textOf(out, "report.md")).toMatch(/nothing is proved[\s\S]*log\.jsonl:\d+[\s\S]*Logged as so/);
  expect((await plan({ model: out, problem })).guarantee).toEqual({ status: "unknown", obstacle: "noise" });
  const properties = saved("(:constraints (preference shut (always (locked store))))", "properties.pddl");
  expect((await verify({ model: out, problem, properties })).properties[0].status).toBe("unknown");
});

test("a clean trace has no suspect, and one flipped atom is the only one", async () => {
  const { text } = courierLog({ steps: 40, asTrue: 0, asFalse: 0 });
  expect((await learn({ vocabulary, traces: [saved(text)], noisy: true })).noise.suspects).toEqual([]);
  const lines = text.split("\n");
  lines[20] = lines[20].replace('["door","store","hall"],', "");
  const traces = [saved(text), saved(lines.join("\n"))];
  const { noise } = await learn({ vocabulary, traces, noisy: true });
  expect(noise.suspects).toMatchObject([{ trace: traces[1], line: 21, step: 10, literal: "(not (door store hall))" }]);
  expect(await learn({ vocabulary, traces })).toMatchObject({ status: "contradicted", looksNoisy: true });
});

test("without the flag, noise suggests it and a real side effect does not", async () => {
  const out = scratch();
  const traces = [saved(courierLog({ steps: 60, asTrue: 0.01, asFalse: 0.01 }).text)];
  expect(await learn({ vocabulary, traces, out })).toMatchObject({ status: "contradicted", looksNoisy: true });
  expect(textOf(out, "report.md")).toContain("--resume --noisy");
  expect(effectsOf(await learn({ vocabulary, traces, out, resume: true, noisy: true }))).toEqual(EFFECTS);
  expect((await learn({ vocabulary, traces, out, resume: true })).noise).toBeDefined();

  const real = [saved(courierLog({ asTrue: 0, asFalse: 0, also: boxFollows }).text)];
  const result = await learn({ vocabulary, traces: real, out: join(out, "real") });
  expect([result.status, result.looksNoisy]).toEqual(["contradicted", undefined]);
  await learn({ vocabulary, traces: real, noisy: true, out: join(out, "forced") });
  expect(textOf(out, "forced/report.md")).toContain("Facts of parcel-in seem wrong far more often");
});

test("with an agent, even the traces of another agent prove nothing and do no harm", async () => {
  const options = { vocabulary, problems: [problem], agent: courier, audit: 0 };
  const swapped = courierLog({ steps: 100 }).text.replace(/"pick"|"drop"/g, (name) =>
    name === '"pick"' ? '"drop"' : '"pick"',
  );
  const result = await learn({ ...options, traces: [saved(swapped)], noisy: true });
  expect([result.status, result.model]).toEqual(["exact", (await learn(options)).model]);
  const cited = result.capabilities.flatMap(({ claims }) => claims.flatMap(({ evidence }) => evidence));
  expect(cited.filter((step) => "trace" in step)).toEqual([]);
});

test("with an agent and no budget, the traces fill in the guess and the safe model stays empty", async () => {
  const traces = [saved(courierLog({ steps: 100 }).text)];
  const result = await learn({ vocabulary, problems: [problem], agent: courier, budget: 0, traces, noisy: true });
  expect(effectsOf(result)).toEqual(EFFECTS);
  expect(result.safeModel).not.toContain(":action");
});

test("it needs traces, and the class strips", async () => {
  await expect(learn({ vocabulary, noisy: true })).rejects.toThrow("needs --trace");
  const traces = [saved(courierLog({ steps: 2 }).text)];
  await expect(learn({ vocabulary, traces, noisy: true, modelClass: "adl" })).rejects.toThrow(
    "cannot go with --class adl",
  );
});
