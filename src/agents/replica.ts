import { setTimeout as sleep } from "node:timers/promises";
import type { AgentError } from "../core/errors.js";
import {
  Busy,
  type Conceal,
  type Connection,
  type Connector,
  ReplicaDown,
  type Reply,
} from "./transports/connection.js";

const RETRIES = 6;
const FIRST_BACK_OFF_SECONDS = 0.5;
const LONGEST_WAIT_SECONDS = 300;
/** Beyond this, `setTimeout` fires at once. */
const LONGEST_TIMER = 2 ** 31 - 1;

/** A place for one copy of the agent, which is started again when it is needed after a `stop`. */
export class Replica {
  /** The exchange that left the agent where it is now, or undefined if that is not known. */
  position?: number;
  /** Crashes and time-outs since its last answer. */
  strikes = 0;
  readonly conceal?: Conceal;
  private connection?: Connection;
  private stopping: Promise<string> = Promise.resolve("");

  constructor(
    private readonly connector: Connector,
    private readonly timeoutSeconds: number,
    private readonly signal: AbortSignal,
  ) {
    this.conceal = connector.conceal;
  }

  start(): Connection {
    this.connection ??= this.connector.connect();
    return this.connection;
  }

  /** Ends the agent, and returns the end of its log. */
  stop(): Promise<string> {
    const { connection } = this;
    this.connection = this.position = undefined;
    if (connection) this.stopping = connection.close().then(() => connection.log?.() ?? "");
    return this.stopping;
  }

  /** Waits while the agent is busy. If it may have acted on a call that is not `repeatable`, that throws `Busy`. */
  async call(method: string, params: object, repeatable: boolean): Promise<Reply> {
    this.position = undefined;
    for (let retries = 0; ; retries++) {
      try {
        return await this.callOnce(method, params);
      } catch (error) {
        if (!(error instanceof Busy)) throw error;
        if (retries === RETRIES) throw new ReplicaDown(`after ${RETRIES} retries, ${error.message}`);
        const seconds = error.retryAfterSeconds ?? FIRST_BACK_OFF_SECONDS * 2 ** retries;
        if (seconds > LONGEST_WAIT_SECONDS) {
          const wait = `It asks for a wait of ${Math.ceil(seconds)} s, and the limit is ${LONGEST_WAIT_SECONDS} s.`;
          throw new ReplicaDown(`${error.message}\n${wait}`);
        }
        await sleep(seconds * 1000, undefined, { signal: this.signal });
        if (!repeatable && !error.untouched) throw error;
      }
    }
  }

  /** Does not rely on the agent to heed its signal. */
  private async callOnce(method: string, params: object): Promise<Reply> {
    this.signal.throwIfAborted();
    const controller = new AbortController();
    const abort = (): void => controller.abort(this.signal.reason);
    const late = (): void => controller.abort(tooLate(this.timeoutSeconds));
    const timer = setTimeout(late, Math.min(this.timeoutSeconds * 1000, LONGEST_TIMER));
    this.signal.addEventListener("abort", abort);
    try {
      return await new Promise((resolve, reject) => {
        controller.signal.addEventListener("abort", () => reject(controller.signal.reason));
        this.start().call(method, params, controller.signal).then(resolve, reject);
      });
    } finally {
      clearTimeout(timer);
      this.signal.removeEventListener("abort", abort);
    }
  }
}

function tooLate(seconds: number): AgentError {
  const advice = "If it is slow, raise --timeout. A command must end each response with a newline and flush stdout.";
  return new ReplicaDown(`the agent timed out: no answer within ${seconds} s. ${advice}`);
}
