import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { readVocabulary } from "../../src/pddl/index.js";
import { readTrajectory } from "../../src/traces/index.js";
import { scratch } from "../support/cli.js";

export const vocabulary = readVocabulary({
  name: "rooms.pddl",
  text: `(define (domain rooms) (:predicates (at ?r) (door ?from ?to) (awake))
           (:action move :parameters (?from ?to)) (:action wake :parameters ()))`,
});

export function saved(content: string | Buffer, name = "walk"): string {
  const path = join(scratch(), name);
  writeFileSync(path, content);
  return path;
}

export async function all<Item>(items: AsyncIterable<Item>): Promise<Item[]> {
  const found: Item[] = [];
  for await (const item of items) found.push(item);
  return found;
}

/** Without the states' places, which differ between formats. */
export const plain = (steps) => steps.map(({ states, ...step }) => step);

export const read = async (content: string | Buffer) => plain(await all(readTrajectory(saved(content), vocabulary)));
