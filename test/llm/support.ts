import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { onTestFinished } from "vitest";

/** A folder that is removed after the test. */
export function scratch() {
  const folder = mkdtempSync(join(tmpdir(), "assay-llm-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/**
 * An OpenAI-compatible server on loopback, closed after the test. `respond(prompt, body)` gets the messages' joined
 * text, and returns or resolves to one of:
 * - a string, the reply;
 * - `{ text, finish?, tokens?: [[token, { candidate: probability }?], ...] }`;
 * - `{ status, message?, headers? }`, an error;
 * - `{ raw }`, any body, with a `status` or without;
 * - a list of numbers, for the embeddings endpoint, whose `prompt` is the input.
 * A reply counts a token for each character of the prompt, unless it gives `promptTokens`.
 */
export async function mockServer(respond) {
  const mock = { baseUrl: "", requests: [], headers: [], mostAtOnce: 0, close };
  let atOnce = 0;
  const server = createServer(async (request, response) => {
    const body = await json(request);
    mock.requests.push(body);
    mock.headers.push(request.headers);
    mock.mostAtOnce = Math.max(mock.mostAtOnce, ++atOnce);
    const prompt = body.input ?? body.messages.map(({ content }) => content).join("\n");
    const path = body.messages ? "/v1/chat/completions" : "/v1/embeddings";
    const given = request.url === path ? await respond(prompt, body) : { status: 404 };
    const answer = typeof given === "string" ? { text: given } : Array.isArray(given) ? { embedding: given } : given;
    atOnce--;
    response.writeHead(answer.status ?? 200, {
      "content-type": "application/json",
      "retry-after": "0",
      ...answer.headers,
    });
    const error = { error: { message: answer.message ?? "a mock's error" } };
    response.end(answer.raw ?? JSON.stringify(answer.status ? error : completion(answer, prompt)));
  });
  function close() {
    server.close();
    server.closeAllConnections();
  }
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(close);
  mock.baseUrl = `http://127.0.0.1:${server.address().port}/v1`;
  return mock;
}

function completion({ text, finish = "stop", tokens, embedding, promptTokens }, prompt) {
  const prompt_tokens = promptTokens ?? prompt.length;
  if (embedding) return { data: [{ index: 0, embedding }], usage: { prompt_tokens } };
  const content = tokens?.map(([token, top = { [token]: 1 }]) => ({
    token,
    logprob: Math.log(top[token] ?? 1e-9),
    top_logprobs: Object.entries(top).map(([token, probability]) => ({ token, logprob: Math.log(probability) })),
  }));
  const message = { role: "assistant", content: text ?? tokens.map(([token]) => token).join("") };
  return {
    choices: [{ index: 0, message, finish_reason: finish, logprobs: content ? { content } : null }],
    usage: { prompt_tokens, completion_tokens: 5 },
  };
}
