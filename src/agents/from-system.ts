/** An agent from a program that can be reset, observed and asked for one step. */

import { type Atom, atomKey, atomText, type Step } from "../core/atom.js";
import { isRecord, isTuple, jsonText } from "../core/json.js";
import { nameKey } from "../core/names.js";
import { type Agent, type Answer, type Query, Refusal } from "./agent.js";
import { AgentFault, thrownText } from "./transports/in-process.js";

export interface StepOutcome {
  /** Whether the step was carried out. If not, it must have changed nothing. */
  readonly success: boolean;
  /** Why it failed. The report shows it with the evidence. */
  readonly message?: string;
  /** The episode is over, so no step follows before a reset. */
  readonly ended?: boolean;
  /** It is over because of a limit on time or steps. That implies `ended`. */
  readonly truncated?: boolean;
}

export interface System {
  /** Goes to the initial state, which is the same every time. */
  reset(): unknown;
  /** Every atom that is true now, the unchanged ones included. */
  observe(): Iterable<Atom> | Promise<Iterable<Atom>>;
  /** Tries one step. Its names are in lower case. */
  step(action: string, ...args: string[]): boolean | StepOutcome | Promise<boolean | StepOutcome>;
  close?(): unknown;
}

const METHODS = ["reset", "observe", "step"] as const;
const MOST_SHOWN = 5;
const ADVICE = "A problem without :init takes that state, which must be the same after every reset";

export function agentFromSystem(system: System): Agent {
  const lacking = METHODS.find((name) => typeof system?.[name] !== "function");
  if (lacking) throw new TypeError(`a system needs reset, observe and step, but this has no method ${lacking}`);
  const runner = new Runner(system);
  const agent = {
    execute: (query: Query, { signal }: { signal: AbortSignal }) => runner.execute(query, signal),
    /** Asked before the first query, where asking is free: see `OpenInterview.isSystem`. */
    isSystem: (): boolean => true,
    close: async (): Promise<void> => void (await system.close?.()),
  };
  return agent;
}

class Runner {
  private busy = false;

  constructor(private readonly system: System) {}

  async execute(query: Query, signal: AbortSignal): Promise<Answer> {
    if (this.busy) {
      throw new AgentFault(
        "one system cannot answer two queries at once. For several workers, make it the default export of a module, which each loads anew",
      );
    }
    this.busy = true;
    try {
      await this.begin(query, signal);
      return await this.follow(query, signal);
    } finally {
      this.busy = false;
    }
  }

  private async begin(query: Query, signal: AbortSignal): Promise<void> {
    if (!query.continue) await guarded("reset()", () => this.system.reset());
    const state = await this.observe(signal);
    const changes = difference(query.state, state);
    if (!changes) return;
    if (query.continue) {
      throw new AgentFault(
        `the system changed between two queries, with no step: ${changes}. Nothing else may use it, and observe() must not depend on time or chance`,
      );
    }
    const refusal = new Refusal(`a system starts only where reset() leads, and there ${changes}. ${ADVICE}`);
    throw Object.assign(refusal, { data: { reset: state } });
  }

  private async follow({ state: start, plan }: Query, signal: AbortSignal): Promise<Answer> {
    const trace: Atom[][] = [];
    const answer = (remarks: Partial<Answer> = {}): Answer => {
      return { executed: trace.length, state: trace.at(-1) ?? start, trace, ...remarks };
    };
    for (const step of plan) {
      signal.throwIfAborted();
      const { success, message, truncated, ended: terminated } = await this.step(step);
      const ended = terminated || truncated;
      const ending = { ended, truncated: truncated && !terminated };
      const state = await this.observe(signal);
      if (!success) {
        const changes = difference(trace.at(-1) ?? start, state);
        if (changes) throw failedWithEffect(step, changes, message);
        // Without a message, a failure at the end of an episode would count as not tried.
        return answer({ message: ended ? message?.trim() || "the step failed" : message, ...ending });
      }
      trace.push(state);
      if (ended) return answer(ending);
    }
    return answer();
  }

  private async step(step: Step): Promise<StepOutcome> {
    const [action, ...args] = step;
    const call = `step(${step.map(jsonText).join(", ")})`;
    const outcome: unknown = await guarded(call, () => this.system.step(action, ...args));
    if (typeof outcome === "boolean") return { success: outcome };
    if (isRecord(outcome) && typeof outcome.success === "boolean") return outcome as unknown as StepOutcome;
    throw new AgentFault(`${call} must return true, false or { success, message, ended }, not ${jsonText(outcome)}`);
  }

  /** A copy, since a system may change its own lists in place. */
  private async observe(signal: AbortSignal): Promise<Atom[]> {
    // The system may have been closed meanwhile.
    signal.throwIfAborted();
    const atoms = await guarded("observe()", async () => {
      const seen = await this.system.observe();
      if (typeof seen === "object" && seen !== null && Symbol.iterator in seen) return [...seen];
      throw new AgentFault(`it must return a list of atoms, not ${jsonText(seen)}`);
    });
    return atoms.map((atom) => {
      if (isTuple(atom)) return atom.map((term) => term.toLowerCase());
      throw new AgentFault(`observe() gave ${jsonText(atom)}, but an atom is a list of strings such as ["at","a"]`);
    });
  }
}

/** Wraps whatever is thrown, since an error whose `code` happens to be 1 would pass for a refusal. */
async function guarded<Result>(call: string, work: () => Result | Promise<Result>): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    const what = error instanceof AgentFault ? `failed: ${error.message}` : `threw ${thrownText(error)}`;
    throw new AgentFault(`the system's ${call} ${what}`, { cause: error });
  }
}

function failedWithEffect(step: Step, changes: string, message?: string): AgentFault {
  return new AgentFault(
    `the step ${atomText(step)} failed${message ? ` (${message})` : ""}, and yet afterwards ${changes}. ` +
      `A step that fails must change nothing: count this one as a success, or leave it out with --skip ${step[0]}`,
  );
}

/** What `actual` says where it differs from `expected`, or "" if it does not. */
function difference(expected: readonly Atom[], actual: readonly Atom[]): string {
  const keyOf = (atom: Atom): string => nameKey(atomKey(atom));
  const only = (these: readonly Atom[], those: readonly Atom[], value: boolean): string[] => {
    const keys = new Set(those.map(keyOf));
    return these.filter((atom) => !keys.has(keyOf(atom))).map((atom) => `${atomText(atom)} is ${value}`);
  };
  const facts = [...new Set([...only(expected, actual, false), ...only(actual, expected, true)])];
  const more = facts.length > MOST_SHOWN ? `, and ${facts.length - MOST_SHOWN} more atoms differ` : "";
  return facts.slice(0, MOST_SHOWN).join(", ") + more;
}
