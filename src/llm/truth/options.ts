import { z } from "zod";
import { amended, flag, type Given, group, listOf, readWhole, text, toggle, whole } from "../../core/options.js";
import type { ClientOptions } from "../client/types.js";
import { DEFAULT_MAX_TOKENS, modelOptions, outOption, seed } from "../options.js";
import { LANGUAGE_NAMES, type LanguageName } from "./language.js";
import { DEFAULT_EFFORT } from "./logic/prover.js";

const words = (written: string): string[] =>
  written
    .toLowerCase()
    .split(/[\s,]+/)
    .filter(Boolean);

/** `dataset` checks the names, so that it can suggest the one that was meant. */
const languages = listOf(z.custom<LanguageName>(), words);
/** For 3-CNF they are rounded up to whole clauses. */
const sizes = listOf(whole(1, 60), (written) => words(written).map(readWhole));

export const datasetOptions = z.object(
  group("The formulas:", {
    languages: flag(
      "--languages <list>",
      `of ${LANGUAGE_NAMES.slice(0, -1).join(", ")} and ${LANGUAGE_NAMES.at(-1)} (default: all)`,
      languages.default(LANGUAGE_NAMES),
    ),
    sizes: flag("--sizes <list>", "numbers of atoms", sizes.default([3, 6, 12, 24])),
    samples: flag("--samples <n>", "formulas for each language and size", whole(1).default(10)),
    seed: flag("--seed <n>", "another seed gives fresh formulas", seed),
  }),
);

export const truthOptions = z.object({
  ...datasetOptions.shape,
  ...group("The formulas:", {
    solverLimit: flag(
      "--solver-limit <n>",
      "Z3's units of work for one implication",
      whole(1, 2 ** 32 - 1).default(DEFAULT_EFFORT),
    ),
  }),
  ...group("The prompts:", {
    meanings: flag("--meanings", 'give names English meanings, as in "p1: it is raining"', toggle.default(false)),
    glossary: flag("--glossary <file>", "your own meanings, one a line, in place of those", text.optional()),
    shots: flag("--shots <n>", "generated examples in each prompt", whole(0, 10).default(0)),
    examples: flag(
      "--examples <file>",
      "your own examples: a table with language, formula and description",
      text.optional(),
    ),
  }),
  ...group("The server:", {
    ...modelOptions.shape,
    models: amended(modelOptions.shape.models, { help: "a model to assess; may be repeated" }),
    maxTokens: amended(modelOptions.shape.maxTokens, { help: `for one reply (default: ${DEFAULT_MAX_TOKENS})` }),
  }),
  ...outOption,
});

/** `assay llm truth --help` describes the options. */
export interface TruthOptions extends Given<typeof truthOptions>, Pick<ClientOptions, "signal" | "onProgress"> {}
