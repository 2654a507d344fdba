/** What each version of a prompt added and removed, sentence by sentence. A moved sentence is no change. */
import { hashOf } from "../hash.js";

export interface Delta {
  /** From 1. The first version adds all of its sentences. */
  readonly version: number;
  readonly prompt: string;
  readonly added: readonly string[];
  readonly removed: readonly string[];
  readonly key: string;
}

function sentencesOf(prompt: string): Set<string> {
  const sentences = prompt.split(/(?<=[.!?])(?<!\b(?:e\.g|i\.e|etc|vs|\d)\.)\s|(?<=[。！？])|[\r\n]/);
  return new Set(sentences.map((sentence) => sentence.trim().replace(/\s+/g, " ")).filter(Boolean));
}

/** Only a version that adds something can call for a criterion. */
export function deltasOf(versions: readonly string[]): Delta[] {
  return versions.flatMap((prompt, index) => {
    const [before, after] = [sentencesOf(versions[index - 1] ?? ""), sentencesOf(prompt)];
    const added = [...after].filter((sentence) => !before.has(sentence));
    const removed = [...before].filter((sentence) => !after.has(sentence));
    return added.length > 0 ? [{ version: index + 1, prompt, added, removed, key: hashOf([added, removed]) }] : [];
  });
}
