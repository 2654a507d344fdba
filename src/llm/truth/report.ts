import { basename } from "node:path";
import { percent } from "../../core/statistics.js";
import { aligned, clipped, counted } from "../../core/text.js";
import { drawChart } from "../../report/charts/chart.js";
import { type Block, type Document, heading, list, paragraph, remark, type Section } from "../../report/document.js";
import { MEND_CAUSE } from "../output/next-step.js";
import { grouped, shareText } from "../shares.js";
import type { TruthResults } from "./results.js";
import type { RoundTrip } from "./round-trip.js";
import type { ModelScore, TruthScore } from "./scores.js";

const EXAMPLES = 3;
const SHADES = [
  ["equivalent", "proved"],
  ["unknown", "open"],
  ["different", "contradicted"],
  ["copied", "neutral"],
  ["unparsable", "neutral"],
] as const;
const HEAD = ["Compliance", "Accuracy", "Different", "Unknown", "Copied", "Unparsable", "No reply"];

function cellsOf({ compliance, accuracy, counts }: TruthScore): string[] {
  const { different, unknown, copied, unparsable, failed, unasked } = counts;
  return [
    percent(compliance.value),
    shareText(accuracy),
    ...[different, unknown, copied, unparsable, failed + unasked].map(String),
  ];
}

export function truthText({ scores }: TruthResults): string {
  const tables = scores.map((score) => {
    const rows = score.languages.flatMap(({ language, sizes }) =>
      sizes.map((one) => [language, String(one.size), ...cellsOf(one)]),
    );
    return `${score.model}\n${aligned([["Language", "Size", ...HEAD], ...rows, ["all", "", ...cellsOf(score)]])}`;
  });
  return tables.join("\n\n");
}

function languageBlocks({ language, sizes }: ModelScore["languages"][number]): Block[] {
  const table: Block = {
    kind: "table",
    head: ["Size", ...HEAD],
    rows: sizes.map((one) => [String(one.size), ...cellsOf(one)]),
  };
  const bars = sizes.map(({ counts, accuracy }) => ({
    parts: SHADES.map(([verdict, tone]) => ({ tone, count: counts[verdict] })).filter(({ count }) => count > 0),
    text: `${percent(accuracy.value)} equivalent`,
  }));
  const names = sizes.map(({ size }) => `size ${size}`);
  const drawing = drawChart({ width: 540, x: { kind: "share" }, y: { names }, bars });
  const caption = "From the left: equivalent, unknown, different, and copied or unparsable.";
  return [heading(language), table, { kind: "figure", caption, drawing, instead: [] }];
}

function example({
  language,
  size,
  verdict,
  formula,
  description,
  returned,
  forward,
  backward,
  detail,
}: RoundTrip): Block {
  const texts = Object.entries({ formula, description, returned });
  const blocks = texts.flatMap(([title, text]): Block[] =>
    text ? [{ kind: "code", title, text: clipped(text, 2000) }] : [],
  );
  if (forward)
    blocks.push(paragraph(`The original implies the reply: ${forward}. The reply implies the original: ${backward}.`));
  if (detail) blocks.push(remark(detail));
  return { kind: "details", summary: `${language}, size ${size}: ${verdict}`, blocks };
}

function modelSection({ model, languages }: ModelScore, index: number, trips: readonly RoundTrip[]): Section {
  const lost = trips.filter(
    (trip) => trip.model === model && !["equivalent", "failed", "unasked"].includes(trip.verdict),
  );
  const smallest = grouped(lost, (trip) => `${trip.language} ${trip.verdict}`).flatMap(([, some]) =>
    some.sort((a, b) => a.size - b.size).slice(0, EXAMPLES),
  );
  const examples = smallest.length > 0 ? [heading("The smallest that were not kept"), ...smallest.map(example)] : [];
  return { id: `model-${index + 1}`, title: model, blocks: [...languages.flatMap(languageBlocks), ...examples] };
}

function settingsText(settings: TruthResults["settings"]): string {
  const { seed, temperature, maxTokens, meanings, glossary, shots, examples } = settings;
  const warmth = Number.isNaN(temperature) ? "the server's own temperature" : `temperature ${temperature}`;
  const limit = Number.isNaN(maxTokens) ? "the server's own limit on a reply" : `at most ${maxTokens} tokens a reply`;
  const names = meanings
    ? `English meanings for the names${glossary ? `, from ${basename(glossary)},` : ""}`
    : "bare names";
  const shown = [shots && counted(shots, "generated example"), examples && `the examples in ${basename(examples)}`];
  return `Seed ${seed}, ${warmth}, ${limit}. The prompts had ${names} and ${shown.filter(Boolean).join(" and ") || "no examples"}.`;
}

export function truthDocument({ scores, trips, settings }: TruthResults): Document {
  const sentences = scores.map(
    ({ model, accuracy }) => `${model} kept the meaning of ${accuracy.count} of ${accuracy.of} formulas.`,
  );
  const missing = trips.filter(({ verdict }) => verdict === "failed" || verdict === "unasked").length;
  if (missing > 0) sentences.push(`Round trips left out for want of a reply: ${missing}.`);
  const overview: Block[] = [
    { kind: "table", head: ["Model", ...HEAD], rows: scores.map((score) => [score.model, ...cellsOf(score)]) },
    list([
      "Each formula went into English and, in a fresh context, back. A decision procedure compared the two.",
      "Compliance is the share with a description in words, not a copy, and a formula that parses.",
      "Accuracy is the share proved equivalent, with its 95% interval. An unknown verdict is not a proof.",
      "An equivalent formula shows that the model understands its own description, not that a person would.",
    ]),
    remark(settingsText(settings)),
  ];
  return {
    title: "Truth maintenance",
    verdict: {
      badge: missing > 0 ? { tone: "open", label: "Incomplete" } : { tone: "neutral", label: "Measured" },
      text: sentences.join(" "),
      grounds:
        "A program, and no other model, compared each formula with what came back from English. The formulas are a random sample, so the overview gives each share with its 95% interval.",
      next:
        missing > 0
          ? MEND_CAUSE
          : {
              text: "Read the smallest formulas that lost their meaning, if any did. For narrower intervals, raise --samples.",
            },
    },
    sections: [
      { id: "overview", title: "Overview", blocks: overview },
      ...scores.map((score, index) => modelSection(score, index, trips)),
    ],
  };
}
