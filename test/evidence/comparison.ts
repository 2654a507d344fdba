/** Compares the evidence with the brute-force oracle, on random observations of a random hidden model. */
import { expect } from "vitest";
import { pick, seeded } from "../../src/core/random.js";
import { ADD, DELETE, NONE } from "../../src/evidence/strips/effects.js";
import { Evidence } from "../../src/evidence/strips/evidence.js";
import { PROVED, REFUTED } from "../../src/evidence/strips/preconditions.js";
import { atomsOf, modelsOver, OBJECTS, run, STATES, successor } from "./brute-force.js";
import { queriesOf, tuples, vocabularyFrom } from "./support.js";

const MODES = { add: ADD, delete: DELETE, none: NONE };

function setting(vocabulary, candidates: Record<string, [string, string]>) {
  let worlds = [{}];
  for (const [name, [atoms, pairs]] of Object.entries(candidates)) {
    const models = modelsOver(tuples(atoms), tuples(pairs));
    worlds = worlds.flatMap((world) => models.map((model) => ({ ...world, [name]: model })));
  }
  const steps = vocabulary.actions.flatMap(({ name, parameters }) =>
    parameters.reduce((heads) => heads.flatMap((head) => OBJECTS.map((object) => [...head, object])), [[name]]),
  );
  return { vocabulary, worlds, steps };
}

export const SETTINGS = {
  "a shared atom": setting(vocabularyFrom("(q) (p ?x)", { act: "?x ?y" }), { act: ["q, p ?x, p ?y", "= ?x ?y"] }),
  "a constant": setting(vocabularyFrom("(p ?x)", { act: "?x ?y" }, "(:constants c)"), {
    act: ["p ?x, p ?y, p c", "= ?x ?y, = ?x c, = ?y c"],
  }),
  "two actions": setting(vocabularyFrom("(p ?x)", { one: "?x", two: "?x ?y" }), {
    one: ["p ?x", ""],
    two: ["p ?x, p ?y", "= ?x ?y"],
  }),
};

const fitting = (worlds, answers) =>
  worlds.filter((world) =>
    answers.every(({ start, plan, executed, end }) => {
      const own = run(world, start, plan);
      return own.executed === executed && own.end === end;
    }),
  );

/** A `liar` answers some queries from another model. */
function observe({ vocabulary, worlds, steps }, seed: number, maxLength: number, liar: boolean) {
  const random = seeded(seed);
  // Of three draws, the one that can do most: the majority of all models hardly ever run.
  const demands = (world) =>
    Object.values(world).flatMap(({ requires }) => requires.filter((one) => one !== undefined));
  const draw = () => [0, 1, 2].map(() => pick(random, worlds)).sort((a, b) => demands(a).length - demands(b).length)[0];
  const [truth, other, evidence] = [draw(), draw(), new Evidence(vocabulary)];
  const answers = Array.from({ length: 1 + Math.floor(random() * 30) }, (_, query) => {
    const start = pick(random, STATES);
    const plan = Array.from({ length: 1 + Math.floor(random() * maxLength) }, () => pick(random, steps));
    const { executed, end } = run(liar && random() < 0.2 ? other : truth, start, plan);
    const [before, after] = [atomsOf(start), atomsOf(end)];
    if (executed > 0) evidence.record({ before, steps: plan.slice(0, executed), after, source: { query, step: 0 } });
    if (plan[executed]) evidence.record({ state: after, step: plan[executed], source: { query, step: executed } });
    return { start, plan, executed, end };
  });
  const cited = new Map();
  /** The models that fit the queries which a proof cites. */
  const given = (proof) => {
    const queries = queriesOf(proof);
    if (!cited.has(`${queries}`))
      cited.set(
        `${queries}`,
        fitting(
          worlds,
          queries.map((query) => answers[query]),
        ),
      );
    return cited.get(`${queries}`);
  };
  return { evidence, survivors: fitting(worlds, answers), given };
}

const requires = (model, literal) => model.requires[literal >> 1] === (literal % 2 === 1);

/** Whatever is settled holds in all the models that fit the queries cited for it, and so does each prediction. */
export function checkSound(setting, seed: number) {
  const { evidence, survivors, given } = observe(setting, seed, 4, false);
  expect(evidence.conflicts).toEqual([]);
  for (const [name, { preconditions, effects, redundant }] of evidence.spaces) {
    // With a proved equality one atom stands for several, and only behaviour can be compared.
    if (redundant.size > 0) continue;
    preconditions.status.forEach((status, literal) => {
      if (status !== PROVED && status !== REFUTED) return;
      const agrees = (world) => requires(world[name], literal) === (status === PROVED);
      expect(given(preconditions.proofs[literal]).every(agrees)).toBe(true);
    });
    effects.modes.forEach((modes, at) => {
      expect(given(effects.why([at], ~modes)).every((world) => MODES[world[name].effect[at]] & modes)).toBe(true);
    });
  }
  const { table } = evidence;
  for (const step of setting.steps) {
    const models = [...new Set(survivors.map((world) => world[step[0]]))];
    for (const start of STATES) {
      const state = table.ids(atomsOf(start));
      const suspects = evidence.suspects(step, state);
      const always = (wanted) => models.every((model) => wanted(successor(model, start, step)));
      if (evidence.space(step[0]).preconditions.mustFail(suspects))
        expect(always((end) => end === undefined)).toBe(true);
      if (suspects.length > 0) continue;
      const certain = evidence.advance(state, step);
      const predicted = (end) =>
        atomsOf(end).length === state.size && atomsOf(end).every((atom) => state.has(table.id(atom)));
      expect(always((end) => end !== undefined && (!certain || predicted(end)))).toBe(true);
    }
  }
}

/** From single steps, it settles every precondition on which the models that fit agree. */
export function checkComplete(setting, seed: number) {
  const { evidence, survivors } = observe(setting, seed, 1, false);
  for (const [name, { preconditions, effects, redundant, successes }] of evidence.spaces) {
    if (successes === 0 || redundant.size > 0) continue;
    const models = survivors.map((world) => world[name]);
    preconditions.status.forEach((status, literal) => {
      expect(status === PROVED).toBe(models.every((model) => requires(model, literal)));
      expect(status === REFUTED).toBe(!models.some((model) => requires(model, literal)));
    });
    effects.modes.forEach((modes, at) => {
      expect(modes).toBe(models.reduce((all, model) => all | MODES[model.effect[at]], 0));
    });
  }
}

/** No model fits the queries that the first conflict cites, and single steps that fit none give a conflict. */
export function checkConflicts(setting, seed: number) {
  const maxLength = seed % 2 === 0 ? 1 : 3;
  const { evidence, survivors, given } = observe(setting, seed, maxLength, true);
  const [conflict] = evidence.conflicts;
  if (conflict) expect(given(conflict.proof)).toHaveLength(0);
  else if (maxLength === 1) expect(survivors.length).toBeGreaterThan(0);
}
