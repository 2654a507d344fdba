/** The checker's cases. Each runs Assay's exported functions on a random agent, and checks what they claim. */
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Agent } from "../../../src/agents/agent.js";
import { simulatedAgent } from "../../../src/agents/simulated.js";
import { domainOf, type Model } from "../../../src/core/model.js";
import { pick, seeded } from "../../../src/core/random.js";
import type { DiscoveryRecord } from "../../../src/formats/discovery.js";
import type { DriftRecord } from "../../../src/formats/drift.js";
import { writeDomain, writeModel } from "../../../src/pddl/index.js";
import { hidden, keyOf } from "../../assess/discover/support.js";
import { flakyAgent } from "../flaky-agent.js";
import { objectsFor, randomOutsider } from "../random-domain.js";
import { randomProblem, type Start } from "../reachable.js";
import { Case, type Plant, type Product, type Setting } from "./case.js";
import {
  checkClaims,
  checkDiscovery,
  checkDrift,
  checkEvidence,
  type Findings,
  type Fitting,
  type Inquiry,
  isUnreliable,
  modelsFitting,
  someFits,
} from "./check.js";
import {
  changed,
  following,
  garbled,
  hiding,
  problemText,
  randomTrace,
  smallModel,
  traceText,
  upTo,
  vocabularyText,
} from "./generate.js";
import { Models } from "./models.js";
import { readDomain } from "./pddl.js";
import { type Result, readFolder, sameState, stateOf } from "./result.js";

/** For an agent of the class. It also checks the checker, which must have listed the true model. */
async function checkInClass(one: Case, result: Result, { truth, shared }: Setting): Promise<Fitting> {
  const fitting = modelsFitting(result);
  one.findings.expect(result.record.status !== "contradicted", "an agent of the class is contradicted");
  for (const [name, models] of exactly(truth, fitting))
    one.findings.expect(models.overlap(fitting.get(name) as Models), `${name}: the true model was not listed`);
  checkClaims(result, fitting, one.findings);
  if (result.folder) await checkGuarantee(one, result.folder, shared.problems[0], !isUnreliable(result.record));
  return fitting;
}

/** The goal is empty, so only the kind of model decides. */
async function checkGuarantee({ assay, findings }: Case, model: string, problem: string, due: boolean): Promise<void> {
  const found = await assay.plan({ model, problem });
  const guaranteed = found.status === "solved" && found.guarantee?.status === "guaranteed";
  findings.expect(guaranteed === due, due ? "a proved plan is not guaranteed" : "a plan is guaranteed");
}

function exactly(model: Model, like: Fitting): Fitting {
  return new Map(
    readDomain(writeModel(model)).actions.map((action) => {
      const { schema } = like.get(action.name) as Models;
      return [action.name, Models.only(schema, schema.modelOf(action))];
    }),
  );
}

async function learning(one: Case, start: "any" | "reachable"): Promise<void> {
  const setting = one.setting(start);
  await checkInClass(one, await one.learn(setting, one.questioning(following(setting.truth), setting)), setting);
}

async function traces(one: Case): Promise<void> {
  const setting = one.setting();
  const { truth, problem } = setting;
  const { agent, ...options } = one.questioning(following(truth), setting);
  const traces = Array.from({ length: 1 + upTo(one.random, 1) }, () =>
    one.saved(traceText(randomTrace(one.random, truth, problem))),
  );
  const result = await one.learn(setting, { ...options, traces, agent: one.chance(0.5) ? agent : undefined });
  await checkInClass(one, result, setting);
}

/** Once the fault has shown, what is still claimed must hold for the trace as it should have been. */
async function faultyTrace(one: Case): Promise<void> {
  const setting = one.setting();
  const { truth, problem } = setting;
  const { agent, ...options } = one.questioning(following(truth), setting);
  const lines = randomTrace(one.random, truth, problem);
  const traces = [one.saved(traceText(garbled(one.random, truth, problem, lines)))];
  const result = await one.learn(setting, { ...options, traces, agent: one.chance(0.3) ? agent : undefined });
  const [fitting, contradicted] = [modelsFitting(result), result.record.status === "contradicted"];
  one.findings.expect(
    contradicted !== someFits(fitting),
    contradicted ? "contradicted, but a model fits" : "no model fits",
  );
  checkClaims(result, contradicted ? modelsFitting({ ...result, traces: [traceText(lines)] }) : fitting, one.findings);
}

function partialTrace({ random }: Case, { truth, problem }: Setting, slips = 0): string {
  const lines = randomTrace(random, truth, problem, slips);
  return hiding(random, truth, problem, lines)(lines);
}

/** Alone or with a whole trace, an agent, or an agent that fails by chance. */
async function partialTraces(one: Case): Promise<void> {
  const setting = one.setting();
  const { truth, problem } = setting;
  const slips = one.chance(0.15) ? 0.2 : 0;
  const { agent, ...options } = one.questioning(flakyAgent(domainOf(truth), slips, one.random()), setting);
  const texts = [
    ...Array.from({ length: 1 + upTo(one.random, 1) }, () => partialTrace(one, setting, slips)),
    ...(one.chance(0.2) ? [traceText(randomTrace(one.random, truth, problem))] : []),
  ];
  const [traces, confirm] = [texts.map((text) => one.saved(text)), slips && 2];
  const result = await one.learn(setting, { ...options, traces, confirm, agent: one.chance(0.4) ? agent : undefined });
  await checkInClass(one, result, setting);
  const proved = result.record.capabilities.flatMap(({ name, claims }) =>
    claims.flatMap((claim) => (claim.status === "proved" && claim.evidence.length > 1 ? { name, claim } : [])),
  );
  if (proved.length === 0) return;
  const { name, claim } = pick(one.random, proved);
  checkEvidence(result, traces, name, claim, one.findings);
}

/** As `faultyTrace`, except that a fault may go unnoticed: propagation does not find all that follows. */
async function faultyPartialTrace(one: Case): Promise<void> {
  const setting = one.setting();
  const { truth, problem } = setting;
  const { agent, ...options } = one.questioning(following(truth), setting);
  const lines = randomTrace(one.random, truth, problem);
  const written = hiding(one.random, truth, problem, lines);
  const traces = [one.saved(written(garbled(one.random, truth, problem, lines)))];
  const result = await one.learn(setting, { ...options, traces, agent: one.chance(0.3) ? agent : undefined });
  const [fitting, contradicted] = [modelsFitting(result), result.record.status === "contradicted"];
  one.findings.expect(!contradicted || !someFits(fitting), "contradicted, but a model fits");
  checkClaims(result, contradicted ? modelsFitting({ ...result, traces: [written(lines)] }) : fitting, one.findings);
}

async function unreliable(one: Case): Promise<void> {
  const setting = one.setting();
  const { truth, problem } = setting;
  const rate = pick(one.random, [0.1, 0.2, 0.2, 0.4]);
  const options = one.questioning(flakyAgent(domainOf(truth), rate, one.random()), setting, 0.25);
  const traces = one.chance(0.25) ? [one.saved(traceText(randomTrace(one.random, truth, problem, rate)))] : [];
  const [audit, confirm] = [pick(one.random, [0, 10]), pick(one.random, [1, 1, 2, 5])];
  await checkInClass(one, await one.learn(setting, { ...options, traces, audit, confirm }), setting);
}

/** The old model is a file or the folder of a run, and a third of the agents have not changed. */
async function drifting(one: Case): Promise<void> {
  const { random, findings } = one;
  const setting = one.setting();
  const { truth: old, problem, shared } = setting;
  let truth = old;
  for (let left = upTo(random, 2); left > 0; left--) truth = changed(random, truth, !shared.positivePreconditions);
  const blank = old.actions.every(({ precondition, effect }) => precondition.length + effect.length === 0);
  const first = blank || one.chance(0.5) ? one.questioning(following(old), setting) : undefined;
  const earlier = first && (await one.learn(setting, { ...first, out: one.path() }));
  const confirm = one.chance(0.15) ? 1 : 0;
  const agent = confirm ? flakyAgent(domainOf(truth), 0.2, random()) : following(truth);
  const options = {
    ...one.questioning(agent, setting, 0.35),
    confirm,
    scope: pick(random, ["all", "all", "suspects"] as const),
    traces: one.chance(0.3)
      ? [
          one.saved(
            one.chance(0.3) ? partialTrace(one, { ...setting, truth }) : traceText(randomTrace(random, truth, problem)),
          ),
        ]
      : [],
  };
  const result = await one.drift(setting, { ...options, oldModel: earlier?.folder ?? one.saved(writeModel(old)) });
  const today = await checkInClass(one, result, { ...setting, truth });
  checkDrift(result, earlier ? modelsFitting(earlier) : exactly(old, today), today, findings);
  const thorough = result.record.ending === "done" && options.scope === "all" && !confirm;
  if (first && earlier && thorough && options.maxPlanLength >= first.maxPlanLength)
    await checkOldAnswers(earlier, agent, result.record, findings);
}

async function checkOldAnswers(
  { journal }: Result,
  agent: Agent,
  { drift }: DriftRecord,
  findings: Findings,
): Promise<void> {
  for (const { id, params, result } of drift === "changed" ? [] : journal) {
    const now = await agent.execute(params, { signal: new AbortController().signal });
    const same = !result || (now.executed === result.executed && sameState(stateOf(now.state), stateOf(result.state)));
    findings.expect(same, `${drift}, but old query ${id} has another answer`);
  }
}

/** No model can be listed for an agent outside the class. If it has not changed, and was known as such, no change is claimed. */
async function driftOutside(one: Case): Promise<void> {
  const { domain } = randomOutsider(upTo(one.random, 2 ** 30), pick(one.random, ["when", "or"] as const));
  const shared = { agent: simulatedAgent(domain), newObjects: true, searchLimit: 30, audit: 10 };
  const oldModel = one.path();
  const old = await one.assay.learn({ vocabulary: one.saved(writeDomain(domain)), ...shared, out: oldModel });
  if (old.status !== "contradicted") return;
  const { drift } = await one.assay.drift({ oldModel, ...shared, seed: 1 });
  one.findings.expect(drift === "unknown", `an agent that is contradicted as before is ${drift}`);
}

async function discovery(one: Case): Promise<void> {
  const truth = smallModel(one.random);
  const objects = objectsFor(truth, 2);
  const starts: Start[] = Array.from({ length: 4 }, () => randomProblem(truth, objects, one.random()));
  const agent = hidden(
    domainOf(truth),
    objects,
    starts.map(({ init }) => keyOf(init)),
  );
  const [vocabulary, out] = [one.saved(vocabularyText({ ...truth, actions: [] })), one.path()];
  await one.assay.discover({
    vocabulary,
    agent,
    out,
    patience: 3,
    budget: 1 + upTo(one.random, 24),
    seed: upTo(one.random, 1000),
  });
  checkDiscovery(readFolder<DiscoveryRecord, Inquiry>(out), one.findings);
  await checkGuarantee(one, out, one.saved(problemText(truth, starts[0])), false);
}

/** Each with its share of every 100 cases. */
export const KINDS = {
  "any state": { share: 24, run: (one: Case) => learning(one, "any") },
  "reachable states": { share: 12, run: (one: Case) => learning(one, "reachable") },
  traces: { share: 15, run: traces },
  "a faulty trace": { share: 10, run: faultyTrace },
  "partial traces": { share: 10, run: partialTraces },
  "a faulty partial trace": { share: 4, run: faultyPartialTrace },
  "unreliable agents": { share: 10, run: unreliable },
  drift: { share: 12, run: drifting },
  "drift outside the class": { share: 0.5, run: driftOutside },
  discover: { share: 2.5, run: discovery },
};

export type Kind = keyof typeof KINDS;

export async function inFolder<T>(work: (folder: string) => Promise<T>): Promise<T> {
  const folder = mkdtempSync(join(tmpdir(), "assay-check-"));
  try {
    return await work(folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** The same kind and seed give the same case. With `keep`, its files stay in that folder. */
export function checkCase(
  assay: Product,
  kind: Kind,
  seed: number,
  { keep, plant }: { readonly keep?: string; readonly plant?: Plant } = {},
): Promise<Findings> {
  const check = async (folder: string): Promise<Findings> => {
    const one = new Case(assay, seeded(`${kind} ${seed}`), folder, { stored: keep !== undefined, plant });
    await KINDS[kind].run(one).catch((error) => one.findings.faults.push(`${error}`));
    return one.findings;
  };
  return keep ? check(keep) : inFolder(check);
}
