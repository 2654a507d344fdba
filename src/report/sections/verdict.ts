/** The first screen of a report on one model: what the agent can do, how sure that is, and what to do next. */

import { assessedOf, causeOf, share } from "../../folder/findings.js";
import { isProvedInReach, isSettled } from "../../folder/folded.js";
import { driftLater, type Origin, remediesOf, stepOf } from "../../folder/next-steps.js";
import type { Folder, StoredCapability, StoredRecord } from "../../folder/read.js";
import { allTestsPassed, ranOutOfTests } from "../../folder/rules.js";
import { shortOfAudit } from "../../formats/audit.js";
import { type Badge, plain, type Text, type Verdict } from "../document.js";
import type { Context } from "../extension.js";
import { counted, listed, uncapitalised } from "../words/english.js";
import type { Wording } from "../words/wording.js";
import { CAPABILITY_BADGES, IN_REACH, isBlank, linkTo } from "./capabilities.js";

const MOST = { named: 6, findings: 3 };

export const SIMPLE =
  "that the agent always acts alike, with one fixed list of conditions and effects for each thing it does";
const FINISHED =
  "Nothing more needs asking. Check below that each condition and effect is what you intend. When the agent is updated, this finds what has changed:";

export const originOf = ({ directory, record }: Folder): Origin => ({
  directory,
  commandLine: record.inputs.commandLine,
});

/** As many as fit on the first screen, and a link to the section that has the rest. */
export function foremost(findings: readonly Text[], section: string): Text[] {
  const more = findings.length - MOST.findings;
  if (more <= 1) return [...findings];
  return [...findings.slice(0, MOST.findings), [{ link: `And ${more.toLocaleString("en")} more`, to: section }, "."]];
}

/** "go, pick up a ball and 2 more". */
export function namesOf(capabilities: readonly { readonly name: string }[], words: Wording): string {
  return plain(
    listed(
      capabilities.map(({ name }) => uncapitalised(words.title(name))),
      MOST.named,
    ),
  );
}

export function verdictOf(context: Context): Verdict {
  const { record, words } = context;
  const origin = originOf(context);
  const remedies = remediesOf(record, origin);
  const assessed = assessedOf(record.capabilities);
  const [unseen, able] = [true, false].map((wanted) => assessed.filter((one) => isBlank(one) === wanted));
  const skipped = record.capabilities.filter((one) => !assessed.includes(one));
  const broken = assessed.filter(({ status }) => status === "contradicted");
  const text = [
    able.length > 0
      ? `The agent can do ${counted(able.length, "thing")}: ${namesOf(able, words)}.`
      : "The agent was not seen to do anything.",
    unseen.length > 0 && `Not seen to work: ${namesOf(unseen, words)}.`,
    skipped.length > 0 && `Not assessed: ${namesOf(skipped, words)}.`,
  ];
  const lies = (record.hints ?? []).filter(({ status }) => status === "false");
  const findings = [
    ...foremost(
      broken.map((one) => [linkTo(context, one.name), `: ${causeOf(one)}.`]),
      "summary",
    ),
    ...(lies.length > 0
      ? [[{ link: counted(lies.length, "claim"), to: "hints" }, " that the server makes about its tools proved false."]]
      : []),
  ];
  const [badge, grounds] = (record.modelClass === "adl" ? ofRules : ofClaims)(record);
  return {
    badge,
    text: text.filter(Boolean).join(" "),
    findings,
    grounds: `${grounds} ${basisOf(record)}`,
    next: remedies.length > 0 ? stepOf(remedies, origin) : driftLater(FINISHED, origin),
  };
}

/** "It rests on 12 test questions (“queries”) put to the agent." */
export function basisOf({ agent, cost, traceSteps = 0, start, assumptions }: StoredRecord): string {
  const queries = cost.queries + cost.auditQueries;
  const whom = agent === "simulated" ? "a simulated agent" : "the agent";
  const seen = assumptions.includes("partial-traces") ? "partly " : "";
  const sources = [
    queries > 0 &&
      `${counted(queries, "test question")} (“queries”) put to ${whom}${start === "reachable" ? ", in situations that it reached from its own start" : ""}`,
    traceSteps > 0 && `${counted(traceSteps, `${seen}logged step`)} of the agent at work (“traces”)`,
  ].filter(Boolean);
  return sources.length > 0 ? `It rests on ${sources.join(", and on ")}.` : "The agent answered no question.";
}

/** Whether the assumptions were put to the test. */
export function auditedOf({ capabilities, cost }: StoredRecord): string {
  const { length } = shortOfAudit(capabilities);
  if (cost.auditQueries === 0) return "That was not tested.";
  const short = length > 0 ? `, but were cut short for ${counted(length, "capability", "capabilities")}` : "";
  return `Further questions (the “audit”) tried to refute that and could not${short}.`;
}

const having = (capabilities: readonly StoredCapability[], status: StoredCapability["status"]): number =>
  capabilities.filter((one) => one.status === status).length;

function ofClaims(record: StoredRecord): [Badge, string] {
  const { status, capabilities, cost } = record;
  if (status === "contradicted") {
    const text = `For ${share(having(capabilities, status), capabilities)}, no simple list of conditions and effects fits what the agent did. Do not rely on the guesses given in its place.`;
    return [CAPABILITY_BADGES.contradicted, text];
  }
  const proved = (badge: Badge, text: string): [Badge, string] => {
    const shortfall = cost.auditQueries === 0 ? "not audited" : "audit cut short";
    const short = shortOfAudit(capabilities).length > 0;
    return [
      short ? { tone: "likely", label: `${badge.label}, ${shortfall}` } : badge,
      `${text}, assuming ${SIMPLE}. ${auditedOf(record)}`,
    ];
  };
  if (status === "exact") return proved(CAPABILITY_BADGES.exact, "Every statement below is proved");
  if (capabilities.every(isProvedInReach))
    return proved(IN_REACH, "All that matters in the situations that the agent can get into is proved");
  const claims = capabilities.flatMap((one) => one.claims);
  if (capabilities.every((one) => one.successes > 0 && isSettled(one)) && claims.some((one) => one.status === "likely"))
    return [
      { tone: "likely", label: "Likely" },
      "Fairly sure. Some conditions are only likely, since the agent may fail by chance.",
    ];
  const done = capabilities.filter(isProvedInReach).length;
  const extent = done > 0 ? `It is complete only for ${share(done, capabilities)}. For the others, the` : "The";
  return [
    CAPABILITY_BADGES.partial,
    `This description is incomplete. ${extent} agent may need more, or do more, than is marked as proved below.`,
  ];
}

function ofRules(record: StoredRecord): [Badge, string] {
  const { status, capabilities } = record;
  const spent = capabilities.filter(ranOutOfTests).length;
  const tested = having(capabilities, "tested");
  const texts = {
    contradicted: `For ${share(having(capabilities, "contradicted"), capabilities)}, no rules were found that fit what the agent did. Do not rely on the guesses given in their place.`,
    tested: [
      `Tested, which is no proof. The rules below fit every answer, and then predicted ${counted(allTestsPassed(record), "new step")} without a mistake.`,
      ...(spent > 0 ? [`For ${share(spent, capabilities)}, no fresh test was left.`] : []),
      "They may still miss a case that never came up.",
    ].join(" "),
    partial: `This description is incomplete: the rules are fully tested for ${tested > 0 ? `only ${share(tested, capabilities)}` : "no capability"}.`,
  };
  return [CAPABILITY_BADGES[status], texts[status === "exact" ? "tested" : status]];
}
