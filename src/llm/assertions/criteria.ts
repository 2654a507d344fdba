/** The criteria file: what an output should be like, with the candidate assertions for each. People may edit it. */
import { existsSync } from "node:fs";
import { basename, dirname } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { InputError } from "../../core/errors.js";
import { parseJson } from "../../folder/read-json.js";
import { writeFiles } from "../../folder/write.js";
import { checked } from "../../formats/check.js";
import { loadSource } from "../../pddl/index.js";
import { type Assertion, assertionSchema } from "./assertion.js";
import { checkOf } from "./check.js";

export interface Criterion {
  readonly text: string;
  /** SPADE's kind of change, and the version of the prompt that it came from. */
  readonly category?: string;
  readonly version?: number;
  /** If there are none, the model is asked for some. */
  readonly assertions: readonly Assertion[];
}

export interface Criteria {
  /** Hashes of the prompt's changes that were already read, so that a deleted criterion does not come back. */
  readonly changesRead: readonly string[];
  readonly criteria: readonly Criterion[];
}

export const MOST_ASSERTIONS = 500;

const schema = z.strictObject({
  format: z.literal(1, "this version of Assay reads format 1").optional(),
  changesRead: z.array(z.string()).default([]),
  criteria: z.array(
    z.strictObject({
      text: z.string().trim().min(1),
      category: z.string().optional(),
      version: z.int().optional(),
      assertions: z.array(z.unknown()).default([]),
    }),
  ),
});

/** Throws an `InputError` that starts with `place`. */
export async function checkAssertion(value: unknown, place: string): Promise<Assertion> {
  const assertion = checked(assertionSchema, value, place);
  if (assertion.type === "pattern") {
    await checkOf(assertion).catch((error) => {
      throw error instanceof InputError ? new InputError(`${place}: ${error.message}`) : error;
    });
  }
  return assertion;
}

export function checkCount(criteria: readonly { assertions: readonly unknown[] }[], name: string): void {
  const { length } = criteria.flatMap(({ assertions }) => assertions);
  if (length > MOST_ASSERTIONS)
    throw new InputError(`${name}: ${length} assertions, and the limit is ${MOST_ASSERTIONS}; delete some`);
}

export async function readCriteria(path: string): Promise<Criteria> {
  const { changesRead, criteria: listed } = checked(schema, parseJson(await loadSource(path)), path);
  checkCount(listed, path);
  const criteria: Criterion[] = [];
  for (const [index, criterion] of listed.entries()) {
    const assertions: Assertion[] = [];
    for (const [at, value] of criterion.assertions.entries()) {
      assertions.push(await checkAssertion(value, `${path}: criteria[${index}].assertions[${at}]`));
    }
    criteria.push({ ...criterion, assertions });
  }
  return { changesRead, criteria };
}

export const criteriaText = (criteria: Partial<Criteria>): string =>
  `${JSON.stringify({ format: 1, ...criteria }, null, 2)}\n`;

/** Refuses if the file no longer holds `old`, as after an edit in another window. */
export async function replaceCriteria(path: string, old: Criteria, criteria: Criteria): Promise<void> {
  if (existsSync(path) && !isDeepStrictEqual(await readCriteria(path), old)) {
    throw new InputError(`${path}: was changed during this run, and is left as it is; run again to use it`);
  }
  await writeFiles(dirname(path), { [basename(path)]: criteriaText(criteria) });
}
