/** The before-and-after view: a card for each changed capability, and each change in a sentence. */
import { merged } from "../../../folder/changes.js";
import type { StoredCapability } from "../../../folder/read.js";
import type { StoredChange, StoredDrift, StoredRuleChange } from "../../../formats/drift.js";
import {
  type Block,
  type Inline,
  list,
  type Panel,
  paragraph,
  remark,
  type Section,
  type Statement,
  type Text,
} from "../../document.js";
import { placeOf } from "../../evidence/attempt.js";
import type { Context } from "../../extension.js";
import { changeClause } from "../../words/changes.js";
import { counted, listed, sentence } from "../../words/english.js";
import { linkTo } from "../capabilities.js";
import { CLAIM_BADGES } from "../statements.js";
import { changeEvidence } from "./evidence.js";

const DIRECTIONS = {
  widens: "This widens what the agent can do.",
  narrows: "This narrows what the agent can do.",
  mixed: "This can widen or narrow what the agent can do next.",
};
const SIGNATURES = {
  capability: {
    added: " is a new capability. This widens what the agent can do.",
    removed: " is no longer a capability. This narrows what the agent can do.",
    parameters: " now involves other objects.",
  },
  predicate: {
    added: " is a new kind of fact.",
    removed: " is no longer a kind of fact.",
    parameters: " is now a fact about other objects.",
  },
};

export function changesSection(context: Context, drift: StoredDrift): Section {
  const { capabilities } = context.record;
  const cards = capabilities.flatMap((capability, at): Block[] => {
    const changes = merged(drift.changes).filter((change) => change.capability === capability.name);
    const rules = (drift.ruleChanges ?? []).filter((change) => change.capability === capability.name);
    if (changes.length + rules.length === 0) return [];
    const blocks: Block[] =
      rules.length > 0
        ? rules.flatMap((change) => ruleBlocks(context, capability, change))
        : [
            { kind: "statements", items: changes.map((change) => statement(context, capability, change)) },
            { kind: "details", summary: "Before and after", blocks: [sideBySide(context, capability, drift)] },
          ];
    const badge = { tone: "neutral", label: counted(changes.length + rules.length, "change") } as const;
    return [{ kind: "card", id: `change-${at + 1}`, title: context.words.title(capability.name), badge, blocks }];
  });
  const names = signatureLines(drift);
  const vocabulary =
    names.length > 0
      ? [paragraph("Today’s capabilities and kinds of fact differ from the old model’s:"), list(names)]
      : [];
  const found = [...vocabulary, ...cards];
  const none = paragraph(drift.drift === "changed" ? "No single change is proved." : "No change was found.");
  return {
    id: "changes",
    title: "What changed",
    blocks: [...(found.length > 0 ? found : [none]), ...caveats(context, drift)],
  };
}

/** A line for each change. What the agent can now do that it could not comes first. */
export function changeLines({ record, words }: Context, drift: StoredDrift): Text[] {
  const lines = record.capabilities.flatMap((capability) => {
    const isOwn = (change: { capability: string }): boolean => change.capability === capability.name;
    const ruleClause = ({ part, before, after }: StoredRuleChange): Inline[] => {
      const [first, ...rest] = after.length > 0 ? after : before;
      const noun = part === "effect" ? "effect" : "condition";
      const lead = `“${words.title(capability.name)}” has ${after.length > 0 ? "a new" : "lost a"} rule for its ${noun}s`;
      return [
        lead,
        ...(first ? [": ", ...words.formula(capability, part, first)] : []),
        rest.length > 0 ? ` (and ${rest.length} more)` : "",
      ];
    };
    return [
      ...merged(drift.changes)
        .filter(isOwn)
        .map((one) => ({ ...one, clause: changeClause(words, capability, one, true) })),
      ...(drift.ruleChanges ?? []).filter(isOwn).map((one) => ({ ...one, clause: ruleClause(one) })),
    ].map(({ direction = "mixed", part, clause }) => ({
      rank: 2 * Object.keys(DIRECTIONS).indexOf(direction) + Number(part === "effect"),
      text: sentence(clause),
    }));
  });
  return [...signatureLines(drift), ...lines.sort((a, b) => a.rank - b.rank).map(({ text }) => text)];
}

function signatureLines({ signatures }: StoredDrift): Text[] {
  return signatures.map(({ kind, name, change }) => [{ code: name }, SIGNATURES[kind][change]]);
}

function ruleBlocks({ words }: Context, capability: StoredCapability, change: StoredRuleChange): Block[] {
  const { part, direction, status, evidence } = change;
  const panel = (title: string, side: "before" | "after"): Panel => {
    const items = change[side].flatMap((formula) => [
      paragraph(sentence(words.formula(capability, part, formula))),
      remark([{ code: formula }]),
    ]);
    return { title, blocks: items.length > 0 ? items : [paragraph("Nothing in its place.")] };
  };
  const standing =
    status === "tested" ? "The new rules then passed their tests" : "The new rules are an untested guess";
  return [
    paragraph([
      `Its ${part === "effect" ? "effect" : "condition"} has changed. `,
      ...(direction ? [{ strong: DIRECTIONS[direction] }] : []),
    ]),
    { kind: "panels", panels: [panel("Before", "before"), panel("Now", "after")] },
    remark(["The old rules are wrong about ", ...listed(evidence.map(placeOf)), `. ${standing}.`]),
  ];
}

function statement(context: Context, capability: StoredCapability, change: StoredChange): Statement {
  const what = sentence(changeClause(context.words, capability, change, false));
  return {
    text: what,
    note: DIRECTIONS[change.direction],
    badge: CLAIM_BADGES[change.status],
    evidence: changeEvidence(context, capability, change),
  };
}

/** The rows that have not changed are today's claims, as far as the old model is known to have had them too. */
function sideBySide(context: Context, capability: StoredCapability, drift: StoredDrift): Block {
  const changes = merged(drift.changes).filter((change) => change.capability === capability.name);
  const doubted = drift.suspects.flatMap((one) => (one.capability === capability.name ? one.literals : []));
  const known = drift.unknownBefore.includes(capability.name) ? [] : capability.claims;
  const rows = (["precondition", "effect"] as const).flatMap((part) => {
    const kind = part === "effect" ? "Effect" : "Condition";
    const said = (literal: string): Text => sentence(context.words.literal(capability, literal));
    const own = changes.filter((change) => change.part === part);
    const kept = known.filter(
      (claim) =>
        claim.part === part &&
        claim.holds &&
        claim.status !== "open" &&
        !doubted.includes(claim.literal) &&
        !own.some((one) => one.literal === claim.literal),
    );
    return [
      ...own.map(({ literal, change, reversed }) =>
        change === "added"
          ? [kind, reversed ? said(reversed.literal) : "–", said(literal)]
          : [kind, said(literal), "–"],
      ),
      ...kept.map(({ literal, status }) => [kind, said(literal), status === "carried" ? "Not checked." : "The same."]),
    ];
  });
  return { kind: "table", head: ["Part", "Before", "Now"], rows };
}

function caveats(context: Context, { unknownBefore }: StoredDrift): Block[] {
  const carried = context.record.capabilities.some(({ claims }) => claims.some(({ status }) => status === "carried"));
  const links = listed(unknownBefore.map((name) => [linkTo(context, name)]));
  return [
    ...(carried ? [remark("Dropped conditions were not checked: the old model’s conditions are carried over.")] : []),
    ...(links.length > 0
      ? [remark(["The old model did not settle everything about ", ...links, ", so a change there may go unseen."])]
      : []),
  ];
}
