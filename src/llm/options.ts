/** The options that several `llm` commands share. */
import { z } from "zod";
import { InputError } from "../core/errors.js";
import { anyNumber, choice, flag, group, number, readWhole, text, texts, whole } from "../core/options.js";
import { clientOptions } from "./client/options.js";

export const DEFAULT_MAX_TOKENS = 2048;

function readTemperature(written: string): number {
  if (!/^\s*(?:\d+\.?\d*|\.\d+)\s*$/.test(written)) throw new InputError("It must be a number such as 0.7.");
  return Number(written);
}

export const temperature = flag(
  "--temperature <t>",
  "for sampling",
  number("a number from 0 to 2", (value) => value >= 0 && value <= 2, readTemperature),
);
export const maxTokens = flag("--max-tokens <n>", "for one reply", whole(1));

export const modelOptions = z.object(
  group("The server:", {
    models: flag("--model <name>", "the model, as the server names it", texts.optional()),
    ...clientOptions.shape,
    temperature: temperature.optional(),
    maxTokens: maxTokens.optional(),
  }),
);

export const outOption = group("Output:", {
  out: flag("--out <dir>", "the output folder; a rerun uses its journal (default: under assay-out)", text.optional()),
});

export const seed = anyNumber(readWhole).default(0);
export const decimalMark = choice(["point", "comma"]).optional();
