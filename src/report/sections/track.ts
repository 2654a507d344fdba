/** What `track` adds: a timeline of the changes, and a probability in place of each claim's proof. */

import { percent, probabilityText } from "../../core/statistics.js";
import { endingRemedies, stepOf } from "../../folder/next-steps.js";
import { extraFields, type Folder, type StoredClaim } from "../../folder/read.js";
import { type StoredTracking, trackFields } from "../../formats/track.js";
import { type Chart, chartFigure } from "../charts/chart.js";
import { type Block, heading, list, paragraph, remark, type Section, type Verdict } from "../document.js";
import type { Contribution } from "../extension.js";
import { capitalised, counted, sentence } from "../words/english.js";
import type { Wording } from "../words/wording.js";
import { probableStanding } from "./noisy.js";
import { probabilityBadge } from "./statements.js";
import { changeWords } from "./track-words.js";
import { foremost, originOf } from "./verdict.js";

type Tracked = StoredTracking["changes"][number];

const probabilityOf = (claim: StoredClaim): number => claim.probability as number;

export default function trackReport(folder: Folder, words: Wording): Contribution {
  const fields = extraFields(folder, trackFields);
  const failedPlans = new Map(folder.record.capabilities.map((one, at) => [one, fields.capabilities[at].failedPlans]));
  return {
    verdict: () => verdictOf(folder, words, fields),
    // Nothing here rests on single queries, and a long stream's journal need not fit in memory.
    witness: { attempt: () => undefined, audits: [] },
    omit: ["summary", "limits", "progress"],
    sections: () => [timeline(folder, words, fields), summary(folder, fields)],
    standing: probableStanding,
    attempts: (capability) => {
      const [{ successes, failures }, plans] = [capability, failedPlans.get(capability)];
      const longer = plans ? `, and on ${counted(plans, "longer plan")} with it that failed at some step` : "";
      return `${counted(successes, "step")} that worked and ${failures.toLocaleString("en")} that failed${longer}`;
    },
    badge: probabilityBadge,
    evidence: (claim) => [
      paragraph(sentence(`Its probability is ${probabilityText(probabilityOf(claim))}: ${claim.reason}`)),
    ],
  };
}

function verdictOf(
  folder: Folder,
  words: Wording,
  { changes, changeCount, observations, questions }: StoredTracking,
): Verdict {
  const { record, vocabulary } = folder;
  const found = changeCount > 0 ? `${counted(changeCount, "change was", "changes were")}` : "No change was";
  const findings = changes
    .toReversed()
    .map((change) => [
      ...changeWords(words, vocabulary, change),
      ` ${capitalised(sureOf(change))}; at observation ${whenOf(change)}.`,
    ]);
  const asked = questions + record.cost.queries;
  const grounds = [
    "Nothing is proved: any observation may be wrong, so each finding has a probability.",
    `It rests on ${counted(observations, "observation")} of plans, steps or edits${asked > 0 ? `, and ${counted(asked, "question")}` : ""}.`,
    asked === 0 && "No question was asked, so a new condition goes unseen until a plan fails.",
  ];
  const origin = originOf(folder);
  const early = endingRemedies(record, origin);
  const check = changes.some(({ edited }) => !edited) ? "Check that each change was intended. " : "";
  return {
    badge: { tone: changeCount > 0 ? "open" : "likely", label: changeCount > 0 ? "Changed" : "No change seen" },
    text: `${found} found in ${counted(observations, "observation")}.`,
    findings: foremost(findings, "timeline"),
    grounds: grounds.filter(Boolean).join(" "),
    next: stepOf(
      early.length > 0 ? early : [{ text: `${check}When more observations have come in, go on from here.` }],
      origin,
    ),
  };
}

/** The observations at one of which it happened. The table and the chart both go by this. */
function spanOf({ edited, after, since }: Tracked): [first: number, last: number] {
  return [edited ? since : Math.min(after + 1, since), since];
}

const whenOf = (change: Tracked): string => [...new Set(spanOf(change))].join(" to ");

function sureOf({ edited, unexplained, probability }: Tracked): string {
  return edited ? "made by an edit" : unexplained ? "seen" : `${probabilityText(probability)} sure`;
}

function summary(
  { record }: Folder,
  { observations, questions, failedPlans = 0, changeCount, settings, plans }: StoredTracking,
): Section {
  const doubts = record.capabilities.flatMap(({ claims }) => claims.filter(({ status }) => status === "open")).length;
  const item = (value: number, one: string, many: string): { value: string; label: string } => ({
    value: value.toLocaleString("en"),
    label: value === 1 ? one : many,
  });
  const items = [
    item(observations, "observation", "observations"),
    item(failedPlans, "plan that failed", "plans that failed"),
    item(questions + record.cost.queries, "question", "questions"),
    item(changeCount, "change", "changes"),
    item(doubts, "claim in doubt", "claims in doubt"),
  ];
  const rows = plans.map(({ name, probability }) => [[{ code: name }], probabilityText(probability)]);
  const blocks: Block[] = [
    { kind: "numbers", items },
    ...(record.ending === "done" ? [] : [paragraph("Tracking stopped before the end of the stream.")]),
    ...(rows.length > 0 ? [{ kind: "table", head: ["Plan", "Probability that it works"], rows } as const] : []),
    heading("Assumptions"),
    list([
      "At any one time, each capability has one list of conditions and one of effects, about the objects it is given.",
      `About ${percent(settings.noise, 1)} of the observations and answers are wrong.`,
      settings.proposal === "repair"
        ? `About ${percent(settings.drift, settings.drift < 0.001 ? 3 : 1)} of the observations come with a change.`
        : `The model drifts as the proposal ${settings.proposal.toUpperCase()} has it.`,
    ]),
    remark(
      "Plans that work never reveal a new condition. Only questions and failures can, so one may have gone unseen.",
    ),
  ];
  return { id: "summary", title: "Summary", blocks };
}

function timeline({ vocabulary }: Folder, words: Wording, fields: StoredTracking): Section {
  const { changes, changeCount, timeline: periods } = fields;
  const section = { id: "timeline", title: "Timeline" };
  if (periods.length === 0) return { ...section, blocks: [] };
  const first = changeCount - changes.length + 1;
  const rows = changes.map((change, at) => [
    [change, ...(change.rivals ?? [])].flatMap((one, rank) => [
      rank === 0 ? `${first + at}. ` : ` Or else (${probabilityText(one.probability)}): `,
      ...changeWords(words, vocabulary, one),
    ]),
    capitalised(sureOf(change)),
    `${whenOf(change)}${change.detected > change.since ? `; detected at ${change.detected}` : ""}`,
  ]);
  const surprises = periods.reduce((sum, period) => sum + period.surprises, 0);
  const blocks: Block[] = [
    chartFigure(
      timelineChart(periods, changes, first),
      "Each numbered span covers the observations at which that change may have happened. A surprise is an observation that Assay did not expect.",
      [paragraph(`${counted(surprises, "observation or answer", "observations and answers")} came as a surprise.`)],
    ),
    rows.length > 0
      ? { kind: "table", head: ["Change", "How sure", "At observation"], rows }
      : paragraph("No change was detected."),
    ...(first > 1 ? [remark(`Only the latest ${changes.length.toLocaleString("en")} changes are kept.`)] : []),
  ];
  return { ...section, blocks };
}

/** The belief's uncertainty, its surprises, and each change with the span it came in. `first` numbers the first change. */
function timelineChart(periods: StoredTracking["timeline"], changes: StoredTracking["changes"], first: number): Chart {
  const uncertainty = periods.map(({ end, uncertainty }) => [end, uncertainty] as const);
  const surprises = periods.filter(({ surprises }) => surprises > 0).map(({ end }) => [end, 0] as const);
  const detections = changes.map(({ detected }) => [detected, 0] as const);
  const end = Math.max(1, periods[periods.length - 1].end);
  return {
    width: 720,
    x: { label: "Observations", kind: "count", domain: [0, end] },
    y: { kind: "count" },
    series: [
      { label: "Claims expected to be wrong", ink: "line", line: "straight", points: uncertainty },
      { label: "Surprise", ink: "second", mark: "tick", points: surprises },
      { label: "Change detected", ink: "edge", line: "vertical", dashed: true, points: detections },
    ],
    spans: changes.map(spanOf).map(([from, to], at) => ({
      from: Math.max(0, from - 0.5),
      to: Math.min(end, to + 0.5),
      label: `${first + at}`,
    })),
  };
}
