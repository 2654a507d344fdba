import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { inspect } from "node:util";
import { expect, onTestFinished, test, vi } from "vitest";
import type { Query } from "../../src/agents/agent.js";
import { openDiscovery } from "../../src/agents/index.js";
import { retryAfterSeconds } from "../../src/agents/transports/retry-after.js";
import { InputError } from "../../src/core/errors.js";
import { failure, onward, open, tour, vocabulary, walker } from "./support.js";

type Handler = (response: ServerResponse, id: number, request: IncomingMessage) => unknown;

/** Answers as `walker` does, but for the requests that `script` has a handler for. */
async function serve(...script: (Handler | undefined)[]): Promise<{ url: string; seen: Query[] }> {
  const seen: Query[] = [];
  const server = createServer(async (request, response) => {
    const { id, params } = (await json(request)) as { id: number; params: Query };
    const handler = script[seen.push(params) - 1];
    if (handler) handler(response, id, request);
    else response.end(JSON.stringify({ id, result: walker.execute(params, { signal: AbortSignal.abort() }) }));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/agent`, seen };
}

function busy(status: number, wait = "0"): Handler {
  return (response) => response.writeHead(status, { "retry-after": wait }).end("later");
}

test("429 and 5xx are retried", async () => {
  const { url, seen } = await serve((response) => response.writeHead(502).end(), busy(429), busy(503));
  expect(await (await open({ urls: [url] })).ask([tour("ab")])).toMatchObject([{ id: 1, answer: { executed: 1 } }]);
  expect(seen).toHaveLength(4);
});

const failing =
  (status: number, body: object): Handler =>
  (response, id) =>
    response.writeHead(status, { "retry-after": "0" }).end(JSON.stringify("code" in body ? { id, error: body } : body));

test.each([400, 404, 500])("a JSON-RPC error with status %i is that error", async (status) => {
  const { url, seen } = await serve(
    failing(status, { code: -32603, message: "no arm" }),
    failing(status, { code: -32601 }),
  );
  await expect((await open({ urls: [url] })).ask([tour("ab")])).rejects.toThrow(/reported an error: .*no arm/);
  const onWarning = vi.fn();
  const discovery = await openDiscovery({ agent: { urls: [url] }, vocabulary, onWarning });
  expect(await discovery.draw({ objects: {}, state: [] })).toBeUndefined();
  await discovery.close();
  expect([seen.length, onWarning.mock.calls]).toEqual([2, []]);
});

test("a gateway's error, and one that comes with a status that asks for patience, are retried", async () => {
  const { url } = await serve(
    failing(500, { error: { code: 500 } }),
    failing(429, { code: -32005 }),
    failing(503, { code: -32000 }),
  );
  expect(await (await open({ urls: [url] })).ask([tour("ab")])).toMatchObject([{ answer: { executed: 1 } }]);
});

test("an answer of countless lists is refused unread", async () => {
  const { url } = await serve((response) => response.end("[".repeat(8_000_001)));
  await expect((await open({ urls: [url] })).ask([tour("ab")])).rejects.toThrow("limit of 8,000,000 lists");
});

test("retries and waits are bounded", async () => {
  const always = await serve(...Array<Handler>(20).fill(busy(503)));
  await expect((await open({ urls: [always.url] })).ask([tour("ab")])).rejects.toThrow(/6 retries.*HTTP 503/);
  expect(always.seen).toHaveLength(7);
  const { url } = await serve(busy(429, "86400"));
  await expect((await open({ urls: [url] })).ask([tour("ab")])).rejects.toThrow("a wait of 86400 s");
});

test("Retry-After is seconds or a date", () => {
  const headers = ["7", "Thu, 01 Jan 1970 00:01:00 GMT", "Thu, 01 Jan 1970 00:00:00 GMT", "soon", undefined];
  expect(headers.map((header) => retryAfterSeconds(header, "Thu, 01 Jan 1970 00:00:10 GMT"))).toEqual([
    7,
    50,
    0,
    undefined,
    undefined,
  ]);
});

test("a query that continues is sent again after 429, but replayed to after 500", async () => {
  const { url, seen } = await serve(undefined, busy(429), busy(500));
  const interview = await open({ urls: [url] });
  await interview.ask([tour("ab")]);
  await interview.ask([onward("bc")]);
  expect(seen.map(({ state }) => state[0][1]).join("")).toBe("abbab");
  expect(interview.exchanges.map(({ purpose }) => purpose)).toEqual(["learn", "learn", "replay"]);
});

test("a dead URL is given up, and the others do its work", async () => {
  const dead = await serve(...Array<Handler>(20).fill((response) => response.destroy()));
  const onWarning = vi.fn();
  const interview = await open({ urls: [dead.url, (await serve()).url] }, { onWarning });
  for (const room of "abcab") {
    await interview.ask([tour(`${room}a`), tour(`${room}b`)].map(({ query }) => ({ purpose: "audit", query })));
  }
  expect(interview.exchanges).toHaveLength(10);
  expect(dead.seen).toHaveLength(3);
  expect(onWarning).toHaveBeenLastCalledWith(expect.stringContaining("given up"));
  expect(interview.width).toBe(2);
});

const TOKEN = 'Zebra/Quartz+"Fjord"';
const echo = ({ headers, url }: IncomingMessage): string =>
  [headers["x-key"], TOKEN, encodeURIComponent(TOKEN), headers.authorization, url, "Walrus"].join(" ");

test.each<[string, Handler]>([
  ["a page", (response, _, request) => response.writeHead(401).end(echo(request))],
  ["a long page", (response, _, request) => response.end(`${"x".repeat(285)}${echo(request).repeat(40)}`)],
  ["an error", (response, id, request) => response.end(JSON.stringify({ id, error: { data: echo(request) } }))],
  ["a wrong id", (response, _, request) => response.end(JSON.stringify({ id: echo(request), result: 1 }))],
  [
    "an atom",
    (response, id, request) => response.end(JSON.stringify({ id, result: { executed: 0, state: [[echo(request)]] } })),
  ],
  [
    "a message",
    (response, id, request) =>
      response.end(JSON.stringify({ id, result: { executed: 0, state: [], message: echo(request) } })),
  ],
  [
    "a refusal",
    (response, id, request) =>
      response.writeHead(422).end(JSON.stringify({ id, error: { code: 1, message: echo(request) } })),
  ],
])("secrets echoed in %s are hidden", async (_, handler) => {
  const url = `${(await serve(handler)).url.replace("//", "//me:Walrus@")}?key=Sphinx`;
  const interview = await open({ urls: [url], headers: { "X-Key": `Token ${TOKEN}` } });
  const outcome = inspect(await interview.ask([tour("ab")]).catch((error: Error) => error), { depth: 5 });
  expect(outcome).toContain("[hidden]");
  expect(outcome).not.toMatch(/zebra|quartz|fjord|walrus|sphinx|bWU6V2FscnVz/i);
});

test("a redirect is reported and not followed", async () => {
  const other = await serve();
  const { url } = await serve((response) => response.writeHead(307, { location: `${other.url}?t=1` }).end());
  await expect((await open({ urls: [url] })).ask([tour("ab")])).rejects.toThrow(`a redirect to ${other.url}\n`);
  expect(other.seen).toEqual([]);
});

test("a malformed URL or header is named only by its position", async () => {
  const { url } = await serve();
  for (const agent of [{ urls: [url, "me:secret"] }, { urls: [url], headers: { a: "b", c: "secret\n" } }]) {
    const error = await failure(open(agent));
    expect(error).toBeInstanceOf(InputError);
    expect(error.message).toMatch(/^agent (URL|header) 2 (?!.*secret)/);
  }
});
