// The courier robot of agent.ts behind a bearer token, for `assay learn --agent-url`. It prints its URL.
//   AGENT_TOKEN=... PORT=8080 npx tsx http-agent.ts
import { createHash, timingSafeEqual } from "node:crypto";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import agent from "./agent.js";

const { AGENT_TOKEN, PORT = "8080" } = process.env;
if (!AGENT_TOKEN) throw new Error("set AGENT_TOKEN to the token that clients must present");

const digest = (value: string): Buffer => createHash("sha256").update(value).digest();

const server = createServer(async (request, response) => {
  if (!timingSafeEqual(digest(request.headers.authorization ?? ""), digest(`Bearer ${AGENT_TOKEN}`))) {
    response.writeHead(401, { "www-authenticate": "Bearer" }).end("a valid bearer token is required");
    return;
  }
  const reply: Record<string, unknown> = { jsonrpc: "2.0", id: null };
  try {
    const { id, method, params } = JSON.parse(await text(request));
    reply.id = id;
    if (method === "execute") reply.result = await agent.execute(params);
    else reply.error = { code: -32601, message: "method not found" };
  } catch (error) {
    reply.error = { code: -32603, message: String(error) };
  }
  response.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify(reply));
});

server.listen(Number(PORT), "127.0.0.1", () => {
  console.log(`http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
});
