import { createReadStream, existsSync, lstatSync } from "node:fs";
import { rename, rm, writeFile } from "node:fs/promises";
import { dirname, extname, join } from "node:path";
import { InputError } from "../core/errors.js";
import type { AssessmentRecord, StoredInputs } from "../formats/assessment.js";
import { folderError, makeFolder } from "../io/files.js";
import { keptOf } from "./command-line.js";
import { FILES } from "./layout.js";

export interface Inputs {
  readonly vocabulary: string;
  readonly problems: readonly string[];
  readonly glossary: string | undefined;
  readonly before?: string;
  readonly oldModel?: StoredInputs["oldModel"];
  /** What followed `assay`, as it was typed. */
  readonly commandLine?: readonly string[];
  /** Paths, since traces can be large. */
  readonly traces: readonly string[];
}

/** Refuses a folder in which a run would overwrite files that are not its own. The journal guards itself. */
export function checkUnused(directory: string): void {
  if (existsSync(join(directory, FILES.journal))) return;
  const paths = existsSync(`${directory}/.`) ? Object.values(FILES).map((name) => join(directory, name)) : [];
  const taken = paths.find((path) => lstatSync(path, { throwIfNoEntry: false }));
  if (taken) throw new InputError(`${taken}: already exists and would be overwritten; choose another --out`);
}

export async function writeInputs(
  directory: string,
  { vocabulary, problems, glossary, before, oldModel, commandLine, traces }: Inputs,
): Promise<StoredInputs> {
  const path = (stem: string, index: number, extension: string): string =>
    `${FILES.inputs}/${stem}${index > 0 ? `-${index + 1}` : ""}${extension}`;
  const stored: StoredInputs = {
    vocabulary: path("vocabulary", 0, ".pddl"),
    problems: problems.map((_, index) => path("problem", index, ".pddl")),
    glossary: glossary && path("glossary", 0, ".json"),
    before: before && path("before", 0, ".pddl"),
    traces: traces.map((name, index) => ({ name, file: path("trace", index, extname(name)) })),
    oldModel,
    date: new Date().toISOString().slice(0, 10),
    commandLine: commandLine && keptOf(commandLine),
  };
  const texts = [[stored.vocabulary, vocabulary], ...stored.problems.map((file, index) => [file, problems[index]])];
  const optional = [
    [stored.glossary, glossary],
    [stored.before, before],
  ].filter(([file]) => file);
  const copies = stored.traces.map(({ name, file }) => [file, { copyOf: name }]);
  await writeFiles(directory, Object.fromEntries([...texts, ...optional, ...copies]));
  return stored;
}

/** A text; or a file whose bytes are copied, but not its mode; or `null` for a file that must go. */
type Content = string | { readonly copyOf: string } | null;

/**
 * Makes any folders that are missing. Nothing is replaced until all is written, so a full disk leaves the old files.
 * Each is then replaced in one step, so a kill leaves the old one or the new.
 */
export async function writeFiles(directory: string, files: Readonly<Record<string, Content>>): Promise<void> {
  const entries = Object.entries(files).map(([name, content]) => [join(directory, name), content] as const);
  try {
    for (const [path, content] of entries) {
      if (content === null) continue;
      makeFolder(dirname(path));
      await writeFile(`${path}.part`, typeof content === "string" ? content : bytesOf(content.copyOf));
    }
    for (const [path, content] of entries)
      await (content === null ? rm(path, { force: true }) : rename(`${path}.part`, path));
  } catch (error) {
    await Promise.allSettled(entries.map(([path]) => rm(`${path}.part`)));
    throw folderError(directory, error);
  }
}

/** Opens the file only once it is read, so that there is a reader to hear of a failure. */
async function* bytesOf(path: string): AsyncGenerator<Buffer> {
  yield* createReadStream(path);
}

/** JSON with one claim a line: there can be tens of thousands. */
export function assessmentText({
  capabilities,
  ...head
}: AssessmentRecord & { readonly inputs?: StoredInputs }): string {
  const open = (value: object): string => JSON.stringify(value).slice(0, -1);
  const list = (items: readonly string[], indent: string): string =>
    `[${items.map((item) => `\n${indent}${item}`).join(",")}]`;
  const texts = capabilities.map(
    ({ claims, ...rest }) =>
      `${open(rest)},"claims":${list(
        claims.map((claim) => JSON.stringify(claim)),
        "    ",
      )}}`,
  );
  return `${open(head)},"capabilities":${list(texts, "  ")}}\n`;
}
