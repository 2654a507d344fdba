import { signatureChanges } from "../../assess/drift/vocabulary.js";
import type { Vocabulary } from "../../core/vocabulary.js";
import { readOrigin } from "../learn/inputs.js";

/** No query shows what a simulated agent's file declares, so its user would take a new capability for no change. */
export async function warnOfOtherVocabulary(
  path: string,
  today: Vocabulary,
  warn?: (message: string) => void,
): Promise<void> {
  const changes = signatureChanges(today, (await readOrigin(path, undefined, today)).vocabulary);
  if (changes.length === 0) return;
  const names = changes.map(({ kind, name }) => `${kind} ${name}`).join(", ");
  warn?.(`${path}: differs from the vocabulary in ${names}; that is compared only if --vocabulary names this file`);
}
