import { probabilityText } from "../../core/statistics.js";
import { isSettled } from "../../folder/folded.js";
import type { StoredCapability, StoredClaim } from "../../folder/read.js";
import { IDLE } from "../../formats/audit.js";
import { type Badge, type Block, heading, list, paragraph, remark, type Statement } from "../document.js";
import { evidenceFor } from "../evidence/exhibits.js";
import type { Context } from "../extension.js";
import { counted, sentence } from "../words/english.js";

/** An unfinished capability can have thousands of open claims. */
const MOST_UNSETTLED = 40;

/** Over a list that is whole, one that may lack something, the best guesses beside that, and a mere guess. */
const HEADINGS = {
  precondition: {
    whole: "The agent can do this when:",
    least: "It needs at least:",
    maybe: "It may also need:",
    guess: "A guess at what it needs:",
  },
  effect: {
    whole: "Afterwards:",
    least: "Afterwards, at least:",
    maybe: "Afterwards, perhaps also:",
    guess: "A guess at what is so afterwards:",
  },
};

export const STATUSES = ["proved", "likely", "carried", "open"] as const;

export const CLAIM_BADGES: Record<StoredClaim["status"], Badge> = {
  proved: { tone: "proved", label: "Proved" },
  likely: { tone: "likely", label: "Likely" },
  carried: { tone: "carried", label: "Carried over" },
  open: { tone: "open", label: "Not settled" },
};

export function probabilityBadge({ status, probability }: StoredClaim): Badge | undefined {
  if (probability === undefined) return undefined;
  return { tone: status, label: probabilityText(probability).replace(/^./, (first) => first.toUpperCase()) };
}

export function claimBadge({ contribution }: Context, capability: StoredCapability, claim: StoredClaim): Badge {
  const own = contribution.badge?.(claim, capability);
  return own ?? (claim.folded ? { tone: "neutral", label: "Makes no difference" } : CLAIM_BADGES[claim.status]);
}

/** A claim as a sentence, with its badge and its evidence. */
export function statementFor(context: Context, capability: StoredCapability, claim: StoredClaim): Statement {
  const { words, contribution } = context;
  const evidence = contribution.evidence?.(claim, capability, context) ?? evidenceFor(context, capability, claim);
  return {
    text: sentence(words.literal(capability, claim.literal)),
    note: contribution.note?.(claim, capability),
    badge: claimBadge(context, capability, claim),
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
  const certain = claims.every(({ status }) => status === "proved");
  const none = which === "effect" ? `It was ${IDLE}.` : "Always: it has no conditions.";
  const titles = HEADINGS[which];
  const group = (title: string, some: readonly StoredClaim[], empty: string): Block[] => [
    heading(title),
    some.length > 0
      ? { kind: "statements", items: some.map((claim) => statementFor(context, capability, claim)) }
      : paragraph(empty),
  ];
  const unknown = `No ${noun} is known.`;
  const guesses = held.filter(({ status, folded }) => status === "open" && !folded);
  const known = held.filter((claim) => !guesses.includes(claim));
  const blocks: Block[] = [];
  if (capability.status === "contradicted") blocks.push(...group(titles.guess, held, unknown));
  else if (isSettled({ claims }))
    blocks.push(...group(titles.whole, held, certain && capability.successes > 0 ? none : unknown));
  else if (known.length === 0 && guesses.length > 0) blocks.push(...group(titles.guess, guesses, unknown));
  else
    blocks.push(
      ...group(titles.least, known, unknown),
      ...(guesses.length > 0 ? group(titles.maybe, guesses, "") : []),
    );
  const implied = claims.filter((claim) => context.contribution.implied?.(claim)).length;
  if (implied > 0 && capability.status !== "contradicted") {
    const left = `Left out: ${counted(implied, "possible condition")} that always held when the rest did.`;
    const kept = [" The ", { link: "cautious version", to: "pddl" }, " of the model keeps them."];
    // A capability that may fail by chance is not in the safe model.
    blocks.push(remark([left, ...("trials" in capability ? [] : kept)]));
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
  const summary = `Not ruled out: ${capability.unlisted?.open ? "at least " : ""}${counted(unsettled.length, `other possible ${noun}`)}`;
  return [...blocks, { kind: "details", summary, blocks: inside }];
}
