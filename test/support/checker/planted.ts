/** False claims to plant in a true result, which show that the checker can fail. Each leaves a result alone that has no place for it. */
import { type Draft, produce } from "immer";
import type { Claim } from "../../../src/formats/assessment.js";
import type { DriftRecord } from "../../../src/formats/drift.js";
import type { Plant } from "./case.js";
import type { Kind } from "./cases.js";
import { readLiteral } from "./pddl.js";
import type { Result } from "./result.js";
import { keyOf } from "./schema.js";

const editing =
  (edit: (result: Draft<Result>) => void): Plant =>
  (result) =>
    produce(result, edit);

const onClaim = (status: Claim["status"], edit: (claim: Draft<Claim>) => void): Plant =>
  editing(({ record }) => {
    const claim = record.capabilities.flatMap(({ claims }) => claims).findLast((one) => one.status === status);
    if (claim) edit(claim);
  });

const calledProved = (status: Claim["status"]): Plant =>
  onClaim(status, (claim) => {
    claim.status = "proved";
  });

const reversed = onClaim("proved", (claim) => {
  claim.holds = !claim.holds;
});

const calledExact = editing(({ record }) => {
  const capability = record.capabilities.find(({ status, successes }) => status === "partial" && successes > 0);
  if (capability) capability.status = "exact";
});

const unguarded = editing(({ record, safe: { actions } }) => {
  const claims = record.capabilities.find(({ name }) => name === actions[0]?.name)?.claims;
  const needed = claims?.find(({ part, holds }) => part === "precondition" && holds);
  if (!needed) return;
  const key = keyOf(readLiteral(needed.literal).atom);
  const kept = actions[0].precondition.filter(({ atom }) => keyOf(atom) !== key);
  if (kept.length < actions[0].precondition.length) actions[0].precondition = kept;
});

const misjudged = (from: DriftRecord["drift"], to: DriftRecord["drift"]): Plant =>
  editing((result) => {
    const record = result.record as Draft<DriftRecord>;
    if (record.drift === from && record.scope === "all" && !record.assumptions.includes("fails-at-random"))
      record.drift = to;
  });

/** Each with the kind of case to plant it in. */
export const PLANTED: Record<string, readonly [Kind, Plant]> = {
  "a proved claim is reversed": ["any state", reversed],
  "an open claim is called proved": ["traces", calledProved("open")],
  "a likely claim is called proved": ["unreliable agents", calledProved("likely")],
  "a partial capability is called exact": ["reachable states", calledExact],
  "the safe model loses a precondition": ["traces", unguarded],
  "an unchanged agent is called changed": ["drift", misjudged("unchanged", "changed")],
  "a changed agent is called unchanged": ["drift", misjudged("changed", "unchanged")],
};
