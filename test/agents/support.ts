import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";
import type { Agent, Query } from "../../src/agents/agent.js";
import type { Request } from "../../src/agents/exchange.js";
import { type AgentSource, type InterviewOptions, type OpenInterview, openInterview } from "../../src/agents/index.js";
import { readVocabulary } from "../../src/pddl/index.js";

export const vocabulary = readVocabulary({
  name: "rooms.pddl",
  text: `(define (domain rooms) (:types room key) (:predicates (at ?r - room) (lit ?r - room))
           (:action move :parameters (?from ?to - room)))`,
});

export const objects = { a: "room", b: "room", c: "room", k: "key" };

/** Visits the rooms in turn. */
export function tour(rooms: string, extra: Partial<Query> = {}): Request {
  const plan = [...rooms.slice(1)].map((to, index) => ["move", rooms[index], to]);
  return { purpose: "learn", query: { objects, state: [["at", rooms[0]]], plan, ...extra } };
}

export const onward = (rooms: string): Request => tour(rooms, { continue: true });

/** Tells a fixture how to misbehave. */
export const order = (...words: string[]): Request => tour("a", { plan: [words] });

export const walker: Agent = {
  execute: ({ state, plan }) => ({
    executed: plan.length,
    state: plan.length > 0 ? [["at", plan[plan.length - 1][2]]] : state,
  }),
};

export async function open(agent: AgentSource, options: Partial<InterviewOptions> = {}): Promise<OpenInterview> {
  const interview = await openInterview({ agent, vocabulary, ...options });
  onTestFinished(() => interview.close());
  return interview;
}

export { scratch } from "../support/cli.js";

export const fixture = (name: string): string => fileURLToPath(new URL(`fixtures/${name}`, import.meta.url));

export const puppet = { command: `node "${fixture("puppet.mjs")}"` };

/** The error with which a promise fails. */
export async function failure(promise: Promise<unknown>): Promise<Error> {
  return promise.then(
    (value) => Promise.reject(new Error(`expected a failure, but got ${JSON.stringify(value)}`)),
    (error: Error) => error,
  );
}
