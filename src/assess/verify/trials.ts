/** Has the agent carry out counterexamples. What it has shown is a function of the journal, so nothing is asked twice. */
import type { Query } from "../../agents/agent.js";
import type { Exchange } from "../../agents/exchange.js";
import { type Atom, atomKey, type Step } from "../../core/atom.js";
import type { Problem } from "../../core/domain.js";
import { breachOf, type Property } from "../../core/property.js";
import type { TypeTree } from "../../core/types.js";
import type { Run } from "./judge.js";

/** Undefined if the budgets do not cover the query. */
export type Ask = (query: Query) => Promise<Exchange | undefined>;

export type Outcome =
  /** `run` has the states that were seen. A dead end is not seen, so of that only the way there is confirmed. */
  | { readonly kind: "confirmed"; readonly run: Run; readonly witness: readonly number[] }
  | { readonly kind: "departed" | "untried" };

/** What the agent did when it was given some steps from the initial state. */
interface Node {
  readonly next: Map<string, Node>;
  state?: Set<string>;
  /** The queries that showed the state. */
  queries?: readonly number[];
  /** How often the last of the steps did not run. */
  failures: number;
  refused?: boolean;
  /** Whether the episode was over then. */
  ended?: boolean;
}

const newNode = (): Node => ({ next: new Map(), failures: 0 });
const setOf = (atoms: readonly Atom[]): Set<string> => new Set(atoms.map(atomKey));
const same = (one: ReadonlySet<string>, other: ReadonlySet<string>): boolean =>
  one.size === other.size && [...one].every((key) => other.has(key));

export class Trials {
  private readonly root: Node;
  /** Where the last trial's query ended, for one that continues it. */
  private last: Node | undefined;
  private readonly followed = new Set<number>();

  constructor(
    private readonly types: TypeTree,
    private readonly problem: Problem,
    /** `confirm` is how often an unreliable agent is asked again. */
    private readonly settings: { readonly maxPlanLength: number; readonly confirm: number },
  ) {
    this.root = { ...newNode(), state: setOf(problem.init), queries: [] };
  }

  /** A resumed run may have had another problem, whose trials show nothing here. */
  follow({ id, purpose, query, answer }: Exchange): void {
    if (purpose !== "verify" || this.followed.has(id)) return;
    this.followed.add(id);
    const start = query.continue ? this.last : this.root;
    const { objects } = this.problem;
    const ours =
      Object.keys(query.objects).length === objects.size &&
      [...objects].every(([name, type]) => query.objects[name] === type);
    this.last = undefined;
    if (!ours || !start?.state || !same(start.state, setOf(query.state))) return;
    const nodes = this.nodesAlong(query.plan, start);
    if (!answer) {
      nodes[nodes.length - 1].refused = true;
      return;
    }
    const { executed, trace, state } = answer;
    const queries = [id, ...(query.continue ? (start.queries ?? []) : [])];
    for (let steps = 1; steps <= executed; steps++) {
      const seen = steps === executed ? state : trace?.[steps - 1];
      if (seen && !nodes[steps].state) Object.assign(nodes[steps], { state: setOf(seen), queries });
    }
    if (executed < query.plan.length) nodes[executed + 1].failures++;
    else if (answer.ended) nodes[executed].ended = true;
    else this.last = nodes[executed];
  }

  /**
   * The whole plan is asked first. An answer without a trace shows only its last state, so then as many of the plan's
   * beginnings are asked as it takes to see the breach.
   */
  async attempt(property: Property, { plan, states, deadEnd }: Run, ask: Ask): Promise<Outcome> {
    const nodes = this.nodesAlong(plan, this.root);
    const world = { types: this.types, objects: this.problem.objects };
    const predicted = states.every((state) => state !== undefined) && breachOf(property, world, states);
    const lengths = new Set([plan.length, ...(predicted ? predicted.earlier : []), ...plan.keys()]);
    const confirmed = (at: number): Outcome => {
      const shown = nodes.slice(0, at + 1);
      const witness = [...new Set(shown.toReversed().flatMap(({ queries }) => queries ?? []))];
      const agrees = shown.every(({ state }, step) => !state || (states[step] && same(state, states[step])));
      return {
        kind: "confirmed",
        run: {
          plan: plan.slice(0, at),
          states: shown.map(({ state }) => state),
          predicted: agrees ? states : undefined,
          deadEnd,
        },
        witness,
      };
    };
    for (const length of lengths) {
      const stopped = await this.show(plan.slice(0, length), ask);
      const seen = nodes.map(({ state }) => state);
      const breach = deadEnd ? undefined : breachOf(property, world, seen);
      if (breach) return confirmed(breach.at);
      if (stopped) return { kind: stopped };
      if (deadEnd) return confirmed(plan.length);
      const [end, expected] = [seen[plan.length] as Set<string>, states.at(plan.length)];
      const onlyStates = property.constraints.every(({ kind }) => kind === "always" || kind === "possible");
      if (onlyStates || (expected && !same(end, expected))) break;
    }
    return { kind: "departed" };
  }

  /** Leaves out each step in turn that the agent can do without, for where no model can rule out a shorter plan. */
  async shortened(property: Property, outcome: Outcome, ask: Ask, fewest = 1): Promise<Outcome> {
    if (outcome.kind !== "confirmed" || outcome.run.deadEnd) return outcome;
    const { plan } = outcome.run;
    if (plan.length <= fewest) return outcome;
    for (let at = plan.length - 2; at >= 0; at--) {
      const shorter = await this.attempt(property, { plan: plan.toSpliced(at, 1), states: [] }, ask);
      if (shorter.kind === "confirmed") return this.shortened(property, shorter, ask, fewest);
    }
    return outcome;
  }

  /** Has the agent show the state after some steps, or says why it does not. */
  private async show(plan: readonly Step[], ask: Ask): Promise<"departed" | "untried" | undefined> {
    const { maxPlanLength, confirm } = this.settings;
    const nodes = this.nodesAlong(plan, this.root);
    const objects = Object.fromEntries(this.problem.objects);
    for (let attempts = 0; !nodes[plan.length].state; attempts++) {
      if (nodes.some(({ refused }) => refused)) return "untried";
      const ended = nodes.slice(0, -1).some((node) => node.ended);
      if (ended || attempts > confirm || nodes.some(({ failures }) => failures > confirm)) return "departed";
      let state = this.problem.init;
      for (let at = 0; at < plan.length && (at === 0 || this.last === nodes[at]); at += maxPlanLength) {
        const exchange = await ask({
          objects,
          state,
          plan: plan.slice(at, at + maxPlanLength),
          ...(at > 0 && { continue: true }),
        });
        if (exchange) this.follow(exchange);
        if (!exchange?.answer) return "untried";
        state = exchange.answer.state;
      }
    }
    return undefined;
  }

  private nodesAlong(plan: readonly Step[], start: Node): Node[] {
    const nodes = [start];
    for (const key of plan.map(atomKey)) {
      const { next } = nodes[nodes.length - 1];
      if (!next.has(key)) next.set(key, newNode());
      nodes.push(next.get(key) as Node);
    }
    return nodes;
  }
}
