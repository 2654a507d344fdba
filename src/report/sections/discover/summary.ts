/** The top of a discovery report: what was found, at what cost, and how far the list can be trusted to be whole. */
import type { StoredCapability, StoredRecord } from "../../../folder/read.js";
import {
  type Badge,
  type Block,
  heading,
  list,
  paragraph,
  plain,
  remark,
  type Section,
  type Text,
  type Verdict,
} from "../../document.js";
import type { Context } from "../../extension.js";
import { counted, listed, sentence } from "../../words/english.js";
import type { Wording } from "../../words/wording.js";
import { CAPABILITY_BADGES, linkTo } from "../capabilities.js";
import { assumptionsOf, circumstancesOf, refusals } from "../summary.js";
import type { Findings } from "./findings.js";
import { quietSentence } from "./saturation.js";
import { sideConditions } from "./side-conditions.js";

const MOST_NAMED = 8;
const QUERIES =
  "Each query asks the agent either to demonstrate a task of its own, or to get from a given situation to a target.";
const NAMES = "Nobody told Assay what the agent can do: the names are made from the effects.";

const capabilities = (count: number): string => counted(count, "capability", "capabilities");

export function verdictOf(record: StoredRecord, findings: Findings, words: Wording): Verdict {
  const { discovery } = findings;
  const { length } = record.capabilities;
  if (length === 0) {
    const why =
      discovery.transitions > 0
        ? "its steps change too much at once to be described"
        : "no step was seen that changes anything that the vocabulary names";
    const text = `No capability of the agent was found in ${counted(discovery.demonstrations, "demonstration")}: ${why}.`;
    return { badge: { tone: "open", label: "Nothing found" }, text };
  }
  const names = record.capabilities.map(({ name }) =>
    words.title(name).replace(/^\p{Lu}(?!\p{Lu})/u, (first) => first.toLowerCase()),
  );
  const found = `The agent showed ${capabilities(length)}: ${plain(listed(names, MOST_NAMED))}.`;
  if (record.status === "contradicted") {
    const broken = record.capabilities.filter(({ status }) => status === "contradicted").length;
    const coarse = discovery.ambiguities.length > 0;
    const fault = coarse
      ? "The vocabulary seems too coarse to describe"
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
    paragraph(
      "Only the facts that the vocabulary names were looked at. A step is a change in those facts, however many moves the agent needed for it.",
    ),
  ];
  return { id: "summary", title: "Summary", blocks };
}

function overview(context: Context): Block[] {
  const { capabilities: all } = context.record;
  const sides = all.map((capability) => sideConditions(context, capability));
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
