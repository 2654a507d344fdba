import type { Step } from "../core/atom.js";
import type { Objects, Vocabulary } from "../core/vocabulary.js";
import { fail } from "./place.js";
import { readStep, scopeOf } from "./scope.js";
import { readExpressions, wordOf } from "./sexpr.js";
import type { Source } from "./source.js";

/** `0:`, `0.000:` or `1.` before a step. */
const LABEL = /^\d+(\.\d+)?[:.]$/;
/** A duration such as `[1]` or `[D:1]`, or a piece of a label or duration that has spaces in it. */
const DECORATION = /^\[?(d:)?[\d.]*\]?$|^:$/;

/** Reads steps as planners print them, with or without times and durations. */
export function readPlan(source: Source, vocabulary: Vocabulary, objects: Objects): Step[] {
  const scope = scopeOf(vocabulary, objects);
  const items = readExpressions(source);
  const steps: Step[] = [];
  let latest = 0;
  items.forEach((item, index) => {
    const word = wordOf(item);
    if (word !== undefined && LABEL.test(wordOf(items[index + 1]) === ":" ? `${word}:` : word)) {
      // Some tools would follow the times and others the lines.
      const time = Number.parseFloat(word);
      if (time < latest) fail(item, `expected steps in order of time, but ${time} comes after ${latest}`);
      latest = time;
    } else if (word === undefined || !DECORATION.test(word)) {
      steps.push(readStep(item, scope));
    }
  });
  return steps;
}
