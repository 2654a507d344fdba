import { spawn } from "node:child_process";
import { once } from "node:events";
import { expect, onTestFinished, test, vi } from "vitest";
import dungeonAgent from "../simulators/dungeon/agent.js";
import type { Request } from "../src/agents/exchange.js";
import type { AgentSource } from "../src/agents/index.js";
import { simulatedAgent } from "../src/agents/simulated.js";
import { pick, seeded } from "../src/core/random.js";
import { objectsOfType } from "../src/core/types.js";
import type { Signature } from "../src/core/vocabulary.js";
import { loadSource, readDomain, readProblem } from "../src/pddl/index.js";
import { open, tour } from "./agents/support.js";

// The package's own name leads to its build, which may be missing or stale.
vi.mock("agent-assay", () => import("../src/agents/from-simulator.js"));

const COURIER = {
  move: `:precondition (and (robot-in ?from) (door ?from ?to) (not (locked ?to)))
         :effect (and (not (robot-in ?from)) (robot-in ?to))`,
  pick: `:precondition (and (robot-in ?r) (parcel-in ?p ?r) (hand-empty))
         :effect (and (not (parcel-in ?p ?r)) (not (hand-empty)) (holding ?p))`,
  drop: `:precondition (and (robot-in ?r) (holding ?p)) :effect (and (not (holding ?p)) (parcel-in ?p ?r) (hand-empty))`,
};

const DUNGEON = {
  walk: `:precondition (and (in ?h ?from) (exit ?from ?to) (not (locked ?to)))
         :effect (and (not (in ?h ?from)) (in ?h ?to))`,
  take: ":precondition (and (in ?h ?r) (lies ?k ?r)) :effect (and (not (lies ?k ?r)) (carries ?h ?k))",
  unlock: `:precondition (and (in ?h ?from) (exit ?from ?to) (locked ?to) (fits ?k ?to) (carries ?h ?k))
           :effect (and (not (locked ?to)) (not (carries ?h ?k)))`,
};

/** From random states, impossible ones included, the agent must do as the folder's vocabulary with `bodies` does. */
async function expectToFollow(agent: AgentSource, folder: string, bodies: Record<string, string>): Promise<void> {
  const source = await loadSource(`${folder}/vocabulary.pddl`);
  const text = source.text.replace(/\(:action (\S+) :parameters \([^)]*\)/g, (head, name) => `${head} ${bodies[name]}`);
  const vocabulary = readDomain({ ...source, text });
  const { objects } = readProblem(await loadSource(`${folder}/problem.pddl`), vocabulary);
  const random = seeded(1);
  const ground = ({ name, parameters }: Signature): string[] => [
    name,
    ...parameters.map(({ type }) => pick(random, objectsOfType(vocabulary.types, objects, type))),
  ];
  const some = (count: number, signatures: readonly Signature[]): string[][] =>
    Array.from({ length: count }, () => ground(pick(random, signatures)));
  const batch = Array.from({ length: 150 }, (_, index): Request => {
    const [state, plan] = [some(index % 60, vocabulary.predicates), some(3, vocabulary.actions)];
    return { purpose: "audit", query: { objects: Object.fromEntries(objects), state, plan } };
  });
  const expected = await (await open(simulatedAgent(vocabulary), { vocabulary })).ask(batch);
  expect(await (await open(agent, { vocabulary })).ask(batch)).toEqual(expected);
  const succeeded = expected.flatMap(({ query, answer }) =>
    query.plan.slice(0, answer?.executed).map(([name]) => name),
  );
  expect(new Set(succeeded)).toEqual(new Set(Object.keys(bodies)));
}

test("the TypeScript agent is the courier", () => expectToFollow({ module: "examples/agent.ts" }, "examples", COURIER));

test("the Python agent is the courier", () =>
  expectToFollow({ command: "python3 examples/agent.py" }, "examples", COURIER));

test("the HTTP agent is the courier, for those who have its token", async () => {
  const env = { ...process.env, AGENT_TOKEN: "open-sesame", PORT: "0" };
  const server = spawn("node", ["--import", "tsx", "examples/http-agent.ts"], { env });
  onTestFinished(() => void server.kill());
  const urls = [String(await once(server.stdout, "data")).trim()];
  await expectToFollow({ urls, headers: { Authorization: "Bearer open-sesame" } }, "examples", COURIER);
  await expect((await open({ urls })).ask([tour("ab")])).rejects.toThrow("HTTP 401; check its credentials");
});

test("the dungeon follows its rules", () => expectToFollow(dungeonAgent(), "simulators/dungeon", DUNGEON));
