import { atomText, type Step } from "../core/atom.js";
import type { Domain } from "../core/domain.js";
import { interference } from "../core/interference.js";
import { namesOf } from "../core/names.js";
import type { Objects } from "../core/vocabulary.js";
import { fail } from "./place.js";
import { readStep, scopeOf } from "./scope.js";
import { type Expression, readExpressions, wordOf } from "./sexpr.js";
import type { Source } from "./source.js";

/** `0:`, `0.000:` or `1.` before a step. */
const LABEL = /^\d+(\.\d+)?[:.]$/;
/** A duration such as `[1]` or `[D:1]`, or a piece of a label or duration that has spaces in it. */
const DECORATION = /^\[?(d:)?[\d.]*\]?$|^:$/;

/** Reads steps as planners print them, with or without times and durations. */
export function readPlan(source: Source, domain: Domain, objects: Objects): Step[] {
  const scope = scopeOf(domain, objects);
  const items = readExpressions(source, namesOf(domain, objects.keys()));
  const steps: Step[] = [];
  const byTime = new Map<number, Timed[]>();
  let latest = 0;
  /** The steps that have the time of the next one, if it has a time. */
  let together: Timed[] | undefined;
  items.forEach((item, index) => {
    const word = wordOf(item);
    if (word !== undefined && LABEL.test(wordOf(items[index + 1]) === ":" ? `${word}:` : word)) {
      // Some tools would follow the times and others the lines.
      const time = Number.parseFloat(word);
      if (time < latest) fail(item, `expected steps in order of time, but ${time} comes after ${latest}`);
      latest = time;
      // `1.` numbers the items of a list.
      together = word.endsWith(".") ? undefined : (byTime.get(time) ?? []);
      if (together) byTime.set(time, together);
    } else if (word === undefined || !DECORATION.test(word)) {
      const step = readStep(item, scope);
      steps.push(step);
      together?.push({ item, step });
      together = undefined;
    }
  });
  for (const [time, timed] of byTime) if (timed.length > 1) checkTogether(time, timed, domain, objects);
  return steps;
}

interface Timed {
  readonly item: Expression;
  readonly step: Step;
}

/** Other tools run these together, which is the same as one after another only if they do not interfere. */
function checkTogether(time: number, timed: readonly Timed[], domain: Domain, objects: Objects): void {
  const steps = timed.map(({ step }) => step);
  const found = interference(domain, objects, steps);
  if (!found) return;
  const [first, second] = [found.first, found.second].map((at) => atomText(steps[at]));
  const cause = `${first} and ${second} both have the time ${time}, but one may change ${found.over}, which the other uses`;
  fail(timed[found.second].item, `${cause}; give each a time of its own`);
}
