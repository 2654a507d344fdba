/** The options that several `llm` commands share. */
import { z } from "zod";
import { anyNumber, choice, flag, group, readWhole, text, texts } from "../core/options.js";
import { clientOptions } from "./client/options.js";

export const DEFAULT_MAX_TOKENS = 2048;

export const modelOptions = z.object(
  group("The server:", {
    models: flag("--model <name>", "the model, as the server names it", texts.optional()),
    ...clientOptions.shape,
  }),
);

export const outOption = group("Output:", {
  out: flag("--out <dir>", "the output folder; a rerun uses its journal (default: under assay-out)", text.optional()),
});

export const seed = anyNumber(readWhole).default(0);
export const decimalMark = choice(["point", "comma"]).optional();
