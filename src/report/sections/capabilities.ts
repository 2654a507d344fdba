/** A card for each capability, in the form of the user study by Verma, Marpally and Srivastava: when, and afterwards. */
import { percent } from "../../core/statistics.js";
import { isProvedInReach } from "../../folder/folded.js";
import type { StoredCapability, StoredClaim } from "../../folder/read.js";
import { auditShortfall } from "../../formats/audit.js";
import { type Badge, type Block, type Inline, paragraph, remark, type Section } from "../document.js";
import { contradictionBlocks } from "../evidence/contradiction.js";
import type { Context } from "../extension.js";
import { counted, listed } from "../words/english.js";
import { foldedLine } from "./invariants.js";
import { CLAIM_BADGES, claimBadge, partBlocks, STATUSES } from "./statements.js";

export const CAPABILITY_BADGES: Record<StoredCapability["status"], Badge> = {
  exact: { tone: "proved", label: "Fully proved" },
  tested: { tone: "likely", label: "Tested" },
  partial: { tone: "open", label: "Incomplete" },
  contradicted: { tone: "contradicted", label: "Contradicted" },
  "not-assessed": { tone: "neutral", label: "Not assessed" },
};

/** Whatever is not proved makes no difference in a situation that the agent can reach. */
export const IN_REACH: Badge = { tone: "proved", label: "Proved from this start" };

export function badgeOf(capability: StoredCapability): Badge {
  const { status } = capability;
  const badge = status === "partial" && isProvedInReach(capability) ? IN_REACH : CAPABILITY_BADGES[status];
  const shortfall = auditShortfall(capability);
  if (!shortfall) return badge;
  return { tone: badge.tone === "proved" ? "likely" : badge.tone, label: `${badge.label}, ${shortfall}` };
}

/** A link to a capability's card. */
export function linkTo({ record, words }: Context, name: string): Inline {
  const at = record.capabilities.findIndex((capability) => capability.name === name);
  return at < 0 ? words.title(name) : { link: words.title(name), to: `capability-${at + 1}` };
}

export function capabilitiesSection(context: Context): Section {
  const cards = cardsOf(context, (capability) => card(context, capability));
  return { id: "capabilities", title: "What it can do", blocks: [...legend(context), ...cards] };
}

/** `body` gives what is particular to the model class, for a capability that was assessed. */
export function cardsOf(context: Context, body: (capability: StoredCapability) => Block[]): Block[] {
  const { record, words, contribution } = context;
  return record.capabilities.map((capability, at): Block => {
    const { name, status, failures } = capability;
    const roles = words.roles(capability).map(({ a }) => [{ role: a }]);
    const blocks = [
      remark([{ code: name }, ...(roles.length > 0 ? [" involves ", ...listed(roles), "."] : [])]),
      ...(contribution.capability?.(capability, context) ?? []),
    ];
    if (status === "not-assessed") blocks.push(paragraph("It was left out, so nothing is known about it."));
    else if (status === "contradicted") blocks.push(...contradictionBlocks(context, capability));
    else if (isBlank(capability)) {
      const tried =
        failures > 0 ? `It had no success in ${counted(failures, "attempt")}` : `It was ${untried(context)}`;
      blocks.push(paragraph(`${tried}, so nothing is known about when it works or what it does.`));
    }
    if (status !== "not-assessed") blocks.push(...body(capability));
    const badge = contribution.standing?.(capability) ?? badgeOf(capability);
    return { kind: "card", id: `capability-${at + 1}`, title: words.title(name), badge, blocks };
  });
}

const MEANINGS: Record<StoredClaim["status"], string> = {
  proved: "follows from the evidence, under the assumptions above",
  likely: "fits the evidence, but chance could explain it",
  carried: "comes from an earlier model, and was not checked",
  open: "is a best guess that the evidence does not settle",
};

/** Explains the badges that are on the page, and no others. */
function legend(context: Context): Block[] {
  const shown = context.record.capabilities.flatMap((capability) =>
    capability.claims
      .filter(({ holds }) => holds)
      .map((claim) => ({ claim, badge: claimBadge(context, capability, claim) })),
  );
  const meanings = STATUSES.flatMap((status) => {
    const { label } = CLAIM_BADGES[status];
    return shown.some(({ badge }) => badge.label === label)
      ? [" ", { strong: label }, ` means that it ${MEANINGS[status]}.`]
      : [];
  });
  const odds = shown.some(({ claim }) => claim.probability !== undefined)
    ? " The percentage says how probable it is."
    : "";
  return [
    paragraph(["Open any sentence to see its evidence.", ...meanings, odds]),
    ...evidenceNote(context),
    ...wordingNote(context),
  ];
}

/** What would puzzle a reader of the evidence, said once. */
export function evidenceNote({ record: { start, modelClass, cost } }: Context): Block[] {
  const notes = [
    start === "any" &&
      "Assay made up the test situations, to try one fact at a time. Some could never come about in real use, such as one thing being in two places.",
    start !== undefined &&
      modelClass !== "adl" &&
      cost.steps > cost.queries &&
      "An answer may show only how a run of steps ended. Facts from the middle of one are worked out from the other steps, and marked “inferred”.",
  ].filter(Boolean);
  return notes.length > 0 ? [remark(notes.join(" "))] : [];
}

export function wordingNote({ words }: Context): Block[] {
  const unglossed = listed(
    words.unglossed.map((code) => [{ code }]),
    3,
  );
  const madeUp = [
    "No glossary covers ",
    ...unglossed,
    ", so their wording is guessed from the names, and so is the order of their objects.",
  ];
  return unglossed.length > 0 ? [remark(madeUp)] : [];
}

/** Whether it did not succeed, and no earlier model speaks for it. */
export function isBlank({ successes, claims, rules }: StoredCapability): boolean {
  return successes === 0 && !rules?.length && claims.every(({ holds, status }) => !holds || status === "open");
}

export function failureRateBlocks({ failureRate }: StoredCapability): Block[] {
  if (!failureRate) return [];
  const [rate, low, high] = [failureRate.rate, ...failureRate.interval].map((share) => percent(share));
  const tally = `${failureRate.failures} of ${counted(failureRate.attempts, "attempt")}`;
  return [paragraph(`With its conditions met, it failed in ${tally}: ${rate} (95% interval ${low} to ${high}).`)];
}

function card(context: Context, capability: StoredCapability): Block[] {
  const { successes, failures, claims } = capability;
  if (isBlank(capability) && !claims.some(({ holds }) => holds)) return [];
  const blocks = [
    ...partBlocks(context, capability, "precondition"),
    ...partBlocks(context, capability, "effect"),
    ...foldedLine([capability]),
    ...failureRateBlocks(capability),
  ];
  const attempts =
    context.contribution.attempts?.(capability) ??
    `${counted(successes, "attempt")} that worked and ${failures.toLocaleString("en")} that failed`;
  const ruledOut =
    claims.filter((claim) => !claim.holds && claim.status === "proved").length + (capability.unlisted?.proved ?? 0);
  const others = ruledOut > 0 ? ` Other conditions and effects ruled out: ${ruledOut.toLocaleString("en")}.` : "";
  return [...blocks, remark(`Based on ${attempts}.${others}`)];
}

/** The steps of a trace that are next to a contradiction are left out, and not counted. */
export function untried({ record }: Context): string {
  const distrusted = record.status === "contradicted" && record.inputs.traces.length > 0;
  return distrusted ? "in no step that can be trusted" : "not tried";
}
