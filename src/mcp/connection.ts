/** One session with a Model Context Protocol server, through the official client. */

import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import {
  Client,
  ProtocolError,
  SdkHttpError,
  StreamableHTTPClientTransport,
  type Tool,
} from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { ChildProcesses } from "../agents/transports/child-processes.js";
import { type Conceal, LogTail, MAX_ANSWER_BYTES, quoted, within } from "../agents/transports/connection.js";
import { AgentFault } from "../agents/transports/in-process.js";
import { proxyAdvice } from "../agents/transports/proxy.js";
import { concealer } from "../agents/transports/secrets.js";
import { isRecord } from "../core/json.js";
import { didYouMean } from "../core/suggest.js";
import type { Call, McpServer } from "./server.js";

/** The client would stop at 64. */
const MOST_PAGES = 1000;
/** The caller has a time limit of its own, which the client's 60 seconds must not cut short. */
const UNLIMITED = { timeout: 2 ** 31 - 1 };
/** For a server to exit once its stdin has closed. It is within the time that an agent has to close. */
const GRACE_MILLISECONDS = 1000;
const SECRET_NAME = /key|token|secret|passw|credential/i;

const { version } = createRequire(import.meta.url)("../../package.json");

/** Whatever goes wrong in the protocol or its transport is thrown as an `AgentFault`. */
export class McpConnection {
  readonly conceal: Conceal;
  private readonly stderr = new LogTail("The end of the server's stderr:");
  private readonly processes = new ChildProcesses();
  private readonly closing = new AbortController();
  private client?: Client;
  private transport?: StdioClientTransport | StreamableHTTPClientTransport;
  private listed?: Promise<Tool[]>;

  constructor(private readonly server: McpServer) {
    this.conceal =
      "url" in server
        ? concealer([new URL(server.url)], server.headers ?? {})
        : concealer(
            [],
            Object.fromEntries(
              Object.entries(server.env ?? {}).filter(([name, value]) => value && SECRET_NAME.test(name)),
            ),
          );
  }

  /** The name that the server gives itself, once it has been asked for its tools. */
  get name(): string | undefined {
    return this.client?.getServerVersion()?.name;
  }

  /** The end of the server's stderr under a heading, on lines of its own, or "". */
  get log(): string {
    return this.conceal(this.stderr.toString());
  }

  /** Connects, if need be. The client walks through every page of the list. */
  tools(): Promise<Tool[]> {
    this.listed ??= this.guarded("could not be started or reached", () => this.connect()).then(() => this.list());
    return this.listed;
  }

  /** Many servers answer an unknown tool with `isError`, which would be learned as a step that never works. */
  async tool(name: string): Promise<Tool> {
    const named = (tool: Tool): boolean => tool.name === name;
    // A server's list may grow.
    if (!(await this.tools()).some(named)) this.listed = this.list();
    const tools = await this.tools();
    const [found, names] = [tools.find(named), tools.map((tool) => tool.name)];
    if (found) return found;
    const advice = didYouMean(String(name), names) || `; it has ${names.join(", ") || "none"}`;
    throw new AgentFault(quoted(`the MCP server has no tool "${name}"${advice}`));
  }

  readonly call: Call = async (name, args = {}) => {
    await this.tool(name);
    return this.guarded(`gave no result for ${name}`, () =>
      this.request((client, options) => client.callTool({ name, arguments: args }, options)),
    );
  };

  /** As the specification says: cancel what is under way, and then end the session, or close stdin before any signal. */
  async close(): Promise<void> {
    const { client, transport, processes } = this;
    this.closing.abort("the assessment has ended");
    // The client would signal only the first process, which is often a launcher such as npx.
    if (transport instanceof StdioClientTransport && transport.pid) processes.children.add(transport.pid);
    for (const pid of processes.descendants()) processes.children.add(pid);
    if (transport instanceof StreamableHTTPClientTransport)
      await within(GRACE_MILLISECONDS, transport.terminateSession());
    await within(GRACE_MILLISECONDS, Promise.all([client?.close(), transport?.close()]));
    await processes.end();
  }

  /** Servers from revision 2026-07-28 on may refuse `initialize`. To probe for them first would start the others twice. */
  private async connect(): Promise<void> {
    try {
      await this.handshake("legacy");
    } catch (error) {
      if (!(error instanceof ProtocolError || (error instanceof SdkHttpError && error.status === 400))) throw error;
      await this.handshake("auto");
    }
  }

  private handshake(mode: "legacy" | "auto"): Promise<void> {
    const { server } = this;
    this.closing.signal.throwIfAborted();
    this.client = new Client(
      { name: "agent-assay", version },
      { listMaxPages: MOST_PAGES, versionNegotiation: { mode } },
    );
    if ("url" in server) {
      this.transport = new StreamableHTTPClientTransport(new URL(server.url), {
        requestInit: { headers: server.headers },
      });
    } else {
      const args = [...(server.args ?? [])];
      this.transport = new StdioClientTransport({ ...server, args, stderr: "pipe", maxBufferSize: MAX_ANSWER_BYTES });
      this.transport.stderr?.on("data", (chunk: Buffer) => this.stderr.add(chunk.toString()));
    }
    // With no signal, since a client must not cancel `initialize`.
    return this.client.connect(this.transport, UNLIMITED);
  }

  private async list(): Promise<Tool[]> {
    const { tools } = await this.guarded("did not list its tools", () =>
      this.request((client, options) => client.listTools(undefined, { ...options, cacheMode: "refresh" })),
    );
    return tools;
  }

  private request<Result>(send: (client: Client, options: { timeout: number; signal: AbortSignal }) => Result): Result {
    return send(this.client as Client, { ...UNLIMITED, signal: this.closing.signal });
  }

  private async guarded<Result>(failure: string, work: () => Promise<Result>): Promise<Result> {
    try {
      return await work();
    } catch (error) {
      const { message, cause } = error instanceof Error ? error : new Error(String(error));
      const status = error instanceof SdkHttpError ? `HTTP ${error.status}: ` : "";
      const text = quoted(status + message + (cause instanceof Error ? ` (${cause.message})` : ""), this.conceal);
      const advice = quoted(adviceFor(error, this.server), this.conceal);
      // That is how `fetch` fails to connect.
      const proxy = error instanceof TypeError && "url" in this.server ? proxyAdvice(new URL(this.server.url)) : "";
      throw new AgentFault(`the MCP server ${failure}: ${text}${proxy}${advice && `\n${advice}`}${this.log}`);
    }
  }
}

/** The likely cause of an error that does not name its own, or "". */
function adviceFor(error: unknown, server: McpServer): string {
  if ("url" in server) {
    if (!(error instanceof SdkHttpError) || ![401, 403].includes(error.status)) return "";
    const headers = Object.entries(server.headers ?? {});
    if (headers.length === 0)
      return "No header was sent. Give a token in the adapter's headers, or to init in --mcp-header.";
    const [empty] = headers.find(([, value]) => value.trim() === "") ?? [];
    return empty ? `The header ${empty} is empty. Is the variable set that the adapter reads it from?` : "";
  }
  if (!isRecord(error) || error.code !== "ENOENT") return "";
  // Node blames the command for a missing folder too.
  if (server.cwd && !existsSync(server.cwd)) return `Its cwd, ${server.cwd}, does not exist.`;
  if (/\s/.test(server.command)) return "There is no such program. Its arguments belong in args, and not in command.";
  if (/^[\w.-]+:\d/.test(server.command)) return "There is no such program. A URL starts with http:// or https://.";
  return "There is no such program.";
}
