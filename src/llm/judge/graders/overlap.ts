/** ROUGE-L (Lin, 2004) and BLEU (Papineni and others, 2002): baselines that count words shared with a reference. */
import { setImmediate } from "node:timers/promises";
import { InputError } from "../../../core/errors.js";
import type { Item } from "../items.js";
import type { Grader } from "./grader.js";

type Words = readonly string[];

/** ROUGE-L takes time in the product of two lengths. */
const MOST_WORDS = 20_000;
const LONGEST_GRAM = 4;
const WORD = /\p{Ideographic}|(?:(?!\p{Ideographic})[\p{L}\p{M}\p{N}])+/gu;

/** Case and punctuation are dropped. An ideograph is a word. */
export const wordsOf = (text: string): Words => text.normalize("NFC").toLowerCase().match(WORD) ?? [];

function longestCommonSubsequence(first: Words, second: Words): number {
  const ids = new Map(second.map((word, index) => [word, index]));
  const columns = Int32Array.from(second, (word) => ids.get(word) ?? -1);
  const row = new Int32Array(second.length + 1);
  for (const word of first) {
    const id = ids.get(word);
    if (id === undefined) continue;
    for (let column = 0, diagonal = 0; column < columns.length; column++) {
      const above = row[column + 1];
      row[column + 1] = columns[column] === id ? diagonal + 1 : Math.max(above, row[column]);
      diagonal = above;
    }
  }
  return row[second.length];
}

/** The F1 of the longest common subsequence, with the nearest reference. */
export function rougeL(output: Words, references: readonly Words[]): number {
  const f1 = (reference: Words): number =>
    (2 * longestCommonSubsequence(output, reference)) / (output.length + reference.length || 1);
  return Math.max(...references.map(f1));
}

function grams(words: Words, length: number): Map<string, number> {
  const counts = new Map<string, number>();
  for (let at = 0; at + length <= words.length; at++) {
    const gram = words.slice(at, at + length).join(" ");
    counts.set(gram, (counts.get(gram) ?? 0) + 1);
  }
  return counts;
}

/** Sentence BLEU, as sacreBLEU has it: exponential smoothing, and no n-grams longer than the output. */
export function bleu(output: Words, references: readonly Words[]): number {
  const longest = Math.min(LONGEST_GRAM, output.length);
  let [logs, smoothed] = [0, 1];
  for (let length = 1; length <= longest; length++) {
    const allowed = references.map((reference) => grams(reference, length));
    let matched = 0;
    for (const [gram, count] of grams(output, length))
      matched += Math.min(count, Math.max(...allowed.map((some) => some.get(gram) ?? 0)));
    if (matched === 0 && length === 1) return 0;
    if (matched === 0) smoothed /= 2;
    logs += Math.log((matched || smoothed) / (output.length - length + 1));
  }
  const gap = (length: number): number => Math.abs(length - output.length);
  const [nearest] = references.map(({ length }) => length).sort((a, b) => gap(a) - gap(b) || a - b);
  return longest === 0 ? 0 : Math.exp(logs / longest + Math.min(0, 1 - nearest / output.length));
}

export function checkLengths(items: readonly Item[]): void {
  for (const { place, outputs, references } of items) {
    if ([...outputs, ...references].some((text) => wordsOf(text).length > MOST_WORDS)) {
      throw new InputError(`${place}: a text has more than the limit of ${MOST_WORDS} words`);
    }
  }
}

export function overlap(metric: typeof rougeL, signal?: AbortSignal): Grader {
  // A round robin shows each output many times.
  const known = new WeakMap<Item, Map<string, number>>();
  return async ({ item, outputs }) => {
    await setImmediate();
    signal?.throwIfAborted();
    const ofItem = known.get(item) ?? new Map<string, number>();
    known.set(item, ofItem);
    const scores = outputs.map((text) => {
      const score = ofItem.get(text) ?? metric(wordsOf(text), item.references.map(wordsOf));
      ofItem.set(text, score);
      return score;
    });
    return { ok: true, value: { scores }, text: "" };
  };
}
