/**
 * Reports are made from an output folder alone, in three stages: `compose` turns it into a `Document` of plain
 * blocks, with `words/` for the sentences, `evidence/` for the attempts and `pictures/` for the drawings; `render/`
 * turns that into HTML and Markdown; and the files are written. `extension.ts` says how a command adds its section.
 * `adl/` has the sections for a model of rules.
 */
import { join } from "node:path";
import { FILES } from "../folder/layout.js";
import { type Folder, readFolder } from "../folder/read.js";
import { writeFiles } from "../folder/write.js";
import { loadSource } from "../pddl/index.js";
import { compose } from "./compose.js";
import { CAPABILITY_REPORT, RULES_REPORT } from "./render/frame.js";
import { renderHtml } from "./render/html.js";
import { renderMarkdown } from "./render/markdown.js";
import { EXTENSIONS } from "./sections/registry.js";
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
}

/** A folder with the words for it. `glossary` is the path of one to use in place of the folder's own. */
export async function openFolder(directory: string, glossary?: string): Promise<{ folder: Folder; words: Wording }> {
  const folder = await readFolder(directory);
  const { record, vocabulary } = folder;
  const path = glossary ?? (record.inputs.glossary && join(directory, record.inputs.glossary));
  const checked = path === undefined ? undefined : checkGlossary(await loadSource(path), vocabulary);
  return { folder, words: new Wording(vocabulary, checked) };
}

export async function writeReports(
  directory: string,
  options: { readonly glossary?: string; readonly signal?: AbortSignal } = {},
): Promise<Reports> {
  const { folder, words } = await openFolder(directory, options.glossary);
  const extension = await EXTENSIONS.get(folder.record.command)?.();
  const document = await compose(folder, words, extension?.default, options.signal);
  options.signal?.throwIfAborted();
  const frame = folder.record.modelClass === "adl" ? RULES_REPORT : CAPABILITY_REPORT;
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
