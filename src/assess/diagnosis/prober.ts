import type { Query } from "../../agents/agent.js";
import type { Exchange } from "../../agents/exchange.js";
import { type Atom, atomKey, type Step } from "../../core/atom.js";
import type { ObservationLog } from "../../evidence/log.js";
import { attemptKey, isFailure } from "../../evidence/observation.js";
import type { Citation } from "../../evidence/proof.js";

/** One step tried in a known state. */
export interface Probe {
  readonly objects: Query["objects"];
  readonly state: readonly Atom[];
  readonly step: Step;
  readonly ran: boolean;
  readonly after: readonly Atom[];
  readonly citation: Citation;
}

/** A step that need not be one that can be asked again. */
export type Seen = Omit<Probe, "objects">;

export type Setup = Pick<Probe, "objects" | "state" | "step">;

/** Asks single steps to get to the bottom of a contradiction. A resumed run finds its earlier answers in the journal. */
export class Prober {
  private readonly answered = new Map<string, Exchange[]>();

  /** `put` asks a query and takes in its answer, unless the budget or the agent's starts rule it out. */
  constructor(
    private readonly log: ObservationLog,
    private readonly put: (query: Query) => Promise<Exchange | undefined>,
  ) {
    for (const exchange of log.exchanges.values()) {
      if (exchange.purpose !== "isolate" || exchange.query.plan.length > 1) continue;
      const key = attemptKey(exchange.query.plan[0], exchange.query.state);
      this.answered.set(key, [...(this.answered.get(key) ?? []), exchange]);
    }
  }

  /** Undefined if the agent refuses or the budget is spent. An unreliable agent's failures are repeated. */
  async ask({ objects, state, step }: Setup): Promise<Probe | undefined> {
    let probe: Probe | undefined;
    for (let attempt = 0; attempt <= this.log.settings.confirm && !probe?.ran; attempt++) {
      const exchange = await this.exchange({ objects, state, plan: [step] });
      probe = exchange && probeAt(exchange, 0);
      if (!probe) return undefined;
    }
    return probe;
  }

  /** The cited step of a trace. Its objects have no known types, so it cannot be asked. */
  traced(citation: Citation): Seen | undefined {
    const seen = "trace" in citation ? this.log.cited(citation) : undefined;
    if (seen && isFailure(seen))
      return { state: seen.before ?? seen.state, step: seen.step, ran: false, after: seen.state, citation };
    return seen?.after && { state: seen.before, step: seen.steps[0], ran: true, after: seen.after, citation };
  }

  /** The cited step, if its answer shows the states on both sides of it. */
  recall(citation: Citation): Probe | undefined {
    const exchange = "query" in citation ? this.log.exchanges.get(citation.query) : undefined;
    return exchange && probeAt(exchange, citation.step);
  }

  /** The single steps in which an action is known to have run. */
  successes(action: string): Seen[] {
    return this.log.observations.flatMap((one) =>
      !isFailure(one) && one.after && one.steps.length === 1 && one.steps[0][0] === action
        ? { state: one.before, step: one.steps[0], ran: true, after: one.after, citation: one.source }
        : [],
    );
  }

  private async exchange(query: Query): Promise<Exchange | undefined> {
    return this.answered.get(attemptKey(query.plan[0], query.state))?.shift() ?? this.put(query);
  }
}

function probeAt({ id, query, answer }: Exchange, at: number): Probe | undefined {
  if (!answer) return undefined;
  const ran = at < answer.executed;
  const state = at === 0 ? query.state : (answer.trace?.[at - 1] ?? (ran ? undefined : answer.state));
  const after = at >= answer.executed - 1 ? answer.state : answer.trace?.[at];
  const citation = { query: id, step: at };
  return state && after && { objects: query.objects, state, step: query.plan[at], ran, after, citation };
}

/** The atoms that are in one state and not in the other. */
export function difference(one: readonly Atom[], other: readonly Atom[]): Atom[] {
  const [inOne, inOther] = [new Set(one.map(atomKey)), new Set(other.map(atomKey))];
  return [...one.filter((atom) => !inOther.has(atomKey(atom))), ...other.filter((atom) => !inOne.has(atomKey(atom)))];
}

export function has(state: readonly Atom[], atom: Atom): boolean {
  const key = atomKey(atom);
  return state.some((other) => atomKey(other) === key);
}
