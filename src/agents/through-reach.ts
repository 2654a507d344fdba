/**
 * Carries out `execute` on an agent that names no actions. A discovered model says where a step should lead, and
 * `reach` asks for that state. The step counts only if the agent goes there directly. Its precondition is left to the
 * agent to judge, so that a capability which has become easier shows as well as one that has become harder.
 */
import { type Atom, atomKey, atomOfKey, atomText, type Literal, type Step, substitute } from "../core/atom.js";
import { type ActionModel, domainOf, type Model } from "../core/model.js";
import { holds, type World } from "../core/semantics.js";
import { objectsOfType } from "../core/types.js";
import { bind } from "../core/vocabulary.js";
import {
  type Agent,
  type Answer,
  type DiscoveryAgent,
  type Query,
  type ReachAnswer,
  type ReachQuery,
  Refusal,
} from "./agent.js";
import { validated } from "./examine.js";
import type { Exchange, Request } from "./exchange.js";
import { reachAnswer } from "./protocols/discovery-answers.js";
import { EXECUTE } from "./protocols/execute.js";
import type { Protocol } from "./protocols/protocol.js";

type Reach = (query: ReachQuery) => ReachAnswer | Promise<ReachAnswer>;

/** For any transport. One `execute` is one query in the journal and the budget, and the time-out is for each `reach`. */
export function throughReach(model: Model): Protocol<Request, Exchange> {
  return {
    ...EXECUTE,
    // Each `reach` says where it starts, so nothing has to be replayed.
    continues: () => undefined,
    async send(replica, { query }, validator) {
      const reach: Reach = async (params) => {
        const reply = await replica.call("reach", params, true);
        if ("refusal" in reply) throw new Refusal(reply.refusal);
        return validated(replica, reply.result, () => reachAnswer(validator, params, reply.result));
      };
      try {
        return { result: await execute(model, query, reach) };
      } catch (error) {
        if (error instanceof Refusal) return { refusal: error.message };
        throw error;
      }
    },
  };
}

/** For an agent in this process. */
export function executing(model: Model, agent: DiscoveryAgent): Agent {
  return {
    execute: (query, context) => execute(model, query, (params) => agent.reach(params, context)),
    close: () => agent.close?.(),
  };
}

async function execute(model: Model, { objects, state: start, plan }: Query, reach: Reach): Promise<Answer> {
  const trace: Atom[][] = [];
  let world: World = {
    types: model.types,
    objects: new Map(Object.entries(objects)),
    state: new Set(start.map(atomKey)),
  };
  for (const step of plan) {
    const action = model.actions.find(({ name }) => name === step[0]);
    if (!action) break;
    const target = outcome(action, bind(action, step.slice(1)), world.state);
    // To count either as carried out would claim what the agent has not shown.
    if (same(target, world.state))
      throw new Refusal(`reach cannot ask for ${atomText(step)}, which would change nothing`);
    if (!allowed(model, world, step) && otherwiseReached(model, world, target))
      throw new Refusal(`reach cannot tell ${atomText(step)} from another step with the same result`);
    const [from, to] = [world.state, target].map((state) => [...state].map(atomOfKey));
    const states = (await reach({ objects, from, to })).trace.map((state) => new Set(state.map(atomKey)));
    const next = states.find((state) => !same(state, world.state));
    if (!next || !same(next, target)) break;
    world = { ...world, state: target };
    trace.push(to);
  }
  return { executed: trace.length, state: trace.at(-1) ?? start, trace };
}

function outcome({ effect }: ActionModel, binding: ReadonlyMap<string, string>, before: Set<string>): Set<string> {
  const after = new Set(before);
  for (const { atom, positive } of effect) if (!positive) after.delete(atomKey(substitute(atom, binding)));
  for (const { atom, positive } of effect) if (positive) after.add(atomKey(substitute(atom, binding)));
  return after;
}

function same(one: ReadonlySet<string>, other: ReadonlySet<string>): boolean {
  return one.size === other.size && [...one].every((key) => other.has(key));
}

function allowed(model: Model, world: World, [name, ...args]: Step): boolean {
  const [action] = domainOf({ ...model, actions: model.actions.filter((one) => one.name === name) }).actions;
  return holds(world, action.precondition, bind(action, args));
}

/** Whether some step that the model allows leads to `target`. */
function otherwiseReached(model: Model, world: World, target: ReadonlySet<string>): boolean {
  return model.actions.some((action) => {
    const names = action.parameters.map(({ name }) => name);
    const search = (binding: ReadonlyMap<string, string>): boolean => {
      const bound = ({ atom }: Literal): boolean => atom.every((term) => !names.includes(term) || binding.has(term));
      const fits = (literal: Literal): boolean =>
        !bound(literal) || holds(world, { kind: "atom", atom: literal.atom }, binding) === literal.positive;
      const lands = (literal: Literal): boolean =>
        !literal.positive || !bound(literal) || target.has(atomKey(substitute(literal.atom, binding)));
      if (!action.precondition.every(fits) || !action.effect.every(lands)) return false;
      const next = action.parameters[binding.size];
      if (!next) return same(outcome(action, binding, world.state), target);
      const choices = objectsOfType(world.types, world.objects, next.type);
      return choices.some((object) => search(new Map(binding).set(next.name, object)));
    };
    return search(new Map());
  });
}
