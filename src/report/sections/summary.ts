/** The top of a report: the verdict, the cost, what is not settled, and the assumptions. */
import type { StoredCapability, StoredRecord } from "../../folder/read.js";
import { type Block, heading, list, paragraph, remark, type Section, type Verdict } from "../document.js";

import type { Context } from "../extension.js";
import { counted, sentence, wordsOf } from "../words/english.js";
import { overview } from "./overview.js";

const ASSUMPTIONS = new Map([
  ["deterministic", "In the same situation, the agent always does the same thing."],
  ["fails-at-random", "The agent may fail by chance, but when it succeeds it always does the same thing."],
  [
    "conjunctive-preconditions",
    "Each capability has one fixed list of conditions, all of which must hold, about the objects it is given.",
  ],
  ["unconditional-effects", "Each capability always has the same effects, and only on the objects it is given."],
  ["positive-preconditions", "No capability needs a fact to be false."],
  ["complete-traces", "Each recorded state lists every fact that was true."],
]);

const ENDINGS = new Map([
  ["budget", "The budget of queries ran out before the assessment was finished."],
  ["step-budget", "The budget of steps ran out before the assessment was finished."],
  ["refused", "The agent refused the queries that would have settled more."],
  ["interrupted", "The assessment was interrupted."],
  ["agent-failed", "The agent stopped answering before the assessment was finished."],
]);

const AGENTS = new Map([
  ["simulated", "The agent was a simulated one that follows a PDDL file."],
  ["none", "No agent was questioned: the evidence is what was recorded earlier."],
]);

const QUERY = "A query puts the agent in a situation and asks it to try some steps.";
const CLAIM = "A claim says that a capability has, or does not have, one condition or effect.";

export function verdictOf({ status, capabilities }: StoredRecord): Verdict {
  const count = (wanted: StoredCapability["status"]): number =>
    capabilities.filter((one) => one.status === wanted).length;
  const all = counted(capabilities.length, "capability", "capabilities");
  if (status === "contradicted") {
    const text = `The agent’s answers break this report’s assumptions for ${count("contradicted")} of its ${all}.`;
    return { badge: { tone: "contradicted", label: "Contradicted" }, text };
  }
  if (status === "exact") {
    const which = capabilities.length === 1 ? "The agent’s one capability is" : `All ${all} of the agent are`;
    const text = `${which} fully described, and every statement is proved under the assumptions below.`;
    return { badge: { tone: "proved", label: "Fully proved" }, text };
  }
  const proved = count("exact");
  const text = `${proved ? `Only ${proved}` : "None"} of the agent’s ${all} ${proved > 1 ? "are" : "is"} fully proved, so this description is incomplete.`;
  return { badge: { tone: "open", label: "Incomplete" }, text };
}

export function summarySection(context: Context): Section {
  const { record } = context;
  const assumptions = record.assumptions.map((word) => ASSUMPTIONS.get(word) ?? sentence(wordsOf(word).join(" ")));
  const ending = ENDINGS.get(record.ending) ?? `The assessment ended early (${wordsOf(record.ending).join(" ")}).`;
  const circumstances = [record.ending !== "done" && ending, AGENTS.get(record.agent)].filter(Boolean).join(" ");
  const blocks: Block[] = [
    numbers(record),
    remark(record.agent === "none" ? CLAIM : `${QUERY} ${CLAIM}`),
    ...(circumstances ? [paragraph(circumstances)] : []),
    ...overview(context),
    ...refusals(context),
    heading("Assumptions"),
    list(assumptions),
    paragraph(audit(record)),
  ];
  return { id: "summary", title: "Summary", blocks };
}

function numbers({ cost, capabilities, inputs }: StoredRecord): Block {
  const claims = capabilities.flatMap((capability) => capability.claims);
  const item = (count: number, singular: string, plural: string) => ({
    value: count.toLocaleString("en"),
    label: count === 1 ? singular : plural,
  });
  const [steps, auditSteps] = [counted(cost.steps, "step"), counted(cost.auditSteps, "step")];
  const proved = claims.filter(({ status }) => status === "proved").length;
  const items = [
    item(cost.queries, `query (${steps})`, `queries (${steps})`),
    item(cost.auditQueries, `audit query (${auditSteps})`, `audit queries (${auditSteps})`),
    ...(inputs.traces.length > 0 ? [item(inputs.traces.length, "recorded trace", "recorded traces")] : []),
    item(proved, "claim proved", "claims proved"),
    item(claims.length - proved, "claim not proved", "claims not proved"),
  ];
  return { kind: "numbers", items };
}

function refusals({ record, witness }: Context): Block[] {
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

function audit({ cost, status }: StoredRecord): string {
  const scope = "Only the facts that the vocabulary names were looked at.";
  if (status === "contradicted")
    return `The answers refute these assumptions for each contradicted capability. ${scope}`;
  if (cost.auditQueries === 0) return `No audit tested these assumptions. ${scope}`;
  const queries = counted(cost.auditQueries, "further query", "further queries");
  return `An audit of ${queries} tried to refute these assumptions and did not, which does not prove them. ${scope}`;
}
