/** Checks what an agent says to `demonstrate`, `reach` and `draw`. Each function throws a `Fault`. */

import { type Atom, atomText } from "../../core/atom.js";
import { Fault } from "../../core/errors.js";
import { isRecord, isTyping, jsonText } from "../../core/json.js";
import { Names, namesOf } from "../../core/names.js";
import { isA, ROOT_TYPE } from "../../core/types.js";
import type { Vocabulary } from "../../core/vocabulary.js";
import type { Demonstration, Picture, ReachAnswer, ReachQuery } from "../agent.js";
import type { Validator } from "../validate.js";

type Typing = Demonstration["objects"];

const MAX_PICTURE_SIDE = 200;

export function demonstration(validator: Validator, result: unknown): Demonstration {
  if (!isRecord(result)) throw new Fault('it must be an object with "objects" and "trace"');
  const objects = objectsOf(validator.vocabulary, result.objects);
  const trace = validator.trace(result.trace, objects);
  if (trace.length === 0) throw new Fault('"trace" is empty, but must at least hold the state it started in');
  checkChanges(validator.vocabulary, objects, trace);
  return { objects, trace };
}

export function reachAnswer(validator: Validator, { objects, from, to }: ReachQuery, result: unknown): ReachAnswer {
  if (!isRecord(result)) throw new Fault('it must be an object with "reached" and "trace"');
  const { reached } = result;
  if (typeof reached !== "boolean") throw new Fault(`"reached" must be true or false, but is ${jsonText(reached)}`);
  const trace = validator.trace(result.trace, objects, from);
  if (trace.length === 0 || !validator.equal(trace[0], from)) {
    throw new Fault('"trace" must start with "from". If the agent cannot be put in that state, refuse with error 1');
  }
  if (reached && !trace.some((state) => validator.equal(state, to)))
    throw new Fault('"reached" is true, but "to" is not in "trace"');
  checkChanges(validator.vocabulary, objects, trace);
  return { reached, trace };
}

export function picture(result: unknown, objects: Typing): Picture {
  const { rows, legend, places } = isRecord(result) ? result : ({} as Record<string, unknown>);
  if (!Array.isArray(rows) || !rows.every((row) => typeof row === "string") || !isTyping(legend))
    throw new Fault('it must have "rows", a list of strings, and "legend", a text for each character');
  if (rows.length > MAX_PICTURE_SIDE || rows.some((row) => [...row].length > MAX_PICTURE_SIDE))
    throw new Fault(`a picture may have at most ${MAX_PICTURE_SIDE} rows and columns`);
  if (places === undefined || places === null) return structuredClone({ rows, legend });
  if (!isPlacing(places)) throw new Fault('"places" must give objects their [row, column], counted from 0');
  const names = new Names(Object.keys(objects));
  const named = Object.entries(places).map(([name, place]) => [names.of(name), place]);
  return structuredClone({ rows, legend, places: Object.fromEntries(named) });
}

function isPlacing(value: unknown): value is Record<string, [number, number]> {
  const isIndex = (item: unknown): boolean => Number.isInteger(item) && Number(item) >= 0;
  return (
    isRecord(value) && Object.values(value).every((at) => Array.isArray(at) && at.length === 2 && at.every(isIndex))
  );
}

/** In lower case, and with the constants even if the agent leaves them out. */
function objectsOf(vocabulary: Vocabulary, value: unknown): Typing {
  const [{ types, constants }, names] = [vocabulary, namesOf(vocabulary)];
  if (!isTyping(value)) throw new Fault(`"objects" must give each object its type, but is ${jsonText(value)}`);
  const objects = new Map<string, string>();
  for (const [given, givenType] of Object.entries(value)) {
    const [name, type] = [names.of(given), names.of(givenType)];
    const fault = (cause: string): Fault => new Fault(`"objects" holds ${jsonText(given)}, but ${cause}`);
    if (!/^[^\s();?][^\s();]*$/.test(name))
      throw fault("a name has no spaces, brackets or semicolons, nor a leading ?");
    if (objects.has(name)) throw fault("another object has that name in another case or spelling");
    if (type !== ROOT_TYPE && !types.has(type)) throw fault(`the vocabulary has no type "${givenType}"`);
    if (type !== (constants.get(name) ?? type))
      throw fault(`that constant has type ${constants.get(name)}, not ${type}`);
    objects.set(name, type);
  }
  return Object.fromEntries([...objects, ...constants]);
}

/** An ill-typed atom does no harm until it changes: no well-typed effect could describe that. */
function checkChanges({ types, predicates }: Vocabulary, objects: Typing, trace: readonly (readonly Atom[])[]): void {
  const signatures = new Map(predicates.map(({ name, parameters }) => [name, parameters]));
  const check = (atom: Atom): void => {
    for (const [index, { type }] of (signatures.get(atom[0]) ?? []).entries()) {
      const name = atom[index + 1];
      if (isA(types, objects[name], type)) continue;
      throw new Fault(`"trace" changes ${atomText(atom)}, but "${name}" has type ${objects[name]}, not ${type}`);
    }
  };
  // The validator keeps the atoms that stay, as the same arrays in the same order, and puts the new ones last.
  for (let step = 1; step < trace.length; step++) {
    let kept = 0;
    for (const atom of trace[step - 1]) {
      if (atom === trace[step][kept]) kept++;
      else check(atom);
    }
    trace[step].slice(kept).forEach(check);
  }
}
