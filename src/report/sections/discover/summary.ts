/** The top of a discovery report: what was found, at what cost, and how far the list can be trusted to be whole. */
import type { StoredCapability, StoredRecord } from "../../../folder/read.js";
import {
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
import { drawChart } from "../../pictures/chart.js";
import { counted, listed, sentence } from "../../words/english.js";
import type { Wording } from "../../words/wording.js";
import { CAPABILITY_BADGES, linkTo } from "../capabilities.js";
import { assumptionsOf, circumstancesOf, refusals } from "../summary.js";
import type { Findings } from "./findings.js";
import { sideConditions } from "./side-conditions.js";

const MOST_NAMED = 8;

const capabilities = (count: number): string => counted(count, "capability", "capabilities");

export function verdictOf(record: StoredRecord, { discovery }: Findings, words: Wording): Verdict {
  const { length } = record.capabilities;
  if (length === 0) {
    const text = `No capability was found: in ${counted(discovery.demonstrations, "demonstration")}, the agent changed nothing that the vocabulary names.`;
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
      ? "The vocabulary is too coarse to describe"
      : "Its answers break this report’s assumptions for";
    return {
      badge: { tone: "contradicted", label: coarse ? "Vocabulary too coarse" : "Contradicted" },
      text: `${found} ${fault} ${broken} of them.`,
    };
  }
  if (record.ending !== "done") {
    return {
      badge: { tone: "open", label: "Incomplete" },
      text: `${found} The discovery ended early, so there may well be more.`,
    };
  }
  return { badge: { tone: "likely", label: "Discovered" }, text: `${found} ${quiet(discovery.quietDemonstrations)}` };
}

function quiet(count: number): string {
  if (count === 0) return "The last demonstration still showed something new.";
  return `The last ${count === 1 ? "demonstration" : `${count} demonstrations in a row`} showed nothing new.`;
}

export function summarySection(context: Context, { discovery }: Findings): Section {
  const { record } = context;
  const { demonstrations, reaches, detours, unreached, transitions } = discovery;
  const item = (count: number, singular: string, plural = `${singular}s`) => ({
    value: count.toLocaleString("en"),
    label: count === 1 ? singular : plural,
  });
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
    remark(
      `In a demonstration the agent does a task of its own. Given a target, it tries to get there from a given situation: ${counted(detours, "time")} it took a detour, and ${counted(unreached, "time")} it did not get there. Each of either is one query, ${record.cost.queries.toLocaleString("en")} in all. Nobody told Assay what the agent can do: the names are made from the effects.`,
    ),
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
  return `${held.filter(({ status }) => status === "proved").length} of ${held.length}`;
}

/** The share of the capabilities that had been seen, against the demonstrations. */
export function saturationSection({ record }: Context, findings: Findings): Section {
  const { demonstrations, quietDemonstrations } = findings.discovery;
  const shown = [...findings.exchanges.values()].filter(({ method }) => method === "demonstrate").map(({ id }) => id);
  // One that a target brought to light counts with the demonstration before it.
  const firsts = findings.capabilities.map(
    ({ firstSeen, example }) => shown.filter((id) => id <= (firstSeen ?? example.query)).length,
  );
  const steps = [...new Set([0, ...firsts])]
    .sort((a, b) => a - b)
    .map((at) => [at, firsts.filter((first) => first <= at).length] as const);
  const total = record.capabilities.length;
  const figure: Block = {
    kind: "figure",
    caption: "The share of the capabilities found that had been seen, against the demonstrations asked for.",
    drawing: drawChart({
      series: [{ label: `Capabilities seen (${total})`, points: steps.map(([at, seen]) => [at, seen / total]) }],
      xLabel: "Demonstrations",
      xEnd: demonstrations,
      band: quietDemonstrations > 0 ? { from: demonstrations - quietDemonstrations, label: "Nothing new" } : undefined,
    }),
    instead: [
      {
        kind: "table",
        head: ["Demonstrations", "Capabilities seen"],
        rows: steps.map(([at, seen]) => [`${at}`, `${seen} of ${total}`]),
      },
    ],
  };
  const text = `${quiet(quietDemonstrations)} That does not prove the list complete: a capability that the agent never uses in its own tasks, and that no target called for, is missing from it.`;
  return {
    id: "saturation",
    title: "Is that all?",
    blocks: total > 0 && demonstrations > 0 ? [paragraph(text), figure] : [],
  };
}
