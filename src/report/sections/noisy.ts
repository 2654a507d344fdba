/** What noisy traces add: how wrong they are and where, and, without an agent, a probability in place of each proof. */
import { literalOf } from "../../core/atom.js";
import { probabilityText } from "../../core/statistics.js";
import { clusterSentence, isEstimate, ratesSentence } from "../../folder/noise.js";
import type { StoredCapability, StoredClaim, StoredRecord } from "../../folder/read.js";
import { type Badge, type Block, heading, list, paragraph, remark, type Section } from "../document.js";
import type { Context, Contribution } from "../extension.js";
import { counted, sentence } from "../words/english.js";
import { linkTo } from "./capabilities.js";
import { probabilityBadge } from "./statements.js";
import { assumptionsOf, figure, SCOPE } from "./summary.js";
import { basisOf } from "./verdict.js";

const SHOWN = 10;

const inDoubt = ({ claims }: StoredCapability): number => claims.filter(({ status }) => status === "open").length;

export function probableStanding(capability: StoredCapability): Badge {
  if (capability.successes === 0) return { tone: "neutral", label: "Not seen" };
  return inDoubt(capability) > 0 ? { tone: "open", label: "Partly in doubt" } : { tone: "likely", label: "Probable" };
}

/** Empty unless the result rests on noisy traces alone. */
export function estimateReport(record: StoredRecord): Contribution {
  if (!isEstimate(record)) return {};
  const claims = record.capabilities.flatMap((one) => one.claims);
  const doubts = claims.filter(({ status }) => status === "open").length;
  const extent = `${counted(doubts, "claim is", "claims are")} in doubt, and the other ${(claims.length - doubts).toLocaleString("en")} are at least 95% sure`;
  return {
    verdict: () => ({
      badge: { tone: "likely", label: "Estimated" },
      grounds: `This is the most probable description. The logs have errors in them, so nothing is proved: ${extent}. ${basisOf(record)}`,
    }),
    omit: ["summary", "limits", "progress"],
    sections: (context) => [summary(context), ...noiseSection(context)],
    standing: probableStanding,
    badge: probabilityBadge,
    evidence: countsOf,
  };
}

function summary(context: Context): Section {
  const { capabilities, inputs, traceSteps } = context.record;
  const held = ({ claims }: StoredCapability, part: string): number =>
    claims.filter((claim) => claim.holds && claim.part === part).length;
  const findings = (one: StoredCapability): string => {
    const doubts = inDoubt(one) > 0 ? `; ${counted(inDoubt(one), "claim")} in doubt` : "";
    if (one.successes === 0)
      return `${one.status === "not-assessed" ? "Left out" : "No trace shows it working"}${doubts}.`;
    return `${counted(held(one, "precondition"), "condition")}, ${counted(held(one, "effect"), "effect")}${doubts}.`;
  };
  const claims = capabilities.flatMap((one) => one.claims);
  const doubts = claims.filter(({ status }) => status === "open").length;
  const items = [
    figure(inputs.traces.length, "trace", "traces", traceSteps),
    figure(claims.length - doubts, "claim at least 95% sure", "claims at least 95% sure"),
    figure(doubts, "claim in doubt", "claims in doubt"),
  ];
  const rows = capabilities.map((one) => [[linkTo(context, one.name)], probableStanding(one), findings(one)]);
  const blocks: Block[] = [
    { kind: "numbers", items },
    remark(
      "A trace is a log of the agent at work. A claim says that a capability has, or does not have, one condition or effect.",
    ),
    { kind: "table", head: ["Capability", "Standing", "Findings"], rows },
    heading("Assumptions"),
    list(assumptionsOf(context.record)),
    paragraph(SCOPE),
  ];
  return { id: "summary", title: "Summary", blocks };
}

function countsOf({ counts, probability, literal }: StoredClaim, capability: StoredCapability): Block[] | undefined {
  if (!counts || probability === undefined) return undefined;
  const [agrees, differs] = literalOf(literal).positive ? (["true", "false"] as const) : (["false", "true"] as const);
  const rows = (["before", "after"] as const).map((when) => [
    `Just ${when} the step`,
    ...[agrees, differs].map((value) => counts[when][value].toLocaleString("en")),
  ]);
  return [
    paragraph(
      `Its probability is ${probabilityText(probability)}. The traces show ${counted(capability.successes, "step")} of this capability:`,
    ),
    { kind: "table", head: ["When", "Logged as so", "Logged as not so"], rows },
    remark("The probability also weighs what the traces say of the same fact earlier and later."),
  ];
}

export function noiseSection({ record, words }: Context): Section[] {
  const { noise } = record;
  if (!noise) return [];
  const rows = noise.suspects.map(({ trace, line, literal, probability }) => {
    const { atom, positive } = literalOf(literal);
    return [[{ code: `${trace}:${line}` }], sentence(words.fact(atom, positive)), probabilityText(probability)];
  });
  const table = (some: typeof rows): Block => ({
    kind: "table",
    head: ["File and line", "The log there says", "Probability that this is wrong"],
    rows: some,
  });
  const wrong = noise.predicates.reduce((sum, one) => sum + one.wrong, 0);
  const cluster = clusterSentence(noise);
  const blocks: Block[] = [
    ...(isEstimate(record) ? [] : [paragraph("The traces only guided the questions. No proof rests on them.")]),
    paragraph(ratesSentence(noise) + (wrong > 0 ? ` That makes about ${counted(wrong, "error")} in all.` : "")),
    ...(cluster ? [paragraph(cluster)] : []),
    ...(rows.length > 0
      ? [heading("Most probably wrong"), table(rows.slice(0, SHOWN))]
      : [paragraph("No single observation is more probably wrong than right.")]),
  ];
  if (rows.length > SHOWN)
    blocks.push({ kind: "details", summary: `${rows.length - SHOWN} more`, blocks: [table(rows.slice(SHOWN))] });
  return [{ id: "noise", title: "Errors in the traces", blocks }];
}
