/** When two pieces of text are one name. Every reader of names, in a file, a flag or an answer, goes through here. */
import type { Vocabulary } from "./vocabulary.js";

const BEYOND_ASCII = /[\u0080-\uffff]/;

/** Equal for texts that differ only in letter case, or in whether an accent is a character of its own. */
export function nameKey(written: string): string {
  return written.toLowerCase().normalize("NFC");
}

/**
 * Gives each name one spelling: the first that was met, in lower case. It is not normalised, since agents, other
 * planners and stored journals know a name by the characters that the user declared it with.
 */
export class Names {
  private readonly spellings = new Map<string, string>();

  constructor(...known: Iterable<string>[]) {
    for (const names of known) for (const name of names) this.of(name);
  }

  of(written: string): string {
    const name = written.toLowerCase();
    if (!BEYOND_ASCII.test(name)) return name;
    const key = nameKey(name);
    if (!this.spellings.has(key)) this.spellings.set(key, name);
    return this.spellings.get(key) as string;
  }
}

/** All that a vocabulary declares, and then `objects`. */
export function namesOf(vocabulary: Vocabulary, ...objects: Iterable<string>[]): Names {
  const { types, constants, predicates, functions, actions } = vocabulary;
  const signatures = [...predicates, ...functions, ...actions];
  const declared = signatures.flatMap(({ name, parameters }) => [name, ...parameters.map((one) => one.name)]);
  return new Names(types.keys(), constants.keys(), declared, ...objects);
}
