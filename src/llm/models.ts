import { InputError } from "../core/errors.js";
import { type ClientOptions, checkClientOptions } from "./client/index.js";
import { checkWhole } from "./limits.js";

export interface ModelOptions extends ClientOptions {
  /** As the server names them. */
  readonly models?: readonly string[];
  readonly temperature?: number;
  /** The most that one reply may have. */
  readonly maxTokens?: number;
}

/** Checks all that can be checked without asking, and gives the models' names. */
export function checkedModels(options: ModelOptions): string[] {
  const { models = [], temperature = 0, maxTokens } = options;
  if (models.length === 0 || models.some((name) => name.trim() === "")) throw new InputError("name a model by --model");
  if (!(temperature >= 0 && temperature <= 2)) throw new InputError("--temperature must be a number from 0 to 2");
  checkWhole("--max-tokens", maxTokens, 1);
  checkClientOptions(options);
  return [...new Set(models)];
}
