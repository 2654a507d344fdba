/** Reads and replaces the criteria file. */
import { existsSync } from "node:fs";
import { basename, dirname } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { InputError } from "../../core/errors.js";
import { parseJson } from "../../folder/read-json.js";
import { writeFiles } from "../../folder/write.js";
import { checked } from "../../formats/check.js";
import {
  type Assertion,
  assertionSchema,
  type Criteria,
  type Criterion,
  criteriaSchema,
} from "../../formats/llm/criteria.js";
import { loadSource } from "../../pddl/index.js";
import { checkOf } from "./check.js";

export const MOST_ASSERTIONS = 500;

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
  const { changesRead, criteria: listed } = checked(criteriaSchema, parseJson(await loadSource(path)), path);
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
