/** Runs the learner on values in memory, and checks what it says against the truth. */
import { produce } from "immer";
import { openInterview } from "../../src/agents/index.js";
import { simulatedAgent } from "../../src/agents/simulated.js";
import { conclude, Learner } from "../../src/assess/learn/learner.js";
import { ObjectPool } from "../../src/assess/strategy/object-pool.js";
import { strips } from "../../src/assess/strips/index.js";
import { verdictOf } from "../../src/assess/verdict/verdict.js";
import { atomKey, literalOf, literalText, substitute } from "../../src/core/atom.js";
import { diffModels } from "../../src/core/diff.js";
import { domainOf, type Model } from "../../src/core/model.js";
import { seeded } from "../../src/core/random.js";
import { apply } from "../../src/core/semantics.js";
import { objectsOfType } from "../../src/core/types.js";
import { bind, vocabularyOf } from "../../src/core/vocabulary.js";
import { Candidates } from "../../src/lifted/candidates.js";
import { readDomain } from "../../src/pddl/index.js";
import { objectsFor } from "./random-domain.js";

export const domainFrom = (text: string) => readDomain({ name: "test.pddl", text });

/** With `objects`, the agent accepts no others. */
export async function assess(domain, options = {}) {
  const {
    agent = simulatedAgent(domain),
    objects,
    maxObjects = 200,
    confirm = 0,
    positivePreconditions,
    ...rest
  } = options;
  const vocabulary = vocabularyOf(domain);
  const interview = await openInterview({ ...rest, agent, vocabulary });
  const { log, strategies, fold } = strips(vocabulary, { confirm, positivePreconditions });
  const pools = [new ObjectPool(vocabulary, objects ?? domain.constants, objects ? undefined : maxObjects)];
  const limits = { maxPlanLength: 40, searchLimit: 500, exploreLimit: 2000 };
  const settings = {
    pools,
    start: "any",
    problems: [],
    minimize: "queries",
    seed: 0,
    audit: 0,
    ...limits,
    ...rest,
  };
  const learner = new Learner(log, strategies, settings, interview);
  const ending = await learner.run(() => {});
  await interview.close();
  const verdict = verdictOf(log, {
    vocabulary,
    ending,
    agent: "simulated",
    start: learner.start,
    unaudited: learner.unaudited(),
  });
  return { ...verdict, exchanges: interview.exchanges, folded: () => fold(verdict.record, settings.problems) };
}

/** What these exchanges show by themselves. */
export async function verdictFrom(domain, exchanges) {
  const vocabulary = vocabularyOf(domain);
  const { log } = strips(vocabulary, { confirm: 0 });
  await conclude(log, exchanges);
  return verdictOf(log, { vocabulary, ending: "budget", agent: "simulated" });
}

/** The proved claims that are untrue. A literal holds if stating it changes no behaviour, and is absent if removing it changes none. */
export function falseClaims(truth: Model, record): string[] {
  return record.capabilities.flatMap(({ name, claims }) => {
    const model = { ...truth, actions: truth.actions.filter((action) => action.name === name) };
    const stated = (part, literal) => model.actions[0][part].some((one) => literalText(one) === literal);
    const doubtful = claims.filter(
      ({ status, part, literal, holds }) => status === "proved" && holds !== stated(part, literal),
    );
    const wrong = doubtful.filter(({ part, literal, holds }) => {
      const edited = produce(model, ({ actions: [action] }) => {
        action[part] = holds
          ? [...action[part], literalOf(literal)]
          : action[part].filter((one) => literalText(one) !== literal);
      });
      return !diffModels(model, edited).equal;
    });
    return wrong.map(({ part, literal, holds }) => `${name} ${part} ${literal} ${holds}`);
  });
}

/** Steps that the safe model allows, and that the true one forbids or ends otherwise. Tries every way to repeat arguments. */
export function unsafeSteps(truth: Model, safe: Model): string[] {
  const random = seeded(0);
  const objects = objectsFor(truth, 3);
  return safe.actions.flatMap((action) => {
    const [claimed, real] = [safe, truth].map((model) =>
      domainOf(model).actions.find(({ name }) => name === action.name),
    );
    const { atoms, count } = new Candidates(truth, action);
    const lists = action.parameters.reduce(
      (heads, { type }, at) =>
        heads.flatMap((head) =>
          objectsOfType(truth.types, objects, type)
            .filter((name) => truth.constants.has(name) || Number(name.at(-1)) <= at)
            .map((name) => [...head, name]),
        ),
      [[]],
    );
    const unsafe = lists.filter((args) =>
      [0, 0.5, 1].some((density) => {
        const key = (atom) => atomKey(substitute(atom, bind(action, args)));
        const state = new Set(
          atoms
            .slice(0, count)
            .filter(() => random() < density)
            .map(key),
        );
        for (const { atom, positive } of action.precondition) state[positive ? "add" : "delete"](key(atom));
        const [one, other] = [0, 1].map(() => ({ types: truth.types, objects, state: new Set(state) }));
        if (!apply(one, claimed, args)) return false;
        return !apply(other, real, args) || [...one.state].sort().join() !== [...other.state].sort().join();
      }),
    );
    return unsafe.map((args) => atomKey([action.name, ...args]));
  });
}
