import type { Folder } from "../folder/read.js";
import type { Document, Section } from "./document.js";
import { knownEffects } from "./evidence/known-effects.js";
import { readWitness } from "./evidence/witness.js";
import type { Context, Extension, StandardSection } from "./extension.js";
import { capabilitiesSection } from "./sections/capabilities.js";
import { hintsSection } from "./sections/hints.js";
import { limitsSection } from "./sections/limits.js";
import { pddlSection } from "./sections/pddl.js";
import { progressSection } from "./sections/progress.js";
import { relationsSection } from "./sections/relations.js";
import { summarySection } from "./sections/summary.js";
import { verdictOf } from "./sections/verdict.js";
import { statesSection } from "./states/section.js";
import type { Wording } from "./words/wording.js";

type Sections = readonly [StandardSection, (context: Context) => Section | Promise<Section>][];

const ofRules = async (): Promise<Sections> => [
  ["summary", (await import("./adl/summary.js")).summarySection],
  ["capabilities", (await import("./adl/capabilities.js")).capabilitiesSection],
  ["limits", (await import("./adl/unseen.js")).unseenSection],
  ["states", statesSection],
  ["pddl", pddlSection],
];

const OF_CLAIMS: Sections = [
  ["summary", summarySection],
  ["capabilities", capabilitiesSection],
  ["limits", limitsSection],
  ["states", statesSection],
  ["relations", relationsSection],
  ["progress", progressSection],
  ["pddl", pddlSection],
];

/** The standard sections, with what the command's extension adds. A section without blocks is left out. */
export async function compose(
  folder: Folder,
  words: Wording,
  extension?: Extension,
  signal?: AbortSignal,
): Promise<Document> {
  const contribution = (await extension?.(folder, words)) ?? {};
  const effects = knownEffects(folder);
  const witness = contribution.witness ?? (await readWitness(folder, effects, signal));
  const context: Context = { ...folder, words, witness, effects, contribution };
  const sections: Section[] = [];
  const adl = folder.record.modelClass === "adl";
  for (const [id, section] of adl ? await ofRules() : OF_CLAIMS) {
    const standard = contribution.omit?.includes(id) ? [] : [await section(context)];
    if (id !== "summary") sections.push(...standard);
    else {
      const [own, title] = [contribution.sections?.(context) ?? [], contribution.summaryLast];
      sections.push(...(title ? [...own, ...standard.map((one) => ({ ...one, title }))] : [...standard, ...own]));
      sections.push(...hintsSection(context));
    }
  }
  return {
    title: folder.record.domain,
    date: folder.record.inputs.date,
    verdict: { ...verdictOf(context), ...contribution.verdict?.(context) },
    sections: sections.filter(({ blocks }) => blocks.length > 0),
  };
}
