/** When to give up on a server that takes connections, but answers nothing. */
import type { Call } from "./body.js";
import type { Fault } from "./faults.js";

const IN_A_ROW = 10;

interface Streak {
  /** The number of the latest request that got a reply, from the server or the journal. */
  answered: number;
  /** The later ones that were refused, by what they count as. */
  readonly refused: Map<string, number>;
}

export class Patience {
  private failures = 0;
  private readonly streaks = new Map<string, Streak>();

  private streakOf({ model }: Call): Streak {
    const streak = this.streaks.get(model) ?? { answered: 0, refused: new Map() };
    this.streaks.set(model, streak);
    return streak;
  }

  /** Requests are numbered from 1 as they are asked for. On a rerun, those that failed before end together, yet are no row. */
  answered(call: Call, number: number, by: "server" | "journal"): void {
    if (by === "server") this.failures = 0;
    const streak = this.streakOf(call);
    streak.answered = Math.max(streak.answered, number);
    for (const [name, at] of streak.refused) if (at < number) streak.refused.delete(name);
  }

  /** Counts a request that has failed for good. If the run must stop, says what the server does. */
  failed(call: Call, number: number, { fault }: Fault): string | undefined {
    if (fault === "fatal") return "refused the request";
    if (fault === "gone") return "cannot be reached";
    if (fault === "passing") return ++this.failures < IN_A_ROW ? undefined : "keeps failing";
    const { answered, refused } = this.streakOf(call);
    // A few long items say nothing of the rest, however many questions there are about each.
    if (number < answered || (fault === "prompt" && answered > 0)) return undefined;
    refused.set(fault === "prompt" ? (call.subject ?? call.key) : call.key, number);
    return refused.size < IN_A_ROW ? undefined : `keeps refusing requests for ${call.model}`;
  }
}
