/**
 * The report of `discover`. It differs from that of `learn` in three ways: the list of capabilities may be
 * incomplete, so it says how long nothing new has shown; each capability is drawn, since nobody named it; and a
 * failure is a detour or an unreached target, which proves a condition only under an assumption.
 */
import type { Folder, StoredCapability } from "../../folder/read.js";
import type { Contribution } from "../extension.js";
import { coarseSections } from "./discover/coarse.js";
import { evidenceBlocks } from "./discover/evidence.js";
import { exampleBlocks } from "./discover/example.js";
import { type Found, readFindings } from "./discover/findings.js";
import { saturationSection } from "./discover/saturation.js";
import { sideNote } from "./discover/side-conditions.js";
import { skillsSections } from "./discover/skills.js";
import { successSection } from "./discover/success.js";
import { standingOf, summarySection, verdictOf } from "./discover/summary.js";
import { witnessOf } from "./discover/witness.js";

export default async function discoverReport(folder: Folder): Promise<Contribution> {
  const findings = await readFindings(folder);
  const found = (capability: StoredCapability): Found =>
    findings.capabilities[folder.record.capabilities.indexOf(capability)];
  return {
    verdict: (context) => verdictOf(context, findings),
    witness: witnessOf(folder, findings),
    // Most steps in a world move the agent, so that nearly every capability would enable and undo every other.
    omit: ["summary", "progress", "relations"],
    standing: standingOf,
    implied: (claim) => claim.implied === true,
    sections: (context) => [
      summarySection(context, findings),
      successSection(context, findings),
      ...skillsSections(context, findings),
      ...coarseSections(context, findings),
      saturationSection(context, findings),
    ],
    capability: (capability, context) => exampleBlocks(context, capability, found(capability).example),
    note: sideNote,
    evidence: (claim, capability, context) => evidenceBlocks(context, findings, capability, claim),
  };
}
