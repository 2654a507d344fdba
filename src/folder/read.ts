/** Reads an output folder back. Only the fields that all commands share are checked: `extraFields` checks the rest. */

import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import type { z } from "zod";
import { EQUALS, literalOf } from "../core/atom.js";
import { InputError } from "../core/errors.js";
import type { Formula } from "../core/formula.js";
import { isRecord } from "../core/json.js";
import { produce } from "../core/produce.js";
import { clipped } from "../core/text.js";
import type { Vocabulary } from "../core/vocabulary.js";
import {
  ASSESSMENT_FORMAT,
  type StoredCapability,
  type StoredClaim,
  type StoredRecord,
  type StoredRule,
  storedAssessment,
} from "../formats/assessment.js";
import { checked, tooNew } from "../formats/check.js";
import { loadSource, readRule, readVocabulary, type Source } from "../pddl/index.js";
import { failToRead } from "../pddl/source.js";
import { FILES } from "./layout.js";
import { parseJson } from "./read-json.js";

export type { StoredCapability, StoredClaim, StoredRecord };

export interface Folder {
  readonly directory: string;
  readonly record: StoredRecord;
  /** Its actions include the record's capabilities, even if the stored vocabulary names none. */
  readonly vocabulary: Vocabulary;
}

export async function readFolder(directory: string): Promise<Folder> {
  const file = join(directory, FILES.assessment);
  if (!existsSync(file)) throw new InputError(`${directory}: ${whyNoAssessment(directory)}`);
  const value = parseJson(await readStored(directory, FILES.assessment));
  const newer = tooNew(value, ASSESSMENT_FORMAT);
  if (newer) throw new InputError(`${file}: ${newer}`);
  if (!isRecord(value) || value.format !== ASSESSMENT_FORMAT)
    throw new InputError(`${file}: is not an assessment: it has no known "format"`);
  const record: StoredRecord = checked(storedAssessment, value, `${file} is damaged`);
  const stored = readVocabulary(await loadSource(join(directory, record.inputs.vocabulary)));
  checkLiterals(record, stored, file);
  const vocabulary = produce(stored, ({ actions }) => {
    for (const { name, parameters } of record.capabilities)
      if (!stored.actions.some((action) => action.name === name)) actions.push({ name, parameters });
  });
  const folder = { directory, record, vocabulary };
  for (const capability of record.capabilities)
    for (const rule of capability.rules ?? []) formulaOf(folder, capability, rule);
  return folder;
}

/** Throws an `InputError` if the rule does not fit the folder's vocabulary. */
export function formulaOf({ directory, vocabulary }: Folder, capability: StoredCapability, rule: StoredRule): Formula {
  const name = `${join(directory, FILES.assessment)} is damaged: in a rule of ${clipped(capability.name, 200)}`;
  return readRule({ name, text: rule.formula }, rule.part, vocabulary, capability.parameters);
}

/** The top-level fields that one command adds to the record, checked against its own schema. */
export function extraFields<Schema extends z.ZodType>({ directory, record }: Folder, schema: Schema): z.infer<Schema> {
  return checked(schema, record, `${join(directory, FILES.assessment)} is damaged`);
}

/** A file that Assay wrote, which may be larger than the limit on inputs. */
export async function readStored(directory: string, file: string): Promise<Source> {
  const name = join(directory, file);
  const bytes = await readFile(name).catch((error) => failToRead(name, error));
  return { name, text: new TextDecoder().decode(bytes) };
}

function whyNoAssessment(directory: string): string {
  if (!existsSync(directory)) return "no such folder";
  if (!existsSync(`${directory}/.`)) return "expected an output folder, but this is a file";
  if (existsSync(join(directory, FILES.journal)))
    return `has no ${FILES.assessment}, since its run did not finish; repeat that command with --resume`;
  return `has no ${FILES.assessment}, so it is not the output folder of an assessment`;
}

function checkLiterals({ capabilities, inputs }: StoredRecord, vocabulary: Vocabulary, file: string): void {
  const arities = new Map(vocabulary.predicates.map(({ name, parameters }) => [name, parameters.length]));
  arities.set(EQUALS, 2);
  for (const { name, parameters, claims } of capabilities) {
    const known = new Set([...parameters.map((parameter) => parameter.name), ...vocabulary.constants.keys()]);
    for (const { literal } of claims) {
      const [predicate, ...terms] = literalOf(literal).atom;
      if (arities.get(predicate) === terms.length && terms.every((term) => known.has(term))) continue;
      const claim = clipped(`${literal} of ${name}`, 200);
      throw new InputError(`${file} is damaged: the claim ${claim} does not fit ${inputs.vocabulary}`);
    }
  }
}
