/**
 * Has an agent carry out a plan, and compares what it did with the model. That takes one query. Only if the agent
 * ends in another state and gives no trace is the step at fault sought, by bisection over the plan's prefixes.
 */
import type { Answer } from "../../agents/agent.js";
import type { Exchange, Interview } from "../../agents/exchange.js";
import { type Atom, atomKey, atomOfKey, atomText, type Step } from "../../core/atom.js";
import type { Domain, Problem } from "../../core/domain.js";
import { holds } from "../../core/semantics.js";
import { statesAlong } from "../../planning/check.js";

interface Difference {
  /** In PDDL: the atoms that were predicted and are false, and those that are true and were not predicted. */
  readonly missing: readonly string[];
  readonly unexpected: readonly string[];
}

/** Steps count from 0. */
export type Departure =
  /** The agent was in the predicted state, and could not carry out this step. */
  | { readonly kind: "failed"; readonly step: number }
  /** The state was as predicted after `agreed` steps, and is not after this one. It is -1 if the start differs. */
  | ({ readonly kind: "state"; readonly step: number; readonly agreed: number } & Difference);

type Outcome =
  | { readonly status: "as-predicted" }
  | {
      readonly status: "departed";
      readonly departure: Departure;
      /** Of the run of the whole plan: how many steps were carried out, and whether the goal held at its end. */
      readonly executed: number;
      readonly goalReached: boolean;
    }
  | { readonly status: "refused"; readonly refusal: string };

export type Execution = Outcome & { readonly queries: number };

function difference(predicted: ReadonlySet<string>, state: readonly Atom[]): Difference | undefined {
  const actual = new Set(state.map(atomKey));
  const only = (some: ReadonlySet<string>, others: ReadonlySet<string>): string[] =>
    [...some].flatMap((key) => (others.has(key) ? [] : atomText(atomOfKey(key)))).sort();
  const [missing, unexpected] = [only(predicted, actual), only(actual, predicted)];
  return missing.length + unexpected.length > 0 ? { missing, unexpected } : undefined;
}

export class Trial {
  constructor(
    private readonly interview: Interview,
    private readonly domain: Domain,
    private readonly problem: Problem,
    private readonly plan: readonly Step[],
  ) {}

  async run(): Promise<Execution> {
    return { ...(await this.outcome()), queries: this.interview.exchanges.length };
  }

  private async outcome(): Promise<Outcome> {
    const { answer, refusal } = await this.ask(this.plan.length);
    if (!answer) return { status: "refused", refusal };
    const seen = this.departureIn(answer, this.plan.length, 0);
    if (!seen) return { status: "as-predicted" };
    const { objects, goal } = this.problem;
    const goalReached = holds({ types: this.domain.types, objects, state: new Set(answer.state.map(atomKey)) }, goal);
    return { status: "departed", departure: await this.narrowed(seen), executed: answer.executed, goalReached };
  }

  private async narrowed(seen: Departure): Promise<Departure> {
    let departure = seen;
    while (departure.kind === "state" && departure.agreed < departure.step) {
      const length = Math.floor((departure.agreed + departure.step + 1) / 2);
      const { answer } = await this.ask(length);
      if (!answer) break;
      departure = this.departureIn(answer, length, departure.agreed) ?? { ...departure, agreed: length };
    }
    return departure;
  }

  /** In an answer to the first `length` steps, of which `agreed` are known to end as predicted. */
  private departureIn({ executed, state, trace }: Answer, length: number, agreed: number): Departure | undefined {
    let steps = 0;
    for (const predicted of statesAlong(this.domain, this.problem, this.plan.slice(0, executed))) {
      const actual = steps === executed ? state : trace?.[steps - 1];
      const found = actual && difference(predicted, actual);
      const step = steps++ - 1;
      if (found) return { kind: "state", step, agreed: Math.max(0, trace ? step : Math.min(agreed, step)), ...found };
    }
    return executed < length ? { kind: "failed", step: executed } : undefined;
  }

  private async ask(length: number): Promise<Exchange> {
    const { objects } = this.problem;
    const [start] = statesAlong(this.domain, this.problem, []);
    const state = [...start].map(atomOfKey);
    const query = { objects: Object.fromEntries(objects), state, plan: this.plan.slice(0, length) };
    const [exchange] = await this.interview.ask([{ purpose: "audit", query }]);
    return exchange;
  }
}
