/**
 * Compares what an MCP server says of its tools with the steps that called them. Only steps whose two states are on
 * record count, so a hint is called false only on the evidence of the journal, and never on that of a model.
 */
import type { Query, ToolHints } from "../agents/agent.js";
import type { Exchange, Interview } from "../agents/exchange.js";
import { type Atom, atomKey, type Step } from "../core/atom.js";
import type { HintCheck } from "../formats/assessment.js";

/** For each tool that claims to be idempotent, at most so many kinds of step are repeated. */
const MOST_REPEATS = 8;
/** A tool that works by chance may never be caught repeating itself. */
const MOST_ROUNDS = 3;

/** A step that was carried out or failed. `from` and `to` are the keys of its two states. */
interface Call {
  readonly tool: ToolHints;
  readonly step: Step;
  readonly success: boolean;
  readonly ended: boolean;
  readonly from: string;
  readonly to: string;
  readonly added: readonly Atom[];
  readonly deleted: readonly Atom[];
  readonly citation: { readonly query: number; readonly step: number };
}

const stateKey = ({ objects }: Query, atoms: readonly Atom[]): string =>
  [...Object.keys(objects).sort(), ...atoms.map(atomKey).sort()].join("\n");
const attemptKey = (state: string, step: Step): string => `${atomKey(step)}\n${state}`;
const changes = ({ from, to }: Call): boolean => from !== to;

function without(these: readonly Atom[], those: readonly Atom[]): Atom[] {
  const keys = new Set(those.map(atomKey));
  return these.filter((atom) => !keys.has(atomKey(atom)));
}

function callsIn({ id, query, answer }: Exchange): Call[] {
  if (!answer?.tools || !answer.trace) return [];
  const states = [query.state, ...answer.trace];
  const keys = states.map((atoms) => stateKey(query, atoms));
  return answer.tools.map((tool, at) => {
    const next = Math.min(at + 1, answer.executed);
    return {
      tool,
      step: query.plan[at],
      success: at < answer.executed,
      ended: !!answer.ended && next === answer.executed,
      from: keys[at],
      to: keys[next],
      added: without(states[next], states[at]),
      deleted: without(states[at], states[next]),
      citation: { query: id, step: at },
    };
  });
}

function grouped(calls: readonly Call[], keyOf: (call: Call) => string): Map<string, Call[]> {
  const groups = new Map<string, Call[]>();
  for (const call of calls) {
    const key = keyOf(call);
    if (!groups.get(key)?.push(call)) groups.set(key, [call]);
  }
  return groups;
}

/** Gives the attempts at a call's own step in the state that the call led to. */
function repeatsAmong(calls: readonly Call[]): (call: Call) => Call[] {
  const attempts = grouped(calls, ({ from, step }) => attemptKey(from, step));
  return ({ to, step }) => attempts.get(attemptKey(to, step)) ?? [];
}

/** One check for each hint of each tool that was called. */
export function checkHints(exchanges: readonly Exchange[]): HintCheck[] {
  const calls = exchanges.flatMap(callsIn);
  const repeatsOf = repeatsAmong(calls);
  return [...grouped(calls, ({ tool }) => tool.name)].flatMap(([name, own]) => {
    const { tool } = own[own.length - 1];
    const successes = own.filter(({ success }) => success);
    const repeated = own.filter((call) => changes(call) && repeatsOf(call).length > 0);
    const twice = repeated.map((call) => [call, repeatsOf(call).find(changes)]).find(([, again]) => again);
    /** `promise` is the value that rules out a behaviour, and `witness` shows that behaviour. */
    const check = (hint: HintCheck["hint"], promise: boolean, steps: number, witness: (Call | undefined)[] = []) => {
      const [value, evidence] = [tool[hint], witness.flatMap((call) => call?.citation ?? [])];
      const status = evidence.length > 0 && value === promise ? "false" : steps > 0 ? "consistent" : "untested";
      return value === undefined ? [] : [{ tool: name, hint, value, status, steps, evidence } satisfies HintCheck];
    };
    const readOnly = check("readOnlyHint", true, successes.length, [successes.find(changes)]);
    // The specification gives the other two no meaning for a read-only tool.
    if (tool.readOnlyHint) return readOnly;
    return [
      ...readOnly,
      ...check("destructiveHint", false, successes.length, [successes.find(({ deleted }) => deleted.length > 0)]),
      ...check("idempotentHint", true, repeated.length, twice),
    ];
  });
}

/**
 * Learning has no reason to take a step twice in a row, so that is done here once `learn` has ended. It is then called
 * again, so that the model fits those answers too.
 */
export async function withRepeats<Ending>(
  learn: () => Promise<Ending>,
  interview: Interview,
  maxPlanLength: number,
): Promise<Ending> {
  for (let round = 0; ; round++) {
    const ending = await learn();
    const before = interview.exchanges.length;
    for (const query of round < MOST_ROUNDS ? repeatQueries(interview.exchanges) : []) {
      const { queries, steps } = interview.remaining;
      if (queries >= 1 && query.plan.length <= Math.min(steps, maxPlanLength))
        await interview.ask([{ purpose: "test", query }]);
    }
    if (interview.exchanges.length === before) return ending;
  }
}

/** A kind of step is an action with the predicates that it changed. One query repeats each kind that never was. */
function repeatQueries(exchanges: readonly Exchange[]): Query[] {
  const calls = exchanges.flatMap(callsIn);
  const claimed = calls.filter((call) => call.tool.idempotentHint && !call.tool.readOnlyHint && changes(call));
  if (claimed.length === 0) return [];
  const [repeatsOf, routes] = [repeatsAmong(calls), routesTo(exchanges, calls)];
  const kindOf = ({ step, added, deleted }: Call): string =>
    JSON.stringify([step[0], ...[added, deleted].map((atoms) => [...new Set(atoms.map(([name]) => name))].sort())]);
  return [...grouped(claimed, ({ tool }) => tool.name).values()]
    .flatMap((own) => [...grouped(own, kindOf).values()].slice(0, MOST_REPEATS))
    .filter((kind) => kind.every((call) => repeatsOf(call).length === 0))
    .flatMap((kind) => {
      const ways = kind.flatMap(({ from, step, ended }) => {
        const route = routes.get(from);
        return route && !ended ? { ...route, plan: [...route.plan, step, step] } : [];
      });
      return ways.sort((a, b) => a.plan.length - b.plan.length).slice(0, 1);
    });
}

/** For each state seen, a shortest query on record that leads there from a reset. */
function routesTo(exchanges: readonly Exchange[], calls: readonly Call[]): Map<string, Query> {
  const routes = new Map<string, Query>();
  for (const { query, answer } of exchanges)
    if (answer && !query.continue) routes.set(stateKey(query, query.state), { ...query, plan: [] });
  const leaving = grouped(calls, ({ from }) => from);
  // The loop reaches the entries that it adds, so the search is breadth first.
  for (const [state, route] of routes)
    for (const { to, step, ended } of leaving.get(state) ?? [])
      if (!ended && !routes.has(to)) routes.set(to, { ...route, plan: [...route.plan, step] });
  return routes;
}
