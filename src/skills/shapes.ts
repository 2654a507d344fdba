/** Checks values against an environment's declarations. Each throws a `Fault` that names the field, but not the file. */
import type { Atom } from "../core/atom.js";
import { Fault } from "../core/errors.js";
import { isRecord, isTuple, isTyping, jsonText } from "../core/json.js";
import { nameKey } from "../core/names.js";
import { didYouMean } from "../core/suggest.js";
import { clipped, counted } from "../core/text.js";
import type { EnvironmentSignature } from "../formats/skills.js";
import type { Demonstration, FeatureState, ObjectTypes, Situation, Task } from "./environment.js";

/** What PDDL takes for a name. */
export const NAME = /^\p{L}[\p{L}\p{M}\p{N}_-]*$/u;
export const NAME_RULE = "a name is a letter followed by letters, digits, - and _";
/** Networks are trained in single precision, in which the squares of larger numbers overflow. */
const LARGEST = 1e15;
const MAX_OBJECTS = 200;

function hint(name: string, known: readonly string[]): string {
  const alike = known.find((one) => nameKey(one) === nameKey(name));
  return alike ? `; did you mean ${alike}?` : didYouMean(name, known);
}

function expected(field: string, wanted: string, found: unknown): never {
  const text = typeof found === "number" ? String(found) : clipped(jsonText(found), 80);
  throw new Fault(`${field}: expected ${wanted}, but found ${text}`);
}

const fits = (value: unknown): value is number => typeof value === "number" && Math.abs(value) <= LARGEST;

function badNumber(field: string, value: unknown): never {
  expected(field, Number.isFinite(value) ? "a number between -1e15 and 1e15" : "a finite number", value);
}

function objectsOf({ types }: EnvironmentSignature, value: unknown): ObjectTypes {
  if (!isTyping(value)) expected("objects", 'the type of each object, as in {"b1": "block"}', value);
  const entries = Object.entries(value);
  if (entries.length > MAX_OBJECTS) throw new Fault(`objects: there are more than the limit of ${MAX_OBJECTS}`);
  for (const [name, type] of entries) {
    if (!NAME.test(name)) throw new Fault(`objects: ${NAME_RULE}, and ${jsonText(name)} is not`);
    if (!Object.hasOwn(types, type))
      throw new Fault(
        `objects.${name}: the environment has no type ${jsonText(type)}${hint(type, Object.keys(types))}`,
      );
  }
  return value;
}

/** A copy, without any features that the environment does not declare. */
export function stateOf(
  { types }: EnvironmentSignature,
  objects: ObjectTypes,
  value: unknown,
  field: string,
): FeatureState {
  if (!isRecord(value)) expected(field, "the features of each object", value);
  for (const name in value)
    if (!Object.hasOwn(objects, name))
      throw new Fault(`${field}: ${name} is not among the objects${hint(name, Object.keys(objects))}`);
  const state: FeatureState = {};
  for (const name in objects) {
    const [given, features] = [value[name], types[objects[name]]];
    if (!isRecord(given)) expected(`${field}.${name}`, `an object with the features ${features.join(", ")}`, given);
    const copy: Record<string, number> = {};
    for (const feature of features) {
      const number = given[feature];
      copy[feature] = fits(number) ? number : badNumber(`${field}.${name}.${feature}`, number);
    }
    state[name] = copy;
  }
  return state;
}

export function actionOf({ actions }: EnvironmentSignature, value: unknown, field: string): number[] {
  if (!Array.isArray(value) || value.length !== actions.length)
    expected(field, `a list of ${counted(actions.length, "number")} (${actions.join(", ")})`, value);
  return Array.from(value, (number, at) => (fits(number) ? number : badNumber(`${field}[${at}]`, number)));
}

function atomOf({ predicates }: EnvironmentSignature, objects: ObjectTypes, value: unknown, field: string): Atom {
  if (!isTuple(value)) expected(field, 'an atom such as ["covers", "b1", "t1"]', value);
  const [name, ...args] = value;
  if (!Object.hasOwn(predicates, name))
    throw new Fault(`${field}: the environment has no predicate ${name}${hint(name, Object.keys(predicates))}`);
  const types = predicates[name];
  if (args.length !== types.length)
    throw new Fault(`${field}: ${name} takes ${counted(types.length, "object")}, not ${args.length}`);
  for (const [at, arg] of args.entries()) {
    if (!Object.hasOwn(objects, arg))
      throw new Fault(`${field}: ${arg} is not among the objects${hint(arg, Object.keys(objects))}`);
    if (objects[arg] !== types[at])
      throw new Fault(`${field}: ${arg} has the type ${objects[arg]}, but ${name} takes ${types[at]} there`);
  }
  return value;
}

function fieldsIn(value: unknown, names: readonly string[]): Record<string, unknown> {
  if (!isRecord(value)) throw new Fault(`expected an object with ${names.join(", ")}, but found ${jsonText(value)}`);
  const missing = names.find((name) => value[name] === undefined);
  if (missing) throw new Fault(`expected the fields ${names.join(", ")}, but "${missing}" is missing`);
  return value;
}

export function situationOf(signature: EnvironmentSignature, value: unknown): Situation {
  const fields = fieldsIn(value, ["objects", "state"]);
  const objects = objectsOf(signature, fields.objects);
  return { objects, state: stateOf(signature, objects, fields.state, "state") };
}

export function taskOf(signature: EnvironmentSignature, value: unknown): Task {
  const { goal } = fieldsIn(value, ["objects", "state", "goal"]);
  const { objects, state } = situationOf(signature, value);
  if (!Array.isArray(goal)) expected("goal", "a list of atoms", goal);
  return { objects, state, goal: goal.map((atom, at) => atomOf(signature, objects, atom, `goal[${at}]`)) };
}

export function demonstrationOf(signature: EnvironmentSignature, value: unknown): Demonstration {
  const { states, actions, ...fields } = fieldsIn(value, ["objects", "states", "actions"]);
  const objects = objectsOf(signature, fields.objects);
  if (!Array.isArray(states)) expected("states", "a list of states", states);
  if (!Array.isArray(actions)) expected("actions", "a list of actions", actions);
  if (states.length !== actions.length + 1) {
    const found = `${counted(states.length, "state")} and ${counted(actions.length, "action")}`;
    throw new Fault(`expected a state before each action and one after the last, but found ${found}`);
  }
  return {
    objects,
    states: states.map((state, at) => stateOf(signature, objects, state, `states[${at}]`)),
    actions: actions.map((action, at) => actionOf(signature, action, `actions[${at}]`)),
  };
}
