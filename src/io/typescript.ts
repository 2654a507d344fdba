import { extname } from "node:path";
import { pathToFileURL } from "node:url";

/** Of our own modules: `.js`, or `.ts` when Assay runs from source. */
export const EXTENSION = extname(import.meta.url);

/**
 * Node's arguments for a process or thread that loads TypeScript, as ES modules or as CommonJS.
 * On Node 20 `--import tsx` serves only the main thread.
 */
export function typescriptArguments(): string[] {
  return ["tsx/esm/api", "tsx/cjs/api"].flatMap((api) => {
    const code = `import { register } from ${JSON.stringify(import.meta.resolve(api))}; register();`;
    return ["--import", `data:text/javascript,${encodeURIComponent(code)}`];
  });
}

/** For one that loads only our own modules. */
export function loaderArguments(): string[] {
  return EXTENSION === ".ts" ? typescriptArguments() : [];
}

/** Loads a TypeScript file into this thread. */
export async function importTypeScript<Module>(path: string): Promise<Module> {
  const { tsImport } = await import("tsx/esm/api");
  return tsImport(pathToFileURL(path).href, import.meta.url);
}
