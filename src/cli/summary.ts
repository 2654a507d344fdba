import { join } from "node:path";
import type { Assessment } from "../commands/learn.js";
import { percent, probabilityText } from "../core/statistics.js";
import { oneLine } from "../core/text.js";
import { assessedOf, causeOf, share } from "../folder/findings.js";
import { isProvedInReach, onlyFolded } from "../folder/folded.js";
import { FILES } from "../folder/layout.js";
import { remediesOf } from "../folder/next-steps.js";
import { clusterSentence, isEstimate, ratesSentence } from "../folder/noise.js";
import { rulesVerdict, tally } from "../folder/rules.js";
import { auditShortfall, IDLE, isIdle } from "../formats/audit.js";
import { claimCount } from "../formats/claim-count.js";
import { foldedLines } from "./invariants.js";
import { nextLines } from "./next-step.js";
import { counted } from "./terminal.js";

type Capability = Assessment["capabilities"][number];

const SHOWN_SUSPECTS = 3;

const NO_AGENT = {
  strips: "No agent was asked. In a trace, only a step that failed can prove a precondition.",
  adl: "No agent was asked, so no rule could be tested.",
};

/** The verdict, a line for each capability, the cost, and where the files are. */
export async function summary(assessment: Assessment, out: string): Promise<string> {
  const { domain, status, modelClass } = assessment;
  const next = nextLines(out, (origin) => remediesOf(assessment, origin));
  if (modelClass === "adl") {
    const rules = await (await import("../commands/report.js")).rulesLines(out);
    return [`${domain}: ${status}. ${rulesVerdict(assessment)}`, standing(assessment, out, rules), ...next].join("\n");
  }
  return [`${domain}: ${status}. ${verdict(assessment)}`, standing(assessment, out), ...next].join("\n");
}

/** All of the summary but its verdict. `findings` are lines to follow the table. */
export function standing(assessment: Assessment, out: string, findings: readonly string[] = []): string {
  const { capabilities, agent } = assessment;
  const width = Math.min(32, Math.max(...capabilities.map(({ name }) => name.length)));
  const rows = capabilities.map((one) =>
    `  ${one.name.padEnd(width)}  ${one.status.replace("-", " ").padEnd(12)}  ${details(one, assessment)}`.trimEnd(),
  );
  return [
    agent === "simulated" ? "The agent was a simulated one that follows a PDDL file." : undefined,
    agent === "none" ? noAgent(assessment) : undefined,
    "",
    ...rows,
    "",
    ...capabilities.flatMap(({ name, contradiction }) =>
      contradiction ? [`${name}: ${contradiction.explanation}`, ""] : [],
    ),
    ...findings,
    ...noiseLines(assessment),
    ...foldedLines(assessment),
    ...falseHints(assessment),
    cost(assessment),
    `Model, evidence and journal: ${oneLine(out)}`,
    `Report: ${oneLine(join(out, FILES.html))}`,
  ]
    .filter((line) => line !== undefined)
    .join("\n");
}

function noAgent(assessment: Assessment): string | undefined {
  const { cost, modelClass = "strips" } = assessment;
  if (cost.queries + cost.auditQueries > 0) return "The agent's answers are those that the folder already held.";
  return isEstimate(assessment) ? undefined : NO_AGENT[modelClass];
}

function falseHints({ hints = [] }: Assessment): string[] {
  return hints
    .filter(({ status }) => status === "false")
    .map(
      ({ tool, hint, value }) => `False hint: ${tool} does not keep to ${hint}: ${value}. The report has the witness.`,
    );
}

function noiseLines(assessment: Assessment): string[] {
  const { noise } = assessment;
  if (!noise) return [];
  const suspects = noise.suspects
    .slice(0, SHOWN_SUSPECTS)
    .map(({ trace, line, literal, probability }) => `  ${trace}:${line}: ${literal}, ${probabilityText(probability)}`);
  const more = noise.suspects.length > SHOWN_SUSPECTS ? " (the report has more)" : "";
  return [
    ...(isEstimate(assessment) ? [] : ["The traces only guided the questions."]),
    ...[ratesSentence(noise), clusterSentence(noise)].filter(Boolean),
    ...(suspects.length > 0 ? [`Most probably wrong${more}:`, ...suspects] : []),
    "",
  ];
}

function verdict(assessment: Assessment): string {
  const { status, capabilities } = assessment;
  if (isEstimate(assessment)) return "This is the most probable model. The traces are noisy, so nothing is proved.";
  const count = (wanted: Capability["status"]): number => capabilities.filter((one) => one.status === wanted).length;
  const assessed = assessedOf(capabilities);
  const where = assessed.length < capabilities.length ? " for the capabilities assessed" : "";
  if (status === "exact")
    return "Every claim is proved, if the agent is deterministic and has plain preconditions and effects.";
  if (status === "contradicted")
    return `For ${share(count(status), capabilities)}, no simple list of conditions and effects fits.`;
  if (count("exact") < assessed.length && assessed.every(isProvedInReach))
    return `Every claim that matters from this start is proved${where}, if the invariants below hold.`;
  if (
    capabilities.every(
      ({ successes, claims, unlisted }) =>
        successes > 0 && !unlisted?.open && claims.every((one) => one.status !== "open"),
    )
  )
    return "No claim is open, but those that rest on the failures of an unreliable agent are only likely.";
  const extent =
    count("exact") > 0
      ? `Everything is proved for ${share(count("exact"), capabilities)}.`
      : "No capability is fully proved.";
  return extent + onlyFolded(capabilities);
}

function details(capability: Capability, assessment: Assessment): string {
  const { status, claims, successes, failures, contradiction, failureRate } = capability;
  if (status === "not-assessed") return "";
  if (contradiction) return causeOf(capability);
  if (successes === 0) return failures > 0 ? `never succeeded in ${counted(failures, "attempt")}` : unseen(assessment);
  const held = (part: string): number => claims.filter((claim) => claim.holds && claim.part === part).length;
  const parts = capability.rules
    ? [tally(capability)]
    : [counted(held("precondition"), "precondition"), isIdle(capability) ? IDLE : counted(held("effect"), "effect")];
  // An estimate's claims are all likely at best.
  for (const unproved of claims.some((claim) => claim.counts) ? ["open"] : ["likely", "carried", "open"]) {
    const count = claimCount([capability], unproved);
    if (count > 0) parts.push(`${counted(count, "claim")} ${unproved}`);
  }
  if (failureRate)
    parts.push(
      `fails ${percent(failureRate.rate)} of the time (${failureRate.interval.map((share) => percent(share)).join(" to ")})`,
    );
  return [...parts, auditShortfall(capability)].filter(Boolean).join(", ");
}

function cost({ cost, status, agent, modelClass, traceSteps = 0 }: Assessment): string {
  const traces = traceSteps > 0 ? `Read ${counted(traceSteps, "step")} of traces.` : "";
  if (agent === "none" && cost.queries === 0) return traces;
  const queries = (count: number, steps: number): string =>
    `${counted(count, "query", "queries")} (${counted(steps, "step")})`;
  const result = status === "contradicted" ? "" : ", which found no contradiction";
  const audit =
    cost.auditQueries > 0 ? `an audit of ${queries(cost.auditQueries, cost.auditSteps)}${result}` : "no audit";
  const refusals = cost.refusals > 0 ? ` The agent refused ${cost.refusals}.` : "";
  const spent =
    modelClass === "adl"
      ? `${queries(cost.queries + cost.auditQueries, cost.steps + cost.auditSteps)}, tests included`
      : `${queries(cost.queries, cost.steps)}, and ${audit}`;
  return `Cost: ${spent}.${refusals} ${traces}`.trimEnd();
}

function unseen({ agent, status }: Assessment): string {
  if (agent !== "none") return "never tried";
  // The steps next to a contradiction are left out.
  return status === "contradicted" ? "in no step of a trace that can be trusted" : "in no trace";
}
