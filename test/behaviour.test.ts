/**
 * What each command asks and concludes for a fixed seed, as digests of the files that it writes. A change that is
 * meant to alter one updates it with `npx vitest run test/behaviour -u`, in a commit that says why.
 */
import { createHash } from "node:crypto";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { simulatedAgent } from "../src/agents/simulated.js";
import { seeded } from "../src/core/random.js";
import { discover, drift, learn, track } from "../src/index.js";
import { readDomain, readProblem } from "../src/pddl/index.js";
import { linesOf, root, scratch, textOf } from "./support/cli.js";
import { particular, resettable } from "./support/reachable.js";

const FILES = ["queries.jsonl", "model.pddl", "model.safe.pddl", "assessment.json"];
const GRIPPER = textOf(root, "domains/gripper/domain.pddl");
const domain = readDomain({ name: "domain", text: GRIPPER });
const problem = readProblem({ name: "problem", text: textOf(root, "domains/gripper/problem.pddl") }, domain);

function file(folder, name, text) {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

function edited(folder, from, to) {
  expect(GRIPPER).toContain(from);
  return { pddl: file(folder, "edited.pddl", GRIPPER.replace(from, to)) };
}

async function trace(folder) {
  const plan = linesOf(root, "domains/gripper/plan.txt").flatMap((line) => /^\((.*)\)/.exec(line)?.[1] ?? []);
  const lines = [{ state: problem.init }];
  for (const action of plan.map((step) => step.split(" "))) {
    const query = { objects: Object.fromEntries(problem.objects), state: lines.at(-1).state, plan: [action] };
    lines.push({ action }, { state: (await simulatedAgent(domain).execute(query)).state.toSorted() });
  }
  return [file(folder, "trace.jsonl", lines.map((line) => JSON.stringify(line)).join("\n"))];
}

function flaky() {
  const [agent, random] = [simulatedAgent(domain), seeded(1)];
  return {
    execute(query) {
      const stop = query.plan.findIndex(() => random() < 0.05);
      return agent.execute(stop < 0 ? query : { ...query, plan: query.plan.slice(0, stop) });
    },
  };
}

const gripper = { vocabulary: "gripper" };
const MOVE = "(robot-in ?to)";
const unwary = (folder) => edited(folder, ":precondition (robot-in ?from)", ":precondition (not (robot-in ?to))");
const RUNS = {
  "learn from any state": (out) => learn({ vocabulary: "rovers", audit: 12, out }),
  "learn with the problem's objects": (out) => learn({ vocabulary: "termes", newObjects: false, audit: 12, out }),
  "learn in few steps with replicas": (out) => learn({ vocabulary: "satellite", minimize: "steps", workers: 3, out }),
  "learn within a budget": (out) => learn({ vocabulary: "logistics", budget: 7, seed: 3, out }),
  "learn an unreliable agent": (out) => learn({ ...gripper, agent: flaky(), confirm: 2, audit: 4, out }),
  "learn an agent outside the class": (out, folder) =>
    learn({ ...gripper, agent: edited(folder, MOVE, `(when (not (robot-in ?to)) ${MOVE})`), seed: 1, out }),
  "learn by chance": (out) => learn({ ...gripper, agent: flaky(), out }),
  "learn from reachable states": (out) => learn({ vocabulary: "miconic", start: "reachable", out }),
  "learn in short plans from reachable states": (out) =>
    learn({ vocabulary: "logistics", start: "reachable", maxPlanLength: 2, audit: 4, out }),
  "learn an agent that can only be reset": (out) =>
    learn({ ...gripper, agent: resettable(simulatedAgent(domain), [problem]), out }),
  "learn an agent that refuses states": (out) =>
    learn({ ...gripper, agent: particular(domain, problem), newObjects: true, out }),
  "learn from a trace": async (out, folder) => learn({ ...gripper, traces: await trace(folder), out }),
  "learn from a trace and an agent": async (out, folder) =>
    learn({ ...gripper, traces: await trace(folder), agent: simulatedAgent(domain), audit: 0, out }),
  drift: (out, folder) => drift({ oldModel: "gripper", agent: unwary(folder), audit: 4, out }),
  "drift among the suspects": async (out, folder) =>
    drift({
      oldModel: unwary(folder).pddl,
      agent: simulatedAgent(domain),
      scope: "suspects",
      newObjects: true,
      traces: await trace(folder),
      out,
    }),
  discover: (out) => discover({ vocabulary: "zelda", size: 5, patience: 3, out }),
  track: (out) =>
    track({
      model: "gripper",
      problem: "gripper",
      observations: join(root, "examples/track/observations.jsonl"),
      particles: 128,
      workers: 1,
      out,
    }),
  "track an agent": (out, folder) =>
    track({
      model: "gripper",
      problem: "gripper",
      observations: join(root, "examples/track/observations.jsonl"),
      agent: unwary(folder),
      start: "reachable",
      questions: 2,
      particles: 128,
      workers: 1,
      out,
    }),
};

test.each(Object.keys(RUNS))("%s", async (name) => {
  const folder = scratch();
  const out = join(folder, "out");
  await RUNS[name](out, folder);
  // Replicas write their answers in the order in which they come.
  const lines = (name) => (name === FILES[0] ? linesOf(out, name).sort() : linesOf(out, name));
  const text = (name) =>
    lines(name)
      .join("\n")
      .replaceAll(folder, "")
      .replace(/,"date":"[\d-]+"/, "");
  const digest = (name) => createHash("sha256").update(text(name)).digest("hex");
  const digests = Object.fromEntries(FILES.map((name) => [name, digest(name).slice(0, 16)]));
  expect({ queries: linesOf(out, FILES[0]).length - 1, ...digests }).toMatchSnapshot();
});
