/**
 * Many tasks from one problem. Each starts a random walk away from its initial state. The planner heads for the goal
 * from there, and where that is too far, the goal becomes what the first steps achieve. Where the planner is of no
 * use, a further walk stands in for its plan.
 */
import { atomKey, atomOfKey, atomText, type Literal, literalText, type Step } from "../../core/atom.js";
import type { Condition, Domain, Problem } from "../../core/domain.js";
import { conjuncts, domainOf, type Model } from "../../core/model.js";
import type { Random } from "../../core/random.js";
import { ROOT_TYPE } from "../../core/types.js";
import { CompiledAction } from "../../lifted/action.js";
import { ProblemInstance } from "../../lifted/problem-instance.js";
import { State } from "../../lifted/state.js";
import { randomWalk } from "../../lifted/walk.js";
import { checkPlan, findPlan, statesAlong } from "../../planning/index.js";
import { grouped } from "../shares.js";

export interface Task {
  readonly problem: Problem;
  /** The problem in PDDL. */
  readonly text: string;
  readonly plan: readonly Step[];
}

export interface TaskOptions {
  readonly domain: Domain;
  /** The same domain, if the planner takes it. */
  readonly model?: Model;
  readonly maxLength: number;
  readonly random: Random;
  readonly signal?: AbortSignal;
}

const SEARCH = { timeLimit: 5, memoryLimit: 256 };

function problemText(
  { name, constants }: Domain,
  { objects, init, values }: Problem,
  goal: readonly Literal[],
): string {
  // Untyped names come last, or the next type would claim them.
  const own = grouped(
    [...objects].filter(([object]) => !constants.has(object)),
    ([, type]) => type,
  )
    .sort(([a], [b]) => Number(a === ROOT_TYPE) - Number(b === ROOT_TYPE))
    .map(([type, some]) => some.map(([object]) => object).join(" ") + (type === ROOT_TYPE ? "" : ` - ${type}`));
  // Sorted, or the order would give away the last steps of the walk.
  const facts = [...init.map(atomText).sort(), ...[...values].map(([key, value]) => `(= (${key}) ${value})`)];
  const sections = [
    [":domain", name],
    [":objects", ...own],
    [":init", ...facts],
    [":goal", atomText(["and", ...goal.map(literalText)])],
  ];
  return `(define (problem task)\n${sections.map((words) => `  ${atomText(words)}`).join("\n")})`;
}

function stateAfter(domain: Domain, start: Problem, steps: readonly Step[]): ReadonlySet<string> {
  return [...statesAlong(domain, start, steps)].at(-1) as ReadonlySet<string>;
}

/** What the steps make true, or failing that, false. */
function achieved(domain: Domain, start: Problem, steps: readonly Step[]): Literal[] {
  const before = new Set(start.init.map(atomKey));
  const after = stateAfter(domain, start, steps);
  const only = (side: ReadonlySet<string>, other: ReadonlySet<string>, positive: boolean): Literal[] =>
    [...side]
      .filter((key) => !other.has(key))
      .sort()
      .map((key) => ({ atom: atomOfKey(key), positive }));
  const added = only(after, before, true);
  return added.length > 0 ? added : only(before, after, false);
}

/** Gives a function that draws a task, or nothing if the draw led nowhere. */
export function taskSource(
  original: Problem,
  { domain, model, maxLength, random, signal }: TaskOptions,
): () => Promise<Task | undefined> {
  let planner = model;
  let draws = 0;
  const starts = new Set<string>();
  const actions = domain.actions.map((action) => new CompiledAction(domain, action));
  const instance = new ProblemInstance(domain, original.objects);
  /** Through no state twice. */
  const walk = ({ init }: Problem, length: number): Step[] => {
    const start = State.of(instance, init);
    const visited = new Set([start.key()]);
    return randomWalk(actions, start, length, random, (next) => visited.size < visited.add(next.key()).size);
  };
  return async () => {
    const away = draws++ === 0 ? 0 : Math.ceil(random() * 2 * maxLength);
    const start = { ...original, init: [...stateAfter(domain, original, walk(original, away))].map(atomOfKey) };
    const place = start.init.map(atomKey).sort().join();
    // From a start seen before, the planner would only repeat itself.
    const search =
      planner && !starts.has(place) ? await findPlan(domainOf(planner), start, { ...SEARCH, signal }) : undefined;
    starts.add(place);
    if (search?.status === "gave-up") planner = undefined;
    const planned = search?.status === "solved" && search.plan.length > 0 ? search.plan : undefined;
    const length = Math.ceil((maxLength * (1 + random())) / 2);
    const whole = planned !== undefined && planned.length <= maxLength;
    const plan = whole ? planned : (planned?.slice(0, length) ?? walk(start, length));
    const goal = (whole && conjuncts(original.goal)) || achieved(domain, start, plan);
    const operands = goal.map(
      ({ atom, positive }): Condition =>
        positive ? { kind: "atom", atom } : { kind: "not", operand: { kind: "atom", atom } },
    );
    const problem: Problem = { ...start, goal: { kind: "and", operands } };
    return goal.length > 0 && checkPlan(domain, problem, plan).valid
      ? { problem, plan, text: problemText(domain, problem, goal) }
      : undefined;
  };
}
