import { expect, test } from "vitest";
import { Refusal } from "../../src/agents/agent.js";
import { driftSummary } from "../../src/cli/drift-summary.js";
import { drift } from "../../src/commands/drift.js";
import { learn } from "../../src/commands/learn.js";
import { journalIn, textOf } from "../support/cli.js";
import { EMPTYING, following, LIFT, resetOnly, setUp } from "./drift-support.js";

const FUSSY = LIFT.replace("(and (at ?f) (waits ?p ?f))", "(and (at ?f) (waits ?p ?f) (wants ?p ?f))");
const asked = (out: string) => journalIn(out).map(({ params }) => params);

async function learned(options = {}) {
  const { path, model, problems } = setUp();
  const old = await learn({ vocabulary: model, problems, out: path("old"), ...options });
  const replay = (agent, more = {}) => drift({ oldModel: path("old"), scope: "replay", agent, ...more });
  return { old, path, replay, model };
}

test.each([
  ["contradicted", {}],
  ["partial", { budget: 4 }],
  ["tested", { modelClass: "adl", only: ["open"] }],
])("a %s folder gets its own queries again, and the same answers are no change", async (status, options) => {
  const { old, path, replay } = await learned(options);
  expect(old.status === "partial" && options.only ? old.capabilities[2].status : old.status).toBe(status);
  const queries = asked(path("old"));
  expect(await replay(following(LIFT), { out: path("new") })).toMatchObject({
    drift: "unchanged",
    mismatches: [],
    replay: { queries: queries.length, asked: queries.length },
  });
  expect(asked(path("new"))).toEqual(queries);
});

test("a changed effect is shown by its step, and by the rule that now fits", async () => {
  const { path, replay } = await learned({ modelClass: "adl" });
  const found = await replay(following(EMPTYING), { out: path("new") });
  expect(found).toMatchObject({ drift: "changed", ruleChanges: [{ capability: "open", status: "guess" }] });
  expect(found.capabilities.map(({ status }) => status)).toEqual(["tested", "tested", "partial"]);
  for (const { gained, lost } of found.mismatches) {
    expect(gained).toEqual([]);
    expect(lost[0]).toMatch(/^\(aboard /);
  }
  expect(driftSummary(found, "new")).toMatch(
    /^ {2}\(open \w+\) now ends with \(not \(aboard \w+\)\).*, unlike before .*old query \d+\]$/m,
  );
  expect(textOf(path("new"), "report.md")).toContain("Answers that differ");
});

test.each([true, false])("a reset-only agent is continued only from where it is (traces: %s)", async (traces) => {
  const agent = (text) => resetOnly(text, { traces });
  const { path, replay } = await learned({ agent: agent(LIFT), start: "reachable", audit: 5 });
  expect(asked(path("old")).some((query) => query.continue)).toBe(true);
  const same = await replay(agent(LIFT));
  expect(same).toMatchObject({ drift: "unchanged", start: "reachable", replay: { asked: same.replay.queries } });
  const changed = await replay(agent(FUSSY));
  expect(changed).toMatchObject({ drift: "changed", cost: { refusals: 0 } });
  expect(changed.mismatches[0]).toMatchObject({
    steps: [["board", "ann", "a"]],
    before: "runs",
    now: "fails",
  });
  expect(changed.replay.asked).toBeLessThan(changed.replay.queries);
});

test("a replay that a budget cut short says so, and goes on without asking twice", async () => {
  const { path, replay } = await learned({ agent: resetOnly(LIFT), start: "reachable", audit: 5 });
  const out = path("new");
  const cut = await replay(resetOnly(LIFT), { out, budget: 3 });
  expect(driftSummary(cut, out)).toContain(`Not asked again: ${cut.replay.queries - 3} of`);
  const whole = await replay(resetOnly(LIFT), { out, resume: true });
  expect(whole).toMatchObject({ drift: "unchanged", replay: { asked: cut.replay.queries } });
  const fresh = journalIn(out).filter(({ purpose }) => purpose !== "replay");
  expect(fresh.map(({ params }) => params)).toEqual(asked(path("old")));
});

test("a refusal differs from an answer, and a skipped action is never asked for", async () => {
  const { path, replay } = await learned({ budget: 6 });
  const refusing = { execute: () => Promise.reject(new Refusal("no")) };
  expect((await replay(refusing)).mismatches.map(({ now }) => now)).toEqual(Array(6).fill("refused"));
  await replay(following(LIFT), { skip: ["board"], out: path("new") });
  expect(asked(path("new")).flatMap(({ plan }) => plan.map(([name]) => name))).not.toContain("board");
});

test("what cannot be replayed is refused", async () => {
  const { replay, model } = await learned({ budget: 0 });
  const agent = following(LIFT);
  await expect(replay(agent)).rejects.toThrow("no query was answered");
  await expect(replay(agent, { oldModel: "gripper" })).rejects.toThrow("needs an output folder");
  await expect(replay(agent, { vocabulary: model })).rejects.toThrow("--vocabulary does not go with --scope replay");
  await expect(replay(agent, { oldModel: "test/released/discover" })).rejects.toThrow("names no actions");
});
