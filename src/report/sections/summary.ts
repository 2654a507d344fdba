/** The top of a report: the cost, what is not settled, and the assumptions. */

import type { StoredRecord } from "../../folder/read.js";
import { shortOfAudit } from "../../formats/audit.js";
import { claimCount } from "../../formats/claim-count.js";
import { type Block, heading, list, paragraph, remark, type Section, type Text } from "../document.js";

import type { Context } from "../extension.js";
import { assumptionWords } from "../words/assumptions.js";
import { counted, wordsOf } from "../words/english.js";
import { foldedLine } from "./invariants.js";
import { overview, unproved } from "./overview.js";

const ENDINGS = new Map([
  ["budget", "The budget of queries ran out before the assessment was finished."],
  ["decided", "The questions stopped once the properties were decided, so the rest is not settled."],
  ["step-budget", "The budget of steps ran out before the assessment was finished."],
  ["explore-limit", "The search for situations that would settle more reached its limit."],
  ["refused", "The agent refused the queries that would have settled more."],
  ["interrupted", "The assessment was interrupted."],
  ["agent-failed", "The agent stopped answering before the assessment was finished."],
]);

const AGENTS = new Map([
  ["simulated", "The agent was a simulated one that follows the rules in a file."],
  ["none", "No agent was questioned: the evidence is what was recorded earlier."],
]);

const STARTS = new Map([
  ["seen", "In the end, queries began only in situations that the agent had been in."],
  ["reachable", "In the end, queries began only at the agent’s own start, or where the last one ended."],
]);

export const SCOPE =
  "Assay looked only at the kinds of fact that it was given beforehand, which are called its vocabulary.";
export const QUERY = "A query puts the agent in a situation and asks it to try some steps.";
const CLAIM =
  "A capability is one thing that the agent can do. A claim says that a capability has, or does not have, one condition or effect.";

export function summarySection(context: Context): Section {
  const { record } = context;
  const circumstances = circumstancesOf(record);
  const blocks: Block[] = [
    numbers(record),
    remark(record.agent === "none" ? CLAIM : `${QUERY} An audit query tests the assumptions. ${CLAIM}`),
    ...(circumstances ? [paragraph(circumstances)] : []),
    ...overview(context),
    ...foldedLine(record.capabilities),
    ...refusals(context),
    heading("Assumptions"),
    list(assumptionsOf(record)),
    paragraph(audit(record)),
  ];
  return { id: "summary", title: "Summary", blocks };
}

export function assumptionsOf({ assumptions }: StoredRecord): Text[] {
  return assumptions.map(assumptionWords);
}

/** What was unusual about the run, or the empty string. */
export function circumstancesOf({ ending, agent, start }: StoredRecord): string {
  const early = ENDINGS.get(ending) ?? `The assessment ended early (${wordsOf(ending).join(" ")}).`;
  return [ending !== "done" && early, AGENTS.get(agent), STARTS.get(start ?? "")].filter(Boolean).join(" ");
}

export function figure(
  count: number,
  singular: string,
  plural: string,
  steps?: number,
): { value: string; label: string } {
  const label = `${count === 1 ? singular : plural}${steps ? ` (${counted(steps, "step")})` : ""}`;
  return { value: count.toLocaleString("en"), label };
}

function numbers({ agent, cost, capabilities, inputs, traceSteps }: StoredRecord): Block {
  const proved = claimCount(capabilities, "proved");
  const items = [
    figure(cost.queries, "query", "queries", cost.steps),
    ...(agent === "none" ? [] : [figure(cost.auditQueries, "audit query", "audit queries", cost.auditSteps)]),
    ...(inputs.traces.length > 0 ? [figure(inputs.traces.length, "trace", "traces", traceSteps)] : []),
    figure(proved, "claim proved", "claims proved"),
    ...unproved(capabilities).map(({ count, words }) => figure(count, `claim ${words}`, `claims ${words}`)),
  ];
  return { kind: "numbers", items };
}

export function refusals({ record, witness }: Context): Block[] {
  if (record.cost.refusals === 0) return [];
  const summary = `The agent refused ${counted(record.cost.refusals, "query", "queries")}`;
  const first = new Map(witness.refusals?.toReversed().map(({ query, message }) => [message, query]));
  const items = [...first]
    .sort((a, b) => a[1] - b[1])
    .slice(0, 10)
    .map(([message, query]) => `Query ${query}: “${message.length > 300 ? `${message.slice(0, 300)}…` : message}”`);
  const note = paragraph("A refusal says nothing about any capability.");
  return [{ kind: "details", summary, blocks: items.length > 0 ? [note, list(items)] : [note] }];
}

function audit({ cost, status, capabilities }: StoredRecord): string {
  const { length } = shortOfAudit(capabilities);
  const short =
    length > 0 && cost.auditQueries > 0
      ? `The audit was cut short for ${counted(length, "capability", "capabilities")}, so it says less about ${length > 1 ? "those" : "that one"}. `
      : "";
  if (status === "contradicted")
    return `The answers refute these assumptions for each contradicted capability. ${short}${SCOPE}`;
  if (cost.auditQueries === 0) return `No audit tested these assumptions. ${SCOPE}`;
  const queries = counted(cost.auditQueries, "further query", "further queries");
  return `An audit of ${queries} tried to refute these assumptions and did not, which does not prove them. ${short}${SCOPE}`;
}
