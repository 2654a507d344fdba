import { literalOf } from "../../../core/atom.js";
import type { StoredCapability } from "../../../folder/read.js";
import type { StoredChange } from "../../../formats/drift.js";
import { type Block, inlines, paragraph, remark } from "../../document.js";
import { placeOf } from "../../evidence/attempt.js";
import { attemptPanel, evidenceFor, exhibitsOf, factText } from "../../evidence/exhibits.js";
import type { Context } from "../../extension.js";
import { listed } from "../../words/english.js";

const MOST_CITATIONS = 6;

/** A new literal is shown as any claim is. One that is gone is shown by a step that worked against it. */
export function changeEvidence(context: Context, capability: StoredCapability, change: StoredChange): Block[] {
  const { part, literal, follows, evidence } = change;
  if (follows === "vocabulary") return [paragraph("This kind of fact no longer exists.")];
  if (follows === "precondition") {
    const needed = capability.claims.some((one) => one.part === "precondition" && one.holds && one.literal === literal);
    if (!needed || part !== "effect" || change.change === "added")
      return [paragraph("It now needs two of its objects to be the same, so this is only said in another way.")];
    const why = paragraph("It now needs this beforehand, so the effect has nothing left to do.");
    return [why, ...evidenceFor(context, capability, { ...change, part: "precondition", holds: true })];
  }
  if (change.change === "added") return evidenceFor(context, capability, { ...change, holds: true });
  const { atom, positive } = literalOf(literal);
  const side = part === "effect" ? "after" : "before";
  const exhibit = exhibitsOf(context, capability, evidence).find(
    (one) => one.worked && one[side](one.ground(atom)) === !positive,
  );
  const cited = remark(["This rests on: ", ...listed(evidence.map(placeOf), MOST_CITATIONS), "."]);
  if (!exhibit) return [cited];
  const fact = factText(context, exhibit.ground(atom), exhibit[side]);
  const blocks = [paragraph([{ strong: part === "effect" ? "Afterwards: " : "Beforehand: " }, ...inlines(fact)])];
  return [{ kind: "panels", panels: [attemptPanel(context, capability, exhibit, blocks)] }, cited];
}
