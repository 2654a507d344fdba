/** Reads an environment's module, demonstrations, tasks and skills, and checks each against the environment. */
import { createReadStream, statSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import { EQUALS, literalOf } from "../core/atom.js";
import { Fault, InputError } from "../core/errors.js";
import { isRecord, jsonText, parseRecord } from "../core/json.js";
import { parseJson } from "../folder/read-json.js";
import { checked, tooNew } from "../formats/check.js";
import {
  type EnvironmentSignature,
  holdsSkills,
  type Layer,
  type Network,
  type Scaling,
  SKILLS_FORMAT,
  type Skill,
  type Skills,
  skillsFile,
} from "../formats/skills.js";
import { importTypeScript } from "../io/typescript.js";
import { fail } from "../pddl/place.js";
import { failToRead, loadSource } from "../pddl/source.js";
import { fieldsOf, linesIn } from "../traces/lines.js";
import type { Environment } from "./environment.js";
import { Simulator } from "./simulator.js";

/** As Python writes them, although JSON has no such numbers. */
const NOT_FINITE = /-?\b(NaN|Infinity)(?=\s*[,\]}])/;

export async function loadEnvironment(path: string, source: string): Promise<Simulator> {
  if (!statSync(path, { throwIfNoEntry: false })?.isFile())
    throw new InputError(`${source}: no such environment module`);
  const { default: outer } = await importTypeScript<{ default?: unknown }>(path).catch((error: unknown) => {
    throw new InputError(`${source}: cannot be loaded as an environment module: ${error}`);
  });
  // TypeScript outside a "type": "module" package is compiled to CommonJS, which nests the default export.
  const exported = isRecord(outer) && outer.__esModule ? outer.default : outer;
  if (!isRecord(exported))
    throw new InputError(
      `${source}: its default export must be an object with name, types, actions, predicates and step`,
    );
  return new Simulator(exported as unknown as Environment, source);
}

/** The items of a JSON Lines file, or those that a program gave in its place. `noun` says what one is. */
export async function readItems<Item>(
  given: string | readonly unknown[],
  noun: string,
  itemOf: (value: unknown) => Item,
): Promise<Item[]> {
  const read = (value: unknown, place: string): Item => {
    try {
      return itemOf(value);
    } catch (error) {
      throw error instanceof Fault ? new InputError(`${place}: ${error.message}`) : error;
    }
  };
  if (Array.isArray(given) && given.length > 0) return given.map((value, at) => read(value, `${noun}s[${at}]`));
  if (typeof given !== "string") throw new InputError(`${noun}s must be a path, or a list with at least one ${noun}`);
  const items: Item[] = [];
  try {
    for await (const line of linesIn(given, createReadStream(given))) {
      const odd = NOT_FINITE.exec(line.text);
      if (odd && !parseRecord(line.text))
        fail({ source: line, at: odd.index }, `expected a finite number, but found ${odd[0]}`);
      items.push(read(Object.fromEntries(fieldsOf(line, '{"objects": ...}')), `${given}:${line.origin?.line}`));
    }
  } catch (error) {
    failToRead(given, error);
  }
  if (items.length === 0) throw new InputError(`${given}: holds no ${noun}`);
  return items;
}

/** Six digits are more than single precision gives a trained weight. The scalings keep all theirs. */
export function skillsText(skills: Skills): string {
  const short = (values: unknown): unknown =>
    Array.isArray(values) ? values.map(short) : Number((values as number).toPrecision(6));
  const { skills: all, ...head } = skills;
  const lines = all.map((skill) =>
    JSON.stringify(skill, (key, value) =>
      key === "layers"
        ? value.map(({ weights, biases }: Layer) => ({ weights: short(weights), biases: short(biases) }))
        : value,
    ),
  );
  return `${JSON.stringify(head).slice(0, -1)},"skills":[\n${lines.join(",\n")}\n]}\n`;
}

export async function readSkills(given: string | Skills, { signature, source }: Simulator): Promise<Skills> {
  const [file, value] = typeof given === "string" ? [given, parseJson(await loadSource(given))] : ["skills", given];
  const complaint = tooNew(value, SKILLS_FORMAT);
  if (complaint) throw new InputError(`${file}: ${complaint}`);
  if (!holdsSkills(value))
    throw new InputError(`${file}: expected a file that assay skills learn wrote, with format, environment and skills`);
  const skills = checked(skillsFile, value, file);
  const shown = (part: unknown): string => (part ? jsonText(part) : "missing");
  const differ = (field: string, then: unknown, now: unknown): void => {
    if (isDeepStrictEqual(then, now)) return;
    const difference = `${field} was ${shown(then)}, but in ${source} it is ${shown(now)}`;
    throw new InputError(`${file}: was learned in another environment: ${difference}; learn the skills again`);
  };
  differ("actions", skills.environment.actions, signature.actions);
  const { types, predicates } = skills.environment;
  for (const name of Object.keys(types)) differ(`types.${name}`, types[name], signature.types[name]);
  // A new type does no harm, but a step that changes a new predicate would always count as failed.
  for (const name of Object.keys({ ...predicates, ...signature.predicates }))
    differ(`predicates.${name}`, predicates[name], signature.predicates[name]);
  for (const [at, skill] of skills.skills.entries()) {
    const fault = faultIn(skill, skills.environment);
    if (fault) throw new InputError(`${file}: skills[${at}]: ${fault}`);
  }
  return skills;
}

function faultIn({ operator, policy, sampler }: Skill, signature: EnvironmentSignature): string | undefined {
  const types = new Map(operator.parameters.map(({ name, type }) => [name, type]));
  const unknown = [...types.values()].find((type) => !Object.hasOwn(signature.types, type));
  if (unknown !== undefined) return `the environment has no type ${unknown}`;
  const odd = [...operator.precondition, ...operator.effect].find((text) => {
    const [predicate, ...terms] = literalOf(text).atom;
    const given = terms.map((term) => types.get(term));
    if (predicate === EQUALS) return given.length !== 2 || given.includes(undefined);
    return !isDeepStrictEqual(given, signature.predicates[predicate]);
  });
  if (odd) return `${odd} does not fit the predicates and the operator's parameters`;

  const scales = ({ means, deviations }: Scaling, width: number): boolean =>
    means.length === width && deviations.length === width;
  const maps = ({ weights, biases }: Layer, width: number): boolean =>
    weights.length === biases.length && weights.every(({ length }) => length === width);
  const fits = ({ inputs, layers }: Network, from: number, to: number): boolean =>
    scales(inputs, from) &&
    layers.every((layer, at) => maps(layer, at > 0 ? layers[at - 1].biases.length : from)) &&
    layers.at(-1)?.biases.length === to;
  const features = operator.parameters.flatMap(({ type }) => signature.types[type]).length;
  const { length: actions } = signature.actions;
  if (!fits(policy.network, (sampler ? 2 : 1) * features, actions) || !scales(policy.actions, actions))
    return "the sizes of its policy do not fit its objects' features and the actions";
  if (!sampler) return undefined;
  const free = (sampler.subgoal.weights[0]?.length ?? 0) - features;
  const sound =
    fits(sampler.network, features, 2 * free) &&
    maps(sampler.subgoal, features + free) &&
    sampler.subgoal.biases.length === features;
  return sound ? undefined : "the sizes of its sampler do not fit its objects' features";
}
