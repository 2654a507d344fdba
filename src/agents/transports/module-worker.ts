/** Runs in the thread of one replica of a module agent. Each export is a task for piscina. */

import type { ChildProcess } from "node:child_process";
import { subscribe } from "node:diagnostics_channel";
import { Writable } from "node:stream";
import { parentPort } from "node:worker_threads";
import { AgentError } from "../../core/errors.js";
import { isRecord } from "../../core/json.js";
import type { Agent, DiscoveryAgent } from "../agent.js";
import { hasTooManyLists, MAX_ANSWER_BYTES, TOO_LARGE, TOO_MANY, Unsupported } from "./connection.js";
import { callAgent, thrownText } from "./in-process.js";
import { offerOwnPackage } from "./own-package.js";
import { divertChildren } from "./shared-stdout.js";

/** A `Reply` as JSON, which crosses threads faster than objects do, or the message of an `AgentError`. */
export type Outcome = { readonly reply: string } | { readonly failure: string; readonly unsupported?: boolean };

// What the agent prints goes to the parent as a message: off our stdout, and at once even if the thread then hangs.
const printed = new Writable({
  write(chunk: Buffer, _encoding: string, done: () => void): void {
    parentPort?.postMessage({ printed: chunk.toString() });
    done();
  },
});
process.stdout.write = process.stderr.write = printed.write.bind(printed);
divertChildren();

// The parent ends what the agent starts, since this thread may hang or crash first.
subscribe("child_process", (message) => {
  const { process: child } = message as { process: ChildProcess };
  child.once("spawn", () => parentPort?.postMessage({ started: child.pid }));
  child.once("exit", () => parentPort?.postMessage({ ended: child.pid }));
});

offerOwnPackage();

const closing = new AbortController();
let agent: Agent | DiscoveryAgent | undefined;

const isAgent = (value: unknown): value is Agent | DiscoveryAgent =>
  isRecord(value) && (typeof value.execute === "function" || typeof value.reach === "function");

/** Returns the reason if there is no agent to be had. */
export async function open(url: string): Promise<string | undefined> {
  try {
    const { default: outer }: { default?: unknown } = await import(url);
    // TypeScript outside a "type": "module" package is compiled to CommonJS, which nests the default export.
    const exported = isRecord(outer) && outer.__esModule ? outer.default : outer;
    const made: unknown = typeof exported === "function" ? await exported() : exported;
    if (!isAgent(made))
      return "its default export must be an object with an execute method, such as agentFromSystem gives, or a function that returns one; for discover, with demonstrate and reach";
    agent = made;
    return undefined;
  } catch (error) {
    return thrownText(error);
  }
}

export async function call({ method, params }: { method: string; params: string }): Promise<Outcome> {
  // Piscina replaces a dead thread by one in which nothing was opened.
  if (!agent) throw new Error("its thread has ended");
  try {
    const reply = JSON.stringify(await callAgent(agent, method, JSON.parse(params), closing.signal));
    if (Buffer.byteLength(reply) > MAX_ANSWER_BYTES) return { failure: TOO_LARGE };
    return hasTooManyLists(reply) ? { failure: TOO_MANY } : { reply };
  } catch (error) {
    if (error instanceof AgentError) return { failure: error.message, unsupported: error instanceof Unsupported };
    return { failure: `the agent's answer is not plain data: ${thrownText(error)}` };
  }
}

export async function close(): Promise<void> {
  parentPort?.postMessage({ closing: true });
  closing.abort();
  await agent?.close?.();
}
