import { existsSync, lstatSync } from "node:fs";
import { copyFile, mkdir, rename, writeFile } from "node:fs/promises";
import { extname, join } from "node:path";
import { InputError } from "../core/errors.js";
import type { AssessmentRecord, StoredInputs } from "../formats/assessment.js";
import { FILES } from "./layout.js";

export interface Inputs {
  readonly vocabulary: string;
  readonly problems: readonly string[];
  readonly glossary: string | undefined;
  readonly before?: string;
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
  { vocabulary, problems, glossary, before, traces }: Inputs,
): Promise<StoredInputs> {
  const path = (stem: string, index: number, extension: string): string =>
    `${FILES.inputs}/${stem}${index > 0 ? `-${index + 1}` : ""}${extension}`;
  const stored: StoredInputs = {
    vocabulary: path("vocabulary", 0, ".pddl"),
    problems: problems.map((_, index) => path("problem", index, ".pddl")),
    glossary: glossary && path("glossary", 0, ".json"),
    before: before && path("before", 0, ".pddl"),
    traces: traces.map((name, index) => ({ name, file: path("trace", index, extname(name)) })),
  };
  await writing(directory, async () => {
    await mkdir(join(directory, FILES.inputs), { recursive: true });
    for (const { name, file } of stored.traces) await copyFile(name, join(directory, file));
  });
  const texts = [[stored.vocabulary, vocabulary], ...stored.problems.map((file, index) => [file, problems[index]])];
  const optional = [
    [stored.glossary, glossary],
    [stored.before, before],
  ].filter(([file]) => file);
  await writeFiles(directory, Object.fromEntries([...texts, ...optional]));
  return stored;
}

/** Each file is replaced in one step, so that a kill leaves the old one or the new. */
export function writeFiles(directory: string, files: Readonly<Record<string, string>>): Promise<void> {
  return writing(directory, async () => {
    for (const [name, text] of Object.entries(files)) {
      const path = join(directory, name);
      await writeFile(`${path}.part`, text);
      await rename(`${path}.part`, path);
    }
  });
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

export async function writing(directory: string, work: () => Promise<void>): Promise<void> {
  try {
    await work();
  } catch (error) {
    if (!(error instanceof Error && "syscall" in error)) throw error;
    throw new InputError(`${directory}: cannot write to this folder: ${error.message}`, { cause: error });
  }
}
