import { statSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { Piscina } from "piscina";
import { AgentError, InputError } from "../../core/errors.js";
import { isRecord } from "../../core/json.js";
import { typescriptEnvironment } from "../../io/tsconfig.js";
import { EXTENSION, typescriptArguments } from "../../io/typescript.js";
import { ChildProcesses } from "./child-processes.js";
import {
  type Connection,
  type Connector,
  graceMilliseconds,
  LogTail,
  ReplicaDown,
  type Reply,
  Unsupported,
  within,
} from "./connection.js";
import { thrownText } from "./in-process.js";
import type { Outcome } from "./module-worker.js";

const WORKER = new URL(`./module-worker${EXTENSION}`, import.meta.url).href;
/** A thread that is blocked in native code cannot be ended. */
const TERMINATION_MILLISECONDS = 2000;

/** A pool of one thread, since a query that continues another must reach the same copy of the agent. */
class ModuleConnection implements Connection {
  private readonly pool: Piscina;
  private readonly printed = new LogTail("The end of what the agent printed:");
  private readonly processes = new ChildProcesses();
  private readonly opened: Promise<string | undefined>;
  private answering = false;
  /** The thread has come to the agent's `close`. */
  private closing = false;
  /** An error that ended the thread between two calls. */
  private crash?: unknown;

  constructor(private readonly path: string) {
    this.pool = new Piscina({
      filename: WORKER,
      execArgv: typescriptArguments(),
      env: typescriptEnvironment(path),
      minThreads: 1,
      maxThreads: 1,
      // So that `close` reaches an agent in the middle of a query.
      concurrentTasksPerWorker: 2,
      // Otherwise the thread sleeps between queries, and the agent's timers and sockets with it.
      atomics: "disabled",
      recordTiming: false,
    });
    this.pool.on("message", (message: unknown) => {
      if (!isRecord(message)) return;
      if (typeof message.printed === "string") this.printed.add(message.printed);
      if (message.closing) this.closing = true;
      if (typeof message.started === "number") this.processes.children.add(message.started);
      if (typeof message.ended === "number") this.processes.children.delete(message.ended);
    });
    this.pool.on("error", (error: unknown) => {
      this.crash ??= error;
    });
    this.opened = this.pool.run(pathToFileURL(path).href, { name: "open" }).catch(thrownText);
  }

  async call(method: string, params: object): Promise<Reply> {
    this.answering = true;
    const reason = await this.opened;
    if (reason !== undefined) throw new ReplicaDown(`the agent in ${this.path} could not be started: ${reason}`);
    const outcome: Outcome = await this.pool
      .run({ method, params: JSON.stringify(params) }, { name: "call" })
      .catch((error: unknown) => {
        throw new ReplicaDown(`the agent crashed: ${thrownText(this.crash ?? error)}`);
      });
    this.answering = false;
    if ("failure" in outcome) throw new (outcome.unsupported ? Unsupported : AgentError)(outcome.failure);
    return JSON.parse(outcome.reply);
  }

  log(): string {
    return this.printed.toString();
  }

  async close(): Promise<void> {
    const { answering } = this;
    const closed = this.pool.run(null, { name: "close" });
    await within(graceMilliseconds(answering), closed);
    // The thread does not hang after all, and its clean-up may take time, as when it waits for a server to end.
    if (answering && this.closing) await within(graceMilliseconds(false), closed);
    await this.processes.end();
    await within(TERMINATION_MILLISECONDS, this.pool.destroy());
  }
}

export function moduleConnector(path: string): Connector {
  if (!statSync(path, { throwIfNoEntry: false })?.isFile()) throw new InputError(`${path}: no such agent module`);
  return { connect: () => new ModuleConnection(path) };
}
