/** The top of a discovery report: what was found, at what cost, and how far the list can be trusted to be whole. */
import { endingRemedies, type Origin, type Remedy, stepOf } from "../../../folder/next-steps.js";
import type { StoredCapability, StoredRecord } from "../../../folder/read.js";
import {
  type Badge,
  type Block,
  heading,
  list,
  paragraph,
  remark,
  type Section,
  type Text,
  type Verdict,
} from "../../document.js";
import type { Context } from "../../extension.js";
import { counted, listed, sentence } from "../../words/english.js";
import type { Wording } from "../../words/wording.js";
import { CAPABILITY_BADGES, linkTo } from "../capabilities.js";
import { assumptionsOf, circumstancesOf, refusals, SCOPE } from "../summary.js";
import { namesOf, originOf } from "../verdict.js";
import type { Findings } from "./findings.js";
import { quietSentence } from "./saturation.js";
import { sideConditions } from "./side-conditions.js";
import { hasTrials, rateText } from "./success.js";

const QUERIES =
  "Each query asks the agent either to demonstrate a task of its own, or to get from a given situation to a target.";
const NAMES = "Nobody told Assay what the agent can do: the names are made from the effects.";
const MOST_RATES = 5;

const capabilities = (count: number): string => counted(count, "capability", "capabilities");

export function verdictOf(context: Context, findings: Findings): Partial<Verdict> {
  const { record, words } = context;
  const { demonstrations, reaches } = findings.discovery;
  const held = record.capabilities.flatMap(({ claims }) => claims.filter(({ holds }) => holds));
  const proved = held.filter(({ status }) => status === "proved").length;
  const grounds = [
    `It rests on ${counted(demonstrations, "task")} that the agent demonstrated, and ${counted(reaches, "target")} that it was asked to reach.`,
    held.length > 0 &&
      `Of the ${held.length} conditions and effects below, ${proved} are proved${hasTrials(findings) ? ". It may fail by chance, so a miss proves no condition" : ", assuming that it takes the direct step whenever it can"}.`,
    "It may be able to do things that it never showed.",
  ];
  const origin = originOf(context);
  return {
    ...outcomeOf(record, findings, words),
    ...(hasTrials(findings) && {
      findings: findings.capabilities
        .slice(0, MOST_RATES)
        .map((found, at) => [
          linkTo(context, record.capabilities[at].name),
          `: ${found.trials?.asked ? "worked " : ""}${rateText(found)}.`,
        ]),
    }),
    grounds: grounds.filter(Boolean).join(" "),
    next: stepOf(remediesFor(record, findings, origin), origin),
  };
}

function remediesFor(record: StoredRecord, { discovery }: Findings, origin: Origin): Remedy[] {
  if (record.ending === "refused")
    return [{ text: "The agent refused to demonstrate. Read its reasons, and have it accept.", afresh: true }];
  if (record.ending === "explore-limit" || discovery.undescribed > 0)
    return [
      {
        text: "Too much changes for Assay to describe. Leave out of the vocabulary the kinds of fact that change by themselves, such as a clock.",
        afresh: true,
      },
    ];
  if (record.ending !== "done") return endingRemedies(record, origin);
  if (record.capabilities.length === 0 || record.status === "contradicted" || discovery.ambiguities.length > 0)
    return [
      {
        text: "If the agent heeds or changes something that Assay was not told about, add it to the vocabulary as a kind of fact (a predicate).",
        afresh: true,
      },
    ];
  const text =
    "Check below that each condition is what you intend. To look for rarer capabilities, watch the agent for longer.";
  return [{ text, flags: { "--patience": 2 * Math.max(1, discovery.quietDemonstrations) } }];
}

function outcomeOf(record: StoredRecord, findings: Findings, words: Wording): Pick<Verdict, "badge" | "text"> {
  const { discovery } = findings;
  const { length } = record.capabilities;
  if (length === 0) {
    const why =
      discovery.transitions > 0
        ? "its steps change too much at once to be described"
        : "no step was seen that changes any of the facts that Assay was given";
    const text = `No capability of the agent was found in ${counted(discovery.demonstrations, "demonstration")}: ${why}.`;
    return { badge: { tone: "open", label: "Nothing found" }, text };
  }
  const found = `The agent showed ${capabilities(length)}: ${namesOf(record.capabilities, words)}.`;
  if (record.status === "contradicted") {
    const broken = record.capabilities.filter(({ status }) => status === "contradicted").length;
    const coarse = discovery.ambiguities.length > 0;
    const fault = coarse
      ? "The kinds of fact that Assay was given, its vocabulary, seem too coarse to describe"
      : "Its answers break this report’s assumptions for";
    return {
      badge: { tone: "contradicted", label: coarse ? "Vocabulary too coarse" : "Contradicted" },
      text: `${found} ${fault} ${length === 1 ? "it" : `${broken} of them`}.`,
    };
  }
  if (discovery.undescribed > 0) {
    const text = `${found} It also took ${counted(discovery.undescribed, "step")} that none of them describes.`;
    return { badge: { tone: "open", label: "Incomplete" }, text };
  }
  if (findings.discovery.ambiguities.length > 0) {
    const text = `${found} No condition was found for some of its misses, so the list of conditions is not complete.`;
    return { badge: { tone: "open", label: "Incomplete" }, text };
  }
  if (record.ending !== "done") {
    return {
      badge: { tone: "open", label: "Incomplete" },
      text: `${found} The discovery ended early, so there may well be more.`,
    };
  }
  return { badge: { tone: "likely", label: "Discovered" }, text: `${found} ${quietSentence(findings)}` };
}

export function summarySection(context: Context, { discovery }: Findings): Section {
  const { record } = context;
  const { demonstrations, reaches, detours, unreached, transitions } = discovery;
  const item = (count: number, singular: string, plural = `${singular}s`) => ({
    value: count.toLocaleString("en"),
    label: count === 1 ? singular : plural,
  });
  const outcomes = `It reached ${counted(detours, "target")} only by a detour, and ${unreached.toLocaleString("en")} not at all.`;
  const circumstances = circumstancesOf(record);
  const blocks: Block[] = [
    {
      kind: "numbers",
      items: [
        item(record.capabilities.length, "capability", "capabilities"),
        item(demonstrations, "demonstration"),
        item(reaches, "target set", "targets set"),
        item(transitions, "step observed", "steps observed"),
      ],
    },
    remark(`${QUERIES} ${reaches > 0 ? outcomes : ""} ${NAMES}`),
    ...(circumstances ? [paragraph(circumstances)] : []),
    ...overview(context),
    ...refusals(context),
    heading("Assumptions"),
    list(assumptionsOf(record)),
    paragraph(`${SCOPE} A step is a change in those facts, however many moves the agent needed for it.`),
  ];
  return { id: "summary", title: "Summary", blocks };
}

function overview(context: Context): Block[] {
  const { capabilities: all } = context.record;
  const sides = all.map((capability) =>
    sideConditions(capability).map(({ literal, status }) => [
      ...context.words.literal(capability, literal),
      status === "proved" ? "" : " (not proved)",
    ]),
  );
  const any = sides.some(({ length }) => length > 0);
  const rows = all.map((capability, at) => [
    [linkTo(context, capability.name)],
    capability.status === "contradicted" ? CAPABILITY_BADGES.contradicted : tally(capability, "precondition"),
    tally(capability, "effect"),
    ...(any ? [sides[at].length > 0 ? sentence(listed(sides[at])) : "–"] : []),
  ]);
  const head = ["Capability", "Conditions proved", "Effects proved", ...(any ? ["Also waits until"] : [])];
  return rows.length > 0 ? [{ kind: "table", head, rows }] : [];
}

function tally({ claims }: StoredCapability, part: string): Text {
  const held = claims.filter((claim) => claim.holds && claim.part === part);
  if (held.length === 0) return "none known";
  return `${held.filter(({ status }) => status === "proved").length} of ${held.length}`;
}

/** Few states of a real world differ in one fact alone, so "fully proved" is rare: this says how much is. */
export function standingOf({ status, claims }: StoredCapability): Badge {
  if (status !== "partial") return CAPABILITY_BADGES[status];
  const held = claims.filter(({ holds }) => holds);
  const proved = held.filter((claim) => claim.status === "proved").length;
  return { tone: proved === held.length ? "likely" : "open", label: `${proved} of ${held.length} proved` };
}
