/** How an adapter names a server and calls it. The public types need none of the client's. */
import { InputError } from "../core/errors.js";
import { isRecord } from "../core/json.js";

type Texts = Readonly<Record<string, string>>;

/** A program that speaks over stdio, or a Streamable HTTP endpoint. */
export type McpServer =
  | {
      readonly command: string;
      readonly args?: readonly string[];
      /** The server inherits only `HOME`, `LOGNAME`, `PATH`, `SHELL`, `TERM` and `USER`. These are added. */
      readonly env?: Texts;
      readonly cwd?: string;
    }
  | { readonly url: string | URL; readonly headers?: Texts };

export interface ToolResult {
  readonly content: readonly { readonly type: string; readonly text?: string }[];
  readonly structuredContent?: unknown;
  readonly isError?: boolean;
}

export type Call = (tool: string, args?: Readonly<Record<string, unknown>>) => Promise<ToolResult>;

/** Throws an `InputError` that quotes no value, since any may be a secret. */
export function checkServer(server: McpServer): void {
  if (!isRecord(server)) throw new InputError("an MCP server is { command, args } or { url, headers }");
  if ("url" in server) {
    const url = URL.canParse(String(server.url)) ? new URL(server.url) : undefined;
    if (!url || !/^https?:$/.test(url.protocol))
      throw new InputError("the MCP server's URL is not a valid one that starts with http:// or https://");
    if (url.username || url.password)
      throw new InputError("the MCP server's URL holds a login; give that in an Authorization header");
    const [unset] = Object.entries(server.headers ?? {}).find(([, value]) => typeof value !== "string") ?? [];
    if (unset) throw new InputError(`the MCP server's header ${unset} is not text; is its variable set?`);
    return;
  }
  if (typeof server.command !== "string" || !server.command.trim())
    throw new InputError("an MCP server needs a command or a url");
  if (!Array.isArray(server.args ?? [])) throw new InputError("the MCP server's args must be a list of words");
}
