/** The before-and-after view: a card for each changed capability, and each change in a sentence. */
import type { StoredCapability } from "../../../folder/read.js";
import type { StoredChange, StoredDrift, StoredRuleChange } from "../../../formats/drift.js";
import {
  type Block,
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
import { counted, listed, sentence } from "../../words/english.js";
import { linkTo } from "../capabilities.js";
import { CLAIM_BADGES } from "../statements.js";
import { changeEvidence } from "./evidence.js";

const LEADS = {
  precondition: { added: "it now also needs that ", removed: "it no longer needs that " },
  effect: { added: "it now also ensures that ", removed: "it no longer ensures that " },
};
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
    const changes = drift.changes.filter((change) => change.capability === capability.name);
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
  const names = drift.signatures.map(({ kind, name, change }): Text => [{ code: name }, SIGNATURES[kind][change]]);
  const vocabulary =
    names.length > 0 ? [paragraph("Today’s vocabulary differs from the old model’s:"), list(names)] : [];
  const found = [...vocabulary, ...cards];
  const none = paragraph(drift.drift === "changed" ? "No single change is proved." : "No change was found.");
  return {
    id: "changes",
    title: "What changed",
    blocks: [...(found.length > 0 ? found : [none]), ...caveats(context, drift)],
  };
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
  const what = sentence([LEADS[change.part][change.change], ...context.words.literal(capability, change.literal)]);
  return {
    text: [...what, " ", { strong: DIRECTIONS[change.direction] }],
    badge: CLAIM_BADGES[change.status],
    evidence: changeEvidence(context, capability, change),
  };
}

/** The rows that have not changed are today's claims, as far as the old model is known to have had them too. */
function sideBySide(context: Context, capability: StoredCapability, drift: StoredDrift): Block {
  const changes = drift.changes.filter((change) => change.capability === capability.name);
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
      ...own.map(({ literal, change }) =>
        change === "added" ? [kind, "–", said(literal)] : [kind, said(literal), "–"],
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
      ? [remark(["The old model left claims of ", ...links, " open, so a change in those cannot be told."])]
      : []),
  ];
}
