import { expect, test } from "vitest";
import { keptOf } from "../../src/folder/command-line.js";
import { driftLater, remediesOf, stepOf } from "../../src/folder/next-steps.js";
import { shell } from "../support/cli.js";

const capability = { name: "go", status: "exact", successes: 3, failures: 1, claims: [] };
const cost = { queries: 30, steps: 50, auditQueries: 0, auditSteps: 0, refusals: 0 };
const RUN = { status: "exact", ending: "done", agent: "simulated", assumptions: [], cost, capabilities: [capability] };
const broken = (cause: string) => ({
  status: "contradicted",
  capabilities: [{ ...capability, contradiction: { cause } }],
});

function next(outcome, typed = "learn v.pddl") {
  const origin = { directory: "out", commandLine: keptOf(typed.split(" ")) };
  return stepOf(remediesOf({ ...RUN, ...outcome }, origin), origin);
}

test.each([
  [{ ending: "budget" }, "--budget=30 --out old", "--out out --resume --budget 60"],
  [{ ending: "step-budget" }, "--step-budget 50 --resume", "--out out --resume --step-budget 100"],
  [{ ending: "explore-limit" }, "--explore-limit 40000", "--out out --resume --explore-limit 80000"],
  [{ ending: "interrupted" }, "--seed 2", "--seed 2 --out out --resume"],
  [{ ending: "budget", ...broken("disjunction") }, "--budget 30", "--out out --resume --budget 60 --class adl"],
  [broken("conditional-effect"), "--class strips", "--out out --resume --class adl"],
  [broken("chance"), "--seed 2", "--seed 2 --out out --resume --confirm 5"],
  [{ ...broken("chance"), assumptions: ["fails-at-random"] }, "--confirm 5 --out old", "--confirm 5"],
  [broken("episode-end"), "--seed 2 --out old", "--seed 2"],
  [{ ...broken("other-object"), looksNoisy: true }, "--no-noisy", "--out out --resume --noisy"],
  [
    { ...broken("disjunction"), assumptions: ["positive-preconditions"] },
    "--positive-preconditions",
    "--out out --resume",
  ],
  [{ capabilities: [{ ...capability, audit: { status: "none" } }] }, "--audit 0", "--out out --resume"],
])("after %j with %s, the command ends %s", (outcome, flags, wanted) => {
  expect(next(outcome, `learn v.pddl ${flags}`).command).toBe(`assay learn v.pddl ${wanted}`);
});

test("only a real agent is suspected of leaving facts out", () => {
  expect(next({ ...broken("other-object"), agent: "external" }).text).toContain("list every true fact");
  expect(next(broken("other-object")).text).not.toContain("list every true fact");
});

test("a folder that keeps no command gets the options alone", () => {
  const origin = { directory: "out" };
  expect(stepOf(remediesOf({ ...RUN, ...broken("disjunction") }, origin), origin)).toEqual({
    text: expect.stringContaining("Repeat the command or call that made this folder"),
    command: "--out out --resume --class adl",
  });
});

test("a later drift keeps the agent, and what it may not be asked", () => {
  const commandLine = ["learn", "v.pddl", "--budget", "9", "--agent-module", "a.ts", "--skip=wipe"];
  expect(driftLater("", { directory: "out", commandLine }).command).toBe(
    "assay drift out --agent-module a.ts --skip wipe",
  );
});

test("a shell reads the command back word for word", async () => {
  const agent = `sh -c "echo '$HOME' \`x\`" ; *`;
  const commandLine = keptOf(["learn", "--agent-cmd", agent, "--resume", "--out", "old", "--", "--out"]);
  const { command } = stepOf([{ text: "" }], { directory: "it's here", commandLine });
  const words = ["learn", "--agent-cmd", agent, "--out", "it's here", "--resume", "--", "--out"];
  expect((await shell(command.replace("assay", "printf '%s\\n'"))).stdout).toBe(`${words.join("\n")}\n`);
});

test.each([
  ["--agent-url=http://me:Walrus@a.invalid"],
  ["--agent-url", "http://a.invalid/?key=Walrus"],
  ["--agent-header", "Key: Walrus"],
  ["--agent-cmd", "PASS=Walrus python3 agent.py"],
  ["--agent-cmd", "python3 agent.py --token Walrus"],
])("the secret in %s %s is not kept", (...typed) => {
  const commandLine = keptOf(["learn", "v", ...typed]);
  expect(commandLine.join()).not.toContain("Walrus");
  expect(stepOf([{ text: "" }], { directory: "out", commandLine }).text).toContain("Give again each value");
});
