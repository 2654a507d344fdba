import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { atomKey } from "../src/core/atom.js";
import { modelOf } from "../src/core/model.js";
import { apply, holds } from "../src/core/semantics.js";
import { isA, objectsOfType } from "../src/core/types.js";
import { readDomain, readPlan, readProblem, type Source } from "../src/pddl/index.js";

interface Glossary {
  predicates: Record<string, { true: string; false: string }>;
  capabilities: Record<string, string>;
}

const root = new URL("../domains/", import.meta.url);
const names = readdirSync(root, { withFileTypes: true }).flatMap((entry) => (entry.isDirectory() ? [entry.name] : []));

it("bundles the classic domains", () => {
  const classics = ["blocksworld", "gripper", "logistics", "miconic", "rovers", "satellite", "termes"];
  expect(names).toEqual(expect.arrayContaining(classics));
});

describe.each(names)("the bundled %s", (name) => {
  const file = (base: string): Source => ({ name: base, text: readFileSync(new URL(`${name}/${base}`, root), "utf8") });
  const domain = readDomain(file("domain.pddl"));
  const { objects, init, goal } = readProblem(file("problem.pddl"), domain);

  it("is within the model class, and well typed", () => {
    for (const action of modelOf(domain, name).actions) {
      const types = new Map([...objects, ...action.parameters.map(({ name, type }) => [name, type] as const)]);
      for (const atom of [...init, ...[...action.precondition, ...action.effect].map(({ atom }) => atom)]) {
        const places = domain.predicates.find(({ name }) => name === atom[0])?.parameters ?? [];
        const fits = places.every(({ type }, index) => isA(domain.types, types.get(atom[index + 1]) ?? "", type));
        expect(fits, atomKey(atom)).toBe(true);
      }
    }
  });

  it("has objects enough for each action to take distinct arguments", () => {
    for (const { name, parameters } of domain.actions) {
      const taken = new Set<string | undefined>();
      for (const { type } of parameters) {
        taken.add(objectsOfType(domain.types, objects, type).find((object) => !taken.has(object)));
      }
      expect(taken, name).not.toContain(undefined);
    }
  });

  it("has a plan that uses every action and reaches the goal", () => {
    const plan = readPlan(file("plan.txt"), domain, objects);
    const world = { types: domain.types, objects, state: new Set(init.map(atomKey)) };
    expect(holds(world, goal)).toBe(false);
    for (const step of plan) {
      const [action] = domain.actions.filter(({ name }) => name === step[0]);
      expect(apply(world, action, step.slice(1)), atomKey(step)).toBe(true);
    }
    expect(holds(world, goal)).toBe(true);
    expect(new Set(plan.map(([name]) => name)).size).toBe(domain.actions.length);
  });

  it("has a glossary with words for every capability, predicate and argument", () => {
    const glossary: Glossary = JSON.parse(file("glossary.json").text);
    expect(Object.keys(glossary.capabilities)).toEqual(domain.actions.map(({ name }) => name));
    expect(Object.keys(glossary.predicates)).toEqual(domain.predicates.map(({ name }) => name));
    for (const { name, parameters } of domain.predicates) {
      const sentences = [glossary.predicates[name].true, glossary.predicates[name].false];
      const slots = parameters.map((_, index) => `{${index}}`);
      expect(sentences.map((sentence) => (sentence.match(/\{\d+\}/g) ?? []).sort())).toEqual([slots, slots]);
      expect(sentences[0]).not.toBe(sentences[1]);
    }
  });
});
