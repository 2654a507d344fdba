/** Which of the objects that could fill a role is meant. Left alone, `agree` picks those of which most is true. */
import { literalHolds } from "../../../lifted/formula.js";
import type { Binding } from "../../../lifted/problem-instance.js";
import type { Reading } from "./generalise.js";
import type { Language } from "./language.js";

const MAX_NARROWINGS = 24;

/** Ways to narrow down a role's fillers. The new parameters start at `count`. */
export type Narrowing = (readings: readonly Reading[], count: number, language: Language) => Reading[][];

/** An object that is a parameter already agrees best with itself, so "some other object" is tried apart. */
export function strangers(readings: readonly Reading[], count: number): Reading[][] {
  const isNew = (args: Binding): boolean => args.every((object, at) => at < count || args.indexOf(object) === at);
  const narrowed = readings.map(({ move, options }) => ({ move, options: options.filter(isNew) }));
  const differs = readings.some(({ options }) => !options.every(isNew));
  return differs && narrowed.every(({ options }) => options.length > 0) ? [narrowed] : [];
}

/** Also the fillers that meet one more literal, such as a place that is not taken. It is slow, so a last resort. */
export function byLiteral(readings: readonly Reading[], count: number, language: Language): Reading[][] {
  const types = language.typesOf(
    readings.flatMap(({ move, options }) => options.map((args) => ({ state: move.before, args }))),
  );
  const found = new Map<string, Reading[]>();
  for (const condition of language.conditions(types)) {
    if (condition.terms.every((term) => term < count)) continue;
    const meets = ({ move, options }: Reading): Binding[] =>
      options.filter((args) => literalHolds(condition, move.before, args));
    if (readings.some((reading) => meets(reading).length === 0)) continue;
    const narrowed = readings.map((reading) => ({ move: reading.move, options: meets(reading) }));
    if (narrowed.every(({ options }, at) => options.length === readings[at].options.length)) continue;
    found.set(narrowed.map(({ options }) => options.join(" ")).join(";"), narrowed);
    if (found.size === MAX_NARROWINGS) break;
  }
  return [...strangers(readings, count), ...found.values()];
}
