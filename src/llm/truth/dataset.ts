/** The formulas of a run: as many of each size as of any other, all different. */

import { InputError } from "../../core/errors.js";
import { checked, type Given } from "../../core/options.js";
import { seeded } from "../../core/random.js";
import { didYouMean } from "../../core/suggest.js";
import { CAPABILITY } from "./capability.js";
import { type Formula, LANGUAGE_NAMES, type Language, type LanguageName } from "./language.js";
import { FIRST_ORDER, PROPOSITIONAL, THREE_CNF } from "./logic/languages.js";
import { datasetOptions } from "./options.js";
import { REGEX } from "./regex/language.js";

export const LANGUAGES: Readonly<Record<LanguageName, Language>> = {
  "3-cnf": THREE_CNF,
  propositional: PROPOSITIONAL,
  "first-order": FIRST_ORDER,
  regex: REGEX,
  pddl: CAPABILITY,
};

export interface Case {
  readonly language: LanguageName;
  readonly size: number;
  readonly formula: Formula;
}

const MOST_FORMULAS = 20_000;
/** So many draws in a row with nothing new mean that the grammar has no more of this size. */
const PATIENCE = 1000;

export function dataset(options: Given<typeof datasetOptions>): Case[] {
  const { languages, sizes, samples, seed } = checked(datasetOptions, options);
  if (languages.length === 0 || sizes.length === 0) throw new InputError("name at least one language and one size");
  const cells = [...new Set(languages)].flatMap((language) => {
    if (!LANGUAGE_NAMES.includes(language)) {
      throw new InputError(
        `${language}: not one of the languages (${LANGUAGE_NAMES.join(", ")})${didYouMean(language, [...LANGUAGE_NAMES])}`,
      );
    }
    const step = LANGUAGES[language].sizeStep ?? 1;
    const rounded = new Set(sizes.map((size) => step * Math.ceil(size / step)));
    return [...rounded].sort((a, b) => a - b).map((size) => ({ language, size }));
  });
  if (cells.length * samples > MOST_FORMULAS) {
    throw new InputError(
      `that makes ${cells.length * samples} formulas, above the limit of ${MOST_FORMULAS}; lower --samples`,
    );
  }
  const drawn = cells.map(({ language, size }) => drawCell(language, size, samples, seed));
  // A round at a time, so that a run cut short by its budget is still balanced.
  return Array.from({ length: samples }, (_, round) => drawn.map((cases) => cases[round])).flat();
}

/** Each cell has its own generator. So more samples, sizes or languages keep the earlier formulas, and their replies. */
export function drawCell(language: LanguageName, size: number, samples: number, seed: number | string): Case[] {
  const random = seeded(`${seed} ${language} ${size}`);
  const cases = new Map<string, Case>();
  for (let misses = 0; cases.size < samples; misses++) {
    if (misses > PATIENCE) {
      throw new InputError(
        `found only ${cases.size} different ${language} formulas of size ${size}; lower --samples or raise --sizes`,
      );
    }
    const formula = LANGUAGES[language].generate(random, size);
    if (!formula || cases.has(formula.text)) continue;
    cases.set(formula.text, { language, size, formula });
    misses = 0;
  }
  return [...cases.values()];
}
