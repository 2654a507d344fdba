/**
 * The brute-force checker. It holds a result against every model that fits that result's evidence, and shares
 * no code with Assay but the types of the stored formats.
 */

import type { AssessmentRecord, Capability, Claim } from "../../../src/formats/assessment.js";
import type { DiscoveryRecord } from "../../../src/formats/discovery.js";
import type { DriftRecord } from "../../../src/formats/drift.js";
import { listModels, sizeOf } from "./listing.js";
import { Models } from "./models.js";
import type { Action, Atom, Domain } from "./pddl.js";
import { readLiteral } from "./pddl.js";
import { type Exchange, type Result, type Run, runsOfJournal, runsOfTrace, sameState, stateOf } from "./result.js";
import { allows, product, Schema, valueAfter } from "./schema.js";
import { isWalk, readWalk, UNSEEN, type Walk } from "./walks.js";

/** An action with more is too large to list. */
export const MOST = { atoms: 6, candidates: 8 };

export const isListable = ({ atoms, candidates }: Schema): boolean =>
  atoms.length <= MOST.atoms && candidates.length <= MOST.candidates;

export class Findings {
  readonly faults: string[] = [];
  /** What was checked. A capability is `unlisted` if it has too many models. */
  readonly counts = { models: 0, claims: 0, safe: 0, exact: 0, changes: 0, unlisted: 0 };
  readonly features = new Set<string>();
  planted = false;

  expect(sound: boolean, fault: string): void {
    if (!sound) this.faults.push(fault);
  }
}

export type Fitting = ReadonlyMap<string, Models>;

export function modelsFitting(
  { record, vocabulary, journal, traces }: Result,
  walks = traces.filter(isWalk).map(readWalk),
): Fitting {
  const schemas = vocabulary.actions.map((action) => new Schema(vocabulary, action));
  const runs = [...traces.filter((text) => !isWalk(text)).flatMap(runsOfTrace), ...runsOfJournal(journal)];
  // Any failure of an unreliable agent may be chance.
  const evidence = isUnreliable(record) ? runs.map((run) => ({ ...run, failed: undefined })) : runs;
  const walked = isUnreliable(record) ? walks.map((walk) => withFailures(walk, () => false)) : walks;
  const listing = listModels(schemas, evidence, record.assumptions.includes("positive-preconditions"), walked);
  return new Map(schemas.map((schema) => [schema.name, new Models(schema, listing.get(schema.name) ?? [])]));
}

function withFailures(walk: Walk, kept: (step: number) => boolean): Walk {
  const steps = walk.steps.map((one, at) =>
    one.outcome === "failed" && !kept(at) ? { ...one, outcome: "void" as const } : one,
  );
  return { ...walk, steps };
}

/**
 * Whether a claim follows from its evidence alone: the cited queries and whole traces and, of a partial trace, the cited
 * failures and the states next to the cited steps. Its first state stays too, or there would be too many to try.
 */
export function checkEvidence(
  result: Result,
  paths: readonly string[],
  name: string,
  claim: Claim,
  findings: Findings,
): void {
  const stepsOf = (at: number): number[] =>
    claim.evidence.flatMap((one) => ("trace" in one && one.trace === paths[at] ? one.step : []));
  const walks = result.traces.flatMap((text, trace) => {
    const cited = stepsOf(trace);
    if (!isWalk(text) || cited.length === 0) return [];
    const walk = withFailures(readWalk(text), (at) => cited.includes(at));
    // A state lasts through the failed steps that no state follows.
    const precedes = (at: number): boolean =>
      cited.includes(at) || (walk.states[at + 1] === UNSEEN && precedes(at + 1));
    const shown = (at: number): boolean => at === 0 || precedes(at) || cited.includes(at - 1);
    return { ...walk, states: walk.states.map((state, at) => (shown(at) ? state : UNSEEN)) };
  });
  const journal = result.journal.filter(({ id }) => claim.evidence.some((one) => "query" in one && one.query === id));
  const traces = result.traces.filter((_, at) => stepsOf(at).length > 0);
  const models = modelsFitting({ ...result, journal, traces }, walks).get(name) as Models;
  findings.expect(models.bearOut(claim), `${name}: ${claim.part} ${claim.literal} does not follow from its evidence`);
}

export function isUnreliable({ assumptions, capabilities }: AssessmentRecord): boolean {
  return assumptions.includes("fails-at-random") || capabilities.some((one) => one.contradiction?.cause === "chance");
}

export const someFits = (fitting: Fitting): boolean => [...fitting.values()].every(({ blocks }) => blocks.length > 0);

/** Each proved claim, each step of the safe model, and each "exact". */
export function checkClaims(result: Result, fitting: Fitting, findings: Findings): void {
  const { status, capabilities } = result.record;
  findings.expect(status !== "exact" || capabilities.every((one) => one.status === "exact"), "exact as a whole only");
  for (const capability of capabilities)
    checkCapability(result, capability, fitting.get(capability.name) as Models, findings);
}

function checkCapability(
  { model, safe }: Pick<Result, "model" | "safe">,
  { name, status, claims }: Capability,
  models: Models,
  findings: Findings,
): void {
  const { schema } = models;
  findings.counts.models += sizeOf(models.blocks);
  for (const claim of claims.filter((one) => one.status === "proved")) {
    findings.counts.claims++;
    findings.expect(models.bearOut(claim), `${name}: ${claim.part} ${claim.literal} is proved ${claim.holds}`);
  }
  const [likely, cautious] = [model, safe].map(({ actions }) => actions.find((action) => action.name === name));
  if (cautious) {
    findings.counts.safe++;
    const wrong = models.counterexample(schema.modelOf(cautious));
    findings.expect(!wrong, `${name}: the safe model is not sure of ${wrong && schema.describe(wrong)}`);
  }
  if (status !== "exact") return;
  findings.counts.exact++;
  findings.expect(!!likely && models.allBehaveLike(schema.modelOf(likely)), `${name}: is exact, but models differ`);
}

/** `before` are the models that the agent may have had then. */
export function checkDrift(
  { record, model }: Result<DriftRecord>,
  before: Fitting,
  today: Fitting,
  findings: Findings,
): void {
  const mayBeSame = (name: string): boolean => (before.get(name) as Models).overlap(today.get(name) as Models);
  for (const { capability, part, literal, change, follows } of record.changes.filter(
    ({ status }) => status === "proved",
  )) {
    findings.counts.changes++;
    // One that follows from another may only be spelled anew.
    const { atom } = readLiteral(literal);
    // An old model may name an atom that an equality makes ill-typed. No model of today has it.
    const isVoid = atom[0] !== "=" && !today.get(capability)?.schema.candidates.some((one) => `${one}` === `${atom}`);
    const isSo =
      !!follows ||
      (isVoid && change === "removed") ||
      (today.get(capability) as Models).bearOut({ part, literal, holds: change === "added" });
    findings.expect(isSo && !mayBeSame(capability), `${capability}: ${part} ${literal} is proved ${change}`);
  }
  if (isUnreliable(record)) return;
  if (record.drift === "changed" && !record.changes.some(({ status }) => status === "likely"))
    findings.expect(![...today.keys()].every(mayBeSame), "changed, but one model fits both days");
  if (record.drift !== "unchanged" || record.scope !== "all") return;
  for (const action of model.actions) {
    const [then, now] = [before, today].map((fitting) => fitting.get(action.name) as Models);
    const same = [then, now].every((models) => models.allBehaveLike(now.schema.modelOf(action)));
    findings.expect(same, `${action.name}: unchanged, but models differ`);
  }
}

export type Inquiry = Exchange<
  { readonly objects?: Record<string, string>; readonly from?: Atom[]; readonly to?: Atom[] },
  { readonly objects?: Record<string, string>; readonly trace: Atom[][] }
>;

/**
 * The journal of `discover` names no actions. So a capability's evidence is each transition that it makes, in
 * `model.pddl`, and each miss that one of its claims cites. The models are those over its own parameters.
 */
export function checkDiscovery(result: Result<DiscoveryRecord, Inquiry>, findings: Findings): void {
  const { record, vocabulary, model, journal } = result;
  findings.expect((record.status as string) !== "exact", "a discovered model is exact");
  for (const capability of record.capabilities) {
    const schema = new Schema(vocabulary, actionIn(model, capability.name));
    if (!isListable(schema) || capability.status === "contradicted") {
      findings.counts.unlisted++;
      continue;
    }
    const misses = capability.claims.flatMap(({ evidence }) => evidence.filter(({ missed }) => missed));
    const failures = misses.map(({ query, args }): Run => {
      const { params, result: answer } = journal.find(({ id }) => id === query) as Inquiry;
      const [from, to, next] = [params.from, params.to, answer?.trace[1]].map((atoms) => stateOf(atoms ?? []));
      findings.expect(answer?.trace.length === 1 || !sameState(next, to), `${schema.name}: query ${query} is no miss`);
      return { before: from, steps: [], after: from, failed: [schema.name, ...args] };
    });
    const runs = [...transitionsOf(schema, model, journal), ...failures];
    const models = new Models(schema, listModels([schema], runs).get(schema.name) ?? []);
    findings.expect(models.blocks.length > 0, `${schema.name}: no model fits its evidence`);
    checkCapability(result, capability, models, findings);
  }
}

const actionIn = ({ actions }: Domain, name: string): Action => actions.find((one) => one.name === name) as Action;

function transitionsOf(schema: Schema, model: Domain, journal: readonly Inquiry[]): Run[] {
  const action = actionIn(model, schema.name);
  const { precondition, effect } = schema.modelOf(action);
  return journal.flatMap(({ params, result }) => {
    const objects = Object.keys(result?.objects ?? params.objects ?? {});
    const steps = product(action.parameters.map(() => objects)).map((args) => [schema.name, ...args]);
    const states = result?.trace.map(stateOf) ?? [];
    return states.slice(1).flatMap((after, at) => {
      const leadsThere = (step: Atom): boolean => {
        const { values, groups } = schema.situationOf(step, states[at]);
        if (!allows(precondition, values)) return false;
        const end = new Set(states[at]);
        for (const { atom, mask } of groups) end[valueAfter(effect, mask, end.has(atom)) ? "add" : "delete"](atom);
        return sameState(end, after);
      };
      return steps.filter(leadsThere).map((step) => ({ before: states[at], steps: [step], after }));
    });
  });
}
