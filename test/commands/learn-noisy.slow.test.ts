import { expect, test } from "vitest";
import { seeded } from "../../src/core/random.js";
import { learn } from "../../src/index.js";
import { scratch, textOf } from "../support/cli.js";
import { courierLog } from "../support/noisy.js";
import { saved } from "../traces/support.js";

const vocabulary = "examples/vocabulary.pddl";

test("in a long log, a static fact is still a precondition and no effect", async () => {
  const lamp = saved(`(define (domain lamp) (:predicates (wired) (lit))
    (:action on :parameters ()) (:action off :parameters ()))`);
  const random = seeded(1);
  const seen = (atom: string, value: boolean) => (value !== random() < 0.1 ? atom : "");
  const state = (lit: boolean) => `(:state ${seen("(wired)", true)} ${seen("(lit)", lit)})`;
  const steps = Array.from({ length: 20_000 }, () => `(:action (on)) ${state(true)} (:action (off)) ${state(false)}`);
  const traces = [saved(`(:trajectory ${state(false)}\n${steps.join("\n")})`)];
  const { capabilities } = await learn({ vocabulary: lamp, traces, noisy: true, positivePreconditions: true });
  const held = ({ claims }) => claims.filter(({ holds }) => holds).map(({ part, literal }) => `${part} ${literal}`);
  expect(capabilities.map(held)).toEqual([
    ["precondition (wired)", "effect (lit)"],
    ["precondition (wired)", "precondition (lit)", "effect (not (lit))"],
  ]);
});

test("--only leaves the estimate as it is, and a step that is skipped may change anything", async () => {
  const options = { vocabulary, traces: [saved(courierLog({ steps: 60 }).text)], noisy: true };
  const [all, one] = [await learn(options), await learn({ ...options, only: ["move"] })];
  expect([one.capabilities[0], one.noise]).toEqual([all.capabilities[0], all.noise]);
  expect(one.capabilities.map(({ status }) => status)).toEqual(["partial", "not-assessed", "not-assessed"]);
  expect(one.model).not.toContain("(:action pick");

  const toggled = (state) =>
    state.some(([name]) => name === "locked")
      ? state.filter(([name]) => name !== "locked")
      : [...state, ["locked", "store"]];
  const also = (state, [action]) => (action === "drop" ? toggled(state) : state);
  const traces = [saved(courierLog({ steps: 60, asTrue: 0, asFalse: 0, also }).text)];
  expect((await learn({ ...options, traces })).noise.suspects).not.toEqual([]);
  expect((await learn({ ...options, traces, skip: ["drop"] })).noise.suspects).toEqual([]);
});

test("no rate is given for traces that show nothing", async () => {
  const out = scratch();
  await learn({
    vocabulary,
    traces: [saved("(observation (:state) (:action (move a b)) (:state))")],
    noisy: true,
    out,
  });
  expect(textOf(out, "report.md")).toContain("cannot be estimated");
});
