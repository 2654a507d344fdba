/** The cosine between the embeddings of an output and of its nearest reference, as in SemScore. */
import type { Client, Outcome } from "../../client/index.js";
import type { Item } from "../items.js";
import type { Grader } from "./grader.js";

export function cosine(first: Float32Array, second: Float32Array): number {
  const dot = (a: Float32Array, b: Float32Array): number => a.reduce((sum, value, at) => sum + value * b[at], 0);
  return Math.max(-1, Math.min(1, dot(first, second) / Math.sqrt(dot(first, first) * dot(second, second))));
}

async function similarityOf(client: Client, model: string, text: string, item: Item): Promise<Outcome<number>> {
  // Servers refuse an empty text, and it has nothing in common with any reference.
  if (text.trim() === "") return { ok: true, value: 0, text: "" };
  const vectors: Float32Array[] = [];
  for (const outcome of await Promise.all([text, ...item.references].map((input) => client.embed({ model, input })))) {
    if (!outcome.ok) return outcome;
    vectors.push(outcome.value);
  }
  const [own, ...references] = vectors;
  if (references.some(({ length }) => length !== own.length)) {
    const cause = "the embeddings differ in length; if the model has changed, choose another --out";
    return { ok: false, kind: "unparsable", cause };
  }
  return { ok: true, value: Math.max(...references.map((reference) => cosine(own, reference))), text: "" };
}

export function similarity(client: Client): Grader {
  // A round robin shows each output many times.
  const known = new WeakMap<Item, Map<string, Promise<Outcome<number>>>>();
  return async ({ item, outputs, model }) => {
    const ofItem = known.get(item) ?? new Map<string, Promise<Outcome<number>>>();
    known.set(item, ofItem);
    const asked = outputs.map((text) => {
      const key = JSON.stringify([model, text]);
      const outcome = ofItem.get(key) ?? similarityOf(client, model, text, item);
      ofItem.set(key, outcome);
      return outcome;
    });
    const scores: number[] = [];
    for (const outcome of await Promise.all(asked)) {
      if (!outcome.ok) return outcome;
      scores.push(outcome.value);
    }
    return { ok: true, value: { scores }, text: "" };
  };
}
