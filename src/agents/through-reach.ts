/**
 * Carries out `execute` on an agent that names no actions. A discovered model says where a step should lead, and
 * `reach` asks for that state. The step counts only if the agent goes there directly. Its precondition is left to the
 * agent to judge, so that a capability which has become easier shows as well as one that has become harder.
 */
import { type Atom, atomText } from "../core/atom.js";
import { type ActionModel, domainOf, type Model } from "../core/model.js";
import { CompiledAction } from "../lifted/action.js";
import { ProblemInstance, UNBOUND } from "../lifted/problem-instance.js";
import { State } from "../lifted/state.js";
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
  const actions = domainOf(model).actions.map((action) => new CompiledAction(model, action));
  const instance = new ProblemInstance(model, Object.entries(objects));
  const trace: Atom[][] = [];
  let state = State.of(instance, start);
  for (const step of plan) {
    const action = actions.find((one) => one.action.name === step[0]);
    if (!action) break;
    const args = instance.argumentsOf(step);
    const target = state.with(action.changes(state, args));
    // To count either as carried out would claim what the agent has not shown.
    if (target.equals(state)) throw new Refusal(`reach cannot ask for ${atomText(step)}, which would change nothing`);
    const rival = (other: CompiledAction, at: number): boolean => leadsTo(other, model.actions[at], state, target);
    if (!action.precondition.holds(state, args) && actions.some(rival))
      throw new Refusal(`reach cannot tell ${atomText(step)} from another step with the same result`);
    const to = target.atoms();
    const answer = await reach({ objects, from: state.atoms(), to });
    const next = answer.trace.map((atoms) => State.of(instance, atoms)).find((one) => !one.equals(state));
    if (!next?.equals(target)) break;
    state = target;
    trace.push(to);
  }
  return { executed: trace.length, state: trace.at(-1) ?? start, trace };
}

/** Whether a step that the action allows leads to `target`. One of its effects must make the first change. */
function leadsTo(action: CompiledAction, { parameters, effect }: ActionModel, state: State, target: State): boolean {
  const [{ fact, positive }] = state.changesTo(target);
  const [predicate] = state.instance.atom(fact);
  return effect
    .filter((literal) => literal.positive === positive && literal.atom[0] === predicate)
    .map(({ atom }) => parameters.map(({ name }) => fact.objects[atom.indexOf(name) - 1] ?? UNBOUND))
    .some((given) =>
      action.precondition.each(state, given, (args) =>
        state.with(action.changes(state, args.slice(0, parameters.length))).equals(target),
      ),
    );
}
