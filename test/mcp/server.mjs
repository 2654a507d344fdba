// An MCP server of lamps, written from the specification: on stdio, or with `http` on a free port of loopback.
// Usage: server.mjs LOG [http] [modern] [slow] [stubborn] [mute] [endless].
// Every message that it receives is appended to LOG.
import { appendFileSync } from "node:fs";
import { createServer } from "node:http";
import { createInterface } from "node:readline";

const [log, ...modes] = process.argv.slice(2);
const note = (entry) => appendFileSync(log, `${JSON.stringify({ pid: process.pid, ...entry })}\n`);
const lit = new Set();
const text = (words, isError) => ({ content: [{ type: "text", text: words }], isError });
const lamp = { type: "object", properties: { lamp: { type: "string" } }, required: ["lamp"] };
const odd = {
  type: "object",
  $defs: { Class: { enum: ["Dim Light", 3] } },
  properties: { class: { $ref: "#/$defs/Class" }, "max-count": { type: "integer" }, tags: { type: "array" }, x: {} },
  required: ["class", "max-count", "tags"],
};

const TOOLS = {
  light: [{ destructiveHint: false, idempotentHint: true }, (name) => void lit.add(name)],
  toggle: [{ destructiveHint: false, idempotentHint: true }, (name) => void (lit.delete(name) || lit.add(name))],
  peek: [{ readOnlyHint: true }, (name) => (lit.delete(name) ? undefined : text(`${name} is <b>dark</b>`, true))],
  list: [{ readOnlyHint: true }, () => text([...lit].join(" "))],
  clear: [{}, () => lit.clear()],
  crash: [{}, () => process.stderr.write("out of oil\n", () => process.exit(1)) && "silence"],
  hang: [{}, () => "silence"],
  broken: [{}, () => "error"],
  "2Odd.Name": [{}, () => {}],
  "2odd_name": [{}, () => {}],
};
const listed = Object.entries(TOOLS).map(([name, [annotations]]) => ({
  name,
  description: "A tool\u2028process.exit(9)\n*/ (:action",
  inputSchema: name.startsWith("2") ? odd : lamp,
  annotations,
}));

function reply({ method, params }, token) {
  const [capabilities, modern] = [{ tools: {} }, modes.includes("modern")];
  if (method === "initialize" && modern) return { error: { code: -32022, message: "unsupported version" } };
  if (method === "initialize")
    return {
      result: { protocolVersion: params.protocolVersion, capabilities, serverInfo: { name: "Lamps", version: "1" } },
    };
  const fresh = modern ? { resultType: "complete", ttlMs: 0, cacheScope: "private" } : {};
  if (method === "server/discover") return { result: { ...fresh, supportedVersions: ["2026-07-28"], capabilities } };
  if (method === "tools/list") {
    const at = Number(params?.cursor ?? 0);
    return {
      result: {
        ...fresh,
        tools: listed.slice(at, at + 3),
        nextCursor: at + 3 < listed.length || modes.includes("endless") ? `${at + 3}` : undefined,
      },
    };
  }
  const result = TOOLS[params.name][1](params.arguments.lamp) ?? text("done");
  if (result === "error") return { error: { code: -32603, message: `no fuse for ${token}` } };
  return result === "silence" ? undefined : { result: { ...fresh, ...result } };
}

function respond(message, token) {
  note(message);
  const answer = message.id === undefined || modes.includes("mute") ? undefined : reply(message, token);
  return answer && JSON.stringify({ jsonrpc: "2.0", id: message.id, ...answer });
}

if (modes.includes("http")) {
  const server = createServer(async (request, response) => {
    const token = request.headers.authorization;
    if (token !== "Bearer open-sesame") return response.writeHead(403).end(`not ${token}`);
    if (request.method === "DELETE") note({ method: "DELETE", session: request.headers["mcp-session-id"] });
    if (request.method !== "POST") return response.writeHead(request.method === "GET" ? 405 : 200).end();
    const body = respond(JSON.parse(Buffer.concat(await request.toArray())), token);
    response.writeHead(body ? 200 : 202, { "content-type": "application/json", "mcp-session-id": "one" }).end(body);
  }).listen(0, "127.0.0.1", () => console.log(`http://127.0.0.1:${server.address().port}/mcp`));
} else {
  if (modes.includes("mute")) console.error("waiting for a login");
  if (modes.includes("stubborn")) process.on("SIGTERM", () => note({ method: "SIGTERM" }));
  if (modes.includes("stubborn")) setTimeout(() => {}, 30_000);
  for await (const line of createInterface(process.stdin)) {
    const body = respond(JSON.parse(line));
    if (body) console.log(body);
  }
  note({ method: "EOF" });
  if (modes.includes("slow")) setTimeout(() => note({ method: "exit" }), 400);
}
