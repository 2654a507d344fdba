import { AgentError } from "../core/errors.js";
import type { Replica } from "./replica.js";
import { Busy, ReplicaDown } from "./transports/connection.js";

/** A replica that fails this often with no answer in between is given up. */
const STRIKES = 3;
/** How often a job starts over because a busy agent may or may not have acted on it. */
const FRESH_STARTS = 3;

export interface Job {
  /** Whether `replica` is in the state that this job continues from. */
  continuesOn(replica: Replica): boolean;
  run(replica: Replica): Promise<void>;
}

interface Ticket {
  readonly job: Job;
  readonly failedOn: Replica[];
  freshStarts: number;
}

/** Spreads jobs over replicas, and moves a job on when its replica dies. */
export class ReplicaPool {
  private started = false;
  /** Set at a fatal failure, which is thrown only once its replica has ended. */
  private halted = false;
  /** Those not given up, the longest unused first: a recent one is the likeliest to be continued. */
  private live: Replica[];

  constructor(
    readonly replicas: readonly Replica[],
    private readonly warn: (message: string) => void,
  ) {
    this.live = [...replicas];
  }

  /** After a fatal failure no job starts, but those in flight finish before it is thrown. */
  async run(jobs: readonly Job[]): Promise<void> {
    if (jobs.length > 0 && !this.started) {
      this.started = true;
      for (const replica of this.replicas) replica.start();
    }
    const waiting = jobs.map((job): Ticket => ({ job, failedOn: [], freshStarts: 0 }));
    const busy = new Map<Replica, Promise<void>>();
    const failures: unknown[] = [];
    const work = async (ticket: Ticket, replica: Replica): Promise<void> => {
      try {
        if (!(await this.attempt(ticket, replica))) waiting.unshift(ticket);
      } catch (error) {
        failures.push(error);
      }
      busy.delete(replica);
    };
    for (;;) {
      const next = !this.halted && failures.length === 0 && this.match(waiting, busy);
      if (next) {
        const [ticket, replica] = next;
        waiting.splice(waiting.indexOf(ticket), 1);
        this.live = [...this.live.filter((other) => other !== replica), replica];
        busy.set(replica, work(ticket, replica));
      } else if (busy.size > 0) await Promise.race(busy.values());
      else break;
    }
    if (failures.length > 0) throw failures[0];
  }

  async stop(): Promise<void> {
    await Promise.all(this.replicas.map((replica) => replica.stop()));
  }

  private match(waiting: readonly Ticket[], busy: ReadonlyMap<Replica, unknown>): [Ticket, Replica] | undefined {
    const idle = this.live.filter((replica) => !busy.has(replica)).sort((a, b) => a.strikes - b.strikes);
    if (idle.length === 0) return undefined;
    // Continuations go first, before another job moves their replica on.
    const latestFirst = idle.toSorted((a, b) => (b.position ?? 0) - (a.position ?? 0));
    for (const ticket of waiting) {
      const replica = latestFirst.find((candidate) => ticket.job.continuesOn(candidate));
      if (replica) return [ticket, replica];
    }
    for (const ticket of waiting) {
      const untried = (replica: Replica): boolean => !ticket.failedOn.includes(replica);
      const replica = this.live.some(untried) ? idle.find(untried) : idle[0];
      if (replica) return [ticket, replica];
    }
    return undefined;
  }

  /** False if the job should be tried again. */
  private async attempt(ticket: Ticket, replica: Replica): Promise<boolean> {
    try {
      await ticket.job.run(replica);
      replica.strikes = 0;
      return true;
    } catch (error) {
      if (!(error instanceof AgentError)) throw error;
      if (error instanceof Busy && ++ticket.freshStarts <= FRESH_STARTS) return false;
      const width = this.replicas.length;
      const survivable = error instanceof ReplicaDown && width > 1;
      if (survivable && ++replica.strikes === STRIKES) this.live = this.live.filter((other) => other !== replica);
      // A query that has brought down every replica and a restarted one is itself the cause.
      const fatal = !survivable || ticket.failedOn.push(replica) > width || this.live.length === 0;
      this.halted ||= fatal;
      const log = await replica.stop();
      const name = width > 1 ? `replica ${this.replicas.indexOf(replica) + 1} of ${width}: ` : "";
      if (fatal) throw new AgentError(name + error.message + log, { cause: error.cause });
      const fate = replica.strikes === STRIKES ? "It is given up, and its" : "Its";
      this.warn(`${name}${error.message.split("\n")[0]}\n${fate} query is asked again.`);
      return false;
    }
  }
}
