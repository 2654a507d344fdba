import { probabilityText } from "../../core/statistics.js";
import type { StoredCapability, StoredClaim } from "../../folder/read.js";
import { IDLE } from "../../formats/audit.js";
import { type Badge, type Block, list, paragraph, remark, type Statement } from "../document.js";
import { evidenceFor } from "../evidence/exhibits.js";
import type { Context } from "../extension.js";
import { counted, sentence } from "../words/english.js";

/** An unfinished capability can have thousands of open claims. */
const MOST_UNSETTLED = 40;

export const STATUSES = ["proved", "likely", "carried", "open"] as const;

export const CLAIM_BADGES: Record<StoredClaim["status"], Badge> = {
  proved: { tone: "proved", label: "Proved" },
  likely: { tone: "likely", label: "Likely" },
  carried: { tone: "carried", label: "Carried over" },
  open: { tone: "open", label: "Open" },
};

export function probabilityBadge({ status, probability }: StoredClaim): Badge | undefined {
  if (probability === undefined) return undefined;
  return { tone: status, label: probabilityText(probability).replace(/^./, (first) => first.toUpperCase()) };
}

/** A claim as a sentence, with its badge and its evidence. */
export function statementFor(context: Context, capability: StoredCapability, claim: StoredClaim): Statement {
  const { words, contribution } = context;
  const evidence = contribution.evidence?.(claim, capability, context) ?? evidenceFor(context, capability, claim);
  return {
    text: sentence(words.literal(capability, claim.literal)),
    badge: contribution.badge?.(claim, capability) ?? CLAIM_BADGES[claim.status],
    evidence: evidence.length > 0 ? evidence : [paragraph("No attempt is cited for this.")],
  };
}

/** A capability's conditions or its effects: those it has, and then those not ruled out. */
export function partBlocks(context: Context, capability: StoredCapability, which: StoredClaim["part"]): Block[] {
  const claims = capability.claims.filter((claim) => claim.part === which);
  const held = STATUSES.flatMap((status) => claims.filter((claim) => claim.holds && claim.status === status));
  const unsettled = claims.filter(
    (claim) => !claim.holds && claim.status === "open" && !claim.folded && !context.contribution.implied?.(claim),
  );
  const noun = which === "effect" ? "effect" : "condition";
  const certain = capability.status !== "contradicted" && claims.every(({ status }) => status === "proved");
  const none = which === "effect" ? `It was ${IDLE}.` : "Always: it has no conditions.";
  const blocks: Block[] = [
    held.length > 0
      ? { kind: "statements", items: held.map((claim) => statementFor(context, capability, claim)) }
      : paragraph(certain && capability.successes > 0 ? none : `No ${noun} is known.`),
  ];
  const implied = claims.filter((claim) => context.contribution.implied?.(claim)).length;
  if (implied > 0 && capability.status !== "contradicted") {
    const left = `Left out: ${counted(implied, "possible condition")} implied by the rest in every situation seen. See `;
    blocks.push(remark([left, { link: "the safe model", to: "pddl" }, "."]));
  }
  if (unsettled.length === 0) return blocks;
  const shown = unsettled.slice(0, MOST_UNSETTLED);
  const inside = [...new Set(shown.map(({ reason }) => reason))].flatMap((reason) => [
    list(
      shown
        .filter((claim) => claim.reason === reason)
        .map(({ literal }) => sentence(context.words.literal(capability, literal))),
    ),
    ...(reason ? [remark(sentence(["Why: ", ...context.words.reason(capability, reason)]))] : []),
  ]);
  const more = unsettled.length - shown.length;
  if (more > 0) inside.push(paragraph([{ code: "assessment.json" }, ` lists ${more.toLocaleString("en")} more.`]));
  const summary = `Not ruled out: ${counted(unsettled.length, `other possible ${noun}`)}`;
  return [...blocks, { kind: "details", summary, blocks: inside }];
}
