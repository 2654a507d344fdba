import { InputError } from "../core/errors.js";
import { checked, type Given } from "../core/options.js";
import { type ClientOptions, checkClientOptions } from "./client/index.js";
import { modelOptions } from "./options.js";

export type ModelOptions = ClientOptions & Given<typeof modelOptions>;

/** Checks all that can be checked without asking, and gives the models' names. */
export function checkedModels(options: ModelOptions): string[] {
  const { models = [] } = checked(modelOptions, options);
  if (models.length === 0 || models.some((name) => name.trim() === "")) throw new InputError("name a model by --model");
  checkClientOptions(options);
  return [...new Set(models)];
}
