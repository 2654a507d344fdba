/** What `track` adds: a timeline of the changes, and a probability in place of each claim's proof. */

import { probabilityText } from "../../core/statistics.js";
import { extraFields, type Folder, type StoredClaim } from "../../folder/read.js";
import { type StoredTracking, trackFields } from "../../formats/track.js";
import { drawChart } from "../charts/chart.js";
import { type Block, type Drawing, heading, list, paragraph, remark, type Section } from "../document.js";
import type { Contribution } from "../extension.js";
import { counted, sentence } from "../words/english.js";
import type { Wording } from "../words/wording.js";
import { probabilityBadge } from "./statements.js";
import { changeWords } from "./track-words.js";

const probabilityOf = (claim: StoredClaim): number => claim.probability as number;

export default function trackReport(folder: Folder, words: Wording): Contribution {
  const fields = extraFields(folder, trackFields);
  const { changeCount, observations } = fields;
  const found = changeCount > 0 ? `${counted(changeCount, "change was", "changes were")}` : "No change was";
  return {
    verdict: {
      badge: { tone: changeCount > 0 ? "open" : "likely", label: changeCount > 0 ? "Changed" : "No change seen" },
      text: `${found} found in ${counted(observations, "observation")}. What follows is the most probable description, not a proved one.`,
    },
    // Nothing here rests on single queries, and a long stream's journal need not fit in memory.
    witness: { attempt: () => undefined, audits: [] },
    omit: ["summary", "limits", "progress"],
    sections: () => [summary(folder, fields), timeline(folder, words, fields)],
    badge: probabilityBadge,
    evidence: (claim) => [
      paragraph(sentence(`Its probability is ${probabilityText(probabilityOf(claim))}: ${claim.reason}`)),
    ],
  };
}

function summary(
  { record }: Folder,
  { observations, questions, changeCount, settings, plans }: StoredTracking,
): Section {
  const doubts = record.capabilities.flatMap(({ claims }) => claims.filter(({ status }) => status === "open")).length;
  const item = (value: number, one: string, many: string): { value: string; label: string } => ({
    value: value.toLocaleString("en"),
    label: value === 1 ? one : many,
  });
  const items = [
    item(observations, "observation", "observations"),
    item(questions + record.cost.queries, "question", "questions"),
    item(changeCount, "change", "changes"),
    item(doubts, "claim in doubt", "claims in doubt"),
  ];
  const rows = plans.map(({ name, probability }) => [[{ code: name }], probabilityText(probability)]);
  const blocks: Block[] = [
    { kind: "numbers", items },
    ...(record.ending === "done" ? [] : [paragraph("Tracking stopped before the end of the stream.")]),
    ...(rows.length > 0 ? [{ kind: "table", head: ["Plan", "Probability that it is valid"], rows } as const] : []),
    heading("Assumptions"),
    list([
      "At any one time, each capability has one list of conditions and one of effects, about the objects it is given.",
      `An observation or answer is wrong with probability ${settings.noise}.`,
      settings.proposal === "repair"
        ? `About ${settings.drift} changes happen for each observation.`
        : `The model drifts as the proposal ${settings.proposal.toUpperCase()} has it.`,
    ]),
    remark("Valid plans never reveal a new condition. Only questions and failures can, so one may have gone unseen."),
  ];
  return { id: "summary", title: "Summary", blocks };
}

function timeline({ vocabulary }: Folder, words: Wording, fields: StoredTracking): Section {
  const { changes, changeCount, timeline: periods } = fields;
  const section = { id: "timeline", title: "Timeline" };
  if (periods.length === 0) return { ...section, blocks: [] };
  const first = changeCount - changes.length + 1;
  const rows = changes.map((change, at) => [
    `${first + at}`,
    [change, ...(change.rivals ?? [])].flatMap((one, rank) => [
      change.rivals ? `${rank === 0 ? "Most likely" : " Or else"} (${probabilityText(one.probability)}): ` : "",
      ...changeWords(words, vocabulary, one),
    ]),
    change.edited || change.after + 1 >= change.since ? `${change.since}` : `${change.after + 1} to ${change.since}`,
    `${change.detected}${change.edited ? ", as an edit" : ""}`,
  ]);
  const surprises = periods.reduce((sum, period) => sum + period.surprises, 0);
  const blocks: Block[] = [
    {
      kind: "figure",
      caption: "Each shaded span runs from the last sign of the old behaviour to the detection of the change.",
      drawing: drawTimeline(periods, changes, first),
      instead: [
        paragraph(`${counted(surprises, "observation or answer", "observations and answers")} came as a surprise.`),
      ],
    },
    rows.length > 0
      ? { kind: "table", head: ["Number", "Change", "Happened at observation", "Detected at"], rows }
      : paragraph("No change was detected."),
    ...(first > 1 ? [remark(`Only the latest ${changes.length.toLocaleString("en")} changes are kept.`)] : []),
  ];
  return { ...section, blocks };
}

/** The belief's uncertainty, its surprises, and each change with the span it came in. `first` numbers the first change. */
function drawTimeline(periods: StoredTracking["timeline"], changes: StoredTracking["changes"], first: number): Drawing {
  const uncertainty = periods.map(({ end, uncertainty }) => [end, uncertainty] as const);
  const surprises = periods.filter(({ surprises }) => surprises > 0).map(({ end }) => [end, 0] as const);
  const detections = changes.map(({ detected }) => [detected, 0] as const);
  return drawChart({
    width: 720,
    x: { label: "Observations", kind: "count", domain: [0, Math.max(1, periods[periods.length - 1].end)] },
    y: { kind: "count" },
    series: [
      { label: "Claims that the belief expects to have wrong", ink: "line", line: "straight", points: uncertainty },
      { label: "Surprise", ink: "second", mark: "tick", points: surprises },
      { label: "Change detected", ink: "edge", line: "vertical", dashed: true, points: detections },
    ],
    spans: changes.map(({ after, detected }, at) => ({ from: after, to: detected, label: `${first + at}` })),
  });
}
