import { AgentError, InputError } from "../../core/errors.js";
import { LineSplitter } from "../../io/lines.js";
import {
  type Connection,
  type Connector,
  graceMilliseconds,
  hasTooManyLists,
  LogTail,
  MAX_ANSWER_BYTES,
  quoted,
  ReplicaDown,
  type Reply,
  TOO_LARGE,
  TOO_MANY,
  within,
} from "./connection.js";
import { ProcessTree } from "./process-tree.js";
import { parseResponse, type Response, replyOf, requestText } from "./rpc.js";

/** How long the last output of a dead process may take to arrive, if its children hold the pipes open. */
const DRAIN_MILLISECONDS = 250;

/** A child process that reads a request a line from stdin, and writes a response a line to stdout. */
class CommandConnection implements Connection {
  private readonly tree: ProcessTree;
  private readonly lines = new LineSplitter("LF");
  private readonly stderr = new LogTail("The end of the agent's stderr:");
  private lastId = 0;
  private waiting?: { resolve(response: Response): void; reject(error: Error): void };
  /** The first thing that went wrong. If that was between two calls, the next one reports it. */
  private failure?: Error;
  private closing?: Promise<void>;

  constructor(command: string) {
    this.tree = new ProcessTree(command);
    const { child, closed } = this.tree;
    child.on("error", (error) => this.fail(new ReplicaDown(`the agent could not be started: ${error.message}`)));
    child.stderr.setEncoding("utf8").on("data", (text: string) => this.stderr.add(text));
    child.stdout.on("data", (chunk: Buffer) => this.read(chunk));
    child.on("exit", async (code, signal) => {
      await within(DRAIN_MILLISECONDS, closed);
      const rest = this.lines.takeRest();
      if (hasTooManyLists(rest) || parseResponse(rest)) this.receive(rest);
      this.fail(new ReplicaDown(signal ? `the agent was killed by ${signal}` : `the agent exited with code ${code}`));
      await this.close();
    });
  }

  async call(method: string, params: object): Promise<Reply> {
    if (this.failure) throw this.failure;
    const id = ++this.lastId;
    const response = await new Promise<Response>((resolve, reject) => {
      this.waiting = { resolve, reject };
      this.tree.child.stdin.write(`${requestText(id, method, params)}\n`);
    });
    return replyOf(response, id);
  }

  log(): string {
    return this.stderr.toString();
  }

  close(): Promise<void> {
    this.closing ??= this.tree.end(graceMilliseconds(this.waiting !== undefined || this.failure !== undefined));
    return this.closing;
  }

  private read(chunk: Buffer): void {
    if (this.failure) return;
    for (const line of this.lines.push(chunk)) this.receive(line.trim());
    if (this.lines.pendingBytes > MAX_ANSWER_BYTES) this.fail(new AgentError(TOO_LARGE));
  }

  private receive(line: string): void {
    if (line === "" || this.failure) return;
    if (hasTooManyLists(line)) {
      this.fail(new AgentError(TOO_MANY));
      return;
    }
    const response = parseResponse(line);
    if (response && this.waiting) {
      this.waiting.resolve(response);
      this.waiting = undefined;
      return;
    }
    const fault = response ? "a response that answers no request" : "a line that is not a JSON-RPC response";
    const advice = 'Keep stdout for responses, each on one line with "id" and "result", and log to stderr.';
    this.fail(new AgentError(`the agent wrote ${fault} to stdout:\n  ${quoted(line)}\n${advice}`));
  }

  private fail(error: Error): void {
    this.failure ??= error;
    this.waiting?.reject(this.failure);
  }
}

export function commandConnector(command: string): Connector {
  if (command.trim() === "") throw new InputError("the agent's command is empty");
  return { connect: () => new CommandConnection(command) };
}
