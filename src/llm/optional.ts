import { InputError } from "../core/errors.js";

/** Loads an optional dependency, as in `await optional("highs", () => import("highs"))`. */
export async function optional<T>(name: string, load: () => Promise<T>): Promise<T> {
  try {
    return await load();
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ERR_MODULE_NOT_FOUND") throw error;
    const remedy = `install Assay again without --omit=optional, or run: npm install ${name}`;
    throw new InputError(`this needs the optional package ${name}, which is not installed; ${remedy}`, {
      cause: error,
    });
  }
}
