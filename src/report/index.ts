/**
 * Reports are made from an output folder alone, in three stages: `compose` turns it into a `Document` of plain
 * blocks, with `words/` for the sentences, `evidence/` for the attempts and `pictures/` for the drawings; `render/`
 * turns that into HTML and Markdown; and the files are written. `extension.ts` says how a command adds its section.
 * `adl/` has the sections for a model of rules.
 */
import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Vocabulary } from "../core/vocabulary.js";
import { FILES } from "../folder/layout.js";
import { type Folder, readFolder } from "../folder/read.js";
import { readVerification } from "../folder/verification.js";
import { writeFiles } from "../folder/write.js";
import { loadSource } from "../pddl/index.js";
import { compose } from "./compose.js";
import type { Document } from "./document.js";
import { CAPABILITY_REPORT, type Frame, PROPERTY_REPORT, RULES_REPORT } from "./render/frame.js";
import { renderHtml } from "./render/html.js";
import { renderMarkdown } from "./render/markdown.js";
import { EXTENSIONS } from "./sections/registry.js";
import { propertyFindings, verdictOn } from "./sections/verify.js";
import { DIAGRAMS } from "./states/diagrams.js";
import { viewsOf } from "./states/views.js";
import { propertiesSection } from "./verify/section.js";
import { checkGlossary, type Glossary } from "./words/glossary.js";
import { Wording } from "./words/wording.js";

export { plain } from "./document.js";
export { sentence } from "./words/english.js";
export { checkGlossary, type Glossary, Wording };

export interface Reports {
  /** The sentence at the top. */
  readonly verdict: string;
  /** The paths of the two files. */
  readonly html: string;
  readonly markdown: string;
  /** The source of the diagram that the option `states` asked for. */
  readonly states?: string;
}

/** A folder with the words for it. `glossary` is the path of one to use in place of the folder's own. */
export async function openFolder(directory: string, glossary?: string): Promise<{ folder: Folder; words: Wording }> {
  const folder = await readFolder(directory);
  const { record, vocabulary } = folder;
  return { folder, words: await wordingOf(vocabulary, directory, record.inputs.glossary, glossary) };
}

async function wordingOf(vocabulary: Vocabulary, directory: string, own?: string, other?: string): Promise<Wording> {
  const path = other ?? (own && join(directory, own));
  return new Wording(vocabulary, path === undefined ? undefined : checkGlossary(await loadSource(path), vocabulary));
}

/** A folder has an assessment, the verdicts on some properties, or both. */
async function documentOf(
  directory: string,
  glossary?: string,
  signal?: AbortSignal,
): Promise<{ document: Document; frame: Frame }> {
  const verified = await readVerification(directory);
  if (verified && !existsSync(join(directory, FILES.journal))) {
    const { record, vocabulary } = verified;
    const sections = [
      propertiesSection(verified, await wordingOf(vocabulary, directory, record.inputs.glossary, glossary)),
    ];
    return {
      document: { title: record.domain, date: record.inputs.date, verdict: verdictOn(verified, directory), sections },
      frame: PROPERTY_REPORT,
    };
  }
  const { folder, words } = await openFolder(directory, glossary);
  const extension = await EXTENSIONS.get(folder.record.command)?.();
  const document = await compose(folder, words, extension?.default, signal);
  const sections = [...(verified ? [propertiesSection(verified, words)] : []), ...document.sections];
  const alarms =
    verified && folder.record.command !== "verify" ? propertyFindings(verified, ["violated", "unknown"]) : [];
  const verdict = { ...document.verdict, findings: [...alarms, ...(document.verdict.findings ?? [])] };
  return {
    document: { ...document, verdict, sections },
    frame: folder.record.modelClass === "adl" ? RULES_REPORT : CAPABILITY_REPORT,
  };
}

/** All the state machines of a folder's model, as the source of a diagram. */
export async function statesDiagram(
  directory: string,
  format: keyof typeof DIAGRAMS,
  glossary?: string,
): Promise<string> {
  const { folder, words } = await openFolder(directory, glossary);
  const extension = await EXTENSIONS.get(folder.record.command)?.();
  const whole = (await extension?.default(folder, words))?.listsEveryCapability === true;
  return DIAGRAMS[format]((await viewsOf(folder, words, whole)).views);
}

export async function writeReports(
  directory: string,
  options: { readonly glossary?: string; readonly signal?: AbortSignal } = {},
): Promise<Reports> {
  const { document, frame } = await documentOf(directory, options.glossary, options.signal);
  options.signal?.throwIfAborted();
  await writeFiles(directory, {
    [FILES.html]: renderHtml(document, frame),
    [FILES.markdown]: renderMarkdown(document, frame),
  });
  return {
    verdict: document.verdict.text,
    html: join(directory, FILES.html),
    markdown: join(directory, FILES.markdown),
  };
}
