/** `verification.json`, which stands beside an assessment or in a folder of its own. */
import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Problem } from "../core/domain.js";
import { InputError } from "../core/errors.js";
import type { Vocabulary } from "../core/vocabulary.js";
import { checked, tooNew } from "../formats/check.js";
import {
  type StoredVerification,
  storedVerification,
  VERIFICATION_FORMAT,
  type Verification,
} from "../formats/verification.js";
import { loadSource, readProblem, readVocabulary } from "../pddl/index.js";
import { FILES } from "./layout.js";
import { readStored } from "./read.js";
import { parseJson } from "./read-json.js";
import { checkUnused, type Inputs, writeFiles, writeInputs } from "./write.js";

export interface VerifiedFolder {
  /** The path of `verification.json`. */
  readonly file: string;
  readonly record: StoredVerification;
  readonly vocabulary: Vocabulary;
  readonly problem: Problem;
}

/** Undefined if the folder has none. */
export async function readVerification(directory: string): Promise<VerifiedFolder | undefined> {
  const file = join(directory, FILES.verification);
  if (!existsSync(file)) return undefined;
  const value = parseJson(await readStored(directory, FILES.verification));
  const newer = tooNew(value, VERIFICATION_FORMAT);
  if (newer) throw new InputError(`${file}: ${newer}`);
  const record: StoredVerification = checked(storedVerification, value, `${file} is damaged`);
  const vocabulary = readVocabulary(await loadSource(join(directory, record.inputs.vocabulary)));
  const problem = readProblem(await loadSource(join(directory, record.inputs.problem)), vocabulary);
  return { file, record, vocabulary, problem };
}

/** A check without an agent cost no query, so a later one may replace it. Nothing else may be overwritten. */
export function checkReplaceable(directory: string): void {
  if (existsSync(join(directory, FILES.journal)))
    throw new InputError(
      `${directory}: holds a run with an agent, whose report would be overwritten; choose another --out`,
    );
  if (!existsSync(join(directory, FILES.verification))) checkUnused(directory);
}

/** The properties are about the first of the problems. */
export async function writeVerification(directory: string, record: Verification, inputs: Inputs): Promise<void> {
  const { vocabulary, problems, glossary, date, commandLine } = await writeInputs(directory, { ...inputs, traces: [] });
  const stored = { ...record, inputs: { vocabulary, problem: problems[0], glossary, date, commandLine } };
  await writeFiles(directory, { [FILES.verification]: `${JSON.stringify(stored)}\n` });
}
