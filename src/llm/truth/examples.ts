/** Worked examples for the prompts: the user's own, and others that are generated and put into English by rule. */
import { InputError } from "../../core/errors.js";
import { didYouMean } from "../../core/suggest.js";
import { folded, readTable, shown, texts } from "../table/index.js";
import { type Case, drawCell, LANGUAGES } from "./dataset.js";
import { type Glossary, meaningsIn } from "./glossary.js";
import { LANGUAGE_NAMES, type LanguageName } from "./language.js";

export interface Example {
  readonly language: LanguageName;
  readonly formula: string;
  readonly description: string;
  /** Of its own names, which need not be those of the formula under test. */
  readonly meanings?: readonly string[];
}

const MOST_OWN = 100;
/** Large enough to show nesting. */
const SIZE = 4;
/** In place of those that would give an answer away. */
const SPARE = 3;

export async function readExamples(path: string): Promise<Example[]> {
  const columns = ["language", "formula", "description"];
  const table = await readTable(path, columns);
  if (table.rows.length > MOST_OWN)
    throw new InputError(`${path}: ${table.rows.length} examples, and the limit is ${MOST_OWN}; choose a few`);
  const values = columns.map((column) => texts(table, column));
  return table.rows.map(({ line }, row) => {
    const [name, formula, description] = values.map((column, index) => {
      const text = column[row]?.replace(/\r\n?/g, "\n").trim();
      if (!text) throw new InputError(`${path}:${line}: the ${columns[index]} is missing`);
      return text;
    });
    const language = LANGUAGE_NAMES.find((one) => one === folded(name));
    if (language) return { language, formula, description };
    const hint = didYouMean(name, [...LANGUAGE_NAMES]);
    throw new InputError(
      `${path}:${line}: ${shown(name)} is not one of the languages (${LANGUAGE_NAMES.join(", ")})${hint}`,
    );
  });
}

/** Equal for formulas that differ only in order, brackets and spacing. */
const ingredients = (formula: string): string => (formula.match(/[a-z]\w*|[^\s(),]/gi) ?? []).sort().join(" ");

export interface ExampleSettings {
  readonly own: readonly Example[];
  readonly shots: number;
  readonly seed: number;
  readonly glossary: Glossary;
}

/** The examples for each case. They do not depend on which other cases a run has, so a larger run keeps its replies. */
export function examplesFor({ own, shots, seed, glossary }: ExampleSettings): (one: Case) => Example[] {
  const generated = LANGUAGE_NAMES.flatMap((language) => {
    const step = LANGUAGES[language].sizeStep ?? 1;
    const cases = drawCell(language, step * Math.ceil(SIZE / step), shots && shots + SPARE, `examples ${seed}`);
    return cases.map(({ formula }) => ({
      language,
      formula: formula.text,
      description: formula.inWords(glossary),
      meanings: meaningsIn(formula.names, glossary),
    }));
  });
  return ({ language, formula }) => {
    const asked = ingredients(formula.text);
    const fits = (example: Example): boolean => example.language === language && ingredients(example.formula) !== asked;
    return [...own.filter(fits), ...generated.filter(fits).slice(0, shots)];
  };
}
